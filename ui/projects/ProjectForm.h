#pragma once

#include "core/run/Run.h"
#include "core/services/Workspace.h"
#include "ui/projects/SpecFields.h"

namespace td::ui {

class GpuPicker;
class MoreSettings;
class SweepEditor;

/// Every setting of traindock.yaml as a field. At first only the command and the GPUs are in view.
class ProjectForm : public QWidget
{
    Q_OBJECT

public:
    ProjectForm(Workspace &workspace, const QString &folder);

    /// Whose GPUs and folders are offered.
    void setServer(const QString &server);
    void load(const Spec &spec);
    /// Both count as edits.
    void setCommand(const QString &command);
    void setModels(const QStringList &names);
    /// Of the three commands, leaves only the one that a launch for this purpose runs.
    void showCommandFor(Purpose purpose);
    /// See SpecFields::read(). A fault is also shown below its field.
    Result<Spec> read(const Spec &base);
    void markSaved() { m_fields.markSaved(); }
    [[nodiscard]] bool isEdited() const { return m_fields.isEdited(); }

signals:
    void edited();
    void commandTyped(const QString &command);

private:
    QWidget *makeMainCard();
    QWidget *makeSweepCard();
    void addGpus(QFormLayout *form);
    void showSettingsInUse(const Spec &spec);

    SpecFields m_fields;
    GpuPicker *m_picker;
    QPushButton *m_showMore;
    QLabel *m_summary; ///< Names the settings that are in use while they are out of view.
    MoreSettings *m_more;
    QPushButton *m_showSweep;
    SweepEditor *m_sweep;
    QVBoxLayout *m_column;
    QPlainTextEdit *m_command;
};

} // namespace td::ui
