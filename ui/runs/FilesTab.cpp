#include "ui/runs/FilesTab.h"

#include "core/run/RunActions.h"
#include "core/run/RunOutputs.h"
#include "core/services/RunMonitor.h"
#include "core/services/Workspace.h"
#include "ui/runs/KeepBar.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"

#include <QCheckBox>
#include <QDir>
#include <QRegularExpression>

namespace td::ui {

using namespace std::chrono_literals;

FilesTab::FilesTab(const RunRef &subject, Workspace &workspace, QString server)
    : RunTab(subject),
      m_workspace(workspace),
      m_server(std::move(server)),
      m_evaluations(subject),

      m_model(tr("Evaluation")),
      m_listBanner(new Banner(u"filesBanner"_s)),
      m_downloadBanner(new Banner(u"downloadBanner"_s)),
      m_empty(new EmptyState(Icon::File, tr("Looking for files…"), {})),
      m_onlyCheckpoints(new QCheckBox(tr("Only checkpoints"))),
      m_keep(new KeepBar(subject, workspace)),
      m_resume(makeButton(u"resumeFrom"_s, tr("Resume…"))),
      m_evaluate(makeButton(u"evaluateFile"_s, tr("Evaluate"))),
      m_downloadSelected(makeButton(u"downloadSelected"_s, tr("Download selected"))),
      m_downloadAll(
          makeButton(u"downloadAll"_s, tr("Download all"), Icon::Download, ButtonKind::Primary)),
      m_downloadNewest(makeButton(u"downloadNewest"_s, tr("Download newest")))
{
    m_sorted.setSourceModel(&m_model);
    m_sorted.setSortRole(FilesModel::kSortRole);
    m_table = makeTable(u"filesTable"_s, &m_sorted);
    m_table->setAccessibleName(tr("Files"));
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setColumnWidth(FilesModel::Size, 90);
    m_table->setColumnWidth(FilesModel::Modified, 160);
    m_table->setColumnWidth(FilesModel::Remark, 240);
    m_table->setColumnWidth(FilesModel::Here, 140);
    m_onlyCheckpoints->setObjectName(u"onlyCheckpoints"_s);
    m_downloadNewest->setToolTip(tr("Downloads the checkpoint that was written last."));
    m_table->hideColumn(FilesModel::Remark);
    m_resume->setToolTip(tr("Starts a new run from the selected checkpoint."));
    m_evaluate->setToolTip(tr("Runs the project's evaluation command on the selected checkpoint."));
    m_table->sortByColumn(-1, Qt::AscendingOrder);
    m_table->setSortingEnabled(true);
    QVBoxLayout *layout =
        makeColumn({m_listBanner, m_downloadBanner,
                    wrap(makeRow({m_onlyCheckpoints, nullptr, m_resume, m_evaluate,
                                  m_downloadSelected, m_downloadNewest, m_downloadAll})),
                    m_empty, m_table, m_keep});
    layout->setStretch(3, 1);
    layout->setStretch(4, 1);
    setLayout(layout);
    m_resume->setVisible(subject.run.isInCharge());
    m_evaluate->setVisible(subject.run.isInCharge());
    updateControls();

    m_poll.setSingleShot(true);
    connect(&m_poll, &QTimer::timeout, this, &RunTab::runReported);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &FilesTab::updateControls);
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
            emit checkpointChosen(chosen, QString::fromUtf8(selectedPaths().value(0)));
        });
    }
    connect(m_downloadSelected, &QPushButton::clicked, this, [this] { download(selectedPaths()); });
    connect(m_downloadAll, &QPushButton::clicked, this,
            [this] { download(m_onlyCheckpoints->isChecked() ? shownPaths() : QByteArrayList()); });
    connect(m_downloadNewest, &QPushButton::clicked, this,
            [this] { download({newestCheckpoint(m_outputs)->entry.path}); });
    connect(m_onlyCheckpoints, &QCheckBox::toggled, this, &FilesTab::showOutputs);
    connect(m_keep, &KeepBar::homeChanged, this, &RunTab::runReported);
}

QString FilesTab::downloadKey() const
{
    return u"download "_s + subject().run.record.id;
}

bool FilesTab::isDownloading() const
{
    return m_workspace.activities().isRunning(downloadKey());
}

