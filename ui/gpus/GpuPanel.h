#pragma once

#include "ui/gpus/GpuWatch.h"

class QLabel;

namespace td::ui {

class Banner;
class CardGrid;
class ClusterPanel;

/// One server's GPUs, live, each on a full card.
class GpuPanel : public QWidget
{
    Q_OBJECT

public:
    /// It looks for as long as `page` can be seen, and hides while it has nothing to show.
    GpuPanel(Workspace &workspace, const QString &server, QWidget *page);

private:
    void refresh();

    Workspace &m_workspace;
    GpuWatch m_watch;
    Banner *m_banner;
    CardGrid *m_cards;
    QLabel *m_notes;
    ClusterPanel *m_cluster = nullptr;
    QString m_fault; ///< The latest, so that the banner stays dismissed.
};

} // namespace td::ui
