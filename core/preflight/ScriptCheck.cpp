#include "core/preflight/ScriptCheck.h"

#include "core/base/KeyedLines.h"
#include "core/base/Units.h"
#include "core/environment/Requirement.h"
#include "core/project/Dockerfile.h"
#include "core/project/PythonText.h"
#include "core/project/ScriptImports.h"
#include "core/run/Purpose.h"
#include "core/runtime/docker/Render.h"

#include <QDir>
#include <QRegularExpression>
#include <QResource>

namespace td {
namespace {

/// Empty if this computer does not have the folder in which the command starts.
QString startFolderOf(const Project &project)
{
    if (!project.spec.code.isEmpty())
        return project.resolve(project.spec.code);
    return canSwitchToCode(project) ? project.resolve(project.spec.image.value) : QString();
}

/// Python itself reads such files well, but not through the first line of one that is run directly.
void warnOfLineEnds(const QString &command, const QDir &folder, Reporter &report)
{
    constexpr qsizetype kMostScripts = 20;
    static const QRegularExpression script(
        uR"re((?:^|[;&|(])\h*(?:\w+=\S*\h+)*(?:exec\h+)?(?|(?:(?:/bin/)?(?:ba|z|da)?sh|source|\.)(?:\h+-\w+)*\h+["']?([^\s"';&|]+)|([^\s"';&|=]*/[^\s"';&|]+)))re"_s,
        QRegularExpression::MultilineOption);
    QStringList texts{command};
    QStringList seen;
    while (!texts.isEmpty() && seen.size() < kMostScripts) {
        for (const auto &match : script.globalMatch(texts.takeFirst())) {
            const QString path = QDir::cleanPath(match.captured(1));
            QFile file(folder.filePath(path));
            if (path.startsWith(u'/') || seen.contains(path) || !QFileInfo(file).isFile() ||
                !file.open(QIODevice::ReadOnly))
                continue;
            seen.append(path);
            const QByteArray start = file.read(64 * kKiB);
            if (start.contains('\0'))
                continue;
            if (start.contains("\r\n")) {
                report.warning(Error{
                    ErrorCode::Warning,
                    Tr::tr("%1 has Windows line ends (CRLF), which a shell cannot run.").arg(path),
                    Tr::tr("Save it with LF line ends, or run: %1")
                        .arg(Command{"sed", "-i", R"(s/\r$//)", path}.toShell())}
                                   .because(Reason::LineEnds, path));
            } else if (!path.endsWith(u".py")) {
                texts.append(QString::fromUtf8(start));
            }
        }
    }
}

bool hasModuleNamed(const Snapshot &code, const QByteArray &name)
{
    return std::ranges::any_of(code.entries(), [&name](const SnapshotEntry &entry) {
        const QByteArray own = baseName(entry.path);
        return own == name ||
               (own.startsWith(name + '.') && (own.endsWith(".py") || own.endsWith(".so") ||
                                               own.endsWith(".pyx") || own.endsWith(".pyc")));
    });
}

} // namespace

ScriptNeeds readScriptNeeds(const LaunchRequest &request, const Context &context)
{
    // One plain call, perhaps with a variable or a pipe beside it.
    static const QRegularExpression plainCall(
        uR"(\A(?:cd [\w./-]+ && )?(?:(?!\w*PATH=)\w+=\S*\s+)*(?:([\w./-]*python[\d.]*)|torchrun|accelerate|deepspeed)\s)"_s);
    const auto spec = specFor(request.purpose, request.project.spec);
    if (!spec || request.repeated || isInteractive(request.purpose))
        return {};
    const QString folder = startFolderOf(request.project);
    if (folder.isEmpty())
        return {};
    warnOfLineEnds(spec->command, folder, *context.report);

    const auto call = plainCall.match(spec->command);
    const QString script = scriptOfCommand(spec->command, folder);
    if (!call.hasMatch() || script.isEmpty() || changesPaths(spec->extra))
        return {};
    const ScriptImports imports = followImports(folder, script, ImportScope::Certain, context);
    const QString code = imports.code.values().join(u'\n');
    const auto leadsElsewhere = [](const Variable &one) {
        return one.name == u"PATH" ||
               (one.name == u"PYTHONPATH" && codeHas(one.value, u"(\\A|:)/"_s));
    };
    // Only a snapshot can be searched for what such a script may find.
    const bool maySearchElsewhere =
        (code.contains(u"sys.path") ||
         std::ranges::count(spec->env, u"PYTHONPATH"_s, &Variable::name) > 0) &&
        (spec->code.isEmpty() || !spec->mounts.isEmpty() ||
         code.contains(QRegularExpression(uR"(sys\.path.*["'][/~])"_s)));
    if (maySearchElsewhere || std::ranges::any_of(spec->env, leadsElsewhere) ||
        code.contains(QRegularExpression(uR"(["']pip["' ])"_s)))
        return {};
    return {call.capturedLength(1) > 0 ? call.captured(1) : u"python3"_s, imports.outside};
}

Result<> checkImports(const ScriptNeeds &needs, const Spec &spec, const Image &image,
                      const Snapshot &code, Machine &holder, const Context &context)
{
    if (needs.modules.isEmpty())
        return {};
    TD_TRY(runtime, holder.runtime(context));
    const QString program =
        QString::fromUtf8(QResource(u":/scripts/image-imports.py"_s).uncompressedData());
    const Command look = Command{needs.python, "-c", program}.addAll(needs.modules.keys());
    const auto exit = runtime->probeOnce(image, commandInImage(image, look), context);
    TD_CHECK(context.checkStop());
    QStringList missing =
        KeyedLines(exit && *exit ? (*exit)->output : QByteArray()).all("traindock-missing");
    missing.removeIf([&](const QString &module) {
        const auto isMountedAs = [&module](const Mount &mount) {
            return mount.at.section(u'/', -1) == module;
        };
        return hasModuleNamed(code, module.toUtf8()) ||
               std::ranges::any_of(spec.datasets + spec.mounts, isMountedAs);
    });
    if (missing.isEmpty())
        return {};
    QStringList evidence;
    QStringList packages;
    for (const QString &module : std::as_const(missing)) {
        evidence.append(u"%1: import %2"_s.arg(needs.modules.value(module), module));
        packages.append(packageOfModule(module).value_or(module));
    }
    context.report->warning(Error{
        ErrorCode::Warning,
        Tr::tr("The code imports %1, which the image does not have.").arg(missing.join(u", ")),
        Tr::tr("Add what gives it, probably %1, to the project's requirements or its Dockerfile.")
            .arg(packages.join(u", ")),
        evidence.join(u'\n')}
                                .because(Reason::ImportsMissing, missing.join(u' ')));
    return {};
}

} // namespace td