void FilesTab::bringUpToDate()
{
    list(nullptr);
    if (const RunMonitor *monitor = m_workspace.monitor(m_server))
        m_evaluations.update(monitor->runs());
}

void FilesTab::showEvaluations()
{
    const FilesModel::Notes notes = m_evaluations.notesFor(m_model.files());
    m_model.setNotes(notes);
    m_table->setColumnHidden(FilesModel::Remark, notes.isEmpty());
}

void FilesTab::list(Prompter *prompter)
{
    if (!m_listBanner->isHidden())
        m_empty->setText(tr("Looking for files…"), {});
    m_listBanner->clear();
    m_listing.setPrompter(prompter);
    m_listing.start(
        [subject = subject(), home = m_keep->home()](const Context &context) {
            // If this fails, the listing says what cannot be read.
            std::ignore = reclaimOutputs(*subject.machine, subject.run, context);
            return listOutputs(subject.machine->host(), subject.run, home, context);
        },
        [this](const Result<QList<Output>> &listing) {
            if (!listing) {
                m_empty->setText(tr("The files cannot be listed"), {});
                m_listBanner->showError(listing.error(), [this] { list(m_workspace.prompter()); });
                return;
            }
            m_outputs = *listing;
            showOutputs();
            if (subject().run.isAlive())
                m_poll.start(3s);
        });
}

void FilesTab::showOutputs()
{
    const bool isNarrowed = m_onlyCheckpoints->isChecked();
    Listing files;
    QHash<QByteArray, Home> homes;
    for (const Output &output : std::as_const(m_outputs)) {
        if (output.isCheckpoint || !isNarrowed) {
            files.append(output.entry);
            homes.insert(output.entry.path, output.home);
        }
    }
    m_model.setListing(files);
    m_model.setHomes(homes);
    showEvaluations();
    m_empty->setText(
        isNarrowed ? tr("No checkpoints") : tr("No files"),
        subject().run.outputsFolder() == subject().run.workingFolder()
            ? tr("What the code writes in its working folder shows up here.")
            : tr("What the code writes to the project's outputs folder shows up here."));
    updateControls();
}

QByteArrayList FilesTab::shownPaths() const
{
    QByteArrayList paths;
    for (const FileEntry &file : m_model.files())
        paths.append(file.path);
    return paths;
}

QByteArrayList FilesTab::selectedPaths() const
{
    QByteArrayList paths;
    for (const QModelIndex &index : m_table->selectionModel()->selectedRows())
        paths.append(m_model.files().at(m_sorted.mapToSource(index).row()).path);
    return paths;
}

void FilesTab::download(const QByteArrayList &selection)
{
    m_downloadBanner->clear();
    m_workspace.activities().start(
        {tr("Download from %1").arg(subject().run.record.name), downloadKey()},
        [subject = subject(), destination = m_keep->home(),
         selection](const Context &context) -> Result<SyncReport> {
            TD_CHECK(reclaimOutputs(*subject.machine, subject.run, context));
            return downloadResults(subject.machine->host(), subject.run,
                                   {.localFolder = destination, .selection = selection}, context);
        },
        this,
        [this, selection, destination = m_keep->home()](const Result<SyncReport> &report) {
            const auto again = [this, selection] { download(selection); };
            if (!report)
                m_downloadBanner->showError(report.error(), again);
            else if (const auto problem = report->problem())
                m_downloadBanner->showError(*problem, again);
            else
                m_downloadBanner->showSuccess(report->summary(shortPath(destination)));
            runReported();
        });
    updateControls();
}

void FilesTab::updateControls()
{
    const bool hasFiles = m_model.rowCount() > 0;
    m_table->setVisible(hasFiles);
    m_empty->setVisible(!hasFiles);
    m_downloadAll->setEnabled(hasFiles && !isDownloading());
    m_downloadSelected->setEnabled(m_table->selectionModel()->hasSelection() && !isDownloading());
    for (QPushButton *button : {m_resume, m_evaluate})
        button->setEnabled(selectedPaths().size() == 1);
    m_downloadNewest->setEnabled(newestCheckpoint(m_outputs) && !isDownloading());
    m_keep->refresh();
}

} // namespace td::ui
