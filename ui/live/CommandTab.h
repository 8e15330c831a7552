#pragma once

#include "core/results/SourcePlace.h"
#include "core/services/LiveLink.h"

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace td::ui {

class Banner;
class LiveTerminal;
class Pill;

/// The project's command, to try in a terminal or under the debugger.
class CommandTab : public QWidget
{
    Q_OBJECT

public:
    CommandTab(LiveLink &link, const QList<QKeySequence> &reserved);

    enum class Mode { Plain, Debugged };
    /// Ends the try that is going, if one is.
    void start(Mode mode);
    /// The settings for a try or a run that starts now, with the command as it is typed here.
    Result<Project> currentProject();

signals:
    void placeChosen(const td::SourcePlace &place);

private:
    [[nodiscard]] Project knownProject() const;
    void take(const live::Event &event);
    void showCommand();
    void showState();
    void offerConfiguration(quint16 port);

    LiveLink &m_link;
    QString m_folder;       ///< The working folder, as programs there see it.
    QString m_givenCommand; ///< The last that the link had.
    QLineEdit *m_command;
    QPushButton *m_stop;
    Pill *m_state;
    Banner *m_banner;
    LiveTerminal *m_terminal;
};

} // namespace td::ui
