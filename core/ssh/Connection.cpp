#include "core/ssh/Connection.h"

#include "core/base/Log.h"

#include <libssh/server.h>

namespace td::ssh {
namespace {

using namespace std::chrono_literals;

// A link that only goes silent raises no error, so a quiet server is asked for a sign of life.
constexpr auto kProbeAfter = 4s;
constexpr auto kReplyDeadline = 8s;
// libssh reads the socket in small pieces.
constexpr int kReadsPerTurn = 64;

} // namespace

Connection::Connection(Session session, QString hostName)
    : m_session(std::move(session)),
      m_hostName(std::move(hostName)),
      m_thread([this](const std::stop_token &stop) { serve(stop); })
{}

std::shared_ptr<ChannelStatus> Connection::open(ChannelRequest request)
{
    auto status = request.status = std::make_shared<ChannelStatus>(m_waker);
    const std::lock_guard lock(m_mutex);
    if (m_failure)
        status->setEnded(*m_failure);
    else
        m_requests.push_back(std::move(request));
    m_waker->wake();
    return status;
}

bool Connection::isAlive() const
{
    const std::lock_guard lock(m_mutex);
    return !m_failure;
}

void Connection::serve(const std::stop_token &stop)
{
    const std::stop_callback onStop(stop, [this] { m_waker->wake(); });
    qCInfo(sshLog).noquote() << "Connected to" << m_hostName;
    ssh_set_counters(m_session->get(), &m_traffic, nullptr);
    {
        const Owned<ssh_event_struct, ssh_event_free> event(ssh_event_new());
        ssh_event_add_session(event.get(), m_session->get());
        const Error failure = pumpUntilLost(event.get(), stop);
        if (!stop.stop_requested())
            qCWarning(sshLog).noquote() << "Lost" << m_hostName << '-' << failure.detail;
        {
            const std::lock_guard lock(m_mutex);
            m_failure = failure;
        }
        adoptRequests();
        for (Channel &channel : m_channels)
            channel.fail(failure);
        m_channels.clear();
        ssh_event_remove_session(event.get(), m_session->get());
    }
    m_session.reset();
}

Error Connection::pumpUntilLost(ssh_event event, const std::stop_token &stop)
{
    ssh_session session = m_session->get();
    auto deadline = Clock::now() + kProbeAfter;
    bool probing = false;
    while (!stop.stop_requested()) {
        const uint64_t receivedBefore = m_traffic.in_bytes;
        const uint64_t sentBefore = m_traffic.out_bytes;
        for (int turn = 0; turn < kReadsPerTurn && ssh_event_dopoll(event, 0) == SSH_OK; ++turn) {
        }
        if (!ssh_is_connected(session) ||
            (ssh_get_status(session) & (SSH_CLOSED | SSH_CLOSED_ERROR)) != 0)
            return lost(m_session->lastError());

        adoptRequests();
        fitSendQueue();
        const bool moved = advanceChannels();

        const bool heard = m_traffic.in_bytes != receivedBefore;
        if (heard)
            m_session->acknowledgeAtOnce();
        const bool due = !heard && Clock::now() >= deadline;
        if (due && probing)
            return lost(Tr::tr("The server stopped answering."));
        if (due) {
            // If an earlier probe was answered, the first call only collects that answer.
            ssh_send_keepalive(session);
            ssh_send_keepalive(session);
            probing = true;
            deadline = Clock::now() + kReplyDeadline;
        }
        if (m_traffic.in_bytes != receivedBefore) {
            probing = false;
            deadline = Clock::now() + kProbeAfter;
        }
        // Serving one channel can bring in bytes for another that has had its turn.
        const bool busy = moved || heard || due || m_traffic.out_bytes != sentBefore;
        wait(busy ? 0ms : std::chrono::ceil<Milliseconds>(deadline - Clock::now()));
    }
    return lost({});
}

void Connection::adoptRequests()
{
    const std::lock_guard lock(m_mutex);
    for (ChannelRequest &request : m_requests)
        m_channels.emplace_front(*m_session, m_hostName, std::move(request));
    m_requests.clear();
}

void Connection::fitSendQueue()
{
    // A short queue lets a tunnel's bytes pass beside an upload. But it runs dry at times, which
    // costs throughput and keeps BBR from ever finding the link's rate.
    const int wanted =
        std::ranges::any_of(m_channels, &Channel::isInteractive) ? 32 * 1024 : 1024 * 1024;
    if (std::exchange(m_sendQueue, wanted) != wanted)
        m_session->limitSendQueue(wanted);
}

bool Connection::advanceChannels()
{
    // Whoever has had a turn goes to the back, or a bulk upload would always fill the socket first.
    std::list<Channel> served;
    for (auto channel = m_channels.begin(); channel != m_channels.end();) {
        const auto current = channel++;
        if (current->advance())
            served.splice(served.end(), m_channels, current);
    }
    const bool moved = !served.empty();
    m_channels.splice(m_channels.end(), served);
    m_channels.remove_if([](const Channel &channel) { return channel.isDone(); });
    return moved;
}

void Connection::wait(Milliseconds timeout)
{
    std::vector<pollfd> events{{m_waker->descriptor(), POLLIN, 0}, m_session->pollRequest()};
    for (Channel &channel : m_channels)
        channel.addPollRequests(events);
    ::poll(events.data(), events.size(), int(std::max(timeout, 0ms).count()));
    if (events[0].revents != 0)
        m_waker->reset();
    for (Channel &channel : m_channels)
        channel.takeEvents(events);
}

Error Connection::lost(const QString &detail) const
{
    return {ErrorCode::ConnectionLost, Tr::tr("The connection to %1 was lost.").arg(m_hostName),
            Tr::tr("Check your network and try again. Runs on the server are not affected."),
            detail};
}

} // namespace td::ssh
