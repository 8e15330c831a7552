#include "core/preflight/ContainerFiles.h"

#include "core/base/Files.h"
#include "core/project/Project.h"
#include "core/runtime/docker/Render.h"

#include <QDir>
#include <QRegularExpression>

namespace td {

QString ContainerFiles::Place::pathOf(const QString &path) const
{
    return QDir::cleanPath(root + u'/' + path.mid(at.size()));
}

ContainerFiles::ContainerFiles(const LaunchFacts &facts, Machine &holder, Machine &server)
    : m_facts(facts), m_holder(holder), m_server(server)
{
    const auto target = [&facts](const QString &at) {
        return QDir::cleanPath(QDir(facts.workDir()).absoluteFilePath(at));
    };
    const Project project{facts.projectFolder, facts.spec};
    const QList<Mount> mounts = facts.spec.datasets + facts.spec.mounts;
    const QStringList sources = facts.datasetSources + facts.mountSources;
    for (qsizetype index = 0; index < mounts.size(); ++index) {
        const Mount &mount = mounts[index];
        if (mount.origin == Mount::Origin::Local) {
            m_places.append({Location::Desktop, target(mount.at), project.resolve(mount.path)});
        } else {
            const bool isFolder = mount.origin == Mount::Origin::Server;
            m_places.append({isFolder ? Location::Server : Location::Unknown, target(mount.at),
                             sources.value(index)});
        }
    }
    if (!facts.spec.outputs.isEmpty())
        m_places.append({Location::Unknown, target(facts.spec.outputs), {}});
    if (facts.code) {
        const QString &folder = facts.code->folder;
        m_places.append(
            {folder.isEmpty() ? Location::Unknown : Location::Desktop, facts.workDir(), folder});
        for (const QByteArray &path : facts.code->imageFiles) {
            const QString at = target(QFile::decodeName(path));
            m_places.append({Location::Image, at, at});
        }
    }
    std::ranges::stable_sort(m_places, std::greater(),
                             [](const Place &place) { return place.at.size(); });
    m_places.append({changesPaths(facts.spec.extra) || facts.engine.isHost() ? Location::Unknown
                                                                             : Location::Image,
                     u"/"_s, u"/"_s});
}

const ContainerFiles::Place &ContainerFiles::placeOf(const QString &path) const
{
    const auto found = std::ranges::find_if(
        m_places, [&path](const Place &place) { return isWithin(path, place.at); });
    return found == m_places.end() ? m_places.last() : *found;
}

QString ContainerFiles::describe(const QString &path) const
{
    const Place &place = placeOf(path);
    if (place.location == Location::Desktop)
        return Tr::tr("there is no %1 on this computer").arg(place.pathOf(path));
    if (place.location == Location::Server)
        return Tr::tr("there is no %1 on %2").arg(place.pathOf(path), m_server.name());
    return Tr::tr("it is not in the image, and no dataset is mounted there");
}

Result<QByteArray> ContainerFiles::ask(Location location, const QStringList &arguments,
                                       const Context &context) const
{
    using namespace std::chrono_literals;
    const Command command = Command::script(Script::load("look-at-paths")).addAll(arguments);
    if (location != Location::Image) {
        TD_TRY(exit, location == Location::Server ? m_server.host().run(command, context)
                                                  : Machine::local()->host().run(command, context));
        return exit.output;
    }
    TD_TRY(runtime, m_holder.runtime(context));
    Workload look = commandInImage(m_facts.image, command);
    look.user = u"0"_s;
    TD_TRY(exit, runtime->probe(look, 20s, context));
    return exit ? exit->output : QByteArray();
}

Result<QHash<QString, ContainerFiles::PathState>>
ContainerFiles::look(const QStringList &paths, qint64 limit, const Context &context) const
{
    static const QRegularExpression answer(uR"(traindock: (\d+) (there|missing|bytes) ?(\w*))"_s);
    QHash<QString, PathState> states;
    for (const Location location : {Location::Desktop, Location::Server, Location::Image}) {
        QStringList asked;
        QStringList arguments{QString::number(limit)};
        for (const QString &path : paths) {
            const Place &place = placeOf(path);
            const auto liesBelow = [&path](const Place &other) { return isWithin(other.at, path); };
            if (std::ranges::any_of(m_places, liesBelow) && path != place.at) {
                states[path] = {Presence::There}; // Docker makes the folders above a mount.
            } else if (place.location == location && !asked.contains(path)) {
                asked.append(path);
                arguments << place.root << place.pathOf(path);
            }
        }
        if (asked.isEmpty())
            continue;
        const QByteArray said = ask(location, arguments, context.quiet()).value_or(QByteArray());
        TD_CHECK(context.checkStop());
        for (const auto &match : answer.globalMatch(QString::fromUtf8(said))) {
            PathState &state = states[asked.value(match.captured(1).toInt())];
            if (match.captured(2) == u"bytes")
                state.contents += QByteArray::fromHex(match.captured(3).toLatin1());
            else
                state.presence =
                    match.captured(2) == u"there" ? Presence::There : Presence::Missing;
        }
    }
    return states;
}

} // namespace td
