#include "ui/widgets/Dialogs.h"

#include <QFileDialog>

namespace td::ui {

QDialog *ask(QWidget *parent, const Question &question)
{
    auto *dialog = new QDialog(parent);
    dialog->setObjectName(question.name);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Traindock"));

    QPushButton *cancel = makeButton(u"cancel"_s, Tr::tr("Cancel"));
    QPushButton *accept = makeButton(u"accept"_s, question.acceptText, {}, question.acceptKind);
    QLabel *text = makeParagraph(question.text);
    text->setObjectName(u"dialogText"_s);
    QVBoxLayout *layout =
        makeColumn({makeParagraph(question.title, TextRole::Heading), text}, space::kMedium);
    if (question.extra)
        layout->addWidget(question.extra);
    layout->addSpacing(space::kTiny);
    layout->addLayout(makeRow({nullptr, cancel, accept}));
    layout->setContentsMargins(space::kPage, space::kPage, space::kPage, space::kLarge);
    dialog->setLayout(layout);
    constexpr int kWidth = 540;
    dialog->setFixedSize(kWidth, layout->totalHeightForWidth(kWidth));

    QWidget *field = dialog->findChild<QLineEdit *>();
    (field ? accept : cancel)->setDefault(true);
    (field ? field : cancel)->setFocus();
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(accept, &QPushButton::clicked, dialog, &QDialog::accept);
    dialog->open();
    return dialog;
}

void fitHeight(QDialog *dialog)
{
    dialog->layout()->invalidate();
    dialog->setFixedHeight(dialog->layout()->totalHeightForWidth(dialog->width()));
}

void acceptOnlyIf(QDialog *dialog, const std::function<bool()> &isFit)
{
    const auto *accept = dialog->findChild<QPushButton *>(u"accept"_s);
    QObject::disconnect(accept, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(accept, &QPushButton::clicked, dialog, [dialog, isFit] {
        if (isFit())
            dialog->accept();
        else // It now shows why.
            fitHeight(dialog);
    });
}

void addChoice(QDialog *dialog, QPushButton *button)
{
    QLayout *layout = dialog->layout();
    layout->itemAt(layout->count() - 1)->layout()->addWidget(button);
}

void choosePath(QWidget *parent, PathKind kind, const QString &title, const QString &start,
                const std::function<void(const QString &)> &chosen)
{
    auto *dialog = new QFileDialog(parent, title, start);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(kind == PathKind::Folder ? QFileDialog::Directory
                                                 : QFileDialog::ExistingFile);
    if (kind == PathKind::NewFile) {
        dialog->setFileMode(QFileDialog::AnyFile);
        dialog->setAcceptMode(QFileDialog::AcceptSave);
    }
    dialog->resize(860, 540);
    dialog->setOption(QFileDialog::ShowDirsOnly, kind == PathKind::Folder);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
}

} // namespace td::ui
