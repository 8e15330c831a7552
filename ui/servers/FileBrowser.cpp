#include "ui/servers/FileBrowser.h"

#include "core/base/Units.h"
#include "core/results/Keep.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/EmptyState.h"
#include "ui/workspace/ServerState.h"

#include <QCheckBox>
#include <QFileDialog>

namespace td::ui {
namespace {

QString selectionTitle(const QByteArrayList &selection)
{
    return selection.size() == 1 ? QString::fromUtf8(selection.first()).simplified()
                                 : FileBrowser::tr("%1 items").arg(selection.size());
}

} // namespace

FileBrowser::FileBrowser(Workspace &workspace, const QString &server)
    : m_workspace(workspace),
      m_machine(workspace.machine(server)),
      m_uploadsFrom(QDir::homePath()),
      m_downloadsTo(downloadsFolder(workspace.settings().preferences)),
      m_listBanner(new Banner(u"folderBanner"_s)),
      m_transferBanner(new Banner(u"transferBanner"_s)),
      m_empty(new EmptyState(Icon::Folder, tr("Looking for files…"), {})),
      m_up(makeIconButton(u"parentFolder"_s, tr("Go to the folder above"), Icon::Up)),
      m_path(makeLineEdit(u"folderPath"_s, tr("A folder, such as /data or ~/datasets"))),
      m_space(makeLabel({}, TextRole::Muted)),
      m_delete(new QCheckBox(tr("Delete extra files"))),
      m_uploadFiles(makeButton(u"uploadFiles"_s, tr("Upload files…"), Icon::Upload)),
      m_uploadFolder(makeButton(u"uploadFolder"_s, tr("Upload folder…"), Icon::Upload)),
      m_download(makeButton(u"downloadChosen"_s, tr("Download…"), Icon::Download))
{
    m_sorted.setSourceModel(&m_model);
    m_sorted.setSortRole(FilesModel::kSortRole);
    m_table = makeTable(u"folderTable"_s, &m_sorted);
    m_table->setAccessibleName(tr("Files"));
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setColumnWidth(FilesModel::Size, 110);
    m_table->setColumnWidth(FilesModel::Modified, 180);
    m_table->sortByColumn(FilesModel::Name, Qt::AscendingOrder);
    m_table->setSortingEnabled(true);
    m_path->setAccessibleName(tr("Folder"));
    m_delete->setObjectName(u"deleteExtras"_s);
    m_delete->setToolTip(tr("In the next folder that you copy, delete what only the copy has."));
    QPushButton *reload = makeIconButton(u"reloadFolder"_s, tr("List again"), Icon::Reload);

    QVBoxLayout *layout = makeColumn({m_listBanner, m_transferBanner, m_empty, m_table});
    layout->setStretch(2, 1);
    layout->setStretch(3, 1);
    layout->insertLayout(0, makeRow({m_up, m_path, m_space, reload}));
    layout->addLayout(makeRow({m_delete, nullptr, m_uploadFiles, m_uploadFolder, m_download}));
    setLayout(layout);
    updateControls();

    connect(m_up, &QPushButton::clicked, this,
            [this] { open(below(".."), m_workspace.prompter()); });
    connect(reload, &QPushButton::clicked, this,
            [this] { open(m_folder, m_workspace.prompter()); });
    connect(m_path, &QLineEdit::returnPressed, this,
            [this] { open(m_path->text().toUtf8(), m_workspace.prompter()); });
    retryWhenBack(workspace, server, m_listBanner, [this] {
        if (mayPass(m_listBanner->content()) || needsLogin(m_listBanner->content()))
            open(m_folder, nullptr);
    });
    connect(m_table, &QTreeView::activated, this, &FileBrowser::enter);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &FileBrowser::updateControls);
    connect(m_uploadFiles, &QPushButton::clicked, this, &FileBrowser::chooseFiles);
    connect(m_uploadFolder, &QPushButton::clicked, this, [this] {
        choosePath(this, PathKind::Folder, tr("Upload a folder"), m_uploadsFrom,
                   [this](const QString &folder) { upload({folder}); });
    });
    connect(m_download, &QPushButton::clicked, this, &FileBrowser::chooseDestination);
}

void FileBrowser::showEvent(QShowEvent * /*event*/)
{
    if (!m_listing.isRunning())
        open(m_folder, nullptr);
}

void FileBrowser::open(const QByteArray &folder, Prompter *prompter)
{
    if (m_folder.isEmpty())
        m_empty->setText(tr("Looking for files…"), {});
    m_listBanner->clear();
    m_listing.setPrompter(prompter);
    m_listing.start(
        [machine = m_machine, folder](const Context &context) {
            return readFolderState(
                machine->host(), {folder.isEmpty() ? "~"_ba : folder, FolderQuery::Mode::Children},
                context);
        },
        [this, folder](const Result<FolderState> &state) {
            if (state) {
                showFolder(*state);
                return;
            }
            // The field says where uploads go, so it must not name a folder that did not open.
            m_path->setText(QString::fromUtf8(m_folder));
            if (m_folder.isEmpty())
                m_empty->setText(tr("The files cannot be listed"), {});
            m_listBanner->showError(state.error(),
                                    [this, folder] { open(folder, m_workspace.prompter()); });
        });
}

