#pragma once

#include "core/base/Job.h"
#include "core/services/Workspace.h"
#include "core/share/SharedResults.h"

#include <QTimer>
#include <QWidget>

class QPushButton;

/// What a teammate sees of a run whose owner shares its files.
namespace td::ui {

class Banner;
class CurvesPanel;
class OutputsTable;

/// Reads again every few seconds, while it is looked at.
class SharedTab : public QWidget
{
    Q_OBJECT

protected:
    explicit SharedTab(std::shared_ptr<SharedResults> results);

    virtual void refresh() = 0;
    void showEvent(QShowEvent *event) override;
    /// Shows the error of a refresh if it has one, and plans the next.
    void settle(const Result<> &outcome);

    [[nodiscard]] const std::shared_ptr<SharedResults> &results() const { return m_results; }
    [[nodiscard]] Job &job() { return m_job; }
    [[nodiscard]] Banner *banner() const { return m_banner; }

private:
    std::shared_ptr<SharedResults> m_results;
    Job m_job;
    QTimer m_poll;
    Banner *m_banner;
};

class SharedCurvesTab : public SharedTab
{
    Q_OBJECT

public:
    explicit SharedCurvesTab(std::shared_ptr<SharedResults> results);

private:
    void refresh() override;

    RunMetrics m_metrics;
    CurvesPanel *m_curves;
};

class SharedFilesTab : public SharedTab
{
    Q_OBJECT

public:
    SharedFilesTab(Workspace &workspace, std::shared_ptr<SharedResults> results,
                   const QString &runId);

private:
    void refresh() override;
    void download(const QSet<QByteArray> &selection);

    Workspace &m_workspace;
    QString m_home;
    Banner *m_downloadBanner;
    OutputsTable *m_table;
};

} // namespace td::ui
