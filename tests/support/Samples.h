#pragma once

#include "core/metrics/Curves.h"

#include <QUrl>

namespace td::test {

/// An archive with one stored file, as torch.save() makes them.
QByteArray zipOf(const QByteArray &contents);

/// One record of an event file.
QByteArray recordOf(const QByteArray &event);

/// An event in PyTorch's encoding.
QByteArray scalarEvent(const QByteArray &tag, qint64 step, float value);

/// The body of the answer; nothing unless its status is 200.
std::optional<QByteArray> httpGet(const QUrl &url);

/// Empty if a running TensorBoard has exactly these curves, and otherwise the first that differs.
QString differenceFromTensorBoard(const QUrl &dashboard, const Scalars &scalars);

} // namespace td::test
