#include "ui/projects/TemplateCard.h"

#include "ui/projects/NoticeCard.h"

namespace td::ui {

TemplateCard::TemplateCard() : m_choice(makeComboBox(u"template"_s))
{
    setObjectName(u"templates"_s);
    m_choice->setAccessibleName(tr("Template"));
    QLabel *about = new ElidedLabel(TextRole::Muted);
    about->setObjectName(u"templateAbout"_s);
    QPushButton *write = makeButton(u"writeTemplate"_s, tr("Write Dockerfile"), Icon::File);
    write->setToolTip(tr("Also has .dockerignore leave out the datasets and the outputs."));
    setLayout(makeColumn({makeNoticeCard(Icon::Images, tr("There is no Dockerfile yet"),
                                         {m_choice, write}, about)}));

    connect(m_choice, &QComboBox::currentIndexChanged, this, [about](int index) {
        about->setText(
            tr("Adds your requirements to %1").arg(templateBaseImage(ImageTemplate(index))));
    });
    connect(m_choice, &QComboBox::activated, this, [this] { m_isChosen = true; });
    connect(write, &QPushButton::clicked, this,
            [this] { emit chosen(ImageTemplate(m_choice->currentIndex())); });
    for (size_t index = 0; index < kImageTemplateNames.names.size(); ++index)
        m_choice->addItem(templateTitle(ImageTemplate(index)));
}

void TemplateCard::suggest(ImageTemplate which)
{
    if (!m_isChosen)
        m_choice->setCurrentIndex(int(which));
}

} // namespace td::ui
