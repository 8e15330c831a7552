#pragma once

#include "core/services/GpuMonitor.h"
#include "core/services/Workspace.h"

#include <QPointer>
#include <QWidget>

namespace td::ui {

/// A widget's interest in one server's GPUs. It lasts while the widget can be seen, and follows the
/// server through edits.
class GpuWatch : public QObject
{
    Q_OBJECT

public:
    explicit GpuWatch(Workspace &workspace);
    ~GpuWatch() override;

    void setViewer(QWidget *viewer);
    void setServer(const QString &server);

    [[nodiscard]] const QString &server() const { return m_server; }
    [[nodiscard]] GpuNews news() const;
    /// Empty unless the news is good.
    [[nodiscard]] GpuStatus status() const;

signals:
    void changed();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void attach();
    void setSeen(bool isSeen);

    Workspace &m_workspace;
    QString m_server;
    QPointer<QWidget> m_viewer;
    QPointer<GpuMonitor> m_monitor;
    bool m_isSeen = false;
};

} // namespace td::ui