void FileBrowser::showFolder(const FolderState &state)
{
    const bool moved = std::exchange(m_folder, state.path) != state.path;
    if (moved)
        m_model.setListing({});
    m_model.setListing(state.entries);
    if (moved || !m_path->hasFocus())
        m_path->setText(QString::fromUtf8(m_folder));
    m_space->setText(state.freeBytes ? tr("%1 free").arg(formatBytes(*state.freeBytes))
                                     : QString());
    m_empty->setText(tr("This folder is empty"), tr("Upload files or a folder into it."));
    if (const auto problem = listingProblem(state, m_machine->name()))
        m_listBanner->showWarning(*problem);
    updateControls();
}

QByteArray FileBrowser::below(const QByteArray &name) const
{
    return m_folder + (m_folder.endsWith('/') ? "" : "/") + name;
}

void FileBrowser::enter(const QModelIndex &index)
{
    const FileEntry &entry = m_model.files().at(m_sorted.mapToSource(index).row());
    if (entry.type != FileEntry::Type::File)
        open(below(entry.path), m_workspace.prompter());
}

void FileBrowser::chooseFiles()
{
    auto *dialog = new QFileDialog(this, tr("Upload files"), m_uploadsFrom);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &FileBrowser::upload);
    dialog->open();
}

void FileBrowser::upload(const QStringList &paths)
{
    // Whoever picks a link means what it leads to.
    QMap<QString, QByteArrayList> byFolder;
    for (const QString &path : paths) {
        const QFileInfo picked(path);
        const QFileInfo file(picked.exists() ? picked.canonicalFilePath() : path);
        byFolder[file.path()].append(QFile::encodeName(file.fileName()));
        m_uploadsFrom = picked.path();
    }
    for (const auto &[folder, names] : byFolder.asKeyValueRange())
        begin({Direction::Up, folder, m_folder, names});
}

void FileBrowser::chooseDestination()
{
    SyncRequest request{Direction::Down, {}, m_folder};
    for (const QModelIndex &index : m_table->selectionModel()->selectedRows())
        request.selection.append(m_model.files().at(m_sorted.mapToSource(index).row()).path);
    choosePath(this, PathKind::Folder, tr("Download into a folder"),
               QFileInfo::exists(m_downloadsTo) ? m_downloadsTo : QDir::homePath(),
               [this, request](const QString &folder) mutable {
                   request.localFolder = m_downloadsTo = folder;
                   begin(request);
               });
}

void FileBrowser::begin(SyncRequest request)
{
    if (!m_delete->isChecked()) {
        transfer(request);
        return;
    }
    request.extras = Extras::Delete;
    const bool up = request.direction == Direction::Up;
    const QString what = selectionTitle(request.selection);
    const QString place =
        up ? tr("%1 on %2").arg(QString::fromUtf8(request.hostFolder), m_machine->name())
           : shortPath(request.localFolder);
    const QString text = tr("If %1 has a copy of %2 already, everything in that copy which the "
                            "original lacks will be deleted. That cannot be undone.")
                             .arg(place, what);
    const QDialog *dialog =
        ask(this, {u"deleteDialog"_s, tr("Delete the extra files?"), text,
                   up ? tr("Upload and delete") : tr("Download and delete"), ButtonKind::Danger});
    connect(dialog, &QDialog::accepted, this, [this, request] {
        m_delete->setChecked(false);
        transfer(request);
    });
}

void FileBrowser::transfer(const SyncRequest &request)
{
    const bool up = request.direction == Direction::Up;
    m_transferBanner->clear();

    m_workspace.activities().start(
        {(up ? tr("Upload %1") : tr("Download %1")).arg(selectionTitle(request.selection))},
        [machine = m_machine, request](const Context &context) -> Result<SyncReport> {
            SyncRequest guarded = request;
            if (request.extras == Extras::Delete) {
                TD_TRY(account, machine->account(context));
                guarded.runRoot = account.runRoot;
            }
            return syncFolders(machine->host(), guarded, context);
        },
        this,
        [this, request, up](const Result<SyncReport> &report) {
            const auto again = [this, request] { transfer(request); };
            if (!report) {
                if (report.error().code != ErrorCode::Cancelled)
                    m_transferBanner->showError(report.error(), again);
            } else if (const auto problem = report->problem()) {
                m_transferBanner->showError(*problem, again);
            } else if (m_transferBanner->isHidden() ||
                       m_transferBanner->content().remedy.isEmpty()) {
                // One transfer's success must not hide another's failure.
                m_transferBanner->showSuccess(
                    report->summary(up ? report->destination : shortPath(report->destination)));
            }
            if (up && !m_listing.isRunning())
                open(m_folder, nullptr);
        });
}

void FileBrowser::updateControls()
{
    const bool hasFiles = m_model.rowCount() > 0;
    m_table->setVisible(hasFiles);
    m_empty->setVisible(!hasFiles);
    m_up->setEnabled(m_folder.size() > 1);
    m_uploadFiles->setEnabled(!m_folder.isEmpty());
    m_uploadFolder->setEnabled(!m_folder.isEmpty());
    m_download->setEnabled(m_table->selectionModel()->hasSelection());
}

} // namespace td::ui
