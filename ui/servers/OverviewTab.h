#pragma once

#include "core/base/Job.h"
#include "core/doctor/ServerCheck.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

class Banner;
class EmptyState;

/// A checklist of what a run needs on one server, and its GPUs.
class OverviewTab : public QWidget
{
    Q_OBJECT

public:
    OverviewTab(Workspace &workspace, QString server);

    /// With a prompter, it may ask what the login needs, and tries a container with a GPU.
    void check(Prompter *prompter);

signals:
    void shellRequested(const QString &line);

protected:
    void showEvent(QShowEvent *event) override;

private:
    /// Offers the change of the server's settings that would mend what the checks have found.
    void offerRemedy(const doctor::ServerReport &report);
    void showReport(const doctor::ServerReport &report);
    void showPlaceholder(const QString &title, const QString &text);
    QLayout *makeLoginActions();
    void setUpKey();
    void forgetPasswords();

    Workspace &m_workspace;
    QString m_server;
    std::shared_ptr<Machine> m_machine;
    Job m_check;
    Job m_action;
    Banner *m_banner;
    EmptyState *m_placeholder;
    QWidget *m_report = nullptr;
};

} // namespace td::ui
