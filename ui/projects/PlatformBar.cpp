#include "ui/projects/PlatformBar.h"

#include "core/plan/ScriptPlan.h"
#include "ui/gpus/JobDialog.h"
#include "ui/gpus/JobForm.h"
#include "ui/widgets/Parts.h"

#include <QPushButton>

namespace td::ui {

PlatformBar::PlatformBar(Workspace &workspace)
    : m_workspace(workspace),
      m_text(makeParagraph({}, TextRole::Muted)),
      m_job(makeButton(u"editJob"_s, tr("Job options…"), Icon::Edit))
{
    setObjectName(u"platformBar"_s);
    setProperty("card", true);
    m_text->setObjectName(u"platformNotes"_s);
    QHBoxLayout *row = makeRow({m_text, m_job}, space::kMedium);
    row->setStretch(0, 1);
    row->setContentsMargins(space::kLarge, space::kSmall, space::kLarge, space::kSmall);
    setLayout(row);
    hide();
    connect(m_job, &QPushButton::clicked, this,
            [this] { editJobOptions(this, m_workspace, m_server, m_folder); });
    connect(&workspace, &Workspace::serversChanged, this, &PlatformBar::refresh);
}

void PlatformBar::setServer(const QString &server)
{
    m_server = server;
    refresh();
}

void PlatformBar::setProject(const QString &folder, const Spec &spec)
{
    m_folder = folder;
    m_spec = spec;
    refresh();
}

Engine PlatformBar::engine() const
{
    const std::shared_ptr<Machine> machine = m_workspace.machine(m_server);
    return machine ? machine->knownEngine().value_or(Engine()) : Engine();
}

void PlatformBar::refresh()
{
    const Engine own = engine();
    QStringList sentences = settingsThatDiffer(m_spec, own);
    if (own.hasSlurm()) {
        const QString options =
            describeJobOptions(m_workspace.settings().jobOptions(m_folder, m_server));
        sentences.prepend(options.isEmpty()
                              ? tr("It runs as a Slurm job, with the cluster's defaults.")
                              : tr("It runs as a Slurm job: %1.").arg(options));
    }
    const QString text = sentences.join(u' ');
    if (text == m_text->text())
        return;
    m_text->setText(text);
    m_job->setVisible(own.hasSlurm());
    setVisible(!text.isEmpty());
    emit changed();
}

} // namespace td::ui
