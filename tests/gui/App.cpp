#include "tests/gui/App.h"

#include "core/base/Files.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Pill.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QFileDialog>
#include <QPainter>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QTabBar>

namespace td::test {
namespace {

int livingApps = 0;

void fail(const QString &message)
{
    QTest::qFail(qPrintable(message), __FILE__, __LINE__);
}

bool waitFor(const std::function<bool()> &condition)
{
    return !QTest::currentTestFailed() && QTest::qWaitFor(condition, kPatienceMs);
}

void sendKeys(QWidget *widget, const QString &text)
{
    for (const QChar character : text)
        QTest::sendKeyEvent(QTest::Click, widget, Qt::Key_unknown, QString(character), {});
}

template <typename T>
T *firstVisible(const QWidget *parent, const QString &name = {})
{
    const auto found = parent->findChildren<T *>(name);
    const auto visible = std::ranges::find_if(found, &QWidget::isVisible);
    return visible == found.end() ? nullptr : *visible;
}

/// A widget that is made visible before it has a parent flashes up as a window of its own, and may
/// take the keyboard from the real one.
class StrayWindowGuard : public QObject
{
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        const auto *widget =
            event->type() == QEvent::Show ? qobject_cast<QWidget *>(watched) : nullptr;
        if (widget && !widget->parent() && widget->windowType() == Qt::Window &&
            !qobject_cast<const ui::MainWindow *>(widget)) {
            fail(u"The %1 “%2” was shown as a window."_s.arg(
                QLatin1StringView(widget->metaObject()->className()), widget->objectName()));
        }
        return false;
    }
};

} // namespace

App::App(const QString &sshConfig) : m_guard(std::make_unique<StrayWindowGuard>())
{
    qApp->installEventFilter(m_guard.get());
    ++livingApps;
    m_workspace.emplace(SettingsStore(), sshConfig, m_prompter);
    m_window.emplace(*m_workspace);
    m_window->show();
    if (!QTest::qWaitForWindowExposed(&*m_window))
        fail(u"The window did not appear."_s);
}

App::~App()
{
    m_window.reset();
    m_workspace.reset();
    if (--livingApps == 0) // Another's work would go on for ever.
        QVERIFY(Job::waitForAll(std::chrono::minutes(6)));
}

void App::resetSettings(const QList<SavedServer> &servers)
{
    const auto reset = [&servers](Settings &settings) -> Result<> {
        settings = {servers, {}};
        return {};
    };
    VERIFY_OK(SettingsStore().update(reset, Reporter::silent()));
    QDir(cacheFolder(u"runs"_s)).removeRecursively();
    QFile::remove(ui::MainWindow::statePath());
}

QWidget *App::find(const char *name) const
{
    const QWidget *parent = &*m_window;
    QWidget *found = nullptr;
    for (const QString &part : QString::fromLatin1(name).split(u'/')) {
        parent = found = firstVisible<QWidget>(parent, part);
        if (!found)
            break;
    }
    return found;
}

QWidget *App::await(const char *name)
{
    if (!waitFor([&] { return find(name) && find(name)->isEnabled(); })) {
        screenshot("failure");
        fail(u"%1 cannot be seen or used."_s.arg(QString::fromLatin1(name)));
        return nullptr;
    }
    QWidget *widget = find(name);
    for (QWidget *outer = widget; outer; outer = outer->parentWidget()) {
        if (auto *area = qobject_cast<QScrollArea *>(outer))
            area->ensureWidgetVisible(widget);
    }
    return widget;
}

void App::trigger(const char *action)
{
    // Views that are not shown have actions of the same names, which are disabled.
    const auto entries = m_window->findChildren<QAction *>(QString::fromLatin1(action));
    const auto enabled = [&entries] { return std::ranges::find_if(entries, &QAction::isEnabled); };
    QTRY_VERIFY2(enabled() != entries.end(), action);
    (*enabled())->trigger();
}

