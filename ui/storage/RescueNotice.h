#pragma once

#include "core/base/Job.h"
#include "core/diagnosis/Rescue.h"
#include "core/run/RunGroup.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

/// Looks for checkpoints that a run has saved outside its outputs, and offers to copy them there.
class RescueNotice : public QFrame
{
    Q_OBJECT

public:
    enum class Occasion {
        Ended,    ///< Shows only once there is something to rescue.
        Deleting, ///< Also says that it is looking, or could not.
    };
    enum class State { Looking, Clear, Unsure, Found, Copying };

    RescueNotice(Workspace &workspace, Occasion occasion);

    void look(const RunRef &part);
    [[nodiscard]] State state() const { return m_state; }

signals:
    void stateChanged();
    void rescued();

private:
    [[nodiscard]] diagnosis::StrayScope scope() const;
    void showStrays(const diagnosis::Strays &strays);
    void copy();
    void enter(State state, const QString &title = {}, const QString &text = {});

    Workspace &m_workspace;
    Occasion m_occasion;
    RunRef m_run;
    State m_state = State::Clear;
    Job m_job;
    QLabel *m_icon;
    QLabel *m_title;
    QLabel *m_text;
    QPushButton *m_rescue;
    QPushButton *m_skip;
};

} // namespace td::ui
