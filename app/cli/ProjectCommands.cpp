#include "app/cli/ProjectCommands.h"

#include "app/cli/Shared.h"
#include "core/import/Import.h"
#include "core/project/Blanks.h"
#include "core/project/BuildContext.h"
#include "core/project/SpecSchema.h"
#include "core/project/Trust.h"
#include "core/proposal/Proposal.h"

#include <QDir>
#include <QStringDecoder>

namespace td::cli {
namespace {

Result<> check(Invocation &call)
{
    TD_TRY(project, loadProject(call.operands[0]));
    TD_CHECK(checkNoBlanks(project.spec.command));
    for (const QString &privilege : privilegesOf(project).descriptions)
        printNote(Tr::tr("Needs your trust: %1").arg(privilege));
    print(call, specToJson(project.spec),
          Tr::tr("%1 is valid.").arg(projectFilePath(project.folder)));
    return {};
}

std::optional<QString> findUnknownTemplate(const QCommandLineParser &parser)
{
    const QString name = parser.value(u"template"_s);
    if (!parser.isSet(u"template"_s) || name == u"auto" || kImageTemplateNames.find(name))
        return {};
    return Tr::tr("The templates are: %1.").arg(kImageTemplateNames.all().join(u", "));
}

Result<Proposal> startingPoint(const Invocation &call)
{
    const QString &folder = call.operands[0];
    const QFileInfo file(projectFilePath(folder));
    const QString script = call.parser.value(u"script"_s);
    if (!script.isEmpty() && !QFileInfo(QDir(folder).filePath(script)).isFile()) {
        return Error{ErrorCode::NotFound,
                     Tr::tr("There is no script %1 in %2.").arg(script, folder),
                     Tr::tr("Give its path from the project's folder.")};
    }
    if (!file.exists() && !file.isSymLink()) {
        // A template that is asked for takes the place of a Dockerfile in some other folder.
        const bool wantsTemplate = call.parser.isSet(u"template"_s) &&
                                   !QFileInfo::exists(QDir(folder).filePath(u"Dockerfile"_s));
        return proposeProject(
            folder, call.context,
            {script.isEmpty() ? script : QDir::cleanPath(script),
             wantsTemplate ? std::optional(std::numeric_limits<qsizetype>::max()) : std::nullopt});
    }
    if (!call.parser.isSet(u"template"_s)) {
        return Error{ErrorCode::InvalidInput, Tr::tr("%1 exists already.").arg(file.filePath()),
                     Tr::tr("Edit it, or delete it to get a new proposal.")};
    }
    TD_TRY(project, loadProject(folder));
    return Proposal{project};
}

Result<TemplateChoice> templateChoice(const Invocation &call)
{
    TemplateChoice choice{kImageTemplateNames.find(call.parser.value(u"template"_s))};
    if (call.parser.isSet(u"server"_s)) {
        TD_TRY(server, serverOf(call, call.parser.value(u"server"_s)));
        TD_TRY(target, readTargetServer(*server, call.context));
        choice.server = target;
    }
    return choice;
}

/// A schema that cannot be saved is no reason for a command to fail.
void tellOfSchema(const Invocation &call)
{
    const Result<QString> setting = installSpecSchema();
    if (!setting) {
        call.context.report->warning(setting.error());
        return;
    }
    printNote(Tr::tr("VS Code's YAML extension completes and checks traindock.yaml once your "
                     "settings.json has this line: %1")
                  .arg(*setting));
}

Result<> printSchema(Invocation &call)
{
    printJson(specSchema());
    tellOfSchema(call);
    return {};
}

Result<> initProject(Invocation &call)
{
    TD_TRY(proposal, startingPoint(call));
    TD_TRY(choice, templateChoice(call));
    Project &project = proposal.project;
    const QString file = projectFilePath(project.folder);
    const bool isNew = !QFileInfo::exists(file);
    QStringList written;
    QStringList notes = proposal.reasons;
    if (call.parser.isSet(u"template"_s)) {
        TD_TRY(recipe, writeTemplate(project, choice, call.context));
        written << project.dockerfile()
                << dockerignoreOf(project, project.resolve(project.spec.image.value));
        notes << Tr::tr("The Dockerfile starts from %1.").arg(recipe.base) << recipe.reasons;
        if (isNew) {
            project.spec.dashboard = recipe.dashboard;
        } else if (recipe.dashboard != project.spec.dashboard) {
            notes.append(Tr::tr("This image's dashboard is %1; set that in traindock.yaml.")
                             .arg(kDashboardNames.name(recipe.dashboard)));
        }
    } else if (lacksDockerfile(project)) {
        TD_TRY(recipe, planTemplate(project, choice, call.context));
        notes << Tr::tr("The first run writes a Dockerfile for its server, starting from an image "
                        "such as "
                        "%1. To get one now, run this again with --template %2.")
                     .arg(recipe.base, kImageTemplateNames.name(recipe.which))
              << recipe.reasons;
    }
    if (proposal.scripts.size() > 1) {
        notes.append(
            Tr::tr("With --script, you can choose among: %1.").arg(proposal.scripts.join(u", ")));
    }
    if (proposal.environments.size() > 2) {
        notes.append(
            Tr::tr("The project's own images are: %1.")
                .arg(proposal.environments.first(proposal.environments.size() - 1).join(u"; ")));
    }
    notes += proposal.questions;
    if (isNew) {
        TD_CHECK(saveProject(project, project.spec));
        written.prepend(file);
    }
    for (const QString &note : std::as_const(notes))
        printNote(note);
    if (isNew)
        tellOfSchema(call);
    print(call,
          {{"spec", specToJson(project.spec)},
           {"notes", notes},
           {"written", written},
           {"scripts", proposal.scripts},
           {"questions", proposal.questions}},
          written.join(u'\n'));
    return {};
}

/// The operand is the text, the name of a file with it, or `-` for stdin.
QString textToImport(const QString &operand)
{
    QFile input(operand);
    if (operand == u"-" ? !input.open(stdin, QIODevice::ReadOnly)
                        : !QFileInfo(operand).isFile() || !input.open(QIODevice::ReadOnly))
        return operand;
    // Enough for the importer to see that it is too much, in UTF-16 too.
    const QByteArray bytes = input.read(4 * kLongestPaste);
    return QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8))
        .decode(bytes);
}

