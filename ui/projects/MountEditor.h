#pragma once

#include "core/project/Spec.h"
#include "ui/widgets/Parts.h"

class QCheckBox;

namespace td::ui {

/// A row for each dataset or mount: where it is, its path, and where the container sees it.
class MountEditor : public QWidget
{
    Q_OBJECT

public:
    enum class Kind { Datasets, Mounts };

    explicit MountEditor(Kind kind);

    void setMounts(const QList<Mount> &mounts);
    /// Without the rows that are still blank.
    [[nodiscard]] QList<Mount> mounts() const;

signals:
    void edited();
    /// The folder that is chosen belongs in `field`.
    void browseRequested(td::Mount::Origin origin, QLineEdit *field);

private:
    struct Row
    {
        QWidget *widget;
        QComboBox *origin;
        QLineEdit *path;
        QLineEdit *at;
        QCheckBox *writable;
    };

    void addRow(const Mount &mount);

    bool m_isForDatasets;
    QVBoxLayout *m_layout;
    QList<Row> m_rows;
};

} // namespace td::ui
