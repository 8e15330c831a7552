#include "ui/window/Manual.h"

#include "core/base/Tr.h"
#include "ui/widgets/Parts.h"
#include "ui/window/ManualPage.h"

#include <QCoreApplication>

namespace td::ui {

void showManual(QWidget *parent)
{
    auto *window = parent->findChild<QWidget *>(u"manualWindow"_s);
    if (!window) {
        auto *page = new ManualPage;
        page->setObjectName(u"manualPage"_s);
        page->setAccessibleName(Tr::tr("Manual"));
        page->setSource(QUrl(u"qrc:/docs/README.md"_s));
        QPushButton *back = makeButton(u"manualBack"_s, Tr::tr("Back"), {}, ButtonKind::Flat);
        QPushButton *contents =
            makeButton(u"manualContents"_s, Tr::tr("Contents"), {}, ButtonKind::Flat);
        QObject::connect(back, &QPushButton::clicked, page, &QTextBrowser::backward);
        QObject::connect(contents, &QPushButton::clicked, page, &QTextBrowser::home);
        QLabel *version = makeLabel(Tr::tr("Traindock %1, under the MIT licence")
                                        .arg(QCoreApplication::applicationVersion()),
                                    TextRole::Muted);

        window = wrap(makeColumn({wrap(makeRow({back, contents, nullptr, version})), page}));
        window->layout()->setContentsMargins(space::kMedium, space::kSmall, space::kMedium,
                                             space::kMedium);
        window->setObjectName(u"manualWindow"_s);
        window->setParent(parent, Qt::Window);
        window->setAttribute(Qt::WA_DeleteOnClose);
        window->setWindowTitle(Tr::tr("Manual"));
        window->resize(1060, 700);
    }
    window->show();
    window->raise();
}

} // namespace td::ui
