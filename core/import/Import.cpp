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

/// Enough to know a command by. The rest may hold a password.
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

Variable variableOf(const RunOption &option)
{
    return {option.value->section(u'=', 0, 0).trimmed(), option.value->section(u'=', 1)};
}

QList<Variable> secretsIn(const Paste &paste, const RunArguments &arguments)
{
    QList<Variable> variables;
    for (const RunOption &option : arguments.options) {
        if (option.name == u"env" && !option.isUnresolved)
            variables.append(variableOf(option));
    }
    variables += paste.variables;
    variables.removeIf([](const Variable &one) { return !looksSecret(one.name, one.value); });
    return variables;
}

void importVariable(ImportDraft &draft, const RunOption &option)
{
    static const QRegularExpression start(uR"(\A[\w.]*)"_s);
    const Variable variable = variableOf(option);
    const QString &name = variable.name;
    const QString subject = u"--env "_s + start.match(name).captured();
    const bool comesFromOutside = !option.value->contains(u'=') ||
                                  (option.isUnresolved && (variable.value == u'$' + name ||
                                                           variable.value == u"${%1}"_s.arg(name)));
    const bool isSecret = comesFromOutside || looksSecret(name, variable.value) ||
                          mentionsSecret(variable.value) || draft.holdsSecret(variable.value);
    const auto store = [&](Spec &spec) {
        spec.env.removeIf([&name](const Variable &old) { return old.name == name; });
        spec.secrets.removeAll(name);
        if (isSecret)
            spec.secrets.append(name);
        else
            spec.env.append(variable);
    };
    if (start.match(name).captured() != name) {
        draft.leaveOut(subject + u"…"_s, Tr::tr("It is not of the form NAME=value."));
    } else if (name == u"NVIDIA_VISIBLE_DEVICES" && comesFromOutside) {
        draft.leaveOut(subject, Tr::tr("Choose the GPUs in the project."));
    } else if (option.isUnresolved && !isSecret) {
        draft.leaveOut(option.shown(), Tr::tr("Put the real value in place of its variable or "
                                              "placeholder."));
    } else if (name == u"NVIDIA_VISIBLE_DEVICES") {
        importGpuList(draft, option.shown(), variable.value);
    } else if (draft.edit(subject, store) && isSecret) {
        draft.changed(Tr::tr("%1 is a secret, so no value is kept. It comes from your environment, "
                             "or you are asked for it when you run.")
                          .arg(name));
    } else if (name == u"CUDA_VISIBLE_DEVICES") {
        draft.changed(Tr::tr("CUDA_VISIBLE_DEVICES counts only the GPUs that the run gets. It is "
                             "simpler to remove it and choose those GPUs."));
    }
}

void importPort(ImportDraft &draft, const RunOption &option)
{
    constexpr int kMostInRange = 16;
    static const QRegularExpression form(
        uR"(\A(?:(?:(\[.*\]|[^:]*):)?([\d-]*):)?(\d{1,5})(?:-(\d{1,5}))?(?:/tcp)?\z)"_s);
    static const QRegularExpression loopback(uR"(\A(127\.|localhost\z|\[::1\]\z))"_s);
    const QString subject = option.shown();
    const auto match = form.match(*option.value);
    const int first = match.captured(3).toInt();
    const int last = std::max(first, match.captured(4).toInt());
    if (first < 1 || last > 65535 || last - first >= kMostInRange) {
        draft.leaveOut(
            subject,
            Tr::tr("Traindock forwards TCP ports, up to %1 in a range.").arg(kMostInRange));
        return;
    }
    if (!match.captured(1).contains(loopback)) {
        draft.risk(Tr::tr("%1 would be open to the whole network. Traindock keeps ports on the "
                          "server's loopback, and forwards them to you over SSH.")
                       .arg(subject));
    }
    if (match.captured(2) == u"22" && first != 22)
        draft.risk(Tr::tr("%1 would take port 22 from the server's own SSH.").arg(subject));
    for (int port = first; port <= last; ++port) {
        if (port == 22) {
            draft.risk(Tr::tr("%1 publishes port 22, an SSH login to the container. It is left "
                              "out: each run has a shell in the window.")
                           .arg(subject));
        } else if (port == 6006) {
            draft.set(subject, &Spec::dashboard, DashboardKind::TensorBoard);
            draft.changed(Tr::tr("Port 6006 is TensorBoard's, which Traindock starts and shows "
                                 "as the dashboard."));
        } else if (!draft.spec().ports.contains(port)) {
            draft.edit(subject, [port](Spec &spec) { spec.ports.append(port); });
        }
    }
}

