#include "core/run/RunLog.h"

#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/host/Persist.h"
#include "core/run/RunList.h"
#include "core/runtime/docker/Aftermath.h"

namespace td {
namespace {

using namespace std::chrono_literals;

// An exit code of log-read.sh.
constexpr int kAnotherPartFollows = 3;
// The folder's log is read by bytes and the engine's by lines. This converts between the two.
constexpr qint64 kLongLine = 200;

/// Without the supervisor, only the engine has the whole log.
bool isLogWithEngine(const Run &run)
{
    return run.training && !run.isSupervised();
}

Error noLog(const Run &run)
{
    return {
        ErrorCode::NotFound, Tr::tr("The log of %1 cannot be read.").arg(run.record.name),
        run.isInCharge()
            ? Tr::tr("It should be in %1. Check that it was not deleted.").arg(run.stateFolder())
            : Tr::tr("Once its container is removed, only the owner of a run that Traindock "
                     "launched has one.")};
}

/// Starts a script with the run's state folder as its first argument. A colleague's folder is
/// closed to this account, so there it runs in a container, as the run itself does.
Result<std::unique_ptr<Process>> startOnState(Machine &machine, const Run &run,
                                              const Script &script, const QStringList &arguments,
                                              const Context &context)
{
    if (run.isInCharge())
        return machine.host().start(Command::script(script, {run.stateFolder()}).addAll(arguments),
                                    StreamMode::Plain, context);
    if (!run.training)
        return noLog(run);
    Workload reader{run.training->imageId,
                    Command::script(script, {kStateFolder}).addAll(arguments)};
    reader.user = run.record.containerUser;
    reader.mounts = {{run.stateFolder(), kStateFolder, true}};
    TD_TRY(runtime, machine.runtime(context));
    return runtime->startAttached(reader, context);
}

/// A supervisor that could not begin the log has said why on its own output.
void readTaskOutput(Machine &machine, const Run &run, const Context &context)
{
    if (!run.training || run.record.trial)
        return;
    if (const auto scheduler = machine.scheduler(context))
        std::ignore = (*scheduler)->readOutput(run.training->id, {}, context);
}

/// Reads the log in a run's folder part by part, and knows how far it has come.
class LogReader
{
public:
    /// A negative offset counts from the end.
    LogReader(Machine &machine, const Run &run, qint64 offset, const Context &context)
        : m_machine(machine), m_run(run), m_offset(offset), m_context(context)
    {}

    Result<> readToEnd()
    {
        return readParts(false, [] {});
    }

    [[nodiscard]] bool isEmpty() const { return m_offset == 0; }

    Result<> follow()
    {
        return persist(m_context, [this](const auto &underWay) -> Result<> {
            TD_CHECK(readParts(true, underWay));
            // The supervisor notes the ending just before its task ends.
            TD_CHECK(waitForEnd(m_machine, m_run, m_context));
            return readToEnd();
        });
    }

private:
    Result<> readParts(bool follows, const std::function<void()> &underWay)
    {
        for (;;) {
            TD_TRY(process,
                   startOnState(m_machine, m_run, Script::load("log-read"),
                                {QString::number(m_offset), follows ? u"follow"_s : u"once"_s},
                                m_context));
            underWay();
            TD_TRY(isWhole, passOn(*process, follows));
            if (!isWhole)
                return {};
            TD_TRY(exit, process->finish(m_context.stop));
            if (exit.ok())
                return {};
            if (exit.code != kAnotherPartFollows)
                return failure(exit);
        }
    }

    /// A container that reads for a colleague ends if the engine does, and that fault may pass.
    Error failure(const Exit &exit)
    {
        TD_TRY(now, m_run.isInCharge() ? m_run : refreshRun(m_machine, m_run, m_context));
        Error error = noLog(m_run);
        error.detail = QString::fromUtf8(exit.errors).trimmed();
        if (!m_run.isInCharge() && now.isAlive() && m_hasRead)
            error.code = ErrorCode::Busy;
        return error;
    }

    /// False if the run has ended without saying so, as when it was killed.
    Result<bool> passOn(Process &process, bool follows)
    {
        std::optional<QByteArray> firstLine = QByteArray();
        // Asking the scheduler costs a command, and under sudo a line in the server's log.
        for (Milliseconds patience = 2s; !process.hasEnded();) {
            TD_TRY(piece, process.readWithin(patience, m_context.stop));
            if (piece.isEmpty() && follows && !process.hasEnded()) {
                if (const auto now = refreshRun(m_machine, m_run, m_context);
                    now && !now->mayGoOn())
                    return false;
                patience = std::min<Milliseconds>(patience * 2, 15s);
            }
            if (firstLine) {
                piece.prepend(*firstLine);
                const qsizetype end = piece.indexOf('\n');
                firstLine = end < 0 ? std::optional(piece) : std::nullopt;
                if (end < 0)
                    continue;
                skipTo(piece.left(end).toLongLong());
                piece.remove(0, end + 1);
            }
            write(piece);
        }
        return true;
    }

    void skipTo(qint64 offset)
    {
        if (m_offset >= 0 && offset > m_offset) {
            const QString gap =
                Tr::tr("[Traindock: %1 of the log is left out here, to keep within log_limit.]")
                    .arg(formatBytes(offset - m_offset));
            m_context.report->output('\n' + gap.toUtf8() + '\n');
        }
        m_offset = offset;
        m_hasRead = true;
    }

    void write(const QByteArray &piece)
    {
        m_offset += piece.size();
        if (!piece.isEmpty())
            m_context.report->output(piece);
    }

    Machine &m_machine;
    const Run &m_run;
    qint64 m_offset;
    const Context &m_context;
    bool m_hasRead = false;
};

} // namespace

Result<> readLog(Machine &machine, const Run &run, const LogRequest &request,
                 const Context &context)
{
    if (isLogWithEngine(run)) {
        TD_TRY(scheduler, machine.scheduler(context));
        return scheduler->readOutput(run.training->id, request, context);
    }
    LogReader reader(machine, run, -kLongLine * request.lastLines.value_or(0), context);
    TD_CHECK(request.follow && !run.ending() ? reader.follow() : reader.readToEnd());
    if (reader.isEmpty() && (request.follow || run.ending()))
        readTaskOutput(machine, run, context);
    return {};
}

Result<QByteArray> readLogEnding(Machine &machine, const Run &run, qint64 bytes,
                                 const Context &context)
{
    OutputTail tail(bytes);
    const Context collecting = context.reportingTo(tail);
    TD_CHECK(isLogWithEngine(run)
                 ? readLog(machine, run, {false, int(bytes / kLongLine)}, collecting)
                 : LogReader(machine, run, -bytes, collecting).readToEnd());
    if (tail.kept().isEmpty() && run.ending() && !keepsContainers(run.record.runtime))
        readTaskOutput(machine, run, collecting);
    return tail.kept();
}

Result<QByteArray> searchLog(Machine &machine, const Run &run, const QString &words, qint64 bytes,
                             const Context &context)
{
    if (isLogWithEngine(run)) {
        TD_TRY(docker, machine.docker(context));
        return searchEngineLog(docker, run.training->id, words, bytes, context);
    }
    TD_TRY(exit, finishProcess(startOnState(machine, run, Script::load("log-search"),
                                            {words, QString::number(bytes)}, context),
                               context));
    return exit.output;
}

} // namespace td
