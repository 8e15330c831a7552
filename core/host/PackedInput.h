#pragma once

#include "core/base/Compressor.h"
#include "core/host/Process.h"

namespace td {

/// Feeds a command that starts with `unpack` of codec.sh, compressing as hard as the link leaves
/// time for.
class PackedInput
{
public:
    PackedInput(Process &process, Codec codec, std::stop_token stop);
    Q_DISABLE_COPY_MOVE(PackedInput)

    /// False once the command takes no more; finish() tells why.
    Result<bool> write(QByteArrayView bytes);
    Result<> endBlock() { return m_compressor.endBlock(); }
    Result<> flush() { return m_compressor.flush(); }
    /// Sends the rest, ends stdin and waits for the command.
    Result<Exit> finish();
    /// After compression.
    [[nodiscard]] qint64 bytesSent() const { return m_bytesSent; }

private:
    Result<> send(const QByteArray &block);

    Process &m_process;
    std::stop_token m_stop;
    Compressor m_compressor;
    qint64 m_bytesSent = 0;
    bool m_taken = true;
};

} // namespace td
