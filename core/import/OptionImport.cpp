#include "core/base/Command.h"
#include "core/import/Draft.h"
#include "core/import/SecretLook.h"
#include "core/project/SpecRules.h"

#include <QRegularExpression>

namespace td {
namespace {

Variable variableOf(const RunOption &option)
{
    return {option.value->section(u'=', 0, 0).trimmed(), option.value->section(u'=', 1)};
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

} // namespace

QList<Variable> secretsIn(const QList<RunOption> &options, const QList<Variable> &others)
{
    QList<Variable> variables;
    for (const RunOption &option : options) {
        if (option.name == u"env" && !option.isUnresolved)
            variables.append(variableOf(option));
    }
    variables += others;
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
    QStringList words;
    for (const PastedWord &word : arguments.command)
        words.append(word.text);
    placeMounts(draft, workDir, words.join(u' '));
    entrypoint.removeIf([](const PastedWord &word) { return word.text.isEmpty(); });
    importCommand(draft, entrypoint + arguments.command);
}

} // namespace td
