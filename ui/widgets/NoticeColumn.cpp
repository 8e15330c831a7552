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
        setHidden(std::ranges::all_of(m_parts, &QWidget::isHidden));
    return false;
}

} // namespace td::ui
