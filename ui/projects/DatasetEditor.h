#pragma once

#include "core/project/Spec.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

/// A row for each dataset: where it is, its path, and where the container sees it.
class DatasetEditor : public QWidget
{
    Q_OBJECT

public:
    DatasetEditor();

    void setDatasets(const QList<Dataset> &datasets);
    /// Without the rows that are still blank.
    [[nodiscard]] QList<Dataset> datasets() const;

signals:
    void edited();

private:
    struct Row
    {
        QWidget *widget;
        QComboBox *origin;
        QLineEdit *path;
        QLineEdit *at;
    };

    void addRow(const Dataset &dataset);

    QVBoxLayout *m_layout;
    QList<Row> m_rows;
};

} // namespace td::ui
