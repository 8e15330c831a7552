#include "core/runtime/Runtime.h"

#include "core/base/Memo.h"

namespace td {

Result<std::optional<Exit>> Runtime::probeOnce(const Image &image, const Workload &workload,
                                               const Context &context) const
{
    constexpr int kNotFound = 127;
    if (engine().isHost()) // Its environment can change at any time.
        return probe(workload, std::chrono::seconds(20), context);
    const Memo memo("probes.1", QStringList{image.fingerprint, workload.workDir, workload.user} +
                                    workload.command.arguments());
    if (const auto known = memo.read(); known && known->endsWith('\n')) {
        const qsizetype last = known->lastIndexOf(' ');
        return Exit{known->mid(last).trimmed().toInt(), known->left(last)};
    }
    TD_TRY(exit, probe(workload, std::chrono::seconds(20), context));
    // Any other ending may be this host's fault, as with an image for another processor.
    if (exit && (exit->ok() || exit->code == kNotFound))
        memo.write(exit->output + ' ' + QByteArray::number(exit->code) + '\n');
    return exit;
}

} // namespace td
