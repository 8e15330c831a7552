#include "ui/workspace/DockerBrowser.h"

#include "core/services/Workspace.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/LogView.h"
#include "ui/workspace/ServerState.h"

namespace td::ui {

DockerBrowser::DockerBrowser(Workspace &workspace, const QString &server, ObjectKind kind,
                             const QStringList &columns)
    : m_workspace(workspace),
      m_machine(workspace.machine(server)),
      m_kind(kind),
      m_summary(new ElidedLabel(TextRole::Muted)),
      m_listBanner(new Banner(u"listBanner"_s)),
      m_actionBanner(new Banner(u"actionBanner"_s)),
      m_empty(new EmptyState(Icon::Images, tr("Asking Docker…"), {})),
      m_detailTitle(new ElidedLabel(TextRole::Strong))
{
    m_model.setHorizontalHeaderLabels(columns);
    m_table =
        makeTable(kind == ObjectKind::Image ? u"imagesTable"_s : u"containersTable"_s, &m_model);
    m_table->setAccessibleName(kind == ObjectKind::Image ? tr("Images") : tr("Containers"));
    m_summary->setObjectName(u"diskUse"_s);
    QPushButton *reload = makeIconButton(u"refreshList"_s, tr("Refresh"), Icon::Reload);
    QPushButton *close = makeIconButton(u"closeDetail"_s, tr("Close"), Icon::Close);
    m_actions = makeRow({m_summary, reload});
    m_actions->setStretch(0, 1);
    m_detailPane = wrap(makeColumn({wrap(makeRow({m_detailTitle, nullptr, close}))}, space::kTiny));

    QVBoxLayout *layout = makeColumn({wrap(m_actions), m_listBanner, m_actionBanner});
    layout->addWidget(m_empty, 2);
    layout->addWidget(m_table, 2);
    layout->addWidget(m_detailPane, 3);
    setLayout(layout);
    m_table->hide();
    m_detailPane->hide();

    retryWhenBack(workspace, server, m_listBanner, [this] { refresh(nullptr); });
    connect(reload, &QPushButton::clicked, this, [this] { refresh(m_workspace.prompter()); });
    connect(close, &QPushButton::clicked, this, [this] { showDetail({}, nullptr); });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { updateActions(); });
}

void DockerBrowser::showEvent(QShowEvent * /*event*/)
{
    updateActions();
    refresh(nullptr);
}

void DockerBrowser::showRows(const QList<QStringList> &rows, const Result<DiskUse> &disk)
{
    const QString selected = m_model.index(selectedRow(), 0).data().toString();
    m_table->clearSelection();
    m_model.setRowCount(0);
    for (const QStringList &cells : rows) {
        QList<QStandardItem *> items;
        for (const QString &cell : cells)
            items.append(new QStandardItem(cell));
        m_model.appendRow(items);
        if (cells.first() == selected)
            m_table->setCurrentIndex(items.first()->index());
    }
    m_table->setVisible(!rows.isEmpty());
    m_empty->setVisible(rows.isEmpty());
    m_summary->setText(!disk || disk->size.isEmpty()
                           ? QString()
                           : tr("%1 on disk, %2 not in use").arg(disk->size, disk->reclaimable));
    if (disk) {
        m_listBanner->clear();
        m_empty->setText(m_kind == ObjectKind::Image ? tr("No images") : tr("No containers"),
                         tr("Run a project, and it shows up here."));
    } else {
        m_listBanner->showError(disk.error(), [this] { refresh(m_workspace.prompter()); });
        m_empty->setText(tr("Docker cannot be asked"), {});
    }
    updateActions();
}

QPushButton *DockerBrowser::addAction(const QString &name, const QString &text,
                                      const std::function<void()> &act, ButtonKind kind)
{
    QPushButton *button = makeButton(name, text, {}, kind);
    m_actions->addWidget(button);
    connect(button, &QPushButton::clicked, this, act);
    return button;
}

void DockerBrowser::perform(const QString &title, const Action &action)
{
    m_actionBanner->clear();
    m_workspace.activities().start(
        {title},
        [machine = m_machine, action](const Context &context) -> Result<QString> {
            TD_TRY(docker, machine->docker(context));
            return action(docker, context);
        },
        this,
        [=, this](const Result<QString> &result) {
            if (result)
                m_actionBanner->showSuccess(*result);
            else
                m_actionBanner->showError(result.error(), [=, this] { perform(title, action); });
            refresh(nullptr);
        });
}

void DockerBrowser::inspect(const QString &name)
{
    auto *view = new LogView(u"inspection"_s);
    view->setFollowing(false);
    showDetail(tr("Details of %1").arg(name), view);
    (new Job(m_workspace.prompter(), view))
        ->start(
            [machine = m_machine, kind = m_kind, name](const Context &context) -> Result<QString> {
                TD_TRY(docker, machine->docker(context));
                return inspectText(docker, kind, name, context);
            },
            [view](const Result<QString> &text) {
                view->setPlainText(text ? *text : text.error().toText());
            });
}

void DockerBrowser::showDetail(const QString &title, QWidget *widget)
{
    delete std::exchange(m_detail, widget);
    m_detailTitle->setText(title);
    if (widget)
        static_cast<QBoxLayout *>(m_detailPane->layout())->addWidget(widget, 1);
    m_detailPane->setVisible(widget != nullptr);
}

int DockerBrowser::selectedRow() const
{
    return m_table->selectionModel()->selectedRows().value(0).row();
}

} // namespace td::ui
