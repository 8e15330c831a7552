#pragma once

#include "core/results/SourcePlace.h"
#include "core/services/LiveLink.h"

#include <QWidget>

namespace td::ui {

class TerminalView;

/// Shows one of a Live's terminals, with all that it has kept, from when it is first seen.
class LiveTerminal : public QWidget
{
    Q_OBJECT

public:
    /// `reserved` are keys that work as the window's shortcuts here too.
    LiveTerminal(LiveLink &link, QString name, const QList<QKeySequence> &reserved);

    [[nodiscard]] const live::TerminalState &state() const { return m_state; }
    /// It is shown until the first output comes.
    void setHint(const QString &hint);
    void start(live::Program program);

signals:
    void stateChanged();
    void placeChosen(const td::SourcePlace &place);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void attach();
    void take(const live::Event &event);

    LiveLink &m_link;
    QString m_name;
    TerminalView *m_view;
    live::TerminalState m_state;
    bool m_isAttached = false;
    bool m_showsHint = false;
    bool m_isReplaying = false;
};

} // namespace td::ui
