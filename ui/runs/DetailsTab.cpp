#include "ui/runs/DetailsTab.h"

#include "core/project/YamlEditor.h"
#include "ui/widgets/Parts.h"

#include "ui/gpus/JobForm.h"
#include <QLocale>

namespace td::ui {

DetailsTab::DetailsTab(const RunRef &subject) : RunTab(subject) {}

void DetailsTab::createParts()
{
    m_facts = makeForm();
    const Json &spec = subject().run.record.spec;
    QLabel *settings = makeParagraph(spec.is_object() ? editYaml({}, Json::object(), spec).trimmed()
                                                      : tr("Not recorded."));
    settings->setFont(monospaceFont());
    m_facts->setHorizontalSpacing(space::kPage);
    setLayout(makeColumn({makeScrollable(
        makeColumn({makeCard(tr("Run"), m_facts),
                    makeCard(tr("Settings at launch"), makeColumn({settings})), nullptr},
                   space::kMedium))}));
}

void DetailsTab::bringUpToDate()
{
    if (!m_facts)
        createParts();
    while (m_facts->rowCount() > 0)
        m_facts->removeRow(0);
    const auto add = [this](const QString &title, const QString &value) {
        if (!value.isEmpty())
            m_facts->addRow(makeLabel(title, TextRole::Muted), makeParagraph(value));
    };
    const auto timeText = [](const QDateTime &time) {
        return time.toLocalTime().toString(u"yyyy-MM-dd HH:mm:ss");
    };
    const Run &run = subject().run;
    const RunRecord &record = run.record;
    add(tr("Command"), record.command);
    add(tr("Image"), record.imageReference);
    if (record.runtime == RuntimeKind::Host)
        add(tr("Image"), tr("None; it used the server's own environment"));
    if (const auto job = run.job()) {
        add(tr("Slurm job"), job->id);
        add(tr("Nodes"), job->nodes);
        add(tr("Times requeued"), job->restarts > 0 ? QString::number(job->restarts) : QString());
    }
    if (record.job)
        add(tr("Job options"), describeJobOptions(*record.job));
    if (record.code)
        add(tr("Snapshot"), record.code->snapshot);
    QStringList versions = record.datasetVersions;
    versions.removeAll(QString());
    add(tr("Dataset versions"), versions.join(u'\n'));
    add(tr("GPUs"), joinNumbers(run.gpus(), u", "));
    if (record.checkpoint)
        add(tr("Checkpoint"), tr("%1 of %2").arg(record.checkpoint->path, record.checkpoint->run));
    if (record.group)
        add(tr("Servers"), record.group->servers.join(u", "));
    add(tr("Commit"), record.git.dirty ? tr("%1, with uncommitted changes").arg(record.git.commit)
                                       : record.git.commit);
    add(tr("Owner"), record.owner);
    add(tr("Folder"), run.folder);
    if (record.adopted)
        add(tr("Log folder"), record.adopted->logs);
    if (record.trial)
        add(tr("Sweep"), record.trial->sweepName);
    add(tr("Tags"), run.userLabels.tags.join(u", "));
    if (run.training || !record.trial)
        add(tr("Container"),
            run.training ? run.containerName(ContainerRole::Training) : tr("Removed"));
    if (const auto ending = run.ending()) {
        add(tr("Started"), timeText(ending->started));
        add(tr("Ended"), timeText(ending->finished));
        add(tr("Exit code"), QString::number(ending->exitCode));
    } else if (run.training) {
        add(tr("Started"), timeText(run.startTime()));
    }
}

} // namespace td::ui
