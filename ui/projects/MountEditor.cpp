#include "ui/projects/MountEditor.h"

#include <QCheckBox>

namespace td::ui {

MountEditor::MountEditor(Kind kind) : m_isForDatasets(kind == Kind::Datasets)
{
    QPushButton *add = m_isForDatasets
                           ? makeButton(u"addDataset"_s, tr("Add a dataset"), Icon::Add)
                           : makeButton(u"addMount"_s, tr("Add a folder or volume"), Icon::Add);
    m_layout = makeColumn({wrap(makeRow({add, nullptr}))});
    setLayout(m_layout);
    connect(add, &QPushButton::clicked, this, [this] {
        addRow({Mount::Origin::Server, {}, {}, !m_isForDatasets});
        m_rows.last().path->setFocus();
    });
}

void MountEditor::setMounts(const QList<Mount> &mounts)
{
    for (const Row &row : std::exchange(m_rows, {}))
        delete row.widget;
    for (const Mount &mount : mounts)
        addRow(mount);
}

QList<Mount> MountEditor::mounts() const
{
    const auto other = m_isForDatasets ? Mount::Origin::Local : Mount::Origin::Volume;
    QList<Mount> mounts;
    for (const Row &row : m_rows) {
        const Mount mount{row.origin->currentIndex() == 0 ? Mount::Origin::Server : other,
                          row.path->text().trimmed(), row.at->text().trimmed(),
                          row.writable->isChecked()};
        if (!mount.path.isEmpty() || !mount.at.isEmpty())
            mounts.append(mount);
    }
    return mounts;
}

void MountEditor::addRow(const Mount &mount)
{
    const QString name = m_isForDatasets ? u"dataset"_s : u"mount"_s;
    QComboBox *origin = makeComboBox(
        name + u"Origin"_s,
        {tr("On the server"), m_isForDatasets ? tr("Upload from here") : tr("Named volume")});
    QLineEdit *path = makeLineEdit(name + u"Path"_s,
                                   m_isForDatasets ? tr("Its folder") : tr("Its folder or name"));
    QLineEdit *at = makeLineEdit(name + u"At"_s, tr("Folder in the container"));
    auto *writable = new QCheckBox(tr("Writable"));
    writable->setObjectName(name + u"Writable"_s);
    QPushButton *remove = makeIconButton(name + u"Remove"_s, tr("Remove this row"), Icon::Close);
    QPushButton *browse = makeIconButton(name + u"Browse"_s, tr("Browse…"), Icon::Folder);
    origin->setCurrentIndex(mount.origin == Mount::Origin::Server ? 0 : 1);
    path->setText(mount.path);
    at->setText(mount.at);
    writable->setChecked(mount.writable);
    QWidget *widget = wrap(makeRow(
        {origin, path, browse, makeLabel(tr("as"), TextRole::Muted), at, writable, remove}));
    m_layout->insertWidget(int(m_rows.size()), widget);
    m_rows.append({widget, origin, path, at, writable});

    const auto offerBrowsing = [=, this] {
        browse->setEnabled(m_isForDatasets || origin->currentIndex() == 0);
    };
    offerBrowsing();
    connect(origin, &QComboBox::currentIndexChanged, this, offerBrowsing);
    connect(browse, &QPushButton::clicked, this, [=, this] {
        emit browseRequested(
            origin->currentIndex() == 0 ? Mount::Origin::Server : Mount::Origin::Local, path);
    });
    connect(origin, &QComboBox::currentIndexChanged, this, &MountEditor::edited);
    connect(path, &QLineEdit::textChanged, this, &MountEditor::edited);
    connect(at, &QLineEdit::textChanged, this, &MountEditor::edited);
    connect(writable, &QCheckBox::toggled, this, &MountEditor::edited);
    connect(remove, &QPushButton::clicked, this, [this, widget] {
        m_rows.removeIf([widget](const Row &row) { return row.widget == widget; });
        widget->hide();
        widget->deleteLater();
        emit edited();
    });
}

} // namespace td::ui
