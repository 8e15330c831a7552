#include "ui/runs/FilesTab.h"

#include "core/results/CopyRecord.h"
#include "core/results/Keep.h"
#include "core/services/RunMonitor.h"
#include "ui/runs/KeepBar.h"
#include "ui/runs/OutputsTable.h"
#include "ui/storage/DeleteDialog.h"
#include "ui/storage/TidyDialogs.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"

#include <QCheckBox>
#include <QMenu>

namespace td::ui {
namespace {

struct FilesView
{
    OutputRows rows;
    FileCount left; ///< By the rule for keeping a copy.
    std::optional<QByteArray> newest;
};

Result<FilesView> readFilesView(const RunRef &subject, const KeepRule &rule, const Context &context)
{
    RunResults source(subject);
    TD_TRY(listing, listOutputs(source, homeFolderOf(rule), context));
    const Output *newest = newestCheckpoint(listing.outputs);
    return FilesView{OutputRows::of(listing), countLeftBy(rule, listing.outputs),
                     newest ? std::optional(newest->entry.path) : std::nullopt};
}

} // namespace

using namespace std::chrono_literals;

FilesTab::FilesTab(const RunRef &subject, Workspace &workspace, QString server)
    : RunTab(subject),
      m_workspace(workspace),
      m_server(std::move(server)),
      m_evaluations(subject),
      m_listBanner(new Banner(u"filesBanner"_s)),
      m_downloadBanner(new Banner(u"downloadBanner"_s)),
      m_empty(new EmptyState(Icon::File, tr("Looking for files…"), {})),
      m_table(new OutputsTable),
      m_onlyCheckpoints(new QCheckBox(tr("Only checkpoints"))),
      m_keep(new KeepBar(subject, workspace)),
      m_resume(makeButton(u"resumeFrom"_s, tr("Resume…"))),
      m_evaluate(makeButton(u"evaluateFile"_s, tr("Evaluate"))),
      m_downloadSelected(makeButton(u"downloadSelected"_s, tr("Download selected"))),
      m_downloadAll(
          makeButton(u"downloadAll"_s, tr("Download all"), Icon::Download, ButtonKind::Primary)),
      m_downloadNewest(makeButton(u"downloadNewest"_s, tr("Download newest")))
{
    m_onlyCheckpoints->setObjectName(u"onlyCheckpoints"_s);
    m_downloadNewest->setToolTip(tr("Downloads the checkpoint that was written last."));
    m_resume->setToolTip(tr("Starts a new run from the selected checkpoint."));
    m_evaluate->setToolTip(tr("Runs the project's evaluation command on the selected checkpoint."));
    QVBoxLayout *layout = makeColumn(
        {m_listBanner, m_downloadBanner,
         wrap(makeRow({m_onlyCheckpoints, nullptr, makeMoreButton(), m_resume, m_evaluate,
                       m_downloadSelected, m_downloadNewest, m_downloadAll})),
         m_empty, m_table, m_keep});
    layout->setStretch(3, 1);
    layout->setStretch(4, 1);
    setLayout(layout);
    m_resume->setVisible(subject.run.isInCharge() && !subject.run.isLive());
    m_evaluate->setVisible(subject.run.isInCharge() && !subject.run.isLive());
    updateControls();

    m_poll.setSingleShot(true);
    connect(&m_poll, &QTimer::timeout, this, &RunTab::runReported);
    connect(m_table, &OutputsTable::selectionChanged, this, &FilesTab::updateControls);
    connect(&workspace.activities(), &Activities::ended, this, &FilesTab::updateControls);
    connect(&m_listing, &Job::warned, m_listBanner, &Banner::showWarning);
    connect(&m_evaluations, &Evaluations::changed, this, &FilesTab::showEvaluations);
    connect(&workspace, &Workspace::serversChanged, this, [this] {
        if (const RunMonitor *monitor = m_workspace.monitor(m_server); monitor && isVisible())
            m_evaluations.update(monitor->runs());
    });
    for (const auto &[button, purpose] :
         {std::pair(m_resume, Purpose::Resume), std::pair(m_evaluate, Purpose::Evaluate)}) {
        connect(button, &QPushButton::clicked, this, [this, chosen = purpose] {
            emit checkpointChosen(chosen,
                                  QString::fromUtf8(m_table->selectedPaths().values().value(0)));
        });
    }
    connect(m_downloadSelected, &QPushButton::clicked, this,
            [this] { download({{}, m_table->selectedPaths()}); });
    connect(m_downloadAll, &QPushButton::clicked, this, &FilesTab::downloadShown);
    connect(m_downloadNewest, &QPushButton::clicked, this,
            [this] { download({{}, {m_newest.value_or(QByteArray())}}); });
    connect(m_onlyCheckpoints, &QCheckBox::toggled, this, [this](bool isNarrowed) {
        m_table->showOnlyCheckpoints(isNarrowed);
        showEvaluations();
        updateControls();
    });
    connect(m_keep, &KeepBar::homeChanged, this, &RunTab::runReported);
}

QPushButton *FilesTab::makeMoreButton()
{
    QPushButton *more = makeButton(u"moreFileActions"_s, tr("More"));
    auto *menu = new QMenu(more);
    const auto add = [this, menu](const QString &name, const QString &text, const auto &slot) {
        QAction *action = menu->addAction(text, this, slot);
        action->setObjectName(name);
        m_table->addTableAction(action);
        return action;
    };
    const auto done = [this](const Result<> &outcome) { showTidied(outcome); };
    m_downloadAsIs = add(u"downloadAsIs"_s, tr("Download as it is, even if incomplete"), [this] {
        download({.folder = {},
                  .selection = m_table->selectedPaths(),
                  .keepsPrevious = true,
                  .takesIncomplete = true});
    });
    m_delete = add(u"deleteOutputs"_s, tr("Delete on the server…"), [this, done] {
        confirmDeletingOutputs(this, m_workspace, subject(), m_table->selectedOutputs(), done);
    });
    m_clear = add(u"clearCheckpoints"_s, tr("Keep the best and the last, clear the rest…"),
                  [this, done] { confirmClearingCheckpoints(this, m_workspace, subject(), done); });
    m_delete->setShortcut(QKeySequence::Delete);
    m_delete->setVisible(subject().run.isInCharge());
    m_clear->setVisible(subject().run.isInCharge());
    more->setMenu(menu);
    return more;
}

bool FilesTab::isDownloading() const
{
    return m_workspace.activities().isRunning(downloadKey(subject().run));
}

void FilesTab::bringUpToDate()
{
    list(nullptr);
    if (const RunMonitor *monitor = m_workspace.monitor(m_server))
        m_evaluations.update(monitor->runs());
}

void FilesTab::showEvaluations()
{
    m_table->setNotes(m_evaluations.notesFor(m_table->listed()));
}

void FilesTab::list(Prompter *prompter)
{
    if (!m_listBanner->isHidden())
        m_empty->setText(tr("Looking for files…"), {});
    m_listBanner->clear();
    m_listing.setPrompter(prompter);
    m_listing.start(
        [subject = subject(), rule = keepRuleOf(m_workspace.settings(), subject().run)](
            const Context &context) { return readFilesView(subject, rule, context); },
        [this](const Result<FilesView> &view) {
            if (!view) {
                m_empty->setText(tr("The files cannot be listed"), {});
                m_listBanner->showError(view.error(), [this] { list(m_workspace.prompter()); });
                return;
            }
            if (view->rows.problem)
                m_listBanner->showWarning(*view->rows.problem);
            m_newest = view->newest;
            m_table->setRows(view->rows, std::make_shared<RunResults>(subject()));
            m_keep->showLeft(view->left);
            showEvaluations();
            const Run &run = subject().run;
            m_empty->setText(
                view->rows.all.isEmpty() ? tr("No files") : tr("No checkpoints"),
                run.outputsFolder() == run.workingFolder()
                    ? tr("What the code writes in its working folder shows up here.")
                    : tr("What the code writes to the project's outputs folder shows up here."));
            updateControls();
            if (run.isAlive())
                m_poll.start(3s);
        });
}

void FilesTab::downloadShown()
{
    DownloadRequest request;
    for (const FileEntry &file : m_onlyCheckpoints->isChecked() ? m_table->shown() : Listing())
        request.selection.insert(file.path);
    download(request);
}

void FilesTab::download(DownloadRequest request)
{
    m_downloadBanner->clear();
    request.folder = m_keep->home();
    m_workspace.activities().start(
        {tr("Download from %1").arg(subject().run.record.name), downloadKey(subject().run)},
        [subject = subject(), request](const Context &context) {
            // The folder for downloads may be another by the time the run is deleted.
            std::ignore = noteCopies(subject.run, request.folder);
            RunResults source(subject);
            return downloadOutputs(source, request, context);
        },
        this,
        [this, request](const Result<SyncReport> &report) {
            const auto again = [this, request] { download(request); };
            if (!report)
                m_downloadBanner->showError(report.error(), again);
            else if (const auto problem = report->problem())
                m_downloadBanner->showError(*problem, again);
            else
                m_downloadBanner->showSuccess(report->summary(shortPath(request.folder)));
            runReported();
        });
    updateControls();
}

void FilesTab::showTidied(const Result<> &outcome)
{
    if (outcome)
        m_downloadBanner->showSuccess(tr("The files are deleted on the server."));
    else
        m_downloadBanner->showError(outcome.error());
    runReported();
}

void FilesTab::updateControls()
{
    const bool hasFiles = !m_table->shown().isEmpty();
    const qsizetype selected = m_table->selectedCount();
    const bool isFree = !isDownloading();
    m_table->setVisible(hasFiles);
    m_empty->setVisible(!hasFiles);
    m_downloadAll->setEnabled(hasFiles && isFree);
    m_downloadSelected->setEnabled(selected > 0 && isFree);
    m_downloadAsIs->setEnabled(selected > 0 && isFree);
    m_delete->setEnabled(selected > 0 && isFree);
    m_clear->setEnabled(m_newest && isFree);
    m_downloadNewest->setEnabled(m_newest && isFree);
    for (QPushButton *button : {m_resume, m_evaluate})
        button->setEnabled(selected == 1);
    m_keep->refresh();
}

} // namespace td::ui
