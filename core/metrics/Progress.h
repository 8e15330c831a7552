#pragma once

#include <QString>

#include <chrono>
#include <optional>

namespace td {

/// How far a training has come, as its log tells.
struct Progress
{
    QString stage = {};               ///< Such as "epoch 3 of 10".
    std::optional<double> share = {}; ///< Of the whole training, from 0 to 1.
    std::optional<std::chrono::seconds> left = {};

    /// Empty if the log tells nothing.
    [[nodiscard]] QString toText() const;
};

/// `elapsed` is the time for which the command has run. For a run that has resumed, that says
/// nothing about its pace.
Progress progressOf(const QByteArray &logEnding, std::chrono::seconds elapsed, bool hasResumed);

} // namespace td
