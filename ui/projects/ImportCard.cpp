#include "ui/projects/ImportCard.h"

#include "ui/projects/NoticeCard.h"

#include <QPlainTextEdit>

namespace td::ui {

ImportCard::ImportCard()
    : m_text(new QPlainTextEdit), m_fault(makeParagraph({}, TextRole::Problem)), m_notes(makeForm())
{
    setObjectName(u"import"_s);
    m_text->setObjectName(u"importText"_s);
    m_text->setAccessibleName(tr("The text to import"));
    m_text->setPlaceholderText(
        u"docker run --gpus all -v /data/coco:/data IMAGE python train.py"_s);
    m_text->setFont(monospaceFont());
    m_text->setTabChangesFocus(true);
    m_text->setFixedHeight(5 * m_text->fontMetrics().lineSpacing() + 20);
    m_fault->setObjectName(u"importFault"_s);
    m_notes->setVerticalSpacing(space::kTiny);

    QPushButton *submit = makeButton(u"applyImport"_s, tr("Fill in the form"));
    QPushButton *cancel = makeIconButton(u"cancelImport"_s, tr("Cancel"), Icon::Close);
    QPushButton *undo = makeButton(u"undoImport"_s, tr("Undo"));
    QPushButton *dismiss = makeIconButton(u"closeImport"_s, tr("Dismiss"), Icon::Close);
    m_asking = makeNoticeCard(
        Icon::Terminal, tr("Paste a docker run command, a compose service or an sbatch script"),
        {submit, cancel}, wrap(makeColumn({m_text, m_fault})));
    m_telling = makeNoticeCard(Icon::Done, tr("The form is filled in"), {undo, dismiss},
                               makeShortScrollable(wrap(m_notes)));
    m_telling->setObjectName(u"importNotes"_s);
    setLayout(makeColumn({m_asking, m_telling}));

    connect(submit, &QPushButton::clicked, this, [this] { emit submitted(m_text->toPlainText()); });
    connect(m_text, &QPlainTextEdit::textChanged, m_fault, &QWidget::hide);
    connect(undo, &QPushButton::clicked, this, &ImportCard::undone);
    for (const QPushButton *button : {cancel, dismiss}) {
        connect(button, &QPushButton::clicked, this, [this] {
            m_text->clear();
            emit closed();
        });
    }
}

void ImportCard::begin()
{
    m_fault->hide();
    m_telling->hide();
    m_asking->show();
    show();
    m_text->setFocus();
}

void ImportCard::showFault(const Error &error)
{
    m_fault->setText(error.toLine());
    m_fault->show();
}

void ImportCard::showNotes(const QList<ImportNote> &notes)
{
    while (m_notes->rowCount() > 0)
        m_notes->removeRow(0);
    for (const auto &[kind, text] : notes) {
        const bool isRisk = kind == ImportNote::Kind::Risk;
        QLabel *title =
            makeLabel(importNoteTitle(kind), isRisk ? TextRole::Problem : TextRole::Muted);
        title->setAlignment(Qt::AlignTop);
        m_notes->addRow(title, makeParagraph(text));
    }
    if (notes.isEmpty())
        m_notes->addRow(
            makeParagraph(tr("Every part of the command has its place."), TextRole::Muted));
    m_text->clear();
    m_asking->hide();
    m_telling->show();
}

} // namespace td::ui
