#pragma once

#include "core/results/SourcePlace.h"
#include "core/services/LiveLink.h"

#include <QWidget>

namespace td::ui {

class Banner;
class LiveTerminal;

/// A Live's shell. It starts when it is first seen, unless it runs from an earlier time.
class ShellTab : public QWidget
{
    Q_OBJECT

public:
    ShellTab(LiveLink &link, const QList<QKeySequence> &reserved);

signals:
    void placeChosen(const td::SourcePlace &place);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void open();

    Banner *m_banner;
    LiveTerminal *m_terminal;
};

} // namespace td::ui
