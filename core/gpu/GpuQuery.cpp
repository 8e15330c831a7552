#include "core/gpu/GpuQuery.h"

#include "core/base/Units.h"
#include "core/gpu/Allocation.h"
#include "core/gpu/Gate.h"

#include <thread>

namespace td {
namespace {

// The scripts print sections, each as a name and a text that both end in NUL.
constexpr const char *kSection = R"sh(section() { printf '%s\0%s\0' "$1" "$2"; }
apps='' xml='' containers='' failure=0
)sh";

// One field that a driver does not know fails the whole query, so each such field is dropped in
// turn. So may one lost card, and then the others are asked one by one.
constexpr const char *kAskSmi = R"sh(PATH=$PATH:/usr/lib/wsl/lib
command -v nvidia-smi >/dev/null || { section absent; exit 0; }
fields=index,uuid,driver_version,memory.total,memory.used,utilization.gpu,temperature.gpu
fields=$fields,power.draw,power.limit,mig.mode.current,name
columns=gpu_uuid,pid,used_gpu_memory,process_name
ask() { nvidia-smi "$@" --format=csv,noheader,nounits 2>&1; }
while :; do
    cards=$(ask --query-gpu="$fields"); status=$?
    odd=${cards#*Field \"}; odd=,${odd%%\" is not a valid*},
    case $fields in *"$odd"*) fields=${fields%%"$odd"*},${fields#*"$odd"} ;; *) break ;; esac
done
if printf '%s\n' "$cards" | grep -q '^[0-9][0-9]*,'; then
    apps=$(ask --query-compute-apps=$columns)
elif [ $status = 2 ]; then
    xml=$(nvidia-smi -q -x 2>/dev/null)
elif printf '%s\n' "$cards" | grep -q '^Unable to determine'; then
    listed=$(nvidia-smi -L 2>&1)
    each() {
        for index in $(printf '%s\n' "$listed" | sed -n 's/^GPU \([0-9][0-9]*\):.*/\1/p'); do
            ask -i "$index" "$1"
        done
    }
    cards=$(printf '%s\n' "$cards" "$listed"; each --query-gpu="$fields")
    apps=$(each --query-compute-apps=$columns)
fi
section fields "$fields"; section cards "$cards"; section columns $columns; section apps "$apps"
section xml "$xml"; section status $status
procs=$(for pid in self $(printf '%s\n' "$apps" "$xml" |
        sed -n 's/^GPU-[^,]*, *\([0-9][0-9]*\),.*/\1/p; s/.*<pid>\([0-9]*\)<.*/\1/p' | sort -u); do
    grep -sHE '^Uid:|^[0-9]+$|[0-9a-f]{64}' "/proc/$pid/status" "/proc/$pid/loginuid" "/proc/$pid/cgroup"
done)
section procs "$procs"
)sh";

// $1 is the label of runs that wait, and $2 the file in which they note what they have taken.
constexpr const char *kAskDocker = R"sh(ids=$(run docker ps --quiet --filter status=created \
    --filter status=running --filter status=paused --filter status=restarting)
failure=$?
if [ $failure = 0 ]; then
    containers='[]'
    [ -z "$ids" ] || containers=$(run docker container inspect $ids)
    case $containers in *"$1"*)
        for id in $(run docker ps --quiet --no-trunc --filter "label=$1"); do
            section "taken $id" "$({ run docker cp "$id:$2" - | tar -xOf - | head -c 4096; } 2>/dev/null)"
        done
    esac
    section now "$(date +%s)"; section containers "$containers"
fi
)sh";

constexpr const char *kAskAccounts = R"sh(uids=$(printf '%s\n' "$procs" "$containers" | sed -n \
    -e 's/.*status:Uid:[^0-9]*\([0-9]*\).*/\1/p' -e 's/.*loginuid:\([0-9]*\)$/\1/p' \
    -e 's/^ *"User": "\([0-9][0-9]*\).*/\1/p' | sort -u)
[ -z "$uids" ] || section accounts "$({ getent passwd $uids || cat /etc/passwd; } | cut -d: -f1,3)"
)sh";

// The exit code lets DockerAccess see that sudo has refused the password, which it then stops
// using.
constexpr const char *kEndOfSurvey = "exit $failure";

struct QueryOutput
{
    QHash<QByteArray, QByteArray> sections;
    std::optional<Exit> exit; ///< Nothing if the time ran out; the sections are those before that.
};

