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

/// Lines for a Dockerfile. Debian builds PyTorch without libuv, and leaves torchrun asking for it.
constexpr const char *kWithoutLibuv =
    "\nENV USE_LIBUV=0\n"
    "RUN cd /usr/lib/python3/dist-packages/torch/distributed || exit 0; "
    "sed -i 's/multi_tenant=True,/& use_libuv=False,/' elastic/rendezvous/*.py; "
    "sed -i 's/is_master=False,/& use_libuv=False,/' rendezvous.py\n";

} // namespace td::test
