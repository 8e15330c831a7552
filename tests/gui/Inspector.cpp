#include "tests/gui/Inspector.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAccessible>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace td::test {
namespace {

constexpr QSize kSmallScreen(1280, 720);

QString flawOf(QWidget *widget)
{
    const bool isButton = qobject_cast<QAbstractButton *>(widget);
    const bool isControl =
        isButton || qobject_cast<QLineEdit *>(widget) || qobject_cast<QComboBox *>(widget) ||
        qobject_cast<QPlainTextEdit *>(widget) || qobject_cast<QAbstractItemView *>(widget);
    const QWidget *parent = widget->parentWidget();
    // The parts of Qt's own controls are Qt's affair.
    if (widget->inherits("QHeaderView") || parent->inherits("QLineEdit") ||
        parent->inherits("QTabBar") || parent->inherits("QMenuBar") ||
        parent->inherits("QAbstractSpinBox"))
        return {};
    const auto *label = qobject_cast<QLabel *>(widget);
    if ((isButton || (label && !label->wordWrap())) &&
        widget->width() < widget->minimumSizeHint().width())
        return u"is too narrow"_s;
    if (label && label->wordWrap() && label->height() < label->heightForWidth(label->width()))
        return u"is too low"_s;
    if (!isControl)
        return {};
    if (!widget->isWindow() && widget->geometry().right() > parent->width())
        return u"sticks out"_s;
    const auto *button = qobject_cast<QAbstractButton *>(widget);
    if (!(widget->focusPolicy() & Qt::TabFocus) && !(button && button->group()))
        return u"takes no focus"_s;
    return QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty()
               ? u"has no name"_s
               : QString();
}

} // namespace

Inspector::Inspector(App &app, QString prefix, int settleMs)
    : m_app(app), m_prefix(std::move(prefix)), m_settleMs(settleMs)
{
    app.window().resize(kSmallScreen);
}

void Inspector::look(const QString &name)
{
    QTest::qWait(m_settleMs);
    m_app.screenshot(qPrintable(m_prefix + name));
    for (QWidget *widget : m_app.window().findChildren<QWidget *>()) {
        if (const QString flaw = widget->isVisible() ? flawOf(widget) : QString();
            !flaw.isEmpty()) {
            m_flaws << u"%1: %2 %3 “%4” %5"_s.arg(
                name, QLatin1StringView(widget->metaObject()->className()), widget->objectName(),
                widget->property("text").toString().left(30), flaw);
        }
    }
    if (m_app.window().size() != kSmallScreen)
        m_flaws << name + u" has made the window larger"_s;
}

void Inspector::lookAtTabs(const QString &name)
{
    const auto all = m_app.window().findChildren<QTabWidget *>();
    const auto tabs = std::ranges::find_if(all, &QWidget::isVisible);
    QVERIFY(tabs != all.end());
    for (int index = 0; index < (*tabs)->count(); ++index) {
        if ((*tabs)->isTabVisible(index)) {
            (*tabs)->setCurrentIndex(index);
            look(name + QString::number(index));
        }
    }
    (*tabs)->setCurrentIndex(0);
}

} // namespace td::test
