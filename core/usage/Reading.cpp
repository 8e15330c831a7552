#include "core/usage/Reading.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"

namespace td::usage {
namespace {

/// Reads blocks in all, blocks free, blocks that an ordinary account may use, and their size.
std::optional<Usage> usageIn(const QString &line)
{
    const auto number = [&line](int at) { return line.section(u' ', at, at).toDouble(); };
    const double used = (number(0) - number(1)) * number(3);
    const double size = used + number(2) * number(3);
    if (!(used >= 0 && size > 0 && size >= used && size < 1e18))
        return {};
    return Usage{qint64(used), qint64(size)};
}

} // namespace

// The first of each pair of files is that of version 2 of control groups.
const char *const kSampler = R"sh(exec 2>/dev/null; group=/sys/fs/cgroup
while read -r _; do
    grep '^usage_usec' $group/cpu.stat || sed 's/^/usage_nsec /' $group/cpuacct/cpuacct.usage
    cat $group/memory.current $group/memory/memory.usage_in_bytes | sed 's/^/memory /'
    grep -E '^(in)?active_file' $group/memory.stat ||
        sed -n 's/^total_\(.*active_file\)/\1/p' $group/memory/memory.stat
    sed -n 's/^MemTotal: *\([0-9]*\).*/ram \1/p' /proc/meminfo
    stat -f -c 'shm %b %f %a %S' /dev/shm
    stat -f -c 'outputs %b %f %a %S' "$1"
    stat -f -c 'overlay %b %f %a %S' /
    cut -d' ' -f2,3 /proc/mounts | grep -vE '^/(proc|sys|dev|usr|lib)' | sed 's/^/mount /'
    printf '\nend\n'
done)sh";

QString Usage::toText() const
{
    return Tr::tr("%1 of %2").arg(formatBytes(used), formatBytes(size));
}

Reading parseReading(const KeyedLines &said, qint64 memoryLimit, const QStringList &datasets)
{
    Reading reading{.cpuMicroseconds = said.number("usage_usec"),
                    .shm = usageIn(said.first("shm")),
                    .outputs = usageIn(said.first("outputs")),
                    .overlay = usageIn(said.first("overlay"))};
    if (const auto nanoseconds = said.number("usage_nsec"))
        reading.cpuMicroseconds = *nanoseconds / 1000;
    if (auto used = said.number("memory")) {
        for (const char *cache : {"active_file", "inactive_file"})
            *used -= std::min(*used, said.number(cache).value_or(0));
        const qint64 ram = std::min(said.number("ram").value_or(0), kGiB * kMiB) * kKiB;
        reading.memory = Usage{*used, memoryLimit > 0 ? memoryLimit : ram};
    }
    for (const QString &mount : said.all("mount")) {
        const QString path = mount.section(u' ', 0, 0).replace(u"\\040"_s, u" "_s);
        if (datasets.contains(path))
            reading.datasets.append({path, mount.section(u' ', 1)});
    }
    return reading;
}

} // namespace td::usage