void importNetwork(ImportDraft &draft, const RunOption &option)
{
    const QString &value = *option.value;
    if (value == u"host") {
        draft.set(option.shown(), &Spec::network, Network::Host);
        draft.risk(Tr::tr("With %1, every port that the code listens on is open to the network.")
                       .arg(option.shown()));
    } else if (value == u"none" || value == u"bridge" || value == u"default") {
        draft.set(option.shown(), &Spec::network,
                  value == u"none" ? Network::None : Network::Private);
    } else {
        draft.passOn(option);
    }
}

void importUser(ImportDraft &draft, const RunOption &option)
{
    static const QRegularExpression mine(uR"(\bid -u\b|whoami|\$\{?(UID|USER))"_s);
    const QString user = option.value->section(u':', 0, 0);
    const bool isRoot = user == u"root" || user == u"0";
    draft.set(option.shown(), &Spec::user, isRoot ? ContainerUser::Root : ContainerUser::Me);
    if (!isRoot && !user.contains(mine))
        draft.leaveOut(option.shown(),
                       Tr::tr("The code runs as your account on the server, or as root."));
}

/// Options that have a key of their own in traindock.yaml. False for any other.
bool importSetting(ImportDraft &draft, const RunOption &option)
{
    const QString subject = option.shown();
    const QString &name = option.name;
    const QString value = option.value.value_or(QString());
    if (name == u"gpus")
        importGpus(draft, option);
    else if (name == u"publish")
        importPort(draft, option);
    else if (name == u"network" || name == u"net")
        importNetwork(draft, option);
    else if (name == u"name")
        draft.set(subject, &Spec::name, value.simplified());
    else if (name == u"shm-size")
        draft.set(subject, &Spec::shm, parseSizeSetting(value));
    else if (name == u"memory")
        draft.set(subject, &Spec::memory, parseSizeSetting(value));
    else if (name == u"cpus")
        draft.set(subject, &Spec::cpus, parseCpus(value));
    else if (name == u"stop-timeout")
        draft.set(subject, &Spec::grace, parseGrace(value));
    else if (name == u"ipc" && kIpcNames.find(value))
        draft.set(subject, &Spec::ipc, *kIpcNames.find(value));
    else if (name == u"runtime" && value == u"nvidia")
        draft.impliesGpus = true;
    else
        return name == u"device" && importGpuDevice(draft, option);
    return true;
}

bool isTraindocksJob(const RunOption &option)
{
    static const QRegularExpression own(
        uR"(\A--((attach|cidfile|detach|detach-keys|help|init|interactive|pull|quiet|rm|sig-proxy)"
        uR"(|stop-signal|tty)(=|\z)|ulimit=(memlock=-1(:-1)?|stack=67108864(:67108864)?)\z))"_s);
    return option.argument().contains(own);
}

void importOther(ImportDraft &draft, const RunOption &option)
{
    static const QRegularExpression powerful(
        uR"(\A--(privileged(=true|=1)?|use-api-socket|cap-add=(CAP_)?(ALL|SYS_ADMIN|SYS_MODULE))"
        uR"(|(pid|userns)=host|security-opt=.*unconfined)\z)"_s,
        QRegularExpression::CaseInsensitiveOption);
    const QString subject = option.shown();
    if (option.name == u"env-file") {
        draft.leaveOut(subject, Tr::tr("The file is not read. Enter its lines as variables, and "
                                       "its passwords and tokens as secrets."));
    } else if (option.name == u"restart") {
        draft.leaveOut(subject, Tr::tr("It would start a training afresh when it ends."));
    } else if (option.name == u"publish-all") {
        draft.risk(Tr::tr("%1 would open all the image's ports to the network. It is left out; "
                          "name the ports that you need.")
                       .arg(subject));
    } else {
        draft.passOn(option);
    }
    if (option.argument().contains(powerful)) {
        draft.risk(Tr::tr("%1 takes down walls between the code and the server, and training "
                          "seldom needs that. Remove it from the extra arguments unless you do.")
                       .arg(subject));
    } else if (!option.isKnown) {
        draft.changed(Tr::tr("--%1 is no option that Traindock knows of. Check it among the extra "
                             "arguments.")
                          .arg(option.name));
    }
}

