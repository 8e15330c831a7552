#include "ui/images/ImagesPage.h"

#include "core/services/Workspace.h"
#include "ui/images/ImagesView.h"

namespace td::ui {

ImagesPage::ImagesPage(Workspace &workspace) : MachinePage(workspace, u"images"_s, tr("Images")) {}

QWidget *ImagesPage::makeView(const QString &server)
{
    QLabel *title = new ElidedLabel(TextRole::Title);
    QLabel *subtitle = new ElidedLabel(TextRole::Muted);
    title->setText(Workspace::serverTitle(server));
    subtitle->setText(
        server == kLocalServerName
            ? tr("Run ships a project's image by itself. To ship or test one, select it.")
            : tr("The images of all its users"));
    auto *images = new ImagesView(workspace(), server);
    auto *view = new QWidget;
    makePageLayout(view, title, subtitle, {images->shipControls()})->addWidget(images, 1);
    return view;
}

} // namespace td::ui
