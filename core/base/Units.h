#pragma once

#include "core/base/Context.h"
#include "core/base/Fd.h"

#include <deque>

namespace td {

constexpr qint64 kKiB = 1024;
constexpr qint64 kMiB = 1024 * kKiB;
constexpr qint64 kGiB = 1024 * kMiB;

/// Reads a size as Docker does, in powers of 1024: `8g`, `8G`, `8 GB`, `1.5GiB`, `512m`, `1024`.
std::optional<qint64> parseSize(const QString &text);
/// The shortest exact spelling that parseSize() and Docker read.
QString sizeSpelling(qint64 bytes);

QString formatBytes(qint64 bytes);
QString formatDuration(std::chrono::seconds duration);

/// Turns byte counts into a rate over the last few seconds and the time left.
class RateMeter
{
public:
    void add(ByteProgress progress, Clock::time_point now = Clock::now());
    void reset() { m_samples.clear(); }
    [[nodiscard]] std::optional<double> bytesPerSecond() const;
    /// For example "120 MB of 1.8 GB, 35 MB/s, 48 s left".
    [[nodiscard]] QString describe() const;

private:
    struct Sample
    {
        Clock::time_point time;
        ByteProgress progress;
    };
    std::deque<Sample> m_samples;
};

} // namespace td
