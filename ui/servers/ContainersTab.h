#pragma once

#include "core/project/Spec.h"
#include "ui/workspace/DockerBrowser.h"

namespace td::ui {

/// All containers of a machine, whoever started them.
class ContainersTab : public DockerBrowser
{
    Q_OBJECT

public:
    ContainersTab(Workspace &workspace, const QString &server);

private:
    void refresh(Prompter *prompter) override;
    void updateActions() override;
    [[nodiscard]] ContainerSummary selected() const { return m_containers.value(selectedRow()); }
    void showLog();
    void start();
    void askToAdopt();
    void adoptContainer(const QString &id, const QString &logFolder, DashboardKind kind);
    void confirmStop();
    void confirmRemove();

    QString m_server;

    QPushButton *m_adopt;
    QList<ContainerSummary> m_containers;
    QList<QPushButton *> m_forAny;
    QList<QPushButton *> m_forRunning;
    QList<QPushButton *> m_forStopped;
};

} // namespace td::ui
