#pragma once

#include "core/base/Job.h"
#include "core/docker/Objects.h"
#include "ui/widgets/ListPage.h"

namespace td::ui {

class Banner;
class EmptyState;
class ServerPicker;
class Workspace;

/// The images of each machine. Those of this computer can be shipped to a server.
class ImagesPage : public ListPage
{
    Q_OBJECT

public:
    explicit ImagesPage(Workspace &workspace);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void showRow(const QString &server) override;
    void list(Prompter *prompter);
    void showImages(const QList<ImageSummary> &images);
    void ship(const QString &reference, const QString &server);
    void updateControls();

    Workspace &m_workspace;
    Job m_listing;
    QStandardItemModel m_images;
    QLabel *m_title;
    QLabel *m_summary;
    ServerPicker *m_target;
    QPushButton *m_ship;
    Banner *m_listBanner;
    Banner *m_shipBanner;
    EmptyState *m_empty;
    QTreeView *m_table;
};

} // namespace td::ui
