#include "ui/runs/AgainView.h"

#include "core/live/Actions.h"
#include "core/project/ResumeCommand.h"
#include "core/results/CodeChanges.h"
#include "core/run/Purpose.h"
#include "ui/projects/ProjectForm.h"

#include <QTimer>

namespace td::ui {

AgainView::AgainView(Workspace &workspace, const QString &server, const Run &run, Project project,
                     const Rerun &rerun)
    : m_subject{workspace.machine(server), run},
      m_project(std::move(project)),
      m_rerun(rerun),
      m_form(new ProjectForm(workspace, m_project.folder)),
      m_code(makeComboBox(u"codeVersion"_s, {tr("As it ran, in the same image")})),
      m_subtitle(new ElidedLabel(TextRole::Muted, Qt::ElideMiddle))
{
    if (rerun.spec && hasProjectFolder(run))
        keepPretrained(*rerun.spec);
    Spec &spec = m_project.spec = rerun.spec.value_or(m_project.spec);
    if (hasProjectFolder(run) && rerun.purpose != Purpose::Live) {
        m_code->insertItem(0, tr("As it is now in %1").arg(shortPath(m_project.folder)));
        const bool usesCheckpoint =
            rerun.purpose == Purpose::Resume || rerun.purpose == Purpose::Evaluate;
        m_code->setCurrentIndex(rerun.isExact || usesCheckpoint ? 1 : 0);
        // These are often written only once there is a checkpoint to use them on.
        const Spec now = loadProject(m_project.folder).value_or(Project{{}, spec}).spec;
        if (spec.image == imageOf(run)) // It was itself a repeat in an earlier run's image.
            spec.image = now.image;
        spec.resume = now.resume.isEmpty() ? spec.resume : now.resume;
        spec.evaluate = now.evaluate.isEmpty() ? spec.evaluate : now.evaluate;
    }
    if (rerun.purpose == Purpose::Resume && spec.resume.isEmpty() && !spec.command.isEmpty()) {
        spec.resume = usualResumeCommand(spec);
        proposeResume();
    }
    m_form->load(spec);
    m_form->showCommandFor(rerun.purpose);

    const std::array titles{tr("Run %1 again"), tr("Resume %1"), tr("Evaluate %1"),
                            tr("Open the shell %1 again"), tr("Debug %1")};
    QLabel *title = new ElidedLabel(TextRole::Title);
    title->setObjectName(u"againTitle"_s);
    title->setText(titles.at(size_t(rerun.purpose)).arg(run.record.name));
    m_subtitle->setObjectName(u"againSubtitle"_s);
    updateSubtitle();
    QPushButton *close = makeIconButton(u"closeAgain"_s, tr("Back to the run"), Icon::Close);
    QLabel *note = new ElidedLabel(TextRole::Muted);
    note->setText(tr("Changes here count for this launch only."));
    QVBoxLayout *settings = makeColumn(
        {wrap(makeRow({makeLabel(tr("Code"), TextRole::Muted), m_code, nullptr})), m_form, note});
    settings->setStretch(1, 1);
    m_panel = new LaunchPanel(
        workspace, {title, m_subtitle, close, wrap(settings), [this] { return makeRequest(); }});
    setLayout(makeColumn({m_panel}));
    m_panel->setServer(server);
    m_panel->setWaitsForGpus(run.record.waitsForGpus && rerun.purpose == run.record.purpose);
    if (run.record.group)
        m_panel->setOtherServers(run.record.group->servers);
    m_form->setServer(server);

    connect(m_code, &QComboBox::currentIndexChanged, this, &AgainView::updateSubtitle);
    connect(close, &QPushButton::clicked, this, &AgainView::closeRequested);
    connect(m_panel, &LaunchPanel::serverChanged, m_form, &ProjectForm::setServer);
    connect(m_panel, &LaunchPanel::launched, this, &AgainView::launched);
}

/// A model or a download that a diagnosis has added is one that later runs need too.
void AgainView::keepPretrained(const Spec &fixed)
{
    const auto project = loadProject(m_project.folder);
    if (!project)
        return;
    Spec kept = project->spec;
    const auto addNew = [&](auto Spec::*list) {
        for (const auto &item : fixed.*list) {
            if (!(m_project.spec.*list).contains(item) && !(kept.*list).contains(item))
                (kept.*list).append(item);
        }
    };
    addNew(&Spec::models);
    addNew(&Spec::downloads);
    if (const auto saved = kept == project->spec ? project : saveProject(*project, kept); !saved)
        QTimer::singleShot(0, this, [this, error = saved.error()] { m_panel->showWarning(error); });
}

void AgainView::proposeResume()
{
    m_proposing.start(
        [project = m_project](const Context &context) {
            return proposeResumeCommand(project, context);
        },
        [this](const Result<QString> &command) {
            Spec &spec = m_project.spec;
            if (command && m_form->read(spec) == spec) {
                spec.resume = *command;
                m_form->load(spec);
            }
        });
}

bool AgainView::takesOwnCode() const
{
    return m_code->currentIndex() == m_code->count() - 1;
}

void AgainView::updateSubtitle()
{
    const QString &checkpoint = m_rerun.checkpoint;
    if (checkpoint.isEmpty()) {
        m_subtitle->setText(takesOwnCode()
                                ? tr("With the settings and the code that it had")
                                : tr("With the settings that it had, and the code as it is now"));
    } else {
        m_subtitle->setText((takesOwnCode() ? tr("From %1, with the code that wrote it")
                                            : tr("From %1, with the code as it is now"))
                                .arg(checkpoint));
    }
}

void AgainView::runIfSettled()
{
    const Run &run = m_subject.run;
    const bool canEvaluate = m_rerun.purpose == Purpose::Evaluate &&
                             !m_rerun.checkpoint.isEmpty() && !m_project.spec.evaluate.isEmpty();
    if (m_rerun.spec || m_rerun.startsAtOnce ||
        (canEvaluate && (!run.record.code || m_code->count() == 1))) {
        m_panel->run();
    } else if (canEvaluate) {
        // If the code has changed since, the user gets to choose between the two.
        m_comparing.start(
            [run](const Context &context) { return codeOfFolder(run, context); },
            [this,
             own = run.record.code.value_or(RunCode()).snapshot](const Result<CodeVersion> &now) {
                if (now && now->files.snapshot.id() == own)
                    m_panel->run();
                else
                    m_panel->showWarning({ErrorCode::Failed,
                                          tr("The code has changed since that run."),
                                          tr("Run takes the code that wrote the checkpoint, unless "
                                             "you choose otherwise below.")});
            });
    }
}

std::optional<LaunchRequest> AgainView::makeRequest()
{
    const auto spec = m_form->read(m_project.spec);
    if (!spec)
        return {};
    const Run &run = m_subject.run;
    if (m_rerun.purpose == Purpose::Live)
        return live::debugRequest(m_subject, {m_project.folder, *spec});
    LaunchRequest request{.project = {m_project.folder, *spec}, .purpose = m_rerun.purpose};
    if (takesOwnCode()) {
        request.repeated = m_subject;
        if (spec->image == m_project.spec.image)
            request.project.spec.image = imageOf(run);
    } else if (const auto now = loadProject(m_project.folder);
               now && spec->code == m_project.spec.code) {
        // Today's Dockerfile may rely on a snapshot, which the project did not have then.
        request.project.spec.code = now->spec.code;
        if (now->spec.code.isEmpty() && spec->outputs.isEmpty())
            request.project.spec.outputs = now->spec.outputs;
    }
    // A run that resumed or evaluated does so again from the same checkpoint.
    if (!m_rerun.checkpoint.isEmpty())
        request.checkpoint = {run.record.id, m_rerun.checkpoint};
    else if (m_rerun.purpose == run.record.purpose)
        request.checkpoint = run.record.checkpoint;
    // A run that resumed has its own copy, and the checkpoint's run may be on another server.
    if (m_rerun.checkpoint.isEmpty() && request.checkpoint && request.checkpoint->hasMoved)
        request.checkpoint = {run.record.id, request.checkpoint->path};
    request.checkpointServer = m_subject.machine;
    return request;
}

} // namespace td::ui
