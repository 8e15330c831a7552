#include "core/import/Import.h"

#include "core/base/Command.h"
#include "core/import/Draft.h"
#include "core/import/SecretLook.h"
#include "core/project/Project.h"
#include "core/project/SpecReader.h"
#include "core/project/SpecRules.h"

#include <QRegularExpression>

namespace td {
namespace {

constexpr qsizetype kMostOptions = 200;

/// Where `docker run` stands in the pasted text.
struct RunPlace
{
    qsizetype command;
    qsizetype docker; ///< This and the next count words.
    qsizetype run;
};

std::optional<RunPlace> findDockerRun(const Paste &paste)
{
    static const QRegularExpression program(uR"((\A|/)(nvidia-)?docker(\.exe)?\z)"_s);
    static const QRegularExpression withValue(
        uR"(\A(-[Hcl]|--(host|context|config|log-level))\z)"_s);
    for (qsizetype command = 0; command < paste.commands.size(); ++command) {
        const QList<PastedWord> &words = paste.commands[command].words;
        for (qsizetype docker = 0; docker < words.size(); ++docker) {
            if (!words[docker].text.contains(program))
                continue;
            qsizetype run = docker + 1;
            while (words.value(run).text.startsWith(u'-') || words.value(run).text == u"container")
                run += words[run].text.contains(withValue) ? 2 : 1;
            if (words.value(run).text == u"run")
                return RunPlace{command, docker, run};
        }
    }
    return {};
}

void readSurroundings(ImportDraft &draft, const Paste &paste, const RunPlace &place)
{
    static const QStringList harmless{u"sudo"_s, u"env"_s, u"nohup"_s, u"exec"_s, u"time"_s};
    for (qsizetype index = 0; index < paste.commands.size(); ++index) {
        const PastedCommand &command = paste.commands[index];
        const bool isRun = index == place.command;
        QList<PastedWord> others;
        for (const PastedWord &word : isRun ? command.words.first(place.docker) : command.words) {
            const auto variable = assignmentIn(word);
            if (variable && variable->name == u"NV_GPU" && index <= place.command) {
                importGpuList(draft, word.text, variable->value);
            } else if (variable && (isRun || others.isEmpty())) {
                draft.leaveOut(variable->name + u"=…"_s,
                               Tr::tr("It sets a variable outside the container. Where the "
                                      "command uses it, it is filled in."));
            } else if (word.text != u"export") {
                others.append(word);
            }
        }
        if (others.isEmpty() || (isRun && harmless.contains(others.first().text)))
            continue;
        const bool takesOutput = command.lead.contains(u'>') || command.lead == u"|";
        draft.leaveOut(command.lead + u' ' + gistOf(others),
                       takesOutput && index > place.command
                           ? Tr::tr("Traindock keeps each run's log.")
                           : Tr::tr("It is not part of docker run, so it would not run in the "
                                    "container."));
    }
    const QList<PastedWord> &words = paste.commands[place.command].words;
    for (const PastedWord &word : words.mid(place.docker, place.run - place.docker)) {
        if (word.text.startsWith(u'-'))
            draft.leaveOut(word.text.section(u'=', 0, 0),
                           Tr::tr("You choose the server at each run."));
    }
    draft.impliesGpus = words[place.docker].text.endsWith(u"nvidia-docker");
    if (paste.wasMended)
        draft.changed(Tr::tr("Typographic dashes and quotes were read as plain ones."));
}

Result<Spec> withImage(Spec spec, const PastedWord &image)
{
    spec.image = {ImageSource::Kind::Use, image.text};
    if (spec.name.isEmpty()) {
        const QString name = image.text.section(u'@', 0, 0).section(u'/', -1).section(u':', 0, 0);
        spec.name = name.isEmpty() ? u"project"_s : name.left(100);
    }
    const auto problem = findProblem(spec);
    if (!problem)
        return spec;
    if (problem->key != SpecKey::Image)
        return problem->error;
    // A stray word may be half of a secret.
    const bool mayShow = !image.text.contains(u'=') && !mentionsSecret(image.text);
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("“%1” stands in the place of the image, but is not an image's name.")
                     .arg(mayShow ? image.text.left(100) : u"…"_s),
                 image.isUnresolved
                     ? Tr::tr("Put the real name in place of its variable or placeholder.")
                     : Tr::tr("Check the option before it, and put paths with spaces in quotes.")};
}

Error tooMuchToImport()
{
    return {ErrorCode::InvalidInput,
            Tr::tr("The text is too long: the limits are %1 KiB and %2 options.")
                .arg(kLongestPaste / 1024)
                .arg(kMostOptions),
            Tr::tr("Paste only the command, the service or the job.")};
}

} // namespace