void importArguments(ImportDraft &draft, const RunArguments &arguments)
{
    QStringList needless;
    QList<PastedWord> entrypoint;
    const RunOption *workDir = nullptr;
    for (const RunOption &option : arguments.options) {
        if (isTraindocksJob(option)) {
            needless.append(option.shown());
        } else if (option.name == u"env") {
            importVariable(draft, option);
        } else if (option.name == u"volume" || option.name == u"mount") {
            importMount(draft, option);
        } else if (option.name == u"user") {
            importUser(draft, option);
        } else if (option.name == u"workdir") {
            workDir = &option;
        } else if (option.isUnresolved) {
            draft.leaveOut(option.shown(), Tr::tr("Put the real value in place of its variable or "
                                                  "placeholder."));
        } else if (option.name == u"entrypoint") {
            entrypoint = {{*option.value, Command{*option.value}.toShell()}};
        } else if (!importSetting(draft, option)) {
            importOther(draft, option);
        }
    }
    if (!needless.isEmpty())
        draft.leaveOut(needless.join(u", "), Tr::tr("Traindock sees to this itself."));
    if (draft.impliesGpus && !draft.namesGpus)
        draft.set(u"nvidia"_s, &Spec::gpus, GpuRequest{GpuRequest::Kind::All});
    importWorkDir(draft, workDir);
    entrypoint.removeIf([](const PastedWord &word) { return word.text.isEmpty(); });
    importCommand(draft, entrypoint + arguments.command);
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
            Tr::tr("Paste only the docker run command.")};
}

} // namespace

QString importNoteTitle(ImportNote::Kind kind)
{
    const std::array titles{Tr::tr("Risk"), Tr::tr("Left out"), Tr::tr("Note")};
    return titles.at(size_t(kind));
}

Result<Import> importDockerRun(const QString &text, const Spec &base)
{
    if (text.size() > kLongestPaste || text.toUtf8().size() > kLongestPaste)
        return tooMuchToImport();
    TD_TRY(paste, splitPaste(text));
    const auto place = findDockerRun(paste);
    if (!place) {
        return Error{
            ErrorCode::InvalidInput, Tr::tr("There is no docker run in the text."),
            Tr::tr("Paste a command such as: docker run --gpus all IMAGE python train.py")};
    }
    TD_TRY(arguments, splitRunArguments(paste.commands[place->command].words.mid(place->run + 1)));
    if (arguments.options.size() > kMostOptions)
        return tooMuchToImport();
    TD_TRY(start, withImage(base, arguments.image));

    // Such a line finds its code in the image or in a mount, and a snapshot would hide both.
    start.code.clear();
    if (start.outputs.isEmpty())
        start.outputs = Spec().outputs;

    ImportDraft draft(start, secretsIn(paste, arguments));
    readSurroundings(draft, paste, *place);
    importArguments(draft, arguments);
    const Spec &spec = draft.spec();
    if (!base.name.isEmpty() && base.image.kind == ImageSource::Kind::Build &&
        std::ranges::count(spec.datasets, u"."_s, &Mount::path) == 0) {
        draft.changed(Tr::tr("The project runs %1 as it is, and no longer builds its own folder "
                             "into an image.")
                          .arg(spec.image.value));
    }
    // The file has limits of its own.
    TD_CHECK(parseSpec(freshSpecText(spec), spec.name));
    return Import{spec, draft.notes()};
}

} // namespace td
