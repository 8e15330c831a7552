#include "core/usage/Monitor.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/gpu/GpuQuery.h"
#include "core/host/Persist.h"
#include "core/metrics/Metrics.h"
#include "core/run/Purpose.h"
#include "core/run/RunList.h"
#include "core/run/RunLog.h"

#include "core/run/RunShell.h"
#include <QDir>

namespace td::usage {
namespace {

// Prints the time, and that of the last change to the outputs ($1) or the log (in $2).
constexpr const char *kAskProgress = R"sh(echo "now $(date +%s)"
timeout 10 find "$1" "$2"/log* -type f -printf '%T@\n' 2>/dev/null | sort -rn | sed 's/^/changed /; s/\..*//; q')sh";

class Sampling
{
public:
    Sampling(Machine &server, const Run &run, const Pace &pace, const Context &context)
        : m_server(server), m_run(run), m_training(*run.training), m_pace(pace), m_context(context)
    {
        m_seen.spec = projectOf(run).value_or(Project()).spec;
        m_seen.isTraining = !isInteractive(run.record.purpose);
    }

    Result<> follow(const std::function<void(const Update &)> &publish)
    {
        TD_TRY(runtime, m_server.runtime(m_context));
        m_seen.cores = m_seen.spec.cpus   ? qCeil(*m_seen.spec.cpus)
                       : m_run.record.job ? 0 // The login node's say nothing of the job's.
                                          : runtime->engine().cpus;
        std::unique_ptr<Process> sampler;
        for (Clock::time_point nextLog, nextStrays;;) {
            if (Clock::now() >= nextLog || !sampler) {
                TD_TRY(isRunning, readProgress());
                if (!isRunning)
                    return {};
                nextLog = Clock::now() + m_pace.log;
            }
            if (!sampler) {
                TD_TRY(started, startSampler(m_server, m_run, m_context));
                sampler = std::move(started);
            }
            TD_TRY(reading, sample(*sampler));
            if (reading) {
                remember(*reading);
                publish({m_seen.readings.last(), advise(m_seen, m_pace.patience)});
            } else {
                sampler.reset();
            }
            if (Clock::now() >= nextStrays) {
                m_seen.strays =
                    diagnosis::findStrays(m_server, m_run, m_context).value_or(m_seen.strays);
                // A first checkpoint comes early or never.
                nextStrays = Clock::now() + std::min(m_pace.strays, ++m_strayLooks * m_pace.log);
            }
            TD_CHECK(sleepFor(m_pace.readings, m_context.stop));
        }
    }

private:
    Result<bool> readProgress()
    {
        TD_TRY(current, refreshRun(m_server, m_run, m_context));
        if (!current.isAlive() || current.job().value_or(SlurmJob()).isPending)
            return false;
        TD_TRY(exit, m_server.host().run(Command::script(kAskProgress, {m_run.outputsFolder(),
                                                                        m_run.stateFolder()}),
                                         m_context));
        TD_TRY(log, readLogEnding(m_server, current, 16 * kKiB, m_context));
        const KeyedLines said(exit.output);
        const qint64 now = said.number("now").value_or(0);
        const qint64 started = current.startTime().toSecsSinceEpoch();
        m_seen.silentFor = double(now - std::max(started, said.number("changed").value_or(0)));
        m_seen.logEnding = lastLines(log.replace('\r', '\n'), 50);
        if (m_seen.readings.isEmpty())
            m_origin = Clock::now() - std::chrono::seconds(std::max<qint64>(now - started, 0));
        if (refreshMetrics(m_server.host(), m_run, m_metrics, m_context))
            m_seen.nanScalar = findNanLoss(curvesOf(m_metrics.scalars));
        m_datasets.clear();
        const QDir workDir(u'/' + current.training->workDir);
        for (const Mount &dataset : m_seen.spec.datasets)
            m_datasets.append(QDir::cleanPath(workDir.absoluteFilePath(dataset.at)));
        return true;
    }

    /// Nothing if the sampler has gone, as with its container or for lack of memory.
    Result<std::optional<Reading>> sample(Process &sampler)
    {
        sampler.send("\n");
        QByteArray said;
        while (!said.endsWith(kEndOfReading)) {
            TD_TRY(piece, sampler.readWithin(std::chrono::seconds(20), m_context.stop));
            if (piece.isEmpty() || said.size() > kMiB)
                return std::nullopt;
            said += piece;
        }
        Reading reading = parseReading(KeyedLines(said), m_training.memoryLimit, m_datasets);
        reading.time = std::chrono::duration<double>(Clock::now() - m_origin).count();
        if (const QList<int> own = m_run.gpus(); !own.isEmpty() && !m_run.record.job) {
            reading.gpus = readGpus(m_server.host(), m_context).value_or(QList<Gpu>());
            reading.gpus.removeIf([&own](const Gpu &gpu) { return !own.contains(gpu.index); });
        }
        return reading;
    }

    void remember(Reading reading)
    {
        QList<Reading> &readings = m_seen.readings;
        if (!readings.isEmpty())
            deriveCores(reading, readings.last());
        readings.append(reading);
        while (readings.size() > 2 && readings[1].time < reading.time - m_pace.patience.gpus)
            readings.removeFirst();
    }

    Machine &m_server;
    const Run &m_run;
    const Task &m_training;
    const Pace &m_pace;
    const Context &m_context;
    Observations m_seen;
    RunMetrics m_metrics = cachedMetrics(m_run);
    QStringList m_datasets;
    Clock::time_point m_origin; ///< When the command began.
    int m_strayLooks = 0;
};

} // namespace

Result<QList<Reading>> readHistory(Host &host, const Run &run, const Context &context)
{
    // The run can write to its state folder, and so could put a link or a huge file there.
    const char *script = R"([ -f "$1" ] && [ ! -L "$1" ] && exec tail -c 2097152 "$1")";
    TD_TRY(exit, host.run(Command::script(script, {run.stateFolder() + u"/resources"_s}), context));
    if (!run.startTime().isValid())
        return QList<Reading>();
    return parseHistory(exit.output, run.startTime(),
                        projectOf(run).value_or(Project()).spec.memory.value_or(0));
}

Result<> followResources(Machine &server, const Run &run,
                         const std::function<void(const Update &)> &publish, const Context &context,
                         const Pace &pace)
{
    if (!run.isAlive() || run.job().value_or(SlurmJob()).isPending)
        return {};
    return persist(context, [&](const auto &underWay) {
        return Sampling(server, run, pace, context).follow([&](const Update &update) {
            underWay();
            publish(update);
        });
    });
}

} // namespace td::usage
