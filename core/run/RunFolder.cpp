#include "core/run/RunFolder.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QDir>

namespace td {
namespace {

QString endingLine(const Ending &ending)
{
    const auto seconds = [](const QDateTime &time) {
        return time.isValid() ? time.toSecsSinceEpoch() : 0;
    };
    return u"1 %1 %2 %3 %4 %5 %6"_s.arg(ending.exitCode)
        .arg(seconds(ending.started))
        .arg(seconds(ending.finished))
        .arg(ending.oomKilled ? u"oom"_s : QString(), ending.timedOut ? u"time"_s : QString(),
             kInterruptionNames.name(ending.interruption))
        .simplified();
}

} // namespace

Result<> checkRunRoot(Machine &machine, const Context &context)
{
    TD_TRY(account, machine.account(context));
    const Command command = Command::script(Script::load("run-root"), {account.runRoot});
    TD_TRY(exit, machine.host().run(command, context));
    if (!exit.ok())
        return runFolderUnwritable(command, exit, account.runRoot, machine);
    return {};
}

Error runFolderUnwritable(const Command &command, const Exit &exit, const QString &folder,
                          const Machine &machine)
{
    return commandFailed(
        command, exit,
        Tr::tr("Cannot write to the run folder %1 on %2.").arg(folder, machine.name()),
        Tr::tr("Check its permissions and your quota, or edit the server and choose another "
               "folder for runs."));
}

QList<TarItem> runFolderFiles(const Run &run)
{
    // The account's umask applies to these modes.
    // Those who know a run only by its labels look for its results in `outputs`.
    const QString link = run.outputsFolder() == run.workingFolder() ? u"project"_s : QString();
    return {{u"run.json"_s, jsonText(recordToJson(run.record)), 0666},
            {u"outputs"_s, {}, 0777, 0, 0, link},
            {u"state"_s, {}, 0755},
            {u"state/log"_s, QByteArray(""), 0600},
            {u"state/began"_s, QByteArray(""), 0644},
            {u"state/ended"_s, QByteArray(""), 0644}};
}

Result<Reservation> Reservation::make(Machine &machine, const Run &run, const QString &name,
                                      const QList<TarItem> &files, const Context &context)
{
    return make(machine, run.record.id, name, runFolderFiles(run) + files, context);
}

Result<Reservation> Reservation::make(Machine &machine, const QString &id, const QString &name,
                                      const QList<TarItem> &files, const Context &context)
{
    TD_TRY(account, machine.account(context));
    const QByteArray tar = makeTar(files);
    // Accounts and servers may share the folder for runs, and each has names of its own.
    const QString key =
        sha256Hex(u"%1 %2 %3"_s.arg(account.hostId, account.user, name).toUtf8()).left(24);
    const Command command = Command::script(
        Script::load("run-reserve"), {account.runRoot, id, key, QString::number(tar.size())});
    context.report->command(machine.name(), command);

    const Context brief = context.uncancellable();
    TD_TRY(holder, machine.host().start(command, StreamMode::Piped, brief));
    holder->send(tar);
    TD_TRY(answer, holder->read(brief.stop));
    if (answer.startsWith("reserved"))
        return Reservation(std::move(holder));
    holder->closeInput();
    TD_TRY(exit, holder->finish(brief.stop));
    if (answer.startsWith("taken"))
        return runNameTaken(name, machine.name());
    return runFolderUnwritable(command, exit, account.runRoot + u'/' + id, machine);
}

void Reservation::askAboutStop()
{
    if (std::exchange(m_hasAsked, true))
        return;
    m_holder->send("stopped?\n");
    std::ignore = m_holder->flush({});
}

bool Reservation::commit(const Context &context)
{
    const Context brief = context.uncancellable().withDeadline(std::chrono::seconds(20));
    askAboutStop();
    const auto answer = m_holder->read(brief.stop);
    // If the marker stays, the run's own notes show all the same that it has started.
    m_holder->send("started\n");
    m_holder->closeInput();
    std::ignore = m_holder->flush(brief.stop);
    return answer && answer->startsWith("no");
}

Error runNameTaken(const QString &name, const QString &server)
{
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("You already have a run “%1” on %2.").arg(name, server),
                 Tr::tr("Choose another name.")}
        .because(Reason::NameTaken, name);
}

QDateTime parseStartTime(const QByteArray &text)
{
    const qint64 seconds = text.trimmed().toUInt();
    return seconds > 0 ? QDateTime::fromSecsSinceEpoch(seconds).toUTC() : QDateTime();
}

std::optional<Ending> parseEnding(const QByteArray &line)
{
    const QByteArrayList words = line.simplified().split(' ');
    bool hasCode = false;
    const int code = words.value(1).toInt(&hasCode);
    if (words.first() != "1" || !hasCode)
        return {};
    const auto cause = kInterruptionNames.find(QString::fromLatin1(words.last()));
    return Ending{code,
                  parseStartTime(words.value(2)),
                  parseStartTime(words.value(3)),
                  words.contains("oom"),
                  words.contains("time"),
                  cause == Interruption::TimeLimit ? Interruption::None
                                                   : cause.value_or(Interruption::None)};
}

Result<> noteEndings(Host &host, const QList<Run> &runs, const Context &context)
{
    constexpr int kMostAtOnce = 100;
    // The run can write to its state folder, and so could put a link there. The line is written
    // in place, as the supervisor writes it. On a network disk, its own may only now have arrived.
    const char *script = R"sh(while [ $# -gt 2 ]; do
    [ -L "$1/ended" ] || [ -p "$1/ended" ] || { [ "$3" = blank ] && grep -qs '^1 ' "$1/ended"; } ||
        printf '%-63s\n' "$2" 1<>"$1/ended"; shift 3
done)sh";
    QStringList parameters;
    for (const Run &run : runs) {
        const std::optional<Ending> ending = run.ending();
        const bool isNoted = ending && run.noted && run.noted->exitCode == ending->exitCode &&
                             run.noted->oomKilled == ending->oomKilled &&
                             run.noted->timedOut == ending->timedOut &&
                             run.noted->interruption == ending->interruption;
        if (ending && !isNoted && run.isOwn && run.hasFolder && parameters.size() < 3 * kMostAtOnce)
            parameters << run.stateFolder() << endingLine(*ending)
                       << (run.noted ? u"noted"_s : u"blank"_s);
    }
    if (!parameters.isEmpty())
        TD_CHECK(host.run(Command::script(script).addAll(parameters), context));
    return {};
}

Result<> deleteRunFolder(Machine &machine, const QString &folder, const Context &context)
{
    const Command command = Command::script(Script::load("run-delete"), {QDir::cleanPath(folder)});
    context.report->command(machine.name(), command);
    TD_TRY(exit, machine.host().run(command, context));
    if (exit.ok())
        return {};
    return commandFailed(command, exit,
                         Tr::tr("Cannot delete all of %1 on %2.").arg(folder, machine.name()),
                         Tr::tr("Some files there are not yours. Remove them with sudo."));
}

} // namespace td
