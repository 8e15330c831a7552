#include "ui/projects/LaunchProgress.h"

#include "core/base/ShellWords.h"
#include "core/services/Workspace.h"
#include "ui/widgets/LogView.h"
#include "ui/widgets/Parts.h"

#include <QGridLayout>

namespace td::ui {

LaunchProgress::LaunchProgress()
    : m_status(new ElidedLabel(TextRole::Muted)),
      m_showCommands(new QCheckBox(tr("Show commands"))),
      m_output(new LogView(u"launchLog"_s)),
      m_outputWithCommands(new LogView(u"launchCommands"_s))
{
    auto *steps = new QGridLayout;
    steps->setContentsMargins(0, space::kTiny, 0, 0);
    steps->setHorizontalSpacing(space::kMedium);
    steps->setVerticalSpacing(space::kSmall);
    steps->setColumnStretch(2, 1);
    for (int index = 0; index <= int(Step::Dashboard); ++index) {
        const Row row{new QLabel, new ElidedLabel(TextRole::Body), makeLabel({}, TextRole::Muted)};
        row.text->setObjectName(u"stepText%1"_s.arg(index));
        steps->addWidget(row.icon, index, 0);
        steps->addWidget(makeLabel(stepTitle(Step(index)), TextRole::Strong), index, 1);
        steps->addWidget(row.text, index, 2);
        steps->addWidget(row.time, index, 3, Qt::AlignRight);
        m_rows.append(row);
        mark(Step(index), Icon::Pending, Tone::Neutral);
    }
    m_status->setObjectName(u"launchStatus"_s);
    m_status->setText(tr("Press Run. Each step is told here."));
    m_showCommands->setObjectName(u"showCommands"_s);
    m_output->setPlaceholderText(tr("What the build prints shows up here."));
    QPushButton *rebuild =
        makeButton(u"rebuild"_s, tr("Rebuild and run"), Icon::Reload, ButtonKind::Flat);
    rebuild->setToolTip(tr("Builds the image although none of its inputs has changed."));
    connect(rebuild, &QPushButton::clicked, this, &LaunchProgress::rebuildRequested);
    QHBoxLayout *bar = makeRow({m_status, rebuild, m_showCommands});
    bar->setStretch(0, 1);
    QVBoxLayout *layout = makeColumn({wrap(steps), wrap(bar)}, space::kMedium);
    layout->addWidget(m_output, 1);
    layout->addWidget(m_outputWithCommands, 1);
    setLayout(layout);
    showLog();
    connect(m_showCommands, &QCheckBox::toggled, this, &LaunchProgress::showLog);
}

void LaunchProgress::showLog()
{
    m_output->setHidden(m_showCommands->isChecked());
    m_outputWithCommands->setHidden(!m_showCommands->isChecked());
}

void LaunchProgress::begin(const Job *job)
{
    for (LogView *view : {m_output, m_outputWithCommands}) {
        view->reset();
        view->setFollowing(true);
    }
    m_status->clear();
    for (int index = 0; index < m_rows.size(); ++index) {
        mark(Step(index), Icon::Pending, Tone::Neutral);
        m_rows[index].text->clear();
        m_rows[index].time->clear();
    }
    follow(job);
}

void LaunchProgress::follow(const Job *job)
{
    if (m_job) // The dashboard of the launch before may still be starting.
        m_job->disconnect(this);
    m_job = job;
    m_step.reset();
    connect(job, &Job::outputAdded, this, [this](const QByteArray &bytes) {
        m_output->addOutput(bytes);
        m_outputWithCommands->addOutput(bytes);
    });
    connect(job, &Job::commandRun, this,
            [this](const QString &line) { m_outputWithCommands->addOutput(line.toUtf8() + '\n'); });
    connect(job, &Job::stepStarted, this, [this](Step step) {
        m_step = step;
        mark(step, Icon::Current, Tone::Accent);
    });
    connect(job, &Job::statusChanged, this, [this](const QString &text) {
        if (m_step)
            m_rows[int(*m_step)].text->setText(text);
    });
    connect(job, &Job::stepDone, this, [this](const StepSummary &summary) {
        m_step.reset();
        mark(summary.step, Icon::Done, Tone::Good);
        m_rows[int(summary.step)].text->setText(summary.text);
        m_rows[int(summary.step)].time->setText(summary.tookText());
    });
}

void LaunchProgress::finish(Outcome outcome)
{
    const Step step = m_step.value_or(Step::Check);
    if (outcome == Outcome::Succeeded) {
        m_status->setText(tr("Launched. The run is on the Runs page."));
    } else if (outcome == Outcome::Failed) {
        mark(step, Icon::Failed, Tone::Bad);
        m_status->setText(tr("The launch failed."));
    } else if (outcome == Outcome::Held) {
        mark(step, Icon::Warning, Tone::Warning);
        m_status->setText(tr("Nothing was sent. Put right what the warning names, or run anyway."));
    } else {
        mark(step, Icon::Skipped, Tone::Warning);
        m_status->setText(tr("Cancelled. Nothing is left running."));
    }
}

void LaunchProgress::followDashboard(const Job *job)
{
    QLabel *text = m_rows[int(Step::Dashboard)].text;
    if (!job) {
        mark(Step::Dashboard, Icon::Skipped, Tone::Neutral);
        text->setText(tr("This run has none."));
        return;
    }
    follow(job);
    connect(job, &Job::ended, this, [this, text] {
        if (!m_step)
            return;
        mark(Step::Dashboard, Icon::Warning, Tone::Warning);
        text->setText(tr("It was not started. Training is not affected."));
    });
}

void LaunchProgress::showPreview(const QStringList &servers, const QList<LaunchPreview> &previews)
{
    m_status->setText(
        previews.first().script.isEmpty()
            ? tr("Run will make the container with this command. Nothing has been sent.")
            : tr("Run will start this script. Nothing has been sent."));
    QString text;
    for (qsizetype index = 0; index < previews.size(); ++index) {
        text += u"# "_s + Workspace::serverTitle(servers[index]).simplified() + u'\n';
        if (!previews[index].script.isEmpty()) {
            text += previews[index].script;
            continue;
        }
        for (const QString &word : previews[index].command.arguments()) {
            text += word.startsWith(u"--") ? u"\\\n    "_s : QString();
            text += joinShellWords({word}) + u' ';
        }
        text += u"\n\n"_s;
    }
    for (LogView *view : {m_output, m_outputWithCommands}) {
        view->reset();
        view->setFollowing(false);
        view->addOutput(text.trimmed().toUtf8());
        view->moveCursor(QTextCursor::Start);
    }
}

void LaunchProgress::mark(Step step, Icon symbol, Tone tone)
{
    setIcon(m_rows[int(step)].icon, symbol, tone, 18);
}

} // namespace td::ui
