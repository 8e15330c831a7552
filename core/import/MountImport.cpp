#include "core/base/Files.h"
#include "core/import/Draft.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

const QString kUsualWorkDir = u"/workspace"_s;

struct PastedMount
{
    QString source = {};
    QString target = {};
    std::optional<bool> writable = {};
    QStringList otherOptions = {};
    bool isPlain = true; ///< A folder or a named volume, which traindock.yaml has keys for.
};

PastedMount readVolume(const QString &value)
{
    const QStringList parts = value.split(u':');
    PastedMount mount{parts[0], parts.value(1)};
    mount.isPlain = parts.size() > 1;
    for (const QString &option : parts.mid(2).join(u',').split(u',', Qt::SkipEmptyParts)) {
        if (option == u"ro" || option == u"rw")
            mount.writable = option == u"rw";
        else
            mount.otherOptions.append(option);
    }
    return mount;
}

PastedMount readMountFields(const QString &value)
{
    static const QRegularExpression fields(uR"re((?|"([^"]*)"|([^,]+)))re"_s);
    PastedMount mount;
    for (const auto &match : fields.globalMatch(value)) {
        const QString key = match.captured(1).section(u'=', 0, 0).trimmed().toLower();
        const QString text = match.captured(1).section(u'=', 1);
        if (key == u"source" || key == u"src")
            mount.source = text;
        else if (key == u"target" || key == u"destination" || key == u"dst")
            mount.target = text;
        else if (key == u"readonly" || key == u"ro")
            mount.writable = text == u"false" || text == u"0";
        else if (key == u"type" || key.startsWith(u"volume-"))
            mount.isPlain &= key == u"type" && (text == u"bind" || text == u"volume");
        else
            mount.otherOptions.append(key);
    }
    mount.isPlain &= !mount.source.isEmpty();
    return mount;
}

/// With `.` for the current folder and `~` for the home, however they are spelled.
QString withPlainStart(const QString &path)
{
    static const QRegularExpression current(
        uR"(\A(\$\(\s*pwd\s*\)|`pwd`|\$\{?pwd\}?|%cd%)(?=/|\z))"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression home(
        uR"(\A(\$\{?HOME\}?|/home/(\$\{?USER\}?|\$\(whoami\)))(?=/|\z))"_s);
    return path.trimmed().replace(current, u"."_s).replace(home, u"~"_s);
}

/// `-v $PWD:$PWD -w $PWD` only needs some folder in the container.
QString containerPath(const QString &pasted)
{
    const QString path = withPlainStart(pasted);
    const bool wasCurrent = path.startsWith(u'.') && !pasted.trimmed().startsWith(u'.');
    return QDir::cleanPath(wasCurrent ? kUsualWorkDir + u'/' + path : path).trimmed();
}

bool looksReversed(const QString &source, const QString &target)
{
    static const QRegularExpression inContainer(
        uR"(\A/(workspace|usr/src|app|code|opt/ml|tf|notebooks)(/|\z))"_s);
    static const QRegularExpression personal(
        uR"(\A([~.]|/(Users|media)/|/home/(?!(jovyan|user|ubuntu|docker|app|coder|ma-user)\b)\w))"_s);
    static const QRegularExpression onHost(
        uR"(\A([^/]|/(home|Users|media|mnt|raid|scratch|nfs|data\d+)(/|\z)))"_s);
    return source != target &&
           (source.contains(inContainer) ? !target.contains(inContainer)
                                         : target.contains(personal) && !source.contains(onHost));
}

void pointOutRisks(ImportDraft &draft, const QString &subject, const QString &source,
                   const QString &target)
{
    static const QRegularExpression socket(uR"(/(docker|containerd)\.sock\z|\A(/var)?/run/?\z)"_s);
    if (source.contains(socket)) {
        draft.risk(Tr::tr("%1 hands the code Docker's socket, and with it the whole server. Remove "
                          "the mount unless the code starts containers.")
                       .arg(subject));
    } else if (source == u"/") {
        draft.risk(Tr::tr("%1 shows the code every file of the server.").arg(subject));
    } else if (looksReversed(source, target)) {
        draft.risk(Tr::tr("%1 looks reversed: the server's folder comes first, and the "
                          "container's second.")
                       .arg(subject));
    }
}

Mount mountOf(const QString &source, const QString &target)
{
    if (source.startsWith(u'/') || source.startsWith(u'~')) {
        const QString path = QDir::cleanPath(source).trimmed();
        return {Mount::Origin::Server, path == u"~" ? u"~/"_s : path, target};
    }
    if (source.startsWith(u'.') || source.contains(u'/'))
        return {Mount::Origin::Local, QDir::cleanPath(source).trimmed(), target};
    return {Mount::Origin::Volume, source, target};
}

/// By its name on either side, or by the option of the command that names it.
bool takesResults(const FoundMount &found, const QString &command)
{
    static const QRegularExpression name(
        uR"((?i)(\A|/)(runs|out|logs?|lightning_logs|work_dirs?|summary_dir|checkpoints?|ckpts?|saved?(_models?)?)"
        uR"(|exps?|experiments|([\w.-]+[_-])?(outputs?|results?)([_-][\w.-]+)?)\z)"_s);
    const QString at = QRegularExpression::escape(found.mount.at);
    const QRegularExpression written(
        uR"((out|save|log|work|result)[\w-]*[ =]%1(/|\s|\z))"_s.arg(at));
    const QRegularExpression read(
        uR"((data|input|pretrain|resume|weights|load)[\w-]*[ =]%1(/|\s|\z))"_s.arg(at));
    return found.writable.value_or(true) && !command.contains(read) &&
           (found.mount.at.contains(name) || command.contains(written) ||
            (found.mount.path.contains(name) && found.mount.origin != Mount::Origin::Volume));
}

/// A folder of this computer in which the command starts, or which is mounted where code usually
/// is.
bool holdsTheCode(const Mount &mount, const QString &workDir, const QString &command)
{
    static const QRegularExpression usual(
        uR"(\A/(workspace|code|app|src|work|project|repo|usr/src/app|opt/ml/code)\z)"_s);
    static const QRegularExpression data(uR"(/(data(sets?)?|inputs?|outputs?)\z)"_s);
    const QRegularExpression script(
        uR"((\A|\s)%1/\S+\.(py|sh)(\s|\z))"_s.arg(QRegularExpression::escape(mount.at)));
    return mount.origin == Mount::Origin::Local &&
           (mount.at.contains(usual) || command.contains(script) ||
            (!workDir.isEmpty() && isWithin(workDir, mount.at)) ||
            (mount.path == u"." && !mount.at.contains(data)));
}

void takeAsCode(ImportDraft &draft, const FoundMount &found, const QString &workDir)
{
    const Mount &mount = found.mount;
    const bool isTaken = draft.edit(found.subject, [&mount](Spec &spec) {
        spec.code = mount.path;
        spec.workDir = mount.at;
        if (spec.outputs == Spec().outputs)
            spec.outputs.clear();
    });
    if (!isTaken)
        return;
    if (!workDir.isEmpty() && workDir != mount.at)
        draft.startFolder =
            isWithin(workDir, mount.at) ? workDir.mid(mount.at.size() + 1) : workDir;
    draft.changed(
        Tr::tr("%1 is the code. Each run gets a snapshot of it at %2, and what it writes "
               "there is ready to download.")
            .arg(mount.path == u"." ? Tr::tr("The project's folder") : mount.path, mount.at));
}

void addMount(ImportDraft &draft, const QString &subject, Mount mount, std::optional<bool> writable)
{
    static const QRegularExpression dataLike(
        uR"((\A|/)([\w.-]*data(sets?)?|coco\w*|imagenet\w*|inputs?)(/|\z))"_s,
        QRegularExpression::CaseInsensitiveOption);
    const bool isVolume = mount.origin == Mount::Origin::Volume;
    const bool isData = !isVolume && mount.at.contains(dataLike);
    mount.writable = writable.value_or(!isData);
    const bool isDataset =
        mount.origin == Mount::Origin::Local || isData || (!isVolume && !mount.writable);
    const bool added = draft.edit(subject, [&](Spec &spec) {
        // The pasted mount replaces the project's own; two pasted ones are a fault.
        const auto isReplaced = [&](const Mount &old) {
            return old.at == mount.at && !draft.mountPoints.contains(mount.at);
        };
        spec.datasets.removeIf(isReplaced);
        spec.mounts.removeIf(isReplaced);
        (isDataset ? spec.datasets : spec.mounts).append(mount);
    });
    if (!added)
        return;
    draft.mountPoints.append(mount.at);
    if (isData && !writable) {
        draft.changed(Tr::tr("%1 is a dataset, so it is read-only. Make it writable if the code "
                             "writes there.")
                          .arg(mount.at));
    }
    if (mount.origin == Mount::Origin::Local) {
        draft.changed(
            Tr::tr("%1 is uploaded from this computer before each run, and mounted at %2.")
                .arg(mount.path == u"." ? Tr::tr("The project's folder") : mount.path, mount.at));
    }
}

/// Only one folder can be the outputs, but a snapshot's working folder keeps any number.
void placeResults(ImportDraft &draft, const QList<FoundMount> &results)
{
    const Spec &spec = draft.spec();
    const bool areInCode = !spec.code.isEmpty() && spec.outputs.isEmpty() &&
                           std::ranges::all_of(results, [&spec](const FoundMount &found) {
                               return isWithin(found.mount.at, spec.workDir);
                           });
    bool hasOutputs = false;
    for (const auto &[subject, mount, writable] : results) {
        if (areInCode && results.size() > 1) {
            draft.changed(Tr::tr("What the code writes to %1 is kept with each run, ready to "
                                 "download, in place of %2.")
                              .arg(mount.at, mount.path));
        } else if (!hasOutputs && draft.set(subject, &Spec::outputs, mount.at)) {
            hasOutputs = true;
            draft.changed(Tr::tr("%1 is the outputs folder. Each run gets its own on the server, "
                                 "ready to download, in place of %2. It starts empty, so add what "
                                 "the code reads as a dataset.")
                              .arg(mount.at, mount.path));
        } else if (hasOutputs) {
            addMount(draft, subject, mount, true);
            draft.changed(Tr::tr("Results seem to go to %1 too, but only the outputs folder is "
                                 "offered for download.")
                              .arg(mount.at));
        }
    }
}

bool needsFillingIn(const QString &path)
{
    static const QRegularExpression mark(uR"([$`<])"_s);
    return path.contains(mark);
}

} // namespace

void importMount(ImportDraft &draft, const RunOption &option)
{
    static const QRegularExpression onWindows(uR"((\A|source=|src=)[A-Za-z]:.*(:|,))"_s);
    const QString subject = option.shown();
    const PastedMount pasted =
        option.name == u"volume" ? readVolume(*option.value) : readMountFields(*option.value);
    const QString source = withPlainStart(pasted.source);
    const QString target = containerPath(pasted.target);
    if (option.value->contains(onWindows)) {
        draft.leaveOut(subject, Tr::tr("This is a Windows path. Add the folder as a dataset."));
        return;
    }
    if (pasted.isPlain)
        pointOutRisks(draft, subject, source, withPlainStart(pasted.target));
    if (option.isUnresolved && (!pasted.isPlain || needsFillingIn(source + target))) {
        draft.leaveOut(subject,
                       Tr::tr("Put the real path in place of its variable or placeholder."));
    } else if (!pasted.isPlain) {
        draft.passOn(option);
    } else if (target == u"/dev/shm") {
        draft.leaveOut(subject, Tr::tr("Each run gets enough shared memory of its own."));
    } else if (!target.startsWith(u'/')) {
        draft.leaveOut(subject, Tr::tr("The path in the container has to start with /."));
    } else {
        const Mount mount = mountOf(source, target);
        draft.mounts.append({subject, mount, pasted.writable});
        if (!pasted.otherOptions.isEmpty()) {
            draft.leaveOut(Tr::tr("“%1” of %2").arg(pasted.otherOptions.join(u','), subject),
                           Tr::tr("A mount is only read-only or writable."));
        }
    }
}

void placeMounts(ImportDraft &draft, const RunOption *workDir, const QString &command)
{
    QString start = workDir ? containerPath(*workDir->value) : QString();
    if (workDir && workDir->isUnresolved && needsFillingIn(start)) {
        draft.leaveOut(workDir->shown(),
                       Tr::tr("Put the real path in place of its variable or placeholder."));
        start.clear();
    } else if (workDir && !draft.set(workDir->shown(), &Spec::workDir, start)) {
        start.clear();
    }
    QList<FoundMount> results;
    bool hasCode = false;
    for (const FoundMount &found : std::as_const(draft.mounts)) {
        if (!hasCode && holdsTheCode(found.mount, start, command)) {
            hasCode = true;
            takeAsCode(draft, found, start);
        } else if (takesResults(found, command)) {
            results.append(found);
        } else {
            addMount(draft, found.subject, found.mount, found.writable);
        }
    }
    placeResults(draft, results);
    if (!workDir && !hasCode && draft.mountPoints.contains(kUsualWorkDir) &&
        draft.set(kUsualWorkDir, &Spec::workDir, kUsualWorkDir)) {
        draft.changed(Tr::tr("The command starts in %1, where the code seems to be mounted.")
                          .arg(kUsualWorkDir));
    }

    const QList<Mount> mounts = draft.spec().datasets + draft.spec().mounts;
    const Spec &spec = draft.spec();
    const QString outputs = QDir::cleanPath(QDir(u'/' + spec.workDir).filePath(spec.outputs));
    const auto blocks = [&outputs](const Mount &mount) {
        return !mount.writable && isWithin(outputs, mount.at);
    };
    if (!spec.workDir.isEmpty() && std::ranges::any_of(mounts, blocks) &&
        draft.set(outputs, &Spec::outputs, u"/outputs"_s)) {
        draft.changed(Tr::tr("%1 lies in a read-only mount, so the outputs folder is /outputs. "
                             "Have the code write there.")
                          .arg(outputs));
    }
}

} // namespace td
