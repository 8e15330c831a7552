#pragma once

#include <QWidget>

namespace td::ui {

/// A column of parts that are mostly hidden. It hides itself while they all are, since an empty
/// widget would still take its layout's spacing.
class NoticeColumn : public QWidget
{
    Q_OBJECT

protected:
    void setParts(std::initializer_list<QWidget *> parts);
    bool eventFilter(QObject *part, QEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    void followParts();

    QWidgetList m_parts;
};

} // namespace td::ui
