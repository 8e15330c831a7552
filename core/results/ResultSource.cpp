#include "core/results/ResultSource.h"

#include "core/machine/Machine.h"
#include "core/run/RunActions.h"
#include "core/sync/OpenFolder.h"

namespace td {
namespace {

constexpr const char *kReadResult = R"sh(name=$(printf '%b/' "$2") &&
exec dd if="$1/${name%/}" bs=256K iflag=fullblock,skip_bytes,count_bytes,nofollow,nonblock skip="$3" count="$4" status=none)sh";

} // namespace

Result<ResultListing> RunResults::list(const Context &context)
{
    // If this fails, the listing says what cannot be read.
    std::ignore = reclaimOutputs(*m_subject.machine, m_subject.run, context);
    return listResults(m_subject.machine->host(), m_subject.run, context);
}

Result<SyncReport> RunResults::copy(const SyncRequest &request, const Context &context)
{
    return copyResults(m_subject.machine->host(), m_subject.run, request, context);
}

Result<QByteArray> RunResults::read(const QByteArray &path, qint64 offset, qint64 size,
                                    const Context &context)
{
    const Command command = Command::script(
        kReadResult, {m_subject.run.outputsFolder(), QString::fromLatin1(escapeBytes(path)),
                      QString::number(offset), QString::number(size)});
    TD_TRY(exit, m_subject.machine->host().run(command, context));
    if (exit.ok())
        return exit.output;
    return commandFailed(command, exit, Tr::tr("Cannot read %1.").arg(QString::fromUtf8(path)),
                         Tr::tr("The run may have removed it, or it belongs to another account."));
}

} // namespace td
