#pragma once

#include "core/base/Job.h"
#include "ui/theme/Icons.h"
#include "ui/theme/Theme.h"

#include "core/launch/Stage.h"
#include <QCheckBox>
#include <QLabel>
#include <QPointer>
#include <QWidget>

namespace td::ui {

class LogView;

/// The steps of a launch, each told in a line, and the build's output. The exact commands are shown
/// on request.
class LaunchProgress : public QWidget
{
    Q_OBJECT

public:
    enum class Outcome { Succeeded, Failed, Held, Cancelled };

    LaunchProgress();

    /// Starts afresh with a launch or a preview.
    void begin(const Job *job);
    void finish(Outcome outcome);
    /// Goes on with the step that follows a launch. `job` is null if the run gets no dashboard.
    void followDashboard(const Job *job);
    /// Ends a launch that went only as far as to plan these, one for each server.
    void showPreview(const QStringList &servers, const QList<LaunchPreview> &previews);

signals:
    void rebuildRequested();

private:
    struct Row
    {
        QLabel *icon;
        QLabel *text;
        QLabel *time;
    };

    void follow(const Job *job);
    void mark(Step step, Icon symbol, Tone tone);
    void showLog();

    QList<Row> m_rows;
    std::optional<Step> m_step; ///< The one that is under way.
    QPointer<const Job> m_job;
    QLabel *m_status;
    QCheckBox *m_showCommands;
    LogView *m_output;
    LogView *m_outputWithCommands;
};

} // namespace td::ui
