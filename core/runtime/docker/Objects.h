#pragma once

#include "core/base/Json.h"
#include "core/base/Result.h"
#include "core/runtime/Engine.h"
#include "core/runtime/Image.h"
#include "core/runtime/Task.h"

namespace td {

/// These read one element of what `docker inspect` prints.
Image imageFromJson(const Json &json);
Task taskFromJson(const Json &json);
/// Reads all that `docker inspect` prints. Nothing if that is no list.
std::optional<QList<Task>> tasksFromInspect(const QByteArray &text);
/// Reads what `docker inspect` prints of one container, one element of that, or its `.State`.
/// Nothing for `null` or an empty list.
Result<std::optional<TaskDetails>> detailsFromInspect(const QByteArray &text);
/// Reads the lines of `docker events --format '{{json .}}'`.
QList<TaskEvent> parseTaskEvents(const QByteArray &text);
/// Reads an image's own config file, which has no ID, tags or size.
Image imageFromConfig(const Json &config);
/// Reads what `docker info` prints as JSON. Podman.h has the same for Podman.
Engine engineFromInfo(const Json &info);

/// The hex of a `sha256:…` digest; empty for any other text, so it is safe as a file name.
QString digestHex(const QString &digest);

} // namespace td
