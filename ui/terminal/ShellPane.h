#pragma once

#include "core/base/Job.h"
#include "core/host/TerminalLink.h"
#include "core/machine/Machine.h"
#include "core/run/Run.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

class Banner;
class TerminalView;

/// A shell on a machine or in one of its containers or runs. It opens when first shown, and stays
/// open while other tabs and pages are looked at.
class ShellPane : public QWidget
{
    Q_OBJECT

public:
    /// An empty `container` means the machine itself.
    ShellPane(std::shared_ptr<Machine> machine, QString container, Prompter *prompter);
    ShellPane(const RunRef &subject, Prompter *prompter);

    /// Types a line at the prompt, and leaves it to the user to press Enter.
    void propose(const QString &line);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void open();

    std::shared_ptr<Machine> m_machine;
    QString m_container;
    std::optional<Run> m_run;
    Job m_job;
    QString m_proposal; ///< It is typed once the shell's first output has come.
    bool m_hasOutput = false;
    std::shared_ptr<TerminalLink> m_link;
    Banner *m_banner;
    TerminalView *m_view;
};

} // namespace td::ui
