#pragma once

#include "core/results/Outputs.h"
#include "core/services/Workspace.h"
#include "core/settings/Settings.h"
#include "ui/runs/RunTab.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace td::ui {

class RetentionEditor;

/// Where a run's files go on this computer, and which go there by themselves.
class KeepBar : public QWidget
{
    Q_OBJECT

public:
    KeepBar(const RunRef &subject, Workspace &workspace);

    [[nodiscard]] QString home() const;
    void refresh();
    /// Says what the rule leaves on the server.
    void showLeft(const FileCount &left);

signals:
    /// It is another folder now, or something has arrived in it.
    void homeChanged();

private:
    void save(const QString &folder);

    const RunRef &m_subject;
    Workspace &m_workspace;
    QComboBox *m_when;
    QLineEdit *m_patterns;
    QCheckBox *m_later;
    QCheckBox *m_onlySome;
    RetentionEditor *m_retention;
    QWidget *m_retentionRow;
    QLabel *m_left;
    QLabel *m_home;
    QPushButton *m_open;
};

} // namespace td::ui
