#pragma once

#include "core/base/Bytes.h"

#include <QTemporaryFile>

namespace td {

/// Room on this computer's disk for bytes that are needed later. The file has no name, so it goes
/// with this object, and with a killed program too.
class Spool
{
public:
    struct Range
    {
        qint64 start = 0;
        qint64 size = 0;
    };

    /// Keeps all of a stream.
    Result<Range> add(const ByteSource &source);
    Result<> append(const QByteArray &bytes);
    [[nodiscard]] qint64 size() const { return m_size; }
    [[nodiscard]] ByteSource read(Range range);

private:
    [[nodiscard]] Error failure() const;

    QTemporaryFile m_file;
    qint64 m_size = 0;
};

} // namespace td
