#include "core/host/Process.h"

#include "core/base/Deadline.h"
#include "core/base/Units.h"

namespace td {
namespace {

constexpr qsizetype kChunk = 64 * kKiB;
constexpr qsizetype kKeptErrors = 64 * kKiB;
constexpr qsizetype kMaxCollectedOutput = 256 * kMiB;

} // namespace

void Process::send(const QByteArray &bytes)
{
    if (m_streams.input)
        m_input.append(bytes);
}

void Process::closeInput()
{
    m_closeInputWhenSent = true;
    if (m_input.isEmpty())
        m_streams.input.close();
}

Result<bool> Process::flush(const std::stop_token &stop)
{
    while (!m_input.isEmpty())
        TD_CHECK(pump(stop));
    return bool(m_streams.input);
}

Result<QByteArray> Process::read(const std::stop_token &stop)
{
    while (m_output.isEmpty() && !m_outputEnded)
        TD_CHECK(pump(stop));
    return std::exchange(m_output, {});
}

Result<QByteArray> Process::readUnlessWoken(const Waker &waker, const std::stop_token &stop)
{
    std::vector<pollfd> others{{waker.descriptor(), POLLIN, 0}};
    return readBeside(others, {}, stop);
}

Result<QByteArray> Process::readBeside(std::vector<pollfd> &others,
                                       std::optional<Milliseconds> limit,
                                       const std::stop_token &stop)
{
    TD_CHECK(pump(stop, others, limit));
    return std::exchange(m_output, {});
}

Result<QByteArray> Process::readWithin(Milliseconds limit, const std::stop_token &stop)
{
    const Deadline deadline(stop, limit);
    Result<QByteArray> piece = read(deadline.token());
    return !piece && deadline.hasPassed() ? QByteArray() : piece;
}

Result<Exit> Process::finish(const std::stop_token &stop)
{
    while (!m_outputEnded || !m_errorsEnded)
        TD_CHECK(pump(stop));
    TD_TRY(code, waitForExit(stop));
    Exit exit{code, std::exchange(m_output, {}), std::exchange(m_errors, {})};
    if (m_observer)
        m_observer(exit);
    return exit;
}

Result<> Process::pump(const std::stop_token &stop, std::span<pollfd> others,
                       std::optional<Milliseconds> limit)
{
    std::vector<pollfd> events{{m_input.isEmpty() ? -1 : m_streams.input.get(), POLLOUT, 0},
                               {m_outputEnded ? -1 : m_streams.output.get(), POLLIN, 0},
                               {m_errorsEnded ? -1 : m_streams.errors.get(), POLLIN, 0}};
    events.insert(events.end(), others.begin(), others.end());
    TD_CHECK(waitForEvents(events, stop, limit));
    std::ranges::copy(std::span(events).last(others.size()), others.begin());

    if (events[0].revents != 0) {
        const bool refused = sendSome(m_streams.input, m_input).ended;
        if (refused || (m_closeInputWhenSent && m_input.isEmpty())) {
            m_input.clear();
            m_streams.input.close();
        }
    }
    if (events[1].revents != 0)
        m_outputEnded = receiveSome(m_streams.output, m_output, kChunk).ended;
    if (events[2].revents != 0) {
        m_errorsEnded = receiveSome(m_streams.errors, m_errors, kChunk).ended;
        m_errors = m_errors.right(kKeptErrors);
    }
    if (m_output.size() > kMaxCollectedOutput) {
        return Error{ErrorCode::Failed,
                     Tr::tr("A command printed more than the %1 MiB that Traindock reads.")
                         .arg(kMaxCollectedOutput / kMiB),
                     Tr::tr("If this is a folder of millions of files, pack them into archives.")};
    }
    return {};
}

Result<Plumbing> makePlumbing()
{
    TD_TRY(input, makeSocketPair());
    TD_TRY(output, makeSocketPair());
    TD_TRY(errors, makeSocketPair());
    return Plumbing{{std::move(input.near), std::move(output.near), std::move(errors.near)},
                    {std::move(input.far), std::move(output.far), std::move(errors.far)}};
}

} // namespace td
