#pragma once

#include "core/services/Workspace.h"
#include "tests/support/Lab.h"
#include "ui/widgets/DialogPrompter.h"
#include "ui/window/MainWindow.h"

namespace td::test {

/// The real window, wired as in main(), and a user's hands. Widgets are found by object name, and
/// only while they can be seen. Each call waits for its widget, and fails the test without one.
class App
{
public:
    explicit App(const QString &sshConfig = lab::value("sshConfig"));
    ~App();
    Q_DISABLE_COPY_MOVE(App)

    /// Starts the next App with no settings but these servers.
    static void resetSettings(const QList<SavedServer> &servers = {});

    [[nodiscard]] ui::MainWindow &window() { return *m_window; }
    [[nodiscard]] Workspace &workspace() { return *m_workspace; }
    /// Chooses an entry of the menus.
    void trigger(const char *action);
    /// Does not wait. `outer/inner` looks inside another widget.
    [[nodiscard]] QWidget *find(const char *name) const;

    void click(const char *name);
    /// Replaces a field's text.
    void type(const char *name, const QString &text);
    /// Types a line and presses Return.
    void enter(const char *name, const QString &line);
    void pick(const char *comboBox, const QString &item);
    void clickTab(const QString &title);
    /// Clicks the row whose first column is `text`.
    void clickRow(const char *view, const QString &text, Qt::KeyboardModifiers keys = {});
    void openFolder(const QString &folder);
    /// Answers a file dialog.
    void choosePath(const QString &path);

    /// All that a label, field, log, list, pill or banner shows; empty if it cannot be seen.
    [[nodiscard]] QString text(const char *name) const;
    /// Saves a picture if TRAINDOCK_SCREENSHOTS names a folder.
    void screenshot(const char *name);

private:
    QWidget *await(const char *name);

    std::unique_ptr<QObject> m_guard;
    ui::DialogPrompter m_prompter;
    std::optional<Workspace> m_workspace;
    std::optional<ui::MainWindow> m_window;
};

constexpr int kPatienceMs = 90'000;

} // namespace td::test

/// Waits until the widget shows the fragment.
#define AWAIT_TEXT(app, name, fragment)                                                            \
    do {                                                                                           \
        if (!QTest::currentTestFailed()) {                                                         \
            (void)QTest::qWaitFor([&] { return (app).text(name).contains(fragment); },             \
                                  td::test::kPatienceMs);                                          \
        }                                                                                          \
        if (!(app).text(name).contains(fragment))                                                  \
            (app).screenshot("failure");                                                           \
        VERIFY_HAS((app).text(name), fragment);                                                    \
    } while (false)
