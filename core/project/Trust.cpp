#include "core/project/Trust.h"

#include "core/base/Command.h"
#include "core/base/Files.h"
#include "core/base/Text.h"

#include <QDir>

namespace td {
namespace {

/// Follows links, since a repository can hold one that points anywhere.
QString realPath(const QString &path)
{
    const QString canonical = QFileInfo(path).canonicalFilePath();
    return canonical.isEmpty() ? path : canonical;
}

bool isSystemPath(const QString &serverPath)
{
    const QString path = QDir::cleanPath(serverPath);
    if (path == u"/" || path == u"~" || path.contains(u"/.") ||
        serverPath.split(u'/').contains(u".."))
        return true;
    if (isWithin(path, u"/home"_s))
        return path.count(u'/') <= 2; // Somebody's whole home.
    const QStringList system{u"bin"_s,  u"boot"_s, u"dev"_s,  u"etc"_s, u"lib"_s, u"proc"_s,
                             u"root"_s, u"run"_s,  u"sbin"_s, u"sys"_s, u"usr"_s, u"var"_s};
    return path.startsWith(u'/') && system.contains(path.section(u'/', 1, 1));
}

} // namespace

Privileges privilegesOf(const Project &project)
{
    Privileges privileges;
    Json identity = Json::array();
    const auto add = [&](const char *kind, const QString &sentence, const QString &subject) {
        privileges.descriptions.append(sentence.arg(subject));
        identity.push_back(Json::array({kind, subject}));
    };
    const auto addIfOutside = [&](const char *kind, const QString &sentence, const QString &path) {
        if (!isWithin(realPath(path), realPath(project.folder)))
            add(kind, sentence, realPath(path));
    };

    const Spec &spec = project.spec;
    if (spec.image.kind == ImageSource::Kind::Build) {
        addIfOutside("build", Tr::tr("Build an image from %1, outside the project's folder."),
                     project.resolve(spec.image.value));
    }
    if (spec.image.builder == Builder::Server)
        addIfOutside("dockerfile", Tr::tr("Upload %1, outside the project's folder."),
                     project.dockerfile());
    if (!spec.code.isEmpty()) {
        addIfOutside("code", Tr::tr("Upload %1, outside the project's folder."),
                     project.resolve(spec.code));
    }
    for (const Mount &mount : spec.datasets + spec.mounts) {
        if (mount.origin == Mount::Origin::Local) {
            addIfOutside("upload", Tr::tr("Upload %1, outside the project's folder."),
                         project.resolve(mount.path));
        } else if (mount.origin == Mount::Origin::Volume) {
            add("volume", Tr::tr("Let the code use the server's volume %1."), mount.path);
        } else if (mount.writable) {
            add("write", Tr::tr("Let the code change the server's %1."), mount.path);
        } else if (isSystemPath(mount.path)) {
            add("mount", Tr::tr("Let the code read the server's %1."), mount.path);
        }
    }
    // This computer may reach addresses that the project's author cannot.
    for (const WebFile &file : spec.downloads)
        add("download", Tr::tr("Download %1 on this computer, and give it to the code."), file.url);
    if (spec.network == Network::Host)
        add("network", Tr::tr("Share the server's network (%1)."), u"network: host"_s);
    if (spec.ipc == Ipc::Host)
        add("ipc", Tr::tr("Share the server's shared memory (%1)."), u"ipc: host"_s);
    if (!spec.extra.isEmpty())
        add("extra", Tr::tr("Pass Docker these arguments: %1"),
            Command().addAll(spec.extra).toShell());
    for (const QString &secret : spec.secrets)
        add("secret", Tr::tr("Give the code your secret %1."), secret);
    if (!identity.empty())
        privileges.digest = sha256Hex(jsonText(identity));
    return privileges;
}

} // namespace td
