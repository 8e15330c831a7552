#pragma once

#include "tests/gui/App.h"

namespace td::test {

/// Sets the window to 1280×720, and notes controls that are cut off, that the keyboard cannot
/// reach, or that have no name for a screen reader. It reads no text, so any language will do.
class Inspector
{
public:
    /// `prefix` begins the names of the pictures. Each look first waits for `settleMs`.
    Inspector(App &app, QString prefix, int settleMs);

    void look(const QString &name);
    void lookAtTabs(const QString &name);
    /// A line for each.
    [[nodiscard]] QString flaws() const { return m_flaws.join(u'\n'); }

private:
    App &m_app;
    QString m_prefix;
    int m_settleMs;
    QStringList m_flaws;
};

} // namespace td::test
