#pragma once

#include "core/base/EnumNames.h"

#include <QIcon>

namespace td::ui {

enum class Icon {
    Folder,
    Play,
    Runs,
    Servers,
    Images,
    Add,
    Stop,
    Download,
    Upload,
    Up,
    ClosedFolder,
    Link,
    Reload,
    External,
    Close,
    Done,
    Warning,
    Failed,
    Pending,
    Skipped,
    Current,
    Delete,
    Edit,
    Chart,
    Connect,
    Send,
    Example,
    File,
    Again,
    Expand,
    Terminal,
    Share,
    ZoomIn,
    ZoomOut,
    Window,
    Search,
    Collapse,
};

/// One of resources/icons, drawn in `color` at any size. A colour of the theme follows the theme.
QIcon icon(Icon which, const QColor &color);

} // namespace td::ui
