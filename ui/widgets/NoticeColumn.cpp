#include "ui/widgets/NoticeColumn.h"

#include "ui/widgets/Parts.h"

#include <QEvent>

namespace td::ui {

void NoticeColumn::setParts(std::initializer_list<QWidget *> parts)
{
    m_parts = parts;
    setLayout(makeColumn(parts));
    for (QWidget *part : parts)
        part->installEventFilter(this);
    hide();
}

bool NoticeColumn::eventFilter(QObject * /*part*/, QEvent *event)
{
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent)
        followParts();
    return false;
}

void NoticeColumn::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::ParentChange)
        followParts();
    QWidget::changeEvent(event);
}

void NoticeColumn::followParts()
{
    // Without a parent it would show as a window of its own.
    setHidden(!parentWidget() || std::ranges::all_of(m_parts, &QWidget::isHidden));
}

} // namespace td::ui
