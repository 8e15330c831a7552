#pragma once

#include "core/run/RunGroup.h"

#include <QWidget>

namespace td::ui {

/// A tab of a RunView. It works only while it is looked at, and takes up again after a lost link.
class RunTab : public QWidget
{
public:
    explicit RunTab(const RunRef &subject) : m_subject(subject) {}

    /// The server has reported on the run, so it can be reached.
    void runReported()
    {
        if (isVisible())
            bringUpToDate();
    }

protected:
    virtual void bringUpToDate() = 0;
    void showEvent(QShowEvent * /*event*/) override { bringUpToDate(); }
    [[nodiscard]] const RunRef &subject() const { return m_subject; }

private:
    const RunRef &m_subject;
};

} // namespace td::ui
