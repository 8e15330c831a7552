#pragma once

#include <QObject>

class QUrl;

namespace td::ui {

/// Under WSL, and while it lives, QDesktopServices opens addresses, folders and files in Windows.
class WindowsOpener : public QObject
{
    Q_OBJECT

public:
    WindowsOpener();
    ~WindowsOpener() override;

    Q_INVOKABLE static void open(const QUrl &url);
};

} // namespace td::ui
