#include "ui/servers/HostImporter.h"

#include "core/services/Workspace.h"
#include "core/ssh/SshConfig.h"

namespace td::ui {

HostImporter::HostImporter(Workspace &workspace)
    : m_workspace(workspace), m_table(makeTable(u"configHosts"_s, &m_hosts))
{
    m_table->setAccessibleName(tr("Hosts in your ssh_config"));
    m_table->setHeaderHidden(true);
    m_table->setSelectionMode(QAbstractItemView::MultiSelection);
    m_table->setFixedHeight(130);
    QPushButton *button = makeButton(u"importHosts"_s, tr("Import selected"), Icon::Add);
    button->setEnabled(false);
    QLabel *hint = makeLabel(tr("They stay linked to the file, with its jump hosts and keys."),
                             TextRole::Muted);
    setLayout(
        makeColumn({makeCard(tr("Hosts in your ssh_config"),
                             makeColumn({m_table, wrap(makeRow({hint, nullptr, button}))}))}));

    const QItemSelectionModel *selection = m_table->selectionModel();
    connect(selection, &QItemSelectionModel::selectionChanged, button,
            [=] { button->setEnabled(selection->hasSelection()); });
    connect(button, &QPushButton::clicked, this, &HostImporter::importSelected);
    connect(m_table, &QTreeView::doubleClicked, this,
            [this](const QModelIndex &row) { import({row}); });
}

bool HostImporter::importSelected()
{
    const QModelIndexList rows = m_table->selectionModel()->selectedRows();
    if (isHidden() || rows.isEmpty())
        return false;
    import(rows);
    return true;
}

void HostImporter::refresh()
{
    hide();
    m_job.start(
        [file = m_workspace.sshConfigFile()](const Context &) { return sshConfigAliases(file); },
        [this](const QStringList &aliases) {
            m_hosts.setRowCount(0);
            for (const QString &alias : aliases) {
                const auto isIt = [&alias](const SavedServer &saved) {
                    return saved.name == alias || saved.address.host == alias;
                };
                if (std::ranges::none_of(m_workspace.settings().servers, isIt))
                    m_hosts.appendRow(new QStandardItem(alias));
            }
            setVisible(m_hosts.rowCount() > 0);
        });
}

void HostImporter::import(const QModelIndexList &rows)
{
    const auto saved = m_workspace.changeSettings([&rows](Settings &settings) -> Result<> {
        for (const QModelIndex &row : rows)
            TD_CHECK(settings.putServer({row.data().toString(), {row.data().toString()}}));
        return {};
    });
    if (saved)
        emit imported(rows.first().data().toString());
    else
        emit failed(saved.error());
}

} // namespace td::ui
