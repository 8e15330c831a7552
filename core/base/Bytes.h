#pragma once

#include "core/base/Result.h"

#include <functional>

namespace td {

/// Gives a stream piece by piece, and an empty piece at its end.
using ByteSource = std::function<Result<QByteArray>()>;
using ByteSink = std::function<Result<>(const QByteArray &)>;

Result<> drain(const ByteSource &source, const ByteSink &sink);
/// Runs `produce` on a thread of its own, a few megabytes ahead of `consume`, which runs here.
Result<> overlap(const std::function<Result<>(const ByteSink &)> &produce, const ByteSink &consume);
/// All of a stream, which is refused if it is longer than `limit`.
Result<QByteArray> collect(const ByteSource &source, qint64 limit);
ByteSource sourceOf(QByteArray bytes);

} // namespace td
