#include "core/results/SourcePlace.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/machine/Machine.h"
#include "core/run/Purpose.h"
#include "core/run/RunCode.h"
#include "core/snapshot/CodeFolder.h"
#include "core/snapshot/Restore.h"
#include "core/snapshot/SnapshotStore.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

constexpr qint64 kLargestShownSource = 16 * kMiB;

/// Empty if it cannot be had.
Result<QByteArray> readRunsVersion(const RunRef &subject, const QString &path,
                                   const Context &context)
{
    const auto &[machine, run] = subject;
    if (const QString relative = pathInCode(run, path); !relative.isEmpty()) {
        TD_TRY(snapshot, readRunSnapshot(*machine, run, context));
        TD_TRY(account, machine->account(context));
        const SnapshotEntry *entry = findEntry(snapshot.entries(), relative.toUtf8());
        if (entry && entry->isFile() && entry->size <= kLargestShownSource)
            return readObject(machine->host(), snapshotStoreOf(account), *entry, context);
    }
    if (!QDir::isAbsolutePath(path) || !run.isInCharge())
        return QByteArray();
    if (run.record.runtime == RuntimeKind::Host) {
        TD_TRY(exit,
               machine->host().run({"head", "-c", QString::number(kLargestShownSource), "--", path},
                                   context));
        return exit.output;
    }
    TD_TRY(scheduler, machine->scheduler(context));
    return run.training ? scheduler->readFile(run.training->id, path, context) : QByteArray();
}

/// An image may hold the code anywhere, so each ending of the path is tried.
QString findSameFile(const Run &run, const QString &path, const QByteArray &contents)
{
    const Result<Project> project = projectOf(run);
    if (!project || !hasProjectFolder(run))
        return {};
    const QDir folder(project->resolve(codeFolderOf(project->spec)));
    const QString relative = pathInCode(run, path);
    for (QString rest = relative.isEmpty() ? QDir::cleanPath(path).section(u'/', 1) : relative;
         !rest.isEmpty(); rest = relative.isEmpty() ? rest.section(u'/', 1) : QString()) {
        if (isPlainPath(rest.toUtf8()) &&
            readSmallFile(folder.filePath(rest), kLargestShownSource).value_or(QByteArray()) ==
                contents)
            return folder.filePath(rest);
    }
    return {};
}

} // namespace

QList<SourceMention> findSourceMentions(const QString &line)
{
    static const QRegularExpression mention(
        uR"re((?|File "([^"]+\.pyx?)", line (\d{1,7})|^(?:\(Pdb\) )?[> ] ([^(]+\.pyx?)\((\d{1,7})\)|)re"
        uR"re((?<![^\s'"(\[])([^\s'"(\[:]+\.pyx?):(\d{1,7})))re"_s);
    QList<SourceMention> found;
    if (!line.contains(u".py"))
        return found;
    for (const auto &match : mention.globalMatch(line)) {
        found.append({{match.captured(1), match.captured(2).toInt()},
                      match.capturedStart(1),
                      match.capturedEnd(2) - match.capturedStart(1)});
    }
    return found;
}

QString pathInCode(const Run &run, const QString &path)
{
    if (!run.record.code)
        return {};
    QString relative = QDir::cleanPath(path);
    // Without a container, a link may lead to the folder for runs, and Python gives the real path.
    const QString own = u"/%1/project/"_s.arg(run.folder.section(u'/', -1));
    if (run.record.runtime == RuntimeKind::Host && relative.contains(own))
        relative = relative.section(own, 1);
    else if (run.record.runtime != RuntimeKind::Host &&
             relative.startsWith(run.record.code->at + u'/'))
        relative = relative.mid(run.record.code->at.size() + 1);
    return isPlainPath(relative.toUtf8()) ? relative : QString();
}

Result<SourceFile> findSourceFile(const RunRef &subject, const QString &path,
                                  const Context &context)
{
    const RunRecord &record = subject.run.record;
    TD_TRY(contents, readRunsVersion(subject, path, context));
    if (contents.isEmpty()) {
        return Error{
            ErrorCode::NotFound, Tr::tr("%1 cannot be read from %2.").arg(path, record.name),
            Tr::tr("It is not among the project's code, and a library's files can be read only "
                   "while the run has its container.")};
    }
    if (const QString same = findSameFile(subject.run, path, contents); !same.isEmpty())
        return SourceFile{same};

    // An editor shows the folder's name beside the file's.
    const QString folder = u"%1/%2-%3"_s.arg(cacheFolder(u"sources"_s), slug(record.name, u"run"_s),
                                             sha256Hex(contents).left(8));
    const QString copy = folder + u'/' + QFileInfo(path).fileName();
    QDir().mkpath(folder);
    QFile::remove(copy);
    TD_CHECK(writeAtomically(copy, contents));
    QFile::setPermissions(copy, QFile::ReadOwner);
    return SourceFile{copy, true};
}

} // namespace td
