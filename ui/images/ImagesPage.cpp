#include "ui/images/ImagesPage.h"

#include "core/base/Units.h"
#include "core/ship/Ship.h"
#include "ui/Workspace.h"
#include "ui/servers/ServersPage.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/ServerPicker.h"

namespace td::ui {

ImagesPage::ImagesPage(Workspace &workspace)
    : ListPage(u"images"_s, tr("Images")),
      m_workspace(workspace),
      m_title(new ElidedLabel(TextRole::Title)),
      m_summary(new ElidedLabel(TextRole::Muted)),
      m_target(new ServerPicker(u"shipServer"_s, workspace, ServerPicker::Offer::RemoteOnly)),
      m_ship(makeButton(u"ship"_s, tr("Ship"), Icon::Send, ButtonKind::Primary)),
      m_listBanner(new Banner(u"imagesBanner"_s)),
      m_shipBanner(new Banner(u"shipBanner"_s)),
      m_empty(new EmptyState(Icon::Images, {}, {}))
{
    m_images.setHorizontalHeaderLabels({tr("Image"), tr("ID"), tr("Size"), tr("Created")});
    m_table = makeTable(u"imagesTable"_s, &m_images);
    m_table->setColumnWidth(2, 100);
    QPushButton *refresh = makeIconButton(u"refreshImages"_s, tr("Refresh"), Icon::Reload);
    auto *pane = new QWidget;
    QVBoxLayout *layout = makePageLayout(pane, m_title, m_summary, {refresh, m_target, m_ship});
    layout->addWidget(m_listBanner);
    layout->addWidget(m_shipBanner);
    layout->addWidget(m_empty, 1);
    layout->addWidget(m_table, 1);
    showPane(pane);

    connect(&workspace, &Workspace::serversChanged, this, [this] {
        setRows(serverRows(m_workspace));
        updateControls();
    });
    connect(refresh, &QPushButton::clicked, this, [this] { list(m_workspace.prompter()); });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ImagesPage::updateControls);
    connect(m_ship, &QPushButton::clicked, this, [this] {
        ship(m_table->selectionModel()->selectedRows().first().data().toString(),
             m_target->server());
    });
}

void ImagesPage::showEvent(QShowEvent * /*event*/)
{
    list(nullptr);
}

void ImagesPage::showRow(const QString &server)
{
    m_title->setText(Workspace::serverTitle(server));
    m_summary->setText(
        server == kLocalServerName
            ? tr("Run ships a project's image by itself. To ship another, select it.")
            : tr("The images of all its users"));
    if (isVisible())
        list(nullptr);
}

void ImagesPage::list(Prompter *prompter)
{
    m_listBanner->clear();
    m_empty->setText(tr("Looking for images…"), {});
    showImages({});
    m_listing.setPrompter(prompter);
    m_listing.start(
        [machine = m_workspace.machine(currentKey())](
            const Context &context) -> Result<QList<ImageSummary>> {
            TD_TRY(docker, machine->docker(context));
            return docker.images(context);
        },
        [this](const Result<QList<ImageSummary>> &images) {
            if (images) {
                m_empty->setText(tr("No images"),
                                 tr("Run a project, and its image shows up here."));
                showImages(*images);
            } else {
                m_empty->setText(tr("The images cannot be listed"), {});
                m_listBanner->showError(images.error(), [this] { list(m_workspace.prompter()); });
            }
        });
}

void ImagesPage::showImages(const QList<ImageSummary> &images)
{
    m_images.setRowCount(0);
    for (const auto &[reference, id, size, age] : images) {
        m_images.appendRow({new QStandardItem(reference), new QStandardItem(id),
                            new QStandardItem(size), new QStandardItem(age)});
    }
    updateControls();
}

void ImagesPage::ship(const QString &reference, const QString &server)
{
    m_shipBanner->clear();
    const auto target = m_workspace.machine(server);
    if (!target)
        return;
    auto *job = new Job(m_workspace.prompter(), this);
    job->start(
        [desktop = m_workspace.machine(kLocalServerName), target, reference](
            const Context &context) { return shipImage(*desktop, *target, reference, context); },
        [=, this](const Result<Shipment> &shipment) {
            job->deleteLater();
            if (!shipment) {
                m_shipBanner->showError(shipment.error(), [=, this] { ship(reference, server); });
            } else if (shipment->bytesSent == 0) {
                m_shipBanner->showSuccess(tr("%1 is already on %2.").arg(reference, server));
            } else {
                m_shipBanner->showSuccess(
                    tr("%1 has arrived on %2. Sent %3.")
                        .arg(reference, server, formatBytes(shipment->bytesSent)));
            }
        });
    emit m_workspace.activityStarted(job, tr("%1 → %2").arg(reference, server));
}

void ImagesPage::updateControls()
{
    const bool isDesktop = currentKey() == kLocalServerName;
    m_table->setVisible(m_images.rowCount() > 0);
    m_empty->setVisible(m_images.rowCount() == 0);
    m_target->setVisible(isDesktop);
    m_ship->setVisible(isDesktop);
    m_ship->setEnabled(m_table->selectionModel()->hasSelection() && !m_target->server().isEmpty());
}

} // namespace td::ui
