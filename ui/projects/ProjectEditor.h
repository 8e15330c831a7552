#pragma once

#include "core/base/Job.h"
#include "core/proposal/Proposal.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Parts.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace td::ui {

class Banner;
class ImportCard;
class ProjectForm;
class ProposalCard;
class SnapshotCard;
class TemplateCard;

/// Keeps the form and traindock.yaml in step: edits are saved as they are made, and changes from
/// a text editor show up in the form. Above the form it offers a proposal, a template, an import or
/// a look at the snapshot.
class ProjectEditor : public QWidget
{
    Q_OBJECT

public:
    ProjectEditor(Workspace &workspace, const QString &folder);
    ~ProjectEditor() override;

    /// Whose GPUs the form offers.
    void setServer(const QString &server);

    /// Saves what is pending, and gives the project as it is on disk now. A fault is shown here.
    Result<Project> commit();
    /// The one that the user has chosen for a project with no Dockerfile, if any.
    [[nodiscard]] std::optional<ImageTemplate> chosenTemplate() const;
    /// Shows what a snapshot of the code takes.
    void showSnapshot();
    /// As it was last saved.
    [[nodiscard]] const Spec &spec() const { return m_project.spec; }
    [[nodiscard]] const QString &projectName() const { return m_project.spec.name; }

signals:
    void changed();

private:
    void reload();
    Result<> save();
    /// Saves the settings in which `edited` differs from `base`, and shows them.
    Result<> adopt(const Spec &base, const Spec &edited);
    [[nodiscard]] bool hasFile() const;

    void updateOffers();
    void propose(const std::optional<ProposalChoices> &choices);
    void takeProposal(const Proposal &proposal, bool isChosen);
    void takeTemplate(const Result<ImageRecipe> &recipe);
    void applyImport(const QString &text);
    void closeImport();
    void offerSnapshots();
    void makeDataset(const QString &name);

    Project m_project; ///< What the form was last in step with.
    std::optional<Error> m_loadError;
    QString m_server;
    Spec m_proposed;
    QStringList m_filledModels;
    Spec m_beforeImport;
    Spec m_afterImport;
    bool m_isScanned = false;
    bool m_hasReasons = false; ///< For a proposal that the user has not accepted or run yet.
    bool m_hasOfferedSnapshots = false;
    Job m_scan;
    Job m_reading;
    Banner *m_banner;
    Banner *m_offerBanner;
    Banner *m_switchBanner;
    SnapshotCard *m_snapshot;
    QPushButton *m_showSnapshot;
    ProposalCard *m_proposal;
    TemplateCard *m_templates;
    ImportCard *m_import;
    ProjectForm *m_form;
    QLabel *m_note;
    QTimer m_saveTimer;
    QTimer m_reloadTimer;
    QFileSystemWatcher m_watcher;
};

} // namespace td::ui
