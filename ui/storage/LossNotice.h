#pragma once

#include "core/base/Job.h"
#include "core/run/RunGroup.h"

#include <QWidget>

namespace td::ui {

/// Before runs are deleted: which of their files exist nowhere else that Traindock knows of.
class LossNotice : public QWidget
{
    Q_OBJECT

public:
    enum class Scope { Outputs, All };

    LossNotice(const Settings &settings, const QList<RunRef> &runs, Scope scope);

    [[nodiscard]] bool isLooking() const { return m_isLooking; }
    [[nodiscard]] bool warns() const { return m_warns; }

signals:
    void settled();

private:
    Job m_job;
    bool m_isLooking = true;
    bool m_warns = false;
};

} // namespace td::ui
