#include "ui/projects/LaunchProgress.h"

#include "ui/widgets/LogView.h"
#include "ui/workspace/Workspace.h"

namespace td::ui {

LaunchProgress::LaunchProgress(const Job &job)
    : m_status(new ElidedLabel(TextRole::Muted)), m_log(new LogView(u"launchLog"_s))
{
    QHBoxLayout *steps = makeRow({});
    steps->setContentsMargins(0, space::kTiny, 0, 0);
    for (int index = 0; index <= int(Step::Dashboard); ++index) {
        if (index > 0) {
            auto *line = new QFrame;
            line->setObjectName(u"stepLine"_s);
            line->setFixedHeight(1);
            steps->addWidget(line, 1);
        }
        m_icons.append(new QLabel);
        steps->addWidget(m_icons.last());
        steps->addWidget(makeLabel(stepTitle(Step(index)), TextRole::Strong));
    }
    m_status->setObjectName(u"launchStatus"_s);
    m_status->setText(tr("Press Run. Each step and its commands will show here."));
    setLayout(makeColumn({wrap(steps), m_status, m_log}, space::kMedium));
    markSteps(Icon::Pending, Tone::Neutral, Icon::Pending);

    connect(&job, &Job::started, m_log, &LogView::reset);
    connect(&job, &Job::outputAdded, m_log, &LogView::addOutput);
    connect(&job, &Job::statusChanged, m_status, &QLabel::setText);
    connect(&job, &Job::stepStarted, this, [this](Step step) {
        m_step = step;
        markSteps(Icon::Current, Tone::Accent, Icon::Pending);
    });
}

void LaunchProgress::finish(Outcome outcome)
{
    if (outcome == Outcome::Succeeded) {
        markSteps(Icon::Done, Tone::Good, Icon::Skipped);
        m_status->setText(tr("Launched. The run is on the Runs page."));
    } else if (outcome == Outcome::Failed) {
        markSteps(Icon::Failed, Tone::Bad, Icon::Pending);
        m_status->setText(tr("The launch failed."));
    } else if (outcome == Outcome::Held) {
        markSteps(Icon::Warning, Tone::Warning, Icon::Pending);
        m_status->setText(tr("Nothing was sent. Put right what the warning names, or run anyway."));
    } else {
        markSteps(Icon::Skipped, Tone::Warning, Icon::Pending);
        m_status->setText(tr("Cancelled. Nothing is left running."));
    }
}

void LaunchProgress::showCommands(const QStringList &servers, const QList<Command> &commands)
{
    markSteps(Icon::Done, Tone::Good, Icon::Pending);
    m_status->setText(tr("Run will make the container with this command. Nothing has been sent."));
    QString text;
    for (qsizetype index = 0; index < commands.size(); ++index) {
        text += u"# "_s + Workspace::serverTitle(servers[index]).simplified() + u'\n';
        for (const QString &word : commands[index].arguments()) {
            text += word.startsWith(u"--") ? u"\\\n    "_s : QString();
            text += Command{":", word}.toShell().mid(2) + u' ';
        }
        text += u"\n\n"_s;
    }
    m_log->reset();
    m_log->addOutput(text.trimmed().toUtf8());
}

void LaunchProgress::markSteps(Icon current, Tone tone, Icon later)
{
    for (int index = 0; index < m_icons.size(); ++index) {
        if (index < int(m_step))
            setIcon(m_icons[index], Icon::Done, Tone::Good, 18);
        else if (index == int(m_step))
            setIcon(m_icons[index], current, tone, 18);
        else
            setIcon(m_icons[index], later, Tone::Neutral, 18);
    }
}

} // namespace td::ui
