#include "ui/widgets/EmptyState.h"

namespace td::ui {

EmptyState::EmptyState(Icon symbol, const QString &title, const QString &text,
                       std::initializer_list<QWidget *> actions)
    : m_title(makeParagraph(title, TextRole::Title)), m_text(makeParagraph(text, TextRole::Muted))
{
    auto *picture = new QLabel;
    setIcon(picture, symbol, Tone::Accent, 44);
    for (QLabel *label : {picture, m_title, m_text})
        label->setAlignment(Qt::AlignCenter);
    QHBoxLayout *buttons = makeRow(actions);
    buttons->insertStretch(0);
    buttons->addStretch();

    QWidget *middle = wrap(
        makeColumn({nullptr, picture, m_title, m_text, wrap(buttons), nullptr}, space::kMedium));
    buttons->setContentsMargins(0, space::kSmall, 0, 2 * space::kPage);
    middle->setMaximumWidth(560);
    QHBoxLayout *layout = makeRow({nullptr, middle, nullptr});
    layout->setStretch(1, 100);
    setLayout(layout);
}

void EmptyState::setText(const QString &title, const QString &text)
{
    m_title->setText(title);
    m_text->setText(text);
}

} // namespace td::ui
