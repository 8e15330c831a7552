#pragma once

#include "core/base/Job.h"
#include "core/settings/Settings.h"
#include "ui/theme/Theme.h"

#include <QDBusVariant>

namespace td::ui {

/// Applies the chosen theme, and for `System` the desktop's own choice as that changes.
class ThemeFollower : public QObject
{
    Q_OBJECT

public:
    explicit ThemeFollower(ThemeChoice choice);

    void choose(ThemeChoice choice);

private slots:
    void takeSetting(const QString &group, const QString &key, const QDBusVariant &value);

private:
    ThemeChoice m_choice;
    Scheme m_system;
    Job m_reading;
};

} // namespace td::ui
