#include "core/usage/Monitor.h"

#include "core/base/Units.h"
#include "core/gpu/GpuQuery.h"
#include "core/host/Persist.h"
#include "core/metrics/Metrics.h"
#include "core/run/Purpose.h"

#include <QDir>

namespace td::usage {
namespace {

// Takes the container and its outputs folder. All times are by the server's clock.
constexpr const char *kAskProgress = R"sh(echo "now $(date +%s)"
timeout 10 find "$2" -type f -printf '%T@\n' 2>/dev/null | sort -rn | sed 's/^/changed /; s/\..*//; q'
run docker inspect --format 'folder {{.Config.WorkingDir}}{{println}}running {{.State.Running}}' "$1"
run docker logs --timestamps --tail 1 -- "$1" 2>&1 | head -c 19 | sed 's/^/logged /'; echo
run docker logs --tail 50 -- "$1" 2>&1 | tail -c 32768 | tr '\r' '\n' | sed 's/^/line /')sh";

class Sampling
{
public:
    Sampling(Machine &server, const Run &run, const Pace &pace, const Context &context)
        : m_server(server), m_run(run), m_training(*run.training), m_pace(pace), m_context(context)
    {
        m_seen.spec = projectOf(run).value_or(Project()).spec;
        m_seen.isTraining = run.record.purpose != Purpose::Shell;
    }

    Result<> follow(const std::function<void(const Update &)> &publish)
    {
        TD_TRY(docker, m_server.docker(m_context));
        m_seen.cores = m_seen.spec.cpus ? qCeil(*m_seen.spec.cpus) : docker.engine().cpus;
        std::unique_ptr<Process> sampler;
        for (Clock::time_point nextLog, nextStrays;;) {
            if (Clock::now() >= nextLog || !sampler) {
                TD_TRY(isRunning, readProgress(docker));
                if (!isRunning)
                    return {};
                nextLog = Clock::now() + m_pace.log;
            }
            if (!sampler) {
                TD_TRY(started, docker.startScript(R"(feed docker exec -i "$1" sh -c "$2" sh "$3")",
                                                   {m_training.id, QString::fromLatin1(kSampler),
                                                    m_run.record.outputsAt},
                                                   StreamMode::Piped, m_context));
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
    Result<bool> readProgress(const Docker &docker)
    {
        TD_TRY(process, docker.startScript(kAskProgress, {m_training.id, m_run.outputsFolder()},
                                           StreamMode::Plain, m_context));
        TD_TRY(exit, process->finish(m_context.stop));
        const KeyedLines said(exit.output);
        const qint64 now = said.number("now").value_or(0);
        const qint64 started = m_training.started.toSecsSinceEpoch();
        const QDateTime logged = QDateTime::fromString(said.first("logged") + u'Z', Qt::ISODate);
        const qint64 latest = std::max({started, said.number("changed").value_or(0),
                                        logged.isValid() ? logged.toSecsSinceEpoch() : 0});
        m_seen.silentFor = double(now - latest);
        m_seen.logEnding = said.all("line").join(u'\n');
        if (m_seen.readings.isEmpty())
            m_origin = Clock::now() - std::chrono::seconds(std::max<qint64>(now - started, 0));
        if (refreshMetrics(m_server.host(), m_run, m_metrics, m_context))
            m_seen.nanScalar = m_metrics.scalars.nanLoss();
        m_datasets.clear();
        const QDir workDir(u'/' + said.first("folder"));
        for (const Mount &dataset : m_seen.spec.datasets)
            m_datasets.append(QDir::cleanPath(workDir.absoluteFilePath(dataset.at)));
        return said.first("running") == u"true";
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
        if (const QList<int> own = m_run.gpus(); !own.isEmpty()) {
            reading.gpus = readGpus(m_server.host(), m_context).value_or(QList<Gpu>());
            reading.gpus.removeIf([&own](const Gpu &gpu) { return !own.contains(gpu.index); });
        }
        return reading;
    }

    void remember(Reading reading)
    {
        QList<Reading> &readings = m_seen.readings;
        if (!readings.isEmpty() && readings.last().cpuMicroseconds && reading.cpuMicroseconds) {
            const double spent =
                double(*reading.cpuMicroseconds - *readings.last().cpuMicroseconds) / 1e6;
            reading.cores = std::max(spent / (reading.time - readings.last().time), 0.0);
        }
        readings.append(reading);
        while (readings.size() > 2 && readings[1].time < reading.time - m_pace.patience.gpus)
            readings.removeFirst();
    }

    Machine &m_server;
    const Run &m_run;
    const Container &m_training;
    const Pace &m_pace;
    const Context &m_context;
    Observations m_seen;
    RunMetrics m_metrics = cachedMetrics(m_run);
    QStringList m_datasets;
    Clock::time_point m_origin; ///< When the container started.
    int m_strayLooks = 0;
};

} // namespace

Result<> followResources(Machine &server, const Run &run,
                         const std::function<void(const Update &)> &publish, const Context &context,
                         const Pace &pace)
{
    if (!run.isAlive())
        return {};
    return persist(context, [&](const auto &underWay) {
        return Sampling(server, run, pace, context).follow([&](const Update &update) {
            underWay();
            publish(update);
        });
    });
}

} // namespace td::usage