void App::click(const char *name)
{
    if (QWidget *widget = await(name))
        QTest::mouseClick(widget, Qt::LeftButton);
}

void App::type(const char *name, const QString &text)
{
    QWidget *widget = await(name);
    if (!widget)
        return;
    QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(widget, Qt::Key_Delete);
    sendKeys(widget, text);
}

void App::enter(const char *name, const QString &line)
{
    if (QWidget *widget = await(name)) {
        sendKeys(widget, line);
        QTest::keyClick(widget, Qt::Key_Return);
    }
}

void App::pick(const char *comboBox, const QString &item)
{
    auto *box = qobject_cast<QComboBox *>(await(comboBox));
    if (!box)
        return;
    QTest::keyClick(box, Qt::Key_Home);
    for (int step = 0; step < box->count() && box->currentText() != item; ++step)
        QTest::keyClick(box, Qt::Key_Down);
    QCOMPARE(box->currentText(), item);
}

void App::clickTab(const QString &title)
{
    const auto clickIfThere = [&] {
        auto *bar = firstVisible<QTabBar>(&*m_window);
        for (int index = 0; bar && index < bar->count(); ++index) {
            if (bar->tabText(index) == title) {
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
                return true;
            }
        }
        return false;
    };
    if (!waitFor(clickIfThere)) {
        screenshot("failure");
        fail(u"There is no tab %1."_s.arg(title));
    }
}

void App::clickRow(const char *view, const QString &text, Qt::KeyboardModifiers keys)
{
    auto *list = qobject_cast<QAbstractItemView *>(await(view));
    if (!list)
        return;
    const auto row = [&] {
        const QAbstractItemModel *model = list->model();
        return model->match(model->index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchExactly)
            .value(0);
    };
    QVERIFY2(waitFor([&] { return row().isValid(); }), qPrintable(text));
    list->scrollTo(row());
    QTest::mouseClick(list->viewport(), Qt::LeftButton, keys, list->visualRect(row()).center());
}

void App::openFolder(const QString &folder)
{
    click("openFolder");
    choosePath(folder);
}

void App::choosePath(const QString &path)
{
    // In one go: without the focus that a window manager gives, each prefix would stay selected.
    if (auto *field = qobject_cast<QLineEdit *>(await("fileNameEdit"))) {
        field->selectAll();
        field->insert(path);
        QTest::keyClick(field, Qt::Key_Return);
    }
}

QString App::text(const char *name) const
{
    QWidget *widget = find(name);
    if (const auto *banner = qobject_cast<ui::Banner *>(widget))
        return banner->content().toText();
    if (const auto *pill = qobject_cast<ui::Pill *>(widget))
        return pill->badge().text;
    if (const auto *edit = qobject_cast<QPlainTextEdit *>(widget))
        return edit->toPlainText();
    if (const auto *view = qobject_cast<QAbstractItemView *>(widget)) {
        QString rows;
        for (int row = 0; row < view->model()->rowCount(); ++row) {
            const QAbstractItemModel *model = view->model();
            for (int column = 0; column < model->columnCount(); ++column)
                rows += model->index(row, column).data().toString() + u' ';
            rows += model->index(row, 0).data(Qt::AccessibleDescriptionRole).toString() + u'\n';
        }
        return rows;
    }
    return widget ? widget->property("text").toString() : QString();
}

void App::screenshot(const char *name)
{
    const QString folder = qEnvironmentVariable("TRAINDOCK_SCREENSHOTS");
    if (folder.isEmpty())
        return;
    QTest::qWait(200);
    QPixmap picture = m_window->grab();
    if (auto *dialog = firstVisible<QDialog>(&*m_window))
        QPainter(&picture).drawPixmap(m_window->rect().center() - dialog->rect().center(),
                                      dialog->grab());
    picture.save(u"%1/%2.png"_s.arg(folder, QString::fromLatin1(name)));
}

} // namespace td::test
