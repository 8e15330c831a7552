#pragma once

#include <QUrl>

namespace td::ui {

enum class WebContent {
    TensorBoard,
    TensorBoardOfRuns, ///< It compares runs, so their list is in view.
    MindInsight,
    Any,
};

/// What makes a page that was laid out for a whole screen fit a pane, in the window's theme.
struct PageSetup
{
    QUrl url;
    QString script = {}; ///< It runs at each load, before the page's own.
    double zoom = 1;
};

PageSetup setupOf(WebContent content, const QUrl &url);

} // namespace td::ui
