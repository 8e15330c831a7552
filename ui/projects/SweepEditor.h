#pragma once

#include "core/project/Spec.h"
#include "ui/widgets/Parts.h"

class QSpinBox;

namespace td::ui {

/// A row for each parameter and each option of the command, with the values to try.
class SweepEditor : public QWidget
{
    Q_OBJECT

public:
    enum class Use { Project, MoreTrials };

    explicit SweepEditor(Use use);

    void load(const Spec &spec);
    /// The rows follow its options.
    void setCommand(const QString &command);
    /// Sets `params` and `sweep`.
    Result<> store(Spec &spec) const;
    [[nodiscard]] Result<QList<Parameters>> trials() const;

signals:
    void edited();
    /// An option has become a parameter, so its value has made way for its mark.
    void commandChanged(const QString &command);

private:
    enum class Kind { List, Steps, LogSteps, Draws, LogDraws };

    struct Row
    {
        QString name;
        QLabel *label;
        QLineEdit *usual;
        QComboBox *kind;
        QLineEdit *values;
        QSpinBox *count;
        bool isDeclared = false; ///< It is a parameter, and not only an option of the command.
        std::optional<SweepAxis> loaded = {};
        bool isEdited = false;
    };

    Row &addRow(const QString &name, const QString &usual);
    void removeRows(const std::function<bool(const Row &)> &isUnwanted);
    void changeRow(const QString &name, bool isOfValues);
    void addOption(const QString &typed);
    [[nodiscard]] static Result<std::optional<SweepAxis>> axisOf(const Row &row);
    void updateSummary();

    QString m_command;
    QList<Parameters> m_listed; ///< Trials that the file gives one by one.
    QList<Row> m_rows;
    bool m_isLoading = false;
    QGridLayout *m_grid;
    QLabel *m_summary;
};

} // namespace td::ui
