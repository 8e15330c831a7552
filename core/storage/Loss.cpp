#include "core/storage/Loss.h"

#include "core/base/Files.h"
#include "core/results/CopyRecord.h"
#include "core/results/Keep.h"

#include <QDir>

namespace td {

Result<QList<Output>> withoutCopies(const Settings &settings, const RunRef &subject,
                                    const Listing &server, QList<Output> outputs,
                                    const Context &context)
{
    QStringList folders = readCopyRecord(subject.run).folders.keys();
    folders.prepend(QDir(homeFolderOf(keepRuleOf(settings, subject.run))).absolutePath());
    folders.removeDuplicates();
    outputs.removeIf(std::mem_fn(&Output::isPart));
    for (const QString &folder : std::as_const(folders)) {
        const bool goesWithRun = subject.machine->host().isLocal() &&
                                 isWithin(QFileInfo(folder).canonicalFilePath(),
                                          QFileInfo(subject.run.folder).canonicalFilePath());
        if (outputs.isEmpty() || goesWithRun)
            continue;
        const Result<Listing> here = listCopies(folder, server, context);
        if (context.stop.stop_requested())
            return Error::cancelled();
        if (!here || here->isEmpty())
            continue;
        for (Output &output : outputs) {
            output.files.removeIf([&](const FileEntry &file) {
                const bool isHere = homeOf({file}, *here) == Home::Yes;
                output.entry.size -= isHere ? file.size : 0;
                return isHere;
            });
        }
        outputs.removeIf([](const Output &output) { return output.files.isEmpty(); });
    }
    return outputs;
}

Result<Loss> findLoss(const Settings &settings, const RunRef &subject, const Context &context)
{
    TD_TRY(server, RunResults(subject).list(context));
    TD_TRY(lacking, withoutCopies(settings, subject, server.entries, outputsOf(server.entries, {}),
                                  context));
    return Loss{lacking, server.problem};
}

} // namespace td