/// The limit is kept here, as `timeout` cannot end a process that is stuck in the driver.
Result<QueryOutput> readSections(Process &process, Milliseconds patience, const Context &context)
{
    constexpr qint64 kLongestOutput = 64 * kMiB;
    std::stop_source end;
    const std::stop_callback relay(context.stop, [&end] { end.request_stop(); });
    const std::jthread alarm([&end, patience](const std::stop_token &done) {
        if (sleepFor(patience, done))
            end.request_stop();
    });
    const auto readPiece = [&]() -> Result<QByteArray> {
        auto piece = process.read(end.get_token());
        return !piece && end.stop_requested() ? QByteArray() : piece;
    };
    TD_TRY(bytes, collect(readPiece, kLongestOutput));
    const Result<Exit> exit = process.finish(end.get_token());
    TD_CHECK(context.checkStop());
    if (!exit && !end.stop_requested())
        return exit.error();

    QueryOutput output{{}, exit ? std::optional(*exit) : std::nullopt};
    const QByteArrayList fields = bytes.split('\0');
    for (qsizetype index = 0; index + 2 < fields.size(); index += 2)
        output.sections.insert(fields[index], fields[index + 1]);
    return output;
}

Result<std::unique_ptr<Process>> startWithDocker(const Docker &docker, const QByteArray &script,
                                                 const Context &context)
{
    return docker.startScript(kSection + script + kEndOfSurvey,
                              {label::kWantedGpus, takenGpusFile()}, StreamMode::Plain, context);
}

HolderFacts holderFactsOf(const QHash<QByteArray, QByteArray> &sections)
{
    HolderFacts facts{QDateTime::fromSecsSinceEpoch(sections["now"].toLongLong()),
                      parseJson(sections["containers"]),
                      {},
                      sections["procs"],
                      sections["accounts"]};
    for (const auto &[name, text] : sections.asKeyValueRange()) {
        if (name.startsWith("taken "))
            facts.taken.insert(QString::fromUtf8(name).section(u' ', 1), parseTakenGpus(text));
    }
    return facts;
}

} // namespace

Result<GpuStatus> readGpuStatus(Host &host, const std::optional<Docker> &docker,
                                const Context &context, Milliseconds patience)
{
    const QByteArray alone = QByteArray(kSection) + kAskSmi + kAskAccounts + kEndOfSurvey;
    TD_TRY(process,
           docker
               ? startWithDocker(*docker, QByteArray(kAskSmi) + kAskDocker + kAskAccounts, context)
               : host.start(Command::script(alone.constData()), StreamMode::Plain, context));
    TD_TRY(output, readSections(*process, patience, context));
    const auto &sections = output.sections;
    if (sections.contains("absent"))
        return GpuStatus{};
    if (!sections.contains("status")) {
        if (output.exit)
            return driverFault(output.exit->errors, -1, host.name());
        return Error{ErrorCode::Failed, Tr::tr("nvidia-smi hangs on %1.").arg(host.name()),
                     Tr::tr("A card or the driver is stuck. Ask the administrator to look for Xid "
                            "in the kernel's log, and to restart the server.")};
    }
    const SmiReadings readings =
        sections["xml"].isEmpty()
            ? SmiReadings{parseGpuTable(sections["fields"] + '\n' + sections["cards"]),
                          parseProcessTable(sections["columns"] + '\n' + sections["apps"])}
            : parseSmiXml(sections["xml"]);
    if (readings.gpus.isEmpty())
        return driverFault(sections["cards"], sections["status"].toInt(), host.name());
    return findHolders(readings, holderFactsOf(sections));
}

Result<QList<Gpu>> readGpus(Host &host, const Context &context)
{
    TD_TRY(status, readGpuStatus(host, std::nullopt, context));
    return status.gpus;
}

Result<HolderFacts> readGpuClaims(const Docker &docker, const Context &context)
{
    TD_TRY(process, startWithDocker(docker, kAskDocker, context));
    TD_TRY(output, readSections(*process, 2 * kSmiPatience, context));
    HolderFacts facts = holderFactsOf(output.sections);
    if (facts.containers.is_array())
        return facts;
    return docker.failed({"docker", "ps"}, output.exit.value_or(Exit{1}),
                         Tr::tr("Docker on %1 cannot list its containers.").arg(docker.hostName()));
}

} // namespace td
