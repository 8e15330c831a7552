#pragma once

#include "tests/gui/App.h"

namespace td::test {

/// How many points the longest curve on the visible dashboard has.
int curveLength(App &app);
/// The value of a JavaScript expression in the visible web pane.
QVariant evaluate(App &app, const QString &script);

struct Holdings
{
    qsizetype descriptors;
    qsizetype threads;
    int remoteProcesses;
};

/// Of this process, and of `trainer` on the server.
Holdings holdings();

/// Cuts the link `cuts` times during a run, each time until the window has noticed, with the
/// dashboard and the log open. Checks every log line, the local port, and that nothing leaks.
void cutTheLinkDuringARun(int cuts);

} // namespace td::test
