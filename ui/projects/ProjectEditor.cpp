#include "ui/projects/ProjectEditor.h"

#include "core/project/Blanks.h"
#include "core/project/Dockerfile.h"
#include "core/project/SpecSchema.h"
#include "ui/projects/FieldTexts.h"
#include "ui/projects/ImportCard.h"
#include "ui/projects/ProjectForm.h"
#include "ui/projects/ProposalCard.h"
#include "ui/projects/SnapshotCard.h"
#include "ui/projects/TemplateCard.h"
#include "ui/widgets/Banner.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QGuiApplication>
#include <QUrl>

namespace td::ui {

using namespace std::chrono_literals;

ProjectEditor::ProjectEditor(Workspace &workspace, const QString &folder)
    : m_project(newProject(folder)),
      m_banner(new Banner(u"fileBanner"_s)),
      m_offerBanner(new Banner(u"offerBanner"_s)),
      m_switchBanner(new Banner(u"switchBanner"_s)),
      m_snapshot(new SnapshotCard),
      m_showSnapshot(
          makeButton(u"showSnapshot"_s, tr("What goes"), Icon::Folder, ButtonKind::Flat)),
      m_proposal(new ProposalCard),
      m_templates(new TemplateCard(workspace)),
      m_import(new ImportCard),
      m_form(new ProjectForm(workspace, m_project.folder)),
      m_note(new ElidedLabel(TextRole::Muted))
{
    QPushButton *open =
        makeButton(u"openFile"_s, tr("Open in editor"), Icon::Edit, ButtonKind::Flat);
    QPushButton *paste =
        makeButton(u"importRun"_s, tr("Paste a command"), Icon::Terminal, ButtonKind::Flat);
    paste->setToolTip(
        tr("Fills in the form from a docker run command, a compose service or an sbatch script."));
    QHBoxLayout *footer = makeRow({m_note, m_showSnapshot, paste, open});
    footer->setStretch(0, 1);
    QVBoxLayout *layout = makeColumn({m_banner, m_offerBanner, m_switchBanner, m_snapshot, m_import,
                                      m_proposal, m_templates, m_form, wrap(footer)});
    layout->setStretchFactor(m_form, 1);
    setLayout(layout);
    m_import->hide();
    m_snapshot->hide();
    m_showSnapshot->setToolTip(tr("Shows what the snapshot of the code takes, with sizes."));

    connect(m_showSnapshot, &QPushButton::clicked, this, &ProjectEditor::showSnapshot);
    connect(m_snapshot, &SnapshotCard::datasetChosen, this, &ProjectEditor::makeDataset);
    connect(m_snapshot, &SnapshotCard::closed, this, [this] {
        m_snapshot->hide();
        updateOffers();
    });
    connect(m_proposal, &ProposalCard::accepted, this, [this] { (void)commit(); });
    connect(m_proposal, &ProposalCard::chosen, this, &ProjectEditor::propose);
    connect(m_proposal, &ProposalCard::commandFilled, this,
            [this](const QString &command, const QStringList &models) {
                m_form->setCommand(command);
                // The user's own list stays until a blank names a model.
                if (std::exchange(m_filledModels, models) != models)
                    m_form->setModels(models);
            });
    connect(m_form, &ProjectForm::commandTyped, m_proposal, &ProposalCard::noteCommand);
    connect(m_templates, &TemplateCard::writeRequested, this, [this] {
        if (const auto project = commit())
            m_templates->write(*project);
    });
    connect(m_templates, &TemplateCard::written, this, &ProjectEditor::takeTemplate);
    connect(paste, &QPushButton::clicked, this, [this] {
        m_import->begin();
        updateOffers();
    });
    connect(m_import, &ImportCard::submitted, this, &ProjectEditor::applyImport);
    connect(m_import, &ImportCard::closed, this, &ProjectEditor::closeImport);
    connect(m_import, &ImportCard::undone, this, [this] {
        if (adopt(m_afterImport, m_beforeImport))
            closeImport();
    });

    for (QTimer *timer : {&m_saveTimer, &m_reloadTimer})
        timer->setSingleShot(true);
    connect(m_form, &ProjectForm::edited, this, [this] { m_saveTimer.start(600ms); });
    connect(&m_saveTimer, &QTimer::timeout, this, [this] { (void)save(); });
    // Editors save in several steps, often by replacing the file.
    const auto reloadSoon = [this] { m_reloadTimer.start(200ms); };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, reloadSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, reloadSoon);
    // Windows' drives under WSL, and network disks, tell of no changes.
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [=](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive)
            reloadSoon();
    });
    connect(&m_reloadTimer, &QTimer::timeout, this, &ProjectEditor::reload);
    connect(open, &QPushButton::clicked, this, [this] {
        (void)commit();
        (void)installSpecSchema(); // The editor's copy may be that of an older release.
        QDesktopServices::openUrl(QUrl::fromLocalFile(projectFilePath(m_project.folder)));
    });
    m_form->load(m_project.spec);
    reload();
}

