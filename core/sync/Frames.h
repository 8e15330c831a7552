#pragma once

#include "core/base/Bytes.h"

namespace td {

/// In bytes. Enough for some millions of files.
constexpr qsizetype kLargestListing = 512 * 1024 * 1024;
Error tooManyFiles();

/// Splits a command's stdout into frames, each of which ends with a random marker. That lets a
/// shell send outputs of unknown length, one after another, with no temporary file.
class FrameReader
{
public:
    FrameReader(ByteSource source, QByteArray marker)
        : m_source(std::move(source)), m_marker(std::move(marker))
    {}

    /// The next piece of the current frame. Empty at its end, and the next frame follows.
    Result<QByteArray> read();
    /// The rest of the current frame.
    Result<QByteArray> readAll();
    /// What has come after the last frame that was read.
    [[nodiscard]] const QByteArray &unread() const { return m_buffer; }

private:
    ByteSource m_source;
    QByteArray m_marker;
    QByteArray m_buffer;
};

} // namespace td