Result<> importLine(Invocation &call)
{
    TD_TRY(imported,
           importText(textToImport(call.operands[0]), {}, call.parser.value(u"service"_s)));
    Json notes = Json::array();
    for (const auto &[kind, text] : std::as_const(imported.notes)) {
        printNote(Tr::tr("%1: %2").arg(importNoteTitle(kind), text));
        notes.push_back({{"kind", kImportNoteNames.name(kind)}, {"text", text}});
    }
    const QString yaml = freshSpecText(imported.spec);
    print(call, {{"spec", specToJson(imported.spec)}, {"yaml", yaml}, {"notes", notes}},
          yaml.chopped(1));
    return {};
}

} // namespace

QList<Subcommand> projectCommands()
{
    return {{u"check"_s, {u"DIR"_s}, Tr::tr("Validate traindock.yaml."), {}, check},
            {u"schema"_s,
             {},
             Tr::tr("Print the JSON Schema of traindock.yaml, for editors."),
             {},
             printSchema},
            {u"init"_s,
             {u"DIR"_s},
             Tr::tr("Write a traindock.yaml that suits what is in DIR."),
             {{u"template"_s,
               Tr::tr("Also write a Dockerfile: %1.")
                   .arg(u"auto, "_s + kImageTemplateNames.all().join(u", ")),
               u"NAME"_s},
              {u"server"_s, Tr::tr("Choose the base image for this server's GPUs."), u"SERVER"_s},
              {u"script"_s, Tr::tr("The training script, if it is not the likeliest."), u"FILE"_s}},
             initProject,
             findUnknownTemplate},
            {u"import"_s,
             {u"LINE"_s},
             Tr::tr("Print a “docker run” line, a compose service or an sbatch script as "
                    "traindock.yaml. LINE may be a file, or - for stdin."),
             {{u"service"_s, Tr::tr("The compose service to take."), u"NAME"_s}},
             importLine}};
}

} // namespace td::cli