QString gistOf(const QList<PastedWord> &words)
{
    static const QRegularExpression harmless(uR"(\A[\w./~-]{1,40}\z)"_s);
    static const QRegularExpression leadsOn(
        uR"(\A(sudo|(nvidia-)?docker|python[\d.]*|tee|cd|git)\z)"_s);
    QStringList shown;
    for (const PastedWord &word : words) {
        if (!word.text.contains(harmless) || mentionsSecret(word.text))
            break;
        shown.append(word.text);
        if (!word.text.contains(leadsOn))
            break;
    }
    if (shown.size() < words.size())
        shown.append(u"…"_s);
    return shown.join(u' ');
}

Result<> checkLength(const QString &text)
{
    if (text.size() > kLongestPaste || text.toUtf8().size() > kLongestPaste)
        return tooMuchToImport();
    return {};
}

Result<Import> finishImport(const ImportDraft &draft)
{
    TD_CHECK(parseSpec(freshSpecText(draft.spec()), draft.spec().name));
    return Import{draft.spec(), draft.notes()};
}

Result<Import> importText(const QString &text, const Spec &base, const QString &service)
{
    static const QRegularExpression job(uR"(^\h*#SBATCH\h)"_s, QRegularExpression::MultilineOption);
    static const QRegularExpression compose(uR"(^\h*(services|image|build):(\s|\z))"_s,
                                            QRegularExpression::MultilineOption);
    if (text.contains(job))
        return importSbatch(text, base);
    return text.contains(compose) ? importCompose(text, service, base)
                                  : importDockerRun(text, base);
}

QString importNoteTitle(ImportNote::Kind kind)
{
    const std::array titles{Tr::tr("Risk"), Tr::tr("Left out"), Tr::tr("Note")};
    return titles.at(size_t(kind));
}

Result<Import> importDockerRun(const QString &text, const Spec &base)
{
    TD_CHECK(checkLength(text));
    TD_TRY(paste, splitPaste(text));
    const auto place = findDockerRun(paste);
    if (!place) {
        return Error{ErrorCode::InvalidInput, Tr::tr("There is no docker run in the text."),
                     Tr::tr("Paste a command such as “docker run --gpus all IMAGE python "
                            "train.py”, a compose file or an sbatch script.")};
    }
    TD_TRY(arguments, splitRunArguments(paste.commands[place->command].words.mid(place->run + 1)));
    if (arguments.options.size() > kMostOptions)
        return tooMuchToImport();
    TD_TRY(start, withImage(base, arguments.image));

    // Such a line finds its code in the image or in a mount, and a snapshot would hide both.
    start.code.clear();
    if (start.outputs.isEmpty())
        start.outputs = Spec().outputs;

    ImportDraft draft(start, secretsIn(arguments.options, paste.variables));
    readSurroundings(draft, paste, *place);
    importArguments(draft, arguments);
    const Spec &spec = draft.spec();
    if (!base.name.isEmpty() && base.image.kind == ImageSource::Kind::Build &&
        spec.code.isEmpty()) {
        draft.changed(Tr::tr("The project runs %1 as it is, and no longer builds its own folder "
                             "into an image.")
                          .arg(spec.image.value));
    }
    return finishImport(draft);
}

} // namespace td
