#pragma once

#include "core/project/SpecRules.h"
#include "ui/widgets/Parts.h"

#include <map>

class QPlainTextEdit;

namespace td::ui {

/// Every setting of traindock.yaml as a field.
class ProjectForm : public QWidget
{
    Q_OBJECT

public:
    ProjectForm();

    void load(const Spec &spec);
    /// `base` with the fields that the user has edited. Fields that were not edited pass nothing
    /// through the widgets, so what they cannot show exactly is kept. A fault is also shown below
    /// its field.
    Result<Spec> read(const Spec &base);
    /// The edits so far are part of the next `base`.
    void markSaved();
    [[nodiscard]] bool isEdited() const;

signals:
    void edited();

private:
    struct Field
    {
        SpecKey key;
        std::function<void(const Spec &)> load;
        std::function<Result<>(Spec &)> store;
        bool edited = false;
    };

    QWidget *makeTrainingCard();
    QWidget *makeImageCard();
    QWidget *makeResourcesCard();
    QWidget *makeEnvironmentCard();
    QWidget *makeDataCard();

    /// Adds a row, with room below it for a fault. Gives the call that marks the field as edited.
    std::function<void()> addField(QFormLayout *form, const QString &title, QWidget *editor,
                                   Field field);
    using TextReader = std::function<QString(const Spec &)>;
    using TextWriter = std::function<Result<>(Spec &, const QString &)>;
    void addLine(QFormLayout *form, const QString &title, QLineEdit *editor, SpecKey key,
                 const TextReader &reader, const TextWriter &writer);
    void addLines(QFormLayout *form, const QString &title, QPlainTextEdit *editor, SpecKey key,
                  const TextReader &reader, const TextWriter &writer);
    void addSize(QFormLayout *form, const QString &title, QLineEdit *editor, SpecKey key,
                 std::optional<qint64> Spec::*member);
    template <typename Enum>
    void addChoice(QFormLayout *form, const QString &title, const QStringList &choices, SpecKey key,
                   Enum Spec::*member);
    void addGpus(QFormLayout *form);

    struct FaultRow
    {
        QFormLayout *form;
        QLabel *label;
    };

    std::vector<Field> m_fields;
    std::map<SpecKey, FaultRow> m_faults;
    bool m_loading = false;
};

} // namespace td::ui
