#include "core/base/ShellWords.h"
#include "core/import/Draft.h"
#include "core/import/SecretLook.h"
#include "core/plan/LauncherCommand.h"

#include <QRegularExpression>

namespace td {
namespace {

/// A call of a launcher, turned into the plain call of Python that Traindock starts from.
struct LauncherCall
{
    Launcher launcher = Launcher::None;
    QString command = {};
    int processes = 0; ///< 0 if it is not a number.
    bool hasSeveralNodes = false;
    QStringList dropped = {};
};

/// How many values follow an option that a run can do without; none for any other option.
std::optional<int> valuesOfLauncherOption(Launcher launcher, const QString &name)
{
    static const QHash<QString, int> torch{
        {u"nproc_per_node"_s, 1}, {u"nproc"_s, 1},         {u"nnodes"_s, 1},
        {u"node_rank"_s, 1},      {u"master_addr"_s, 1},   {u"master_port"_s, 1},
        {u"rdzv_backend"_s, 1},   {u"rdzv_endpoint"_s, 1}, {u"rdzv_id"_s, 1},
        {u"max_restarts"_s, 1},   {u"standalone"_s, 0},    {u"use_env"_s, 0}};
    static const QHash<QString, int> mpi{
        {u"n"_s, 1},        {u"np"_s, 1},           {u"allow_run_as_root"_s, 0},
        {u"bind_to"_s, 1},  {u"map_by"_s, 1},       {u"merge_stderr_to_stdout"_s, 0},
        {u"H"_s, 1},        {u"host"_s, 1},         {u"output_filename"_s, 1},
        {u"hostfile"_s, 1}, {u"oversubscribe"_s, 0}};
    const QHash<QString, int> &known = launcher == Launcher::Mpirun ? mpi : torch;
    return known.contains(name) ? std::optional(known[name]) : std::nullopt;
}

/// Takes the launcher's options off the front of `rest`. False if one has to stay.
bool takeLauncherOptions(LauncherCall &call, QString &rest)
{
    static const QRegularExpression option(uR"(\A\s+--?(?!m\s)([\w-]+)(=?))"_s);
    static const QRegularExpression value(uR"(\A\s*((?:\$\([^()]*\)|[^\s;&|])+))"_s);
    static const QStringList counts{u"nproc_per_node"_s, u"nproc"_s, u"n"_s, u"np"_s};
    static const QStringList implied{u"standalone"_s, u"allow_run_as_root"_s, u"oversubscribe"_s};
    for (auto match = option.match(rest); match.hasMatch(); match = option.match(rest)) {
        const QString name = match.captured(1).replace(u'-', u'_');
        const auto values = valuesOfLauncherOption(call.launcher, name);
        if (!values)
            return false;
        const auto given = value.match(*values > 0 ? rest.mid(match.capturedEnd()) : QString());
        const QString whole = match.captured() + given.captured();
        const QString text = given.captured(1).remove(u'"').remove(u'\'');
        rest = rest.mid(whole.size());
        call.hasSeveralNodes |= name == u"nnodes" && text != u"1";
        if (counts.contains(name))
            call.processes = text.toInt();
        else if (name == u"use_env") // The script then reads LOCAL_RANK, as under torchrun.
            call.launcher = Launcher::Torchrun;
        else if (!implied.contains(name))
            call.dropped.append(whole.trimmed());
    }
    return true;
}

/// The launcher is None if the command calls none, and there is no result if it has to stay.
std::optional<LauncherCall> findLauncher(const QString &command)
{
    static const QRegularExpression start(
        uR"((?:^|&&|;)\s*(?:\w+=[^\s;&]*\s+)*\K(?:([\w./-]*python[\d.]*)(?:\s+-u)?\s+-m\s+)"
        uR"(torch\.distributed\.(?:(launch)|run)|torchrun|(mpirun|mpiexec))(?=\s))"_s,
        QRegularExpression::MultilineOption);
    static const QRegularExpression python(uR"(\A\s+[\w./-]*python[\d.]*\s)"_s);
    static const QRegularExpression laterCall(uR"((&&|;|\n).*(python|torchrun|mpirun))"_s);
    const auto match = start.match(command);
    if (!match.hasMatch())
        return LauncherCall{Launcher::None, command};
    const bool isMpi = match.capturedLength(3) > 0;
    LauncherCall call{isMpi                         ? Launcher::Mpirun
                      : match.capturedLength(2) > 0 ? Launcher::TorchDistributedLaunch
                                                    : Launcher::Torchrun};
    QString rest = command.mid(match.capturedEnd());
    // Traindock puts its launcher at the last call of Python.
    if (!takeLauncherOptions(call, rest) || rest.contains(laterCall) ||
        (isMpi && !rest.contains(python)))
        return {};
    const QString program = match.capturedLength(1) > 0 ? match.captured(1) : u"python"_s;
    call.command = command.left(match.capturedStart()) + (isMpi ? rest.trimmed() : program + rest);
    if (!launcherCommand({.name = {}, .command = call.command, .launcher = call.launcher}, 1))
        return {};
    return call;
}

void explainLauncher(ImportDraft &draft, const LauncherCall &call)
{
    const QString name = kLauncherNames.name(call.launcher);
    if (draft.impliesGpus && !draft.namesGpus && call.processes > 0 && call.processes <= 64)
        draft.set(name, &Spec::gpus, GpuRequest{GpuRequest::Kind::Count, call.processes});
    const GpuRequest &gpus = draft.spec().gpus;
    const bool agrees = call.processes == 0 ||
                        (gpus.kind != GpuRequest::Kind::All &&
                         call.processes == std::max({1, gpus.count, int(gpus.devices.size())}));
    draft.changed(agrees ? Tr::tr("The launcher is %1, with one process for each GPU.").arg(name)
                         : Tr::tr("The launcher is %1, with one process for each GPU. For the "
                                  "command's %2 processes, ask for %2 GPUs.")
                               .arg(name)
                               .arg(call.processes));
    if (!call.dropped.isEmpty()) {
        draft.leaveOut(call.dropped.join(u' '),
                       call.hasSeveralNodes
                           ? Tr::tr("To train on several servers, choose them when you run.")
                           : Tr::tr("Traindock sets the launcher's options itself."));
    }
}

/// A project's command is a script for sh already, so `sh -c` adds nothing.
QString scriptIn(const QList<PastedWord> &words)
{
    static const QRegularExpression shell(uR"(\A(/usr)?(/bin/)?(ba)?sh\z)"_s);
    static const QRegularExpression needsBash(
        uR"(\b(source|activate|pipefail|function|pushd|shopt)\b|\[\[|[<>]\(|&>|\|&|<<<|[{]|\$')"_s);
    if (words.size() == 3 && words[0].text.contains(shell) && words[1].text == u"-c" &&
        !(words[0].text.endsWith(u"bash") && words[2].text.contains(needsBash)))
        return words[2].text.trimmed();
    QStringList codes;
    for (const PastedWord &word : words)
        codes.append(word.code);
    return codes.join(u' ').trimmed();
}

QString withoutSecrets(ImportDraft &draft, QString command)
{
    for (const Variable &secret : draft.secrets()) {
        if (!command.contains(secret.value))
            continue;
        // fillIn() steps out of any quotes, and gives the name in single ones.
        const QString variable = u'$' + secret.name;
        const QString mark = u"{secret}"_s;
        command = fillIn(command.replace(secret.value, mark), mark, variable)
                      .replace(u'\'' + variable + u'\'', u'"' + variable + u'"');
        draft.edit(secret.name, [&secret](Spec &spec) {
            if (!spec.secrets.contains(secret.name))
                spec.secrets.append(secret.name);
        });
        draft.changed(Tr::tr("The command reads $%1 where it had the value.").arg(secret.name));
    }
    if (mentionsSecret(command)) {
        draft.risk(Tr::tr("The command seems to hold a secret, and traindock.yaml is plain text. "
                          "Name it under secrets, and write $NAME in its place."));
    }
    return command;
}

} // namespace

void importCommand(ImportDraft &draft, const QList<PastedWord> &words)
{
    static const QRegularExpression idle(
        uR"(\A((/usr)?(/bin/)?(ba|z)?sh(\s+(-[il]+|--login))?|sleep\s+inf(inity)?|tail\s+-f\s+/dev/null)\z)"_s);
    const QString script = withoutSecrets(draft, scriptIn(words));
    if (script.isEmpty())
        return;
    if (script.contains(idle)) {
        draft.leaveOut(script, Tr::tr("It only keeps the container open. Set the command to what "
                                      "you would type there, or use Live."));
        return;
    }
    const auto found = findLauncher(script);
    const LauncherCall call = found.value_or(LauncherCall{Launcher::None, script});
    const QString start = draft.startFolder.isEmpty()
                              ? QString()
                              : Command{"cd", draft.startFolder}.toShell() + u" && "_s;
    draft.edit(script, [&](Spec &spec) {
        spec.command = start + call.command;
        spec.launcher = call.launcher;
    });
    if (!found) {
        draft.changed(Tr::tr("The command keeps its own call of the launcher, so the number of "
                             "processes does not follow the GPUs."));
    } else if (call.launcher != Launcher::None) {
        explainLauncher(draft, call);
    }
    if (script.startsWith(u'-')) {
        draft.changed(Tr::tr("The command is only arguments for the image's entrypoint, which a "
                             "project's command replaces. Put the program before them."));
    }
    if (std::ranges::any_of(words, &PastedWord::isUnresolved)) {
        draft.changed(Tr::tr("The command has a variable or placeholder that your own shell would "
                             "have filled in. Now the container's does."));
    }
}

} // namespace td
