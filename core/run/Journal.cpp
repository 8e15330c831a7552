#include "core/run/Journal.h"

#include "core/base/Tr.h"
#include "core/runtime/docker/ContainerPart.h"

namespace td {
namespace {

// The code gets a shell of its own, since it may `exec` or `wait`. The pipe has a name, and the
// wait for tee a limit, since a daemon that the code leaves behind holds the pipe open.
constexpr const char *kJournal = R"sh(trap late=1 TERM; began=$(date +%s) pipe=/dev/shm/%2
if command -v tee >/dev/null && mkfifo -m 600 $pipe $pipe.2 2>/dev/null; then
  (trap "" TERM PIPE; { rm $pipe.2; %3 >>%1/log; } <$pipe.2 & tee $pipe.2 <$pipe; wait) 2>/dev/null &
  tee=$!; exec 9>$pipe; rm $pipe
else exec 9>&1; fi
[ -z "$late" ] || exit 143; (exec sh -c "$1" >&9 2>&9 9>&-); code=$?; exec 9>&- 2>/dev/null
echo 1 $code $began $(date +%s) >%1/ended
[ -z "$tee" ] || { (sleep 3; kill -9 $tee) & wait $tee; }; exit $code)sh";

constexpr const char *kMask = R"(BEGIN { split(names, all) } { rest = $0
for (i in all) if ((secret = ENVIRON[all[i]]) != "") { seen = ""
  while ((at = index(rest, secret))) { seen = seen substr(rest, 1, at - 1) "***"; rest = substr(rest, at + length(secret)) }
  rest = seen rest }
print rest; fflush() })";

// The container can write its state folder, and so put a link there.
constexpr const char *kTailLog =
    R"([ -f "$1/log" ] && [ ! -L "$1/log" ] && exec tail "$2" "$3" "$1/log")";
constexpr const char *kNoteEndings = R"(while [ $# -gt 1 ]; do
  [ -f "$1/ended" ] && [ ! -L "$1/ended" ] && echo "$2" >"$1/ended"; shift 2
done)";

QString endingLine(const Ending &ending)
{
    return u"1 %1 %2 %3%4"_s.arg(ending.exitCode)
        .arg(ending.started.toSecsSinceEpoch())
        .arg(ending.finished.toSecsSinceEpoch())
        .arg(ending.oomKilled ? u" oom"_s : QString());
}

} // namespace

QString journalScript(const QString &runId, const QStringList &secrets)
{
    // Unless told otherwise, mawk waits for a full block of input.
    const Command mask{"awk", "-W", "interactive", "-v", u"names="_s + secrets.join(u' '), kMask};
    return QString::fromLatin1(kJournal).arg(kStateFolder, runId,
                                             secrets.isEmpty() ? u"cat"_s : mask.toShell());
}

std::optional<Ending> parseEnding(const QByteArray &line)
{
    const QByteArrayList words = line.trimmed().split(' ');
    bool hasCode = false;
    const int code = words.value(1).toInt(&hasCode);
    if (words.first() != "1" || !hasCode)
        return {};
    const auto timeAt = [&words](int index) {
        const qint64 seconds = words.value(index).toUInt();
        return seconds > 0 ? QDateTime::fromSecsSinceEpoch(seconds).toUTC() : QDateTime();
    };
    return Ending{code, timeAt(2), timeAt(3), words.value(4) == "oom"};
}

Result<> noteEndings(Host &host, const QList<Run> &runs, const Context &context)
{
    constexpr int kMostAtOnce = 100;
    QStringList parameters;
    for (const Run &run : runs) {
        const std::optional<Ending> ending = run.ending();
        const bool isNoted = ending && run.noted && run.noted->exitCode == ending->exitCode &&
                             run.noted->oomKilled == ending->oomKilled;
        if (ending && !isNoted && run.isOwn && parameters.size() < 2 * kMostAtOnce)
            parameters << run.stateFolder() << endingLine(*ending);
    }
    if (!parameters.isEmpty())
        TD_CHECK(host.run(Command::script(kNoteEndings).addAll(parameters), context));
    return {};
}

Result<> readKeptLog(Host &host, const Run &run, std::optional<int> lastLines,
                     const Context &context)
{
    const Command command = Command::script(
        kTailLog, {run.stateFolder(), "-n", lastLines ? QString::number(*lastLines) : u"+1"_s});
    TD_TRY(process, host.start(command, StreamMode::Plain, context));
    while (!process->hasEnded()) {
        TD_TRY(piece, process->read(context.stop));
        context.report->output(piece);
    }
    TD_TRY(exit, process->finish(context.stop));
    if (exit.ok() && !run.record.adopted)
        return {};
    return Error{ErrorCode::NotFound,
                 Tr::tr("The container of %1 was removed, and no copy of its log can be read.")
                     .arg(run.record.name),
                 Tr::tr("Only the owner of a run that Traindock launched has one.")};
}

Result<QByteArray> keptLogEnding(Host &host, const Run &run, qint64 bytes, const Context &context)
{
    TD_TRY(exit,
           host.run(Command::script(kTailLog, {run.stateFolder(), "-c", QString::number(bytes)}),
                    context));
    return exit.output;
}

} // namespace td
