#pragma once

#include "core/base/Fd.h"

#include <functional>
#include <span>

namespace td {

struct Exit
{
    int code = 0;           ///< 128 or more if a signal ended the command.
    QByteArray output = {}; ///< What was not taken with read().
    QByteArray errors = {}; ///< The end of stderr.

    [[nodiscard]] bool ok() const { return code == 0; }
};

/// A running command, here or on a server. One worker thread uses it. Every wait serves all three
/// streams, so none can stall another. Destroying a Process ends the command.
class Process
{
public:
    struct Streams
    {
        Fd input;
        Fd output;
        Fd errors;
    };

    virtual ~Process() = default;
    Q_DISABLE_COPY_MOVE(Process)

    /// Queues bytes for stdin. They leave during any later wait.
    void send(const QByteArray &bytes);
    [[nodiscard]] qsizetype queuedInput() const { return m_input.size(); }
    /// Ends stdin after what is queued.
    void closeInput();
    /// Waits until the queue is sent. False if the command takes no more; finish() tells why.
    Result<bool> flush(const std::stop_token &stop);
    /// The next piece of stdout; empty at its end.
    Result<QByteArray> read(const std::stop_token &stop);
    /// One turn of read(), which may give nothing, and which `waker` can cut short.
    Result<QByteArray> readUnlessWoken(const Waker &waker, const std::stop_token &stop);
    /// One turn too. It also ends after `limit`, or at an event of `others`, whose `revents` it
    /// sets.
    Result<QByteArray> readBeside(std::vector<pollfd> &others, std::optional<Milliseconds> limit,
                                  const std::stop_token &stop);
    /// Like read(), but also empty if nothing has come in that time.
    Result<QByteArray> readWithin(Milliseconds limit, const std::stop_token &stop);
    /// Whether all of stdout has been read.
    [[nodiscard]] bool hasEnded() const { return m_outputEnded && m_output.isEmpty(); }
    Result<Exit> finish(const std::stop_token &stop);
    /// For a Runner that wraps another, and needs to see how its commands end.
    void observeExit(std::function<void(const Exit &)> observer)
    {
        m_observer = std::move(observer);
    }

protected:
    explicit Process(Streams streams)
        : m_streams(std::move(streams)),
          m_outputEnded(!m_streams.output),
          m_errorsEnded(!m_streams.errors)
    {}
    void closeStreams() { m_streams = {}; }

private:
    /// Called after both output streams have ended.
    virtual Result<int> waitForExit(const std::stop_token &stop) = 0;
    Result<> pump(const std::stop_token &stop, std::span<pollfd> others = {},
                  std::optional<Milliseconds> limit = {});

    Streams m_streams;
    std::function<void(const Exit &)> m_observer;
    QByteArray m_input;
    QByteArray m_output;
    QByteArray m_errors;
    bool m_closeInputWhenSent = false;
    bool m_outputEnded;
    bool m_errorsEnded;
};

/// The two ends of a command's three streams.
struct Plumbing
{
    Process::Streams caller;
    Process::Streams command;
};

Result<Plumbing> makePlumbing();

} // namespace td
