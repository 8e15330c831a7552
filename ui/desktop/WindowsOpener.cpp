#include "ui/desktop/WindowsOpener.h"

#include "core/base/Wsl.h"
#include "core/host/Windows.h"

#include <QDesktopServices>
#include <QProcess>

namespace td::ui {
namespace {

QStringList schemesForWindows()
{
    return isWsl() ? QStringList{u"http"_s, u"https"_s, u"file"_s} : QStringList();
}

} // namespace

WindowsOpener::WindowsOpener()
{
    for (const QString &scheme : schemesForWindows())
        QDesktopServices::setUrlHandler(scheme, this, "open");
}

WindowsOpener::~WindowsOpener()
{
    for (const QString &scheme : schemesForWindows())
        QDesktopServices::unsetUrlHandler(scheme);
}

void WindowsOpener::open(const QUrl &url)
{
    const std::optional<Command> command = windowsOpenCommand(url);
    // From within a handler, Qt opens the address in its usual way.
    if (!command ||
        !QProcess::startDetached(command->arguments().first(), command->arguments().mid(1)))
        QDesktopServices::openUrl(url);
}

} // namespace td::ui
