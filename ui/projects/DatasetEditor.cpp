#include "ui/projects/DatasetEditor.h"

namespace td::ui {

DatasetEditor::DatasetEditor()
{
    QPushButton *add = makeButton(u"addDataset"_s, tr("Add a dataset"), Icon::Add);
    m_layout = makeColumn({wrap(makeRow({add, nullptr}))});
    setLayout(m_layout);
    connect(add, &QPushButton::clicked, this, [this] {
        addRow({});
        m_rows.last().path->setFocus();
    });
}

void DatasetEditor::setDatasets(const QList<Dataset> &datasets)
{
    for (const Row &row : std::exchange(m_rows, {}))
        delete row.widget;
    for (const Dataset &dataset : datasets)
        addRow(dataset);
}

QList<Dataset> DatasetEditor::datasets() const
{
    QList<Dataset> datasets;
    for (const Row &row : m_rows) {
        const Dataset dataset{Dataset::Origin(row.origin->currentIndex()),
                              row.path->text().trimmed(), row.at->text().trimmed()};
        if (!dataset.path.isEmpty() || !dataset.at.isEmpty())
            datasets.append(dataset);
    }
    return datasets;
}

void DatasetEditor::addRow(const Dataset &dataset)
{
    QComboBox *origin =
        makeComboBox(u"datasetOrigin"_s, {tr("On the server"), tr("Upload from here")});
    QLineEdit *path = makeLineEdit(u"datasetPath"_s, tr("Its folder"));
    QLineEdit *at = makeLineEdit(u"datasetAt"_s, tr("Folder in the container"));
    QPushButton *remove =
        makeIconButton(u"removeDataset"_s, tr("Remove this dataset"), Icon::Close);
    origin->setCurrentIndex(int(dataset.origin));
    path->setText(dataset.path);
    at->setText(dataset.at);
    QWidget *widget =
        wrap(makeRow({origin, path, makeLabel(tr("as"), TextRole::Muted), at, remove}));
    m_layout->insertWidget(int(m_rows.size()), widget);
    m_rows.append({widget, origin, path, at});

    connect(origin, &QComboBox::currentIndexChanged, this, &DatasetEditor::edited);
    connect(path, &QLineEdit::textChanged, this, &DatasetEditor::edited);
    connect(at, &QLineEdit::textChanged, this, &DatasetEditor::edited);
    connect(remove, &QPushButton::clicked, this, [this, widget] {
        m_rows.removeIf([widget](const Row &row) { return row.widget == widget; });
        widget->deleteLater();
        emit edited();
    });
}

} // namespace td::ui