ProjectEditor::~ProjectEditor()
{
    blockSignals(true);
    if (m_saveTimer.isActive())
        (void)save();
}

void ProjectEditor::setServer(const QString &server)
{
    m_server = server;
    m_form->setServer(server);
    updateOffers();
}

std::optional<ImageTemplate> ProjectEditor::chosenTemplate() const
{
    return m_templates->choice();
}

Result<Project> ProjectEditor::commit()
{
    reload();
    if (m_loadError) {
        m_banner->showError(*m_loadError, [this] { reload(); });
        return *m_loadError;
    }
    if (m_scan.isRunning() && !hasFile() && !m_form->isEdited()) {
        const Error unseen{ErrorCode::Busy, tr("This folder has no traindock.yaml yet."),
                           tr("Check the settings that Traindock proposes, and try again.")};
        m_offerBanner->showWarning(unseen);
        return unseen;
    }
    TD_CHECK(save());
    m_hasReasons = m_hasReasons && !blanksIn(m_project.spec.command).isEmpty();
    m_offerBanner->clear();
    updateOffers();
    return m_project;
}

void ProjectEditor::reload()
{
    const QString file = projectFilePath(m_project.folder);
    const bool isNew = QFileInfo(m_project.folder).isDir() && !QFileInfo::exists(file);
    for (const QString &path : {m_project.folder, file}) {
        if (QFileInfo::exists(path) &&
            !(m_watcher.files() + m_watcher.directories()).contains(path))
            m_watcher.addPath(path);
    }

    const Result<Project> loaded = isNew ? m_project : loadProject(m_project.folder);
    m_form->setEnabled(loaded.has_value());
    if (!loaded) {
        m_loadError = loaded.error();
        m_banner->showError(loaded.error(), [this] { reload(); });
        m_note->setText(tr("The form comes back once the file can be read."));
        updateOffers();
        return;
    }
    if (std::exchange(m_loadError, std::nullopt))
        m_banner->clear();
    // Pending edits are laid over the new file when they are saved.
    if (m_form->isEdited())
        return;
    m_note->setText(isNew ? tr("Your first change, or Run, creates traindock.yaml in this folder.")
                          : tr("Changes are saved to traindock.yaml as you make them."));
    if (loaded->spec != m_project.spec) {
        m_project = *loaded;
        m_form->load(m_project.spec);
        m_hasReasons = false;
        emit changed();
    }
    updateOffers();
}

Result<> ProjectEditor::save()
{
    m_saveTimer.stop();
    const auto spec = m_form->read(m_project.spec);
    const auto saved = spec ? saveProject(m_project, *spec) : spec.error();
    if (!saved) {
        m_note->setText(tr("Not saved."));
        if (spec)
            m_banner->showError(saved.error(), [this] { (void)save(); });
        return saved.error();
    }
    m_banner->clear();
    m_note->setText(tr("Changes are saved to traindock.yaml as you make them."));
    m_project = *saved;
    m_form->markSaved();
    if (m_project.spec != *spec)
        m_form->load(m_project.spec);
    updateOffers();
    emit changed();
    return {};
}

Result<> ProjectEditor::adopt(const Spec &base, const Spec &edited)
{
    if (m_form->isEdited())
        TD_CHECK(save());
    const auto saved = saveProject({m_project.folder, base}, edited);
    if (!saved) {
        m_offerBanner->showError(saved.error());
        return saved.error();
    }
    m_project = *saved;
    m_form->load(m_project.spec);
    m_hasReasons = false;
    reload();
    emit changed();
    return {};
}

bool ProjectEditor::hasFile() const
{
    return QFileInfo::exists(projectFilePath(m_project.folder));
}

