#include "ui/gpus/GpuWatch.h"

#include "core/services/Workspace.h"

#include <QEvent>

namespace td::ui {

GpuWatch::GpuWatch(Workspace &workspace) : m_workspace(workspace)
{
    connect(&workspace, &Workspace::settingsChanged, this, &GpuWatch::attach);
}

GpuWatch::~GpuWatch()
{
    setSeen(false);
}

void GpuWatch::setViewer(QWidget *viewer)
{
    if (m_viewer)
        m_viewer->removeEventFilter(this);
    m_viewer = viewer;
    if (viewer)
        viewer->installEventFilter(this);
    setSeen(viewer && viewer->isVisible());
}

void GpuWatch::setServer(const QString &server)
{
    m_server = server;
    attach();
}

GpuNews GpuWatch::news() const
{
    return m_monitor ? m_monitor->news() : GpuNews();
}

GpuStatus GpuWatch::status() const
{
    const GpuNews latest = news();
    return latest ? latest->value_or(GpuStatus()) : GpuStatus();
}

bool GpuWatch::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        setSeen(event->type() == QEvent::Show);
    return false;
}

void GpuWatch::attach()
{
    RunMonitor *runs = m_workspace.monitor(m_server);
    GpuMonitor *monitor = runs ? GpuMonitor::of(*runs) : nullptr;
    if (monitor && monitor == m_monitor)
        return;
    if (m_monitor) {
        m_monitor->setWanted(this, false);
        m_monitor->disconnect(this);
    }
    m_monitor = monitor;
    if (monitor)
        connect(monitor, &GpuMonitor::changed, this, &GpuWatch::changed);
    setSeen(m_isSeen);
    emit changed();
}

void GpuWatch::setSeen(bool isSeen)
{
    m_isSeen = isSeen;
    if (m_monitor)
        m_monitor->setWanted(this, isSeen);
}

} // namespace td::ui
