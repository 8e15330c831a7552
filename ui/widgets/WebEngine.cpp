#include "ui/widgets/WebEngine.h"

#include "core/base/Tr.h"

#include <QCoreApplication>
#include <QLoggingCategory>
#include <QProcessEnvironment>
#include <QQuickWindow>
#include <QWebEngineProfile>

#include <fcntl.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace td::ui {
namespace {

constexpr const char *kNoSandbox = "QTWEBENGINE_DISABLE_SANDBOX";

/// Tries in a child what Chromium will do. Ubuntu 24.04 grants the namespaces themselves but no
/// rights in them, which shows only when the user is mapped.
bool mayMakeNamespaces()
{
    const QByteArray mapping = "0 " + QByteArray::number(::geteuid()) + " 1";
    const pid_t child = ::fork();
    if (child == 0) {
        const bool isGranted = ::unshare(CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET) == 0 &&
                               ::write(::open("/proc/self/uid_map", O_WRONLY | O_CLOEXEC),
                                       mapping.constData(), size_t(mapping.size())) > 0;
        ::_exit(isGranted ? 0 : 1);
    }
    int status = 1;
    return child > 0 && ::waitpid(child, &status, 0) == child && status == 0;
}

Sandbox findSandbox()
{
    if (qEnvironmentVariableIsSet(kNoSandbox) ||
        qgetenv("QTWEBENGINE_CHROMIUM_FLAGS").contains("--no-sandbox"))
        return Sandbox::OffByUser;
    if (::geteuid() == 0)
        return Sandbox::OffForRoot;
    return mayMakeNamespaces() ? Sandbox::On : Sandbox::Denied;
}

} // namespace

void prepareWebEngine()
{
    webSandbox(); // A fork is cheapest now, with no threads and little memory.
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QLoggingCategory::setFilterRules(u"qt.webenginecontext.info=false"_s);
    // Otherwise the first web view makes Qt rebuild the whole window, and needs working OpenGL.
    if (!qEnvironmentVariableIsSet("QT_QUICK_BACKEND"))
        QQuickWindow::setSceneGraphBackend(u"software"_s);
#ifdef __GLIBC__
    // Left to itself, glibc raises this limit to the size of the engine's largest buffers. Those
    // then fragment the heap, and the process grows with each dashboard.
    ::mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
}

Sandbox webSandbox()
{
    static const Sandbox state = findSandbox();
    return state;
}

QWebEngineProfile *makeWebProfile(QObject *parent)
{
    static bool hasStarted = false;
    if (std::exchange(hasStarted, true))
        return new QWebEngineProfile(parent);
    // The engine reads the variable once, as it starts. It also sets one of its own for Mesa.
    // Both are removed again, so that no other program inherits them.
    const QProcessEnvironment before = QProcessEnvironment::systemEnvironment();
    if (webSandbox() == Sandbox::OffForRoot)
        qputenv(kNoSandbox, "1");
    auto *profile = new QWebEngineProfile(parent);
    for (const QString &name : QProcessEnvironment::systemEnvironment().keys()) {
        if (!before.contains(name))
            qunsetenv(qPrintable(name));
    }
    return profile;
}

} // namespace td::ui
