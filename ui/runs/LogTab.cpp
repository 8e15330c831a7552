#include "ui/runs/LogTab.h"

#include "core/results/Keep.h"
#include "core/run/RunLog.h"
#include "core/services/Workspace.h"
#include "ui/runs/SourceOpener.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/FindBar.h"
#include "ui/widgets/LogView.h"

#include <QCheckBox>
#include <QSaveFile>

namespace td::ui {

namespace {

/// All of it, and not only what the view holds.
Result<> saveLog(const RunRef &subject, const QString &path, const Context &context)
{
    struct Writer : Reporter
    {
        void output(const QByteArray &bytes) override { file.write(bytes); }
        QSaveFile file;
    } writer;
    writer.file.setFileName(path);
    if (writer.file.open(QIODevice::WriteOnly)) {
        TD_CHECK(readLog(*subject.machine, subject.run, {}, context.reportingTo(writer)));
        if (writer.file.commit())
            return {};
    }
    return Error{ErrorCode::Failed,
                 Tr::tr("Cannot write %1: %2.").arg(path, writer.file.errorString()),
                 Tr::tr("Choose another folder, or check its permissions and the free space.")};
}

} // namespace

LogTab::LogTab(const RunRef &subject, Workspace &workspace)
    : RunTab(subject),
      m_workspace(workspace),

      m_banner(new Banner(u"logBanner"_s)),
      m_view(new LogView(u"runLog"_s)),
      m_stacks(makeButton(u"showStacks"_s, tr("Python stacks"), Icon::Search, ButtonKind::Flat))
{
    auto *follows = new QCheckBox(tr("Follow"));
    follows->setObjectName(u"followLog"_s);
    follows->setChecked(true);
    QPushButton *keep = makeButton(u"saveLog"_s, tr("Save…"), Icon::Download, ButtonKind::Flat);
    setLayout(makeColumn({m_banner,
                          wrap(makeRow({new FindBar(m_view), nullptr, m_stacks, follows, keep})),
                          m_view}));
    connect(follows, &QCheckBox::clicked, m_view, &LogView::setFollowing);
    connect(m_view, &LogView::followingChanged, follows, &QCheckBox::setChecked);
    connect(keep, &QPushButton::clicked, this, [this] {
        const QDir folder(downloadsFolder(m_workspace.settings().preferences));
        choosePath(this, PathKind::NewFile, tr("Save the whole log"),
                   folder.filePath(this->subject().run.record.id + u".log"_s),
                   [this](const QString &path) { save(path); });
    });
    connect(&m_job, &Job::outputAdded, m_view, &LogView::addOutput);

    m_stacks->setToolTip(tr("Shows where each of the run's processes is, without stopping it."));
    m_stacks->hide();
    m_view->showLinks();
    connect(m_stacks, &QPushButton::clicked, this, &LogTab::stacksRequested);
    connect(m_view, &LogView::placeChosen, this, [this](const SourcePlace &place) {
        openSource(m_workspace, this->subject(), place, m_banner);
    });
}

void LogTab::offerStacks(bool isOffered)
{
    m_stacks->setVisible(isOffered);
}

void LogTab::hideEvent(QHideEvent * /*event*/)
{
    m_job.abandon(); // A server allows only so many commands at once.
}

void LogTab::bringUpToDate()
{
    const bool mayHaveMore = !m_complete || subject().run.isAlive();
    if (!m_job.isRunning() && mayHaveMore)
        follow(nullptr);
}

void LogTab::follow(Prompter *prompter)
{
    m_banner->clear();
    m_view->reset();
    m_view->setPlaceholderText(tr("Waiting for output…"));
    m_job.setPrompter(prompter);
    m_job.start(
        [subject = subject()](const Context &context) {
            return readLog(*subject.machine, subject.run, {true, LogView::kMaxLines}, context);
        },
        [this](const Result<> &result) {
            m_complete = result.has_value();
            m_view->setPlaceholderText(result ? tr("The run printed nothing.") : QString());
            if (!result)
                m_banner->showError(result.error(), [this] { follow(m_workspace.prompter()); });
        });
}

void LogTab::save(const QString &path)
{
    m_workspace.activities().start(
        {tr("Save the log of %1").arg(subject().run.record.name)},
        [subject = subject(), path](const Context &context) {
            return saveLog(subject, path, context);
        },
        this,
        [this, path](const Result<> &result) {
            if (result)
                m_banner->showSuccess(tr("Saved the log as %1.").arg(shortPath(path)));
            else
                m_banner->showError(result.error(), [this, path] { save(path); });
        });
}

} // namespace td::ui
