#include "ui/workspace/ServerFolderDialog.h"

#include "core/base/Job.h"
#include "core/sync/OpenFolder.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/FilesModel.h"

#include <QDir>

namespace td::ui {
namespace {

class ServerFolderList : public QWidget
{
public:
    ServerFolderList(std::shared_ptr<Machine> server, Prompter *prompter)
        : m_server(std::move(server)),
          m_listing(prompter),
          m_path(makeLineEdit(u"serverFolderPath"_s)),
          m_status(new ElidedLabel(TextRole::Muted))
    {
        QPushButton *up = makeIconButton(u"serverFolderUp"_s, Tr::tr("The folder above"), Icon::Up);
        QTreeView *table = makeTable(u"serverFolders"_s, &m_model);
        table->setAccessibleName(Tr::tr("Files"));
        table->setFixedHeight(260);
        table->setColumnWidth(FilesModel::Size, 90);
        table->hideColumn(FilesModel::Modified);
        m_path->setAccessibleName(Tr::tr("Folder"));
        m_status->setObjectName(u"serverFolderStatus"_s);
        setLayout(makeColumn({wrap(makeRow({up, m_path})), table, m_status}));
        connect(up, &QPushButton::clicked, this,
                [this] { enter(QDir::cleanPath(m_listed + u"/.."_s)); });
        connect(m_path, &QLineEdit::editingFinished, this, [this] {
            if (path() != m_listed)
                open(path());
        });
        connect(table, &QTreeView::clicked, this, [this](const QModelIndex &index) {
            const FileEntry &entry = m_model.files().at(index.row());
            if (entry.type != FileEntry::Type::File)
                enter(QDir(m_listed).filePath(entry.displayPath()));
        });
    }

    [[nodiscard]] QString path() const { return m_path->text().trimmed(); }

    void open(const QString &folder)
    {
        m_status->setText(Tr::tr("Looking for files…"));
        m_listing.start(
            [server = m_server, folder](const Context &context) {
                return readFolderState(server->host(),
                                       {folder.toUtf8(), FolderQuery::Mode::Children}, context);
            },
            [this, folder](const Result<FolderState> &state) {
                if (!state && m_listed.isEmpty() && folder != u"~") {
                    open(u"~"_s);
                } else if (!state) {
                    m_status->setText(state.error().message);
                    // A path that was typed stays, so that it can be corrected.
                    if (!m_path->isModified())
                        m_path->setText(m_listed);
                } else {
                    m_listed = QString::fromUtf8(state->path);
                    m_path->setText(m_listed);
                    m_model.setListing({});
                    m_model.setListing(state->entries);
                    m_status->setText(Tr::tr("%1 items").arg(state->entries.size()));
                }
            });
    }

private:
    /// The field names what the button will choose, also before the listing has come.
    void enter(const QString &folder)
    {
        m_path->setText(folder);
        open(folder);
    }

    std::shared_ptr<Machine> m_server;
    Job m_listing;
    FilesModel m_model;
    QString m_listed;
    QLineEdit *m_path;
    QLabel *m_status;
};

} // namespace

void chooseServerFolder(QWidget *parent, const std::shared_ptr<Machine> &server, Prompter *prompter,
                        const QString &start, const std::function<void(const QString &)> &chosen)
{
    auto *list = new ServerFolderList(server, prompter);
    list->open(start.isEmpty() ? u"~"_s : start);
    const QDialog *dialog =
        ask(parent, {u"serverFolderDialog"_s, Tr::tr("Choose a folder on %1").arg(server->name()),
                     Tr::tr("Click a folder to enter it."), Tr::tr("Choose this folder"),
                     ButtonKind::Primary, list});
    QObject::connect(dialog, &QDialog::accepted, parent, [list, chosen] {
        if (!list->path().isEmpty())
            chosen(list->path());
    });
}

} // namespace td::ui
