#pragma once

#include "ui/widgets/Parts.h"

namespace td::ui {

/// What a pane shows in place of its contents: why, and what to do next.
class EmptyState : public QWidget
{
    Q_OBJECT

public:
    EmptyState(Icon symbol, const QString &title, const QString &text,
               std::initializer_list<QWidget *> actions = {});

    void setText(const QString &title, const QString &text);

private:
    QLabel *m_title;
    QLabel *m_text;
};

} // namespace td::ui
