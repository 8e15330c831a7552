#include "core/services/GpuMonitor.h"

#include "core/gpu/GpuQuery.h"
#include "core/services/RunMonitor.h"

namespace td {
namespace {

/// A slow or stuck nvidia-smi is asked less often, and so is a server whose sudo logs each look.
Milliseconds pauseAfter(const Result<GpuStatus> &status, Milliseconds took, bool usedSudo)
{
    using namespace std::chrono_literals;
    if (!status)
        return std::max<Milliseconds>(5s, 10 * took);
    if (status->gpus.isEmpty())
        return 60s;
    return std::max<Milliseconds>(usedSudo ? 10s : 2s, 2 * took);
}

} // namespace

GpuMonitor *GpuMonitor::of(RunMonitor &runs)
{
    auto *monitor = runs.findChild<GpuMonitor *>();
    return monitor ? monitor : new GpuMonitor(runs);
}

GpuMonitor::GpuMonitor(RunMonitor &runs) : QObject(&runs), m_runs(runs)
{
    m_next.setSingleShot(true);
    connect(&m_next, &QTimer::timeout, this, &GpuMonitor::poll);
    connect(&runs, &RunMonitor::changed, this, [this] {
        // A run that has just begun gets its log first.
        constexpr Milliseconds kDelay(250);
        constexpr Milliseconds kDelayForSlurm(10'000); // Its controller serves everybody.
        const bool isCluster = m_news && *m_news && (*m_news)->cluster;
        const Milliseconds delay = isCluster ? kDelayForSlurm : kDelay;
        m_isOvertaken = !isCluster;
        if (!m_news)
            poll();
        else if (!m_next.isActive() || m_next.remainingTimeAsDuration() > delay)
            m_next.start(delay);
    });
}

void GpuMonitor::setWanted(const QObject *viewer, bool isWanted)
{
    const bool wasWanted = !m_viewers.isEmpty();
    if (isWanted)
        m_viewers.insert(viewer);
    else
        m_viewers.remove(viewer);
    if (!wasWanted)
        poll();
}

void GpuMonitor::poll()
{
    if (m_viewers.isEmpty() || m_runs.state() == RunMonitor::State::Connecting)
        return;
    // Only the monitor of the runs knocks at a server that is away, or looks for its Docker.
    const bool hasDocker = m_runs.state() == RunMonitor::State::Online;
    const ErrorCode problem = m_runs.problem().code;
    if (!hasDocker && (problem == ErrorCode::Unreachable || problem == ErrorCode::ConnectionLost)) {
        m_job.abandon();
        publish(m_runs.problem());
        return;
    }
    if (m_job.isRunning())
        return;
    m_isOvertaken = false;
    m_next.stop();
    using Outcome = std::pair<Result<GpuStatus>, Milliseconds>;
    m_job.start(
        [machine = m_runs.machine(), hasDocker](const Context &context) {
            const auto began = Clock::now();
            const Result<Platform> platform = hasDocker ? machine->platform(context) : Error();
            const std::optional<Docker> docker = platform ? platform->docker : std::nullopt;
            const auto status = platform ? readGpuStatus(machine->host(), *platform, context)
                                         : readGpuStatus(machine->host(), docker, context);
            const auto took = std::chrono::duration_cast<Milliseconds>(Clock::now() - began);
            const bool usedSudo = docker && (docker->access() == AccessKind::Sudo ||
                                             docker->access() == AccessKind::SudoWithPassword);
            return Outcome(status, pauseAfter(status, took, usedSudo));
        },
        [this](const Outcome &outcome) {
            m_next.start(m_isOvertaken ? Milliseconds(0) : outcome.second);
            publish(outcome.first);
        });
}

void GpuMonitor::publish(const Result<GpuStatus> &status)
{
    m_news.emplace(status);
    emit changed();
}

} // namespace td
