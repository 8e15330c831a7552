#pragma once

#include "core/host/PackedInput.h"

namespace td {

/// Tells a server how to put a stream together, from new bytes and from ranges of its cached
/// layers. Neighbouring pieces are joined, since each costs a process there.
class Recipe
{
public:
    Recipe(Process &process, Codec codec, const std::stop_token &stop);

    Result<> data(QByteArrayView bytes);
    Result<> copy(const QString &layer, qint64 start, qint64 size);
    /// The same from a layer that is still arriving. Waits up to a minute for the range.
    Result<> follow(const QString &layer, qint64 start, qint64 size);
    /// Leaves that much of the output, which has to be a file, as it is.
    Result<> skip(qint64 size);
    /// Sends what is held back to be joined or compressed with what follows.
    Result<> push();
    Result<Exit> finish();

    /// Set once the command has stopped reading. The calls above fail from then on, and finish()
    /// tells why.
    [[nodiscard]] bool wasRefused() const { return m_refused; }
    [[nodiscard]] qint64 bytesSent() const { return m_input.bytesSent(); }

private:
    struct Copy
    {
        QString layer;
        qint64 start = 0;
        qint64 size = 0;
    };

    Result<> flush();
    Result<> write(QByteArrayView bytes);

    PackedInput m_input;
    // At most one of these three is pending.
    QByteArray m_data;
    Copy m_copy;
    qint64 m_skip = 0;
    bool m_refused = false;
};

} // namespace td
