#include "core/host/PackedInput.h"

namespace td {

PackedInput::PackedInput(Process &process, Codec codec, std::stop_token stop)
    : m_process(process),
      m_stop(std::move(stop)),
      m_compressor(codec, Compressor::Effort::KeepUp,
                   [this](const QByteArray &block) { return send(block); })
{}

Result<> PackedInput::send(const QByteArray &block)
{
    m_process.send(block);
    TD_TRY(taken, m_process.flush(m_stop));
    m_taken = taken;
    m_bytesSent += taken ? block.size() : 0;
    return {};
}

Result<bool> PackedInput::write(QByteArrayView bytes)
{
    TD_CHECK(m_compressor.write(bytes));
    return m_taken;
}

Result<Exit> PackedInput::finish()
{
    TD_CHECK(m_compressor.flush());
    m_process.closeInput();
    return m_process.finish(m_stop);
}

} // namespace td
