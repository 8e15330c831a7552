#pragma once

#include "core/base/Job.h"
#include "core/results/CodeChanges.h"
#include "core/services/Workspace.h"
#include "ui/runs/RunTab.h"
#include "ui/widgets/Parts.h"

#include <QStandardItemModel>

class QPlainTextEdit;

namespace td::ui {

class Banner;

/// The snapshot that a run had: what has changed since, and ways to get it back.
class CodeTab : public RunTab
{
    Q_OBJECT

public:
    CodeTab(const RunRef &subject, Workspace &workspace);

signals:
    void repeatRequested();

private:
    struct Comparison
    {
        CodeVersion before;
        CodeVersion after;
        QList<FileChange> changes;
    };

    void bringUpToDate() override;
    void createParts();
    void fillChoices();
    void compare(Prompter *prompter);
    void showComparison(const Comparison &comparison);
    void showChange(int row);
    void restore(const QString &folder);
    void bake(const QString &file);

    Workspace &m_workspace;
    QList<std::optional<RunRef>> m_others; ///< For each choice; nothing stands for the folder.
    Comparison m_comparison;
    bool m_hasFailed = false; ///< The last comparison has, and the banner says why.
    Job m_comparing;
    Job m_reading;
    QStandardItemModel m_model;
    Banner *m_banner = nullptr;
    QComboBox *m_other = nullptr;
    QLabel *m_summary = nullptr;
    QTreeView *m_table = nullptr;
    QPlainTextEdit *m_diff = nullptr;
};

} // namespace td::ui
