#include "core/plan/HomePlan.h"

#include "core/base/Files.h"
#include "core/runtime/docker/Render.h"

#include <QDir>

namespace td {
namespace {

/// As the project or else the image sets it; empty if neither does.
QString settingOf(const LaunchFacts &facts, const QString &name)
{
    const auto own = std::ranges::find(facts.spec.env, name, &Variable::name);
    return own != facts.spec.env.end() ? own->value
                                       : facts.image.variable(name).value_or(QString());
}

/// It follows the variables by which Hugging Face's libraries and torch.hub move their caches.
QString placeOf(const PretrainedFacts &item, const LaunchFacts &facts, const QString &home)
{
    QString place = item.isModel ? u"~/.cache/huggingface/hub/"_s + item.at : item.at;
    const std::pair<QString, QString> moves[] = {
        {u"~/.cache/huggingface/hub/"_s, u"HF_HUB_CACHE"_s},
        {u"~/.cache/huggingface/hub/"_s, u"HUGGINGFACE_HUB_CACHE"_s},
        {u"~/.cache/huggingface/"_s, u"HF_HOME"_s},
        {u"~/.cache/torch/"_s, u"TORCH_HOME"_s},
        {u"~/.cache/"_s, u"XDG_CACHE_HOME"_s}};
    for (const auto &[usual, variable] : moves) {
        if (const QString moved = settingOf(facts, variable);
            !moved.isEmpty() && place.startsWith(usual)) {
            place = moved + u'/' + place.mid(usual.size());
            break;
        }
    }
    return QDir::cleanPath(QDir(facts.workDir()).absoluteFilePath(expandHome(place, home)));
}

const Bind *mountAbove(const Workload &workload, const QString &path)
{
    const auto found = std::ranges::find_if(
        workload.mounts, [&path](const Bind &bind) { return isWithin(path, bind.target); });
    return found == workload.mounts.end() ? nullptr : &*found;
}

} // namespace

QString homeOf(const LaunchFacts &facts, bool isGuest)
{
    if (!keepsContainers(facts.engine.kind))
        return kOwnHome;
    const QString set = settingOf(facts, u"HOME"_s);
    if (!isGuest)
        return set.isEmpty() ? u"/root"_s : set;
    // In a read-only container the home is an empty folder in memory, which would hide the image's.
    const bool isUsable = !facts.layout.home.isEmpty() && !makesRootReadOnly(facts.spec.extra);
    return isUsable ? facts.layout.home : u"/home/traindock"_s;
}

QList<Variable> homeVariables(const LaunchFacts &facts, bool isGuest)
{
    QList<Variable> variables;
    const QString home = homeOf(facts, isGuest);
    if (facts.engine.isHost()) {
        // The account keeps its own home, so only the caches that have something for the run move.
        const auto needs = [&](const QString &cache) {
            return std::ranges::any_of(facts.pretrained, [&](const PretrainedFacts &item) {
                return isWithin(placeOf(item, facts, home), cache);
            });
        };
        for (const Variable &cache :
             {Variable{u"HF_HUB_CACHE"_s, home + u"/.cache/huggingface/hub"_s},
              Variable{u"TORCH_HOME"_s, home + u"/.cache/torch"_s}}) {
            if (needs(cache.value))
                variables.append(cache);
        }
    } else if (!facts.pretrained.isEmpty() || facts.engine.kind == RuntimeKind::Apptainer ||
               (isGuest &&
                (home == facts.layout.home || facts.image.variable(u"HOME"_s) == u"/root")))
        variables.append({u"HOME"_s, home});
    // Without it, each file is first asked for on the network, which takes minutes to fail.
    if (!facts.spec.models.isEmpty())
        variables.append({u"HF_HUB_OFFLINE"_s, u"1"_s});
    return variables;
}

Result<> addPretrained(Workload &workload, const LaunchFacts &facts, bool isGuest)
{
    const auto own = std::ranges::find(facts.spec.env, u"HOME"_s, &Variable::name);
    const QString home = own == facts.spec.env.end() ? homeOf(facts, isGuest) : own->value;
    for (const PretrainedFacts &item : facts.pretrained) {
        const QString target = placeOf(item, facts, home);
        const Bind *above = mountAbove(workload, target);
        if ((above && above->isReadOnly) || isWithin(facts.workDir(), target)) {
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("%1 cannot be put into the container, as another folder is in the way.")
                    .arg(target),
                Tr::tr("Give the download another place, or take out the dataset that is mounted "
                       "there.")};
        }
        // The engine would make these as root, and the libraries write beside their models.
        const bool isInImage = !above && !(facts.code && isWithin(target, facts.workDir()));
        for (QString folder = target.section(u'/', 0, -2);
             isGuest && isInImage && folder != home && isWithin(folder, home);
             folder = folder.section(u'/', 0, -2))
            workload.folders.prepend({folder, 0755, facts.account.uid, facts.account.gid});
        workload.mounts.append(
            {item.file.isEmpty() ? item.tree : item.tree + u'/' + item.file, target, true});
    }
    return {};
}

void addGuest(Workload &workload, const LaunchFacts &facts, const Run &run)
{
    // What lies in a mount is the server's own, and has to keep its owner.
    const auto isOfImage = [&](const QString &path) {
        return !mountAbove(workload, path) && !changesPaths(facts.spec.extra);
    };
    const bool isMounted =
        facts.code ||
        std::ranges::any_of(facts.spec.datasets + facts.spec.mounts,
                            [&facts](const Mount &mount) { return facts.startsIn(mount); });
    const Account &account = facts.account;
    GuestAccount guest{account.user,
                       account.uid,
                       account.gid,
                       homeOf(facts, true),
                       isMounted ? QString() : facts.workDir(),
                       run.folder,
                       facts.image.fingerprint,
                       account.groups};
    std::ranges::copy_if(facts.layout.closedFiles, std::back_inserter(guest.closedFiles),
                         isOfImage);
    workload.guest = guest;
    workload.folders.append({u"/root"_s}); // Images often keep their Python there.
    for (const QString &folder : facts.layout.folders) {
        if (isOfImage(folder))
            workload.folders.append({folder, 0755, account.uid, account.gid});
    }
}

} // namespace td
