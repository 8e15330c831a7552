#pragma once

#include "core/host/PackedInput.h"

namespace td {

/// Shell code that defines `assemble`, which reads a Recipe from stdin and writes the result to
/// stdout. Files are looked for in the current folder. It fails unless the recipe is whole.
constexpr const char *kDefineAssemble = R"(assemble() {
    while read -r verb count start file; do
        case $verb in
        data) dd bs=256K iflag=fullblock,count_bytes count="$count" status=none;;
        copy) [ -f "$file" ] || file=$file.new; [ -f "$file" ] || file=${file%.new}
            dd if="$file" bs=256K iflag=skip_bytes,count_bytes skip="$start" count="$count" status=none;;
        skip) dd bs=1 seek="$count" count=0 conv=notrunc status=none </dev/null;;
        end) return 0;;
        *) false;;
        esac || return
    done
    return 1
}
)";

/// Tells a server how to put a stream together, from new bytes and from ranges of its cached
/// layers. Neighbouring pieces are joined, since each costs a process there.
class Recipe
{
public:
    Recipe(Process &process, Codec codec, const std::stop_token &stop);

    Result<> data(QByteArrayView bytes);
    Result<> copy(const QString &layer, qint64 start, qint64 size);
    /// Leaves that much of the output, which has to be a file, as it is.
    Result<> skip(qint64 size);
    Result<Exit> finish();

    /// Set once the command has stopped reading. The calls above fail from then on, and finish()
    /// tells why.
    [[nodiscard]] bool wasRefused() const { return m_refused; }
    [[nodiscard]] qint64 bytesSent() const { return m_input.bytesSent(); }

private:
    struct Copy
    {
        QString layer;
        qint64 start = 0;
        qint64 size = 0;
    };

    Result<> flush();
    Result<> write(QByteArrayView bytes);

    PackedInput m_input;
    // At most one of these three is pending.
    QByteArray m_data;
    Copy m_copy;
    qint64 m_skip = 0;
    bool m_refused = false;
};

} // namespace td