void ProjectEditor::updateOffers()
{
    const bool needsDockerfile = !m_loadError && lacksDockerfile(m_project);
    // They take turns with the other cards, so that the form keeps its room.
    const bool hasRoom = m_import->isHidden() && m_snapshot->isHidden();
    m_proposal->setVisible(m_hasReasons && !m_loadError && hasRoom);
    m_templates->setVisible(needsDockerfile && hasRoom);
    m_showSnapshot->setVisible(!m_loadError && !m_project.spec.code.isEmpty());
    offerSnapshots();
    if (!m_loadError && !hasFile() && !std::exchange(m_isScanned, true))
        propose({});
    if (needsDockerfile && (hasFile() || !m_scan.isRunning()))
        m_templates->describe(m_project, m_server);
}

void ProjectEditor::propose(const std::optional<ProposalChoices> &choices)
{
    m_scan.start(
        [folder = m_project.folder, choices](const Context &context) {
            return proposeProject(folder, context, choices.value_or(ProposalChoices()));
        },
        [this, isChosen = choices.has_value()](const Result<Proposal> &proposal) {
            if (proposal)
                takeProposal(*proposal, isChosen);
            updateOffers();
        });
}

void ProjectEditor::offerSnapshots()
{
    if (m_loadError || !m_project.spec.code.isEmpty()) {
        m_reading.abandon();
        m_switchBanner->clear();
        return;
    }
    m_snapshot->hide();
    if (std::exchange(m_hasOfferedSnapshots, true))
        return;
    const auto switchOver = [this] {
        const auto project = commit();
        if (!project)
            return;
        Spec switched = project->spec;
        switched.code = switched.image.value;
        (void)adopt(project->spec, switched);
    };
    m_reading.start(
        [project = m_project](const Context &) { return canSwitchToCode(project); },
        [this, switchOver](bool canSwitch) {
            if (canSwitch) {
                m_switchBanner->showNotice(
                    tr("Each edit now builds and ships a new image. With snapshots of the "
                       "code, a run starts sooner and remembers what ran."),
                    tr("Use snapshots"), switchOver);
            }
        });
}

void ProjectEditor::showSnapshot()
{
    m_snapshot->showFor(m_project);
    updateOffers();
}

void ProjectEditor::makeDataset(const QString &name)
{
    const auto project = commit();
    if (!project)
        return;
    Spec edited = project->spec;
    // With ./ in front, a name that starts with a tilde stays a name.
    const QString plain = name.startsWith(u'~') ? u"./"_s + name : name;
    edited.datasets.append(
        {Mount::Origin::Local, edited.code == u"." ? plain : edited.code + u'/' + name, plain});
    if (adopt(project->spec, edited))
        showSnapshot();
}

void ProjectEditor::takeProposal(const Proposal &proposal, bool isChosen)
{
    const bool isTouched = hasFile() || m_form->isEdited();
    if ((isTouched && !isChosen) || (proposal.reasons + proposal.questions).isEmpty())
        return;
    if (isTouched) { // The user's own edits stay, where the two proposals agree.
        (void)adopt(m_proposed, proposal.project.spec);
    } else {
        m_project = proposal.project;
        m_form->load(m_project.spec);
    }
    m_proposed = proposal.project.spec;
    m_filledModels = parseNames(modelsText(m_proposed)).value_or(QStringList());
    m_proposal->present(proposal);
    m_hasReasons = true;
}

void ProjectEditor::takeTemplate(const Result<ImageRecipe> &recipe)
{
    if (!recipe) {
        m_offerBanner->showError(recipe.error());
        return;
    }
    Spec edited = m_project.spec;
    edited.dashboard = recipe->dashboard;
    if (adopt(Spec(m_project.spec), edited)) {
        m_offerBanner->showNotice(
            tr("The Dockerfile for %1 is written, and .dockerignore leaves out the datasets and "
               "the outputs.")
                .arg(templateTitle(recipe->which)),
            tr("Open Dockerfile"), [path = m_project.dockerfile()] {
                QDesktopServices::openUrl(QUrl::fromLocalFile(path));
            });
    }
}

void ProjectEditor::applyImport(const QString &text)
{
    reload();
    const Result<Spec> before =
        m_loadError ? Result<Spec>(*m_loadError) : m_form->read(m_project.spec);
    const Result<Import> imported = before ? importText(text, *before) : before.error();
    if (!imported) {
        m_import->showFault(imported.error());
    } else if (adopt(*before, imported->spec)) {
        m_beforeImport = *before;
        m_afterImport = m_project.spec;
        m_import->showNotes(imported->notes);
    }
}

void ProjectEditor::closeImport()
{
    m_import->hide();
    updateOffers();
}

} // namespace td::ui
