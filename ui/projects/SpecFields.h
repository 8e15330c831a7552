#pragma once

#include "core/project/SpecRules.h"
#include "ui/projects/MountEditor.h"

#include <map>

class QPlainTextEdit;

namespace td::ui {

/// A field of two lines, for code.
QPlainTextEdit *makeLinesEdit(const QString &name, const QString &placeholder);

/// Ties the rows of a form to the settings of a Spec, and shows a fault below its row.
class SpecFields : public QObject
{
    Q_OBJECT

public:
    struct Field
    {
        SpecKey key;
        std::function<void(const Spec &)> load;
        std::function<Result<>(Spec &)> store;
        bool edited = false;
    };

    /// Where a row goes, and what it is called.
    struct Place
    {
        QFormLayout *form;
        QString title;
        SpecKey key;
    };

    using TextReader = std::function<QString(const Spec &)>;
    using TextWriter = std::function<Result<>(Spec &, const QString &)>;

    /// Gives the call that marks the field as edited.
    std::function<void()> add(const Place &place, QWidget *editor,
                              std::function<void(const Spec &)> load,
                              std::function<Result<>(Spec &)> store);
    void addLine(const Place &place, QLineEdit *editor, const TextReader &reader,
                 const TextWriter &writer);
    void addLines(const Place &place, QPlainTextEdit *editor, const TextReader &reader,
                  const TextWriter &writer);
    void addText(const Place &place, QLineEdit *editor, QString Spec::*member);
    MountEditor *addMounts(const Place &place, MountEditor::Kind kind, QList<Mount> Spec::*member);

    /// A line that `parse` reads, named after its key.
    template <typename T>
    void addParsed(const Place &place, const QString &placeholder, T Spec::*member,
                   Result<T> (*parse)(const QString &), QString (*spell)(const T &))
    {
        addLine(
            place, makeLineEdit(kSpecKeyNames.name(place.key), placeholder),
            [=](const Spec &spec) { return spell(spec.*member); },
            [=](Spec &spec, const QString &text) -> Result<> {
                TD_TRY(value, parse(text));
                spec.*member = value;
                return {};
            });
    }

    template <typename Enum>
    void addChoice(const Place &place, const QStringList &choices, Enum Spec::*member)
    {
        QComboBox *box = makeComboBox(kSpecKeyNames.name(place.key), choices);
        const auto touch = add(
            place, box, [=](const Spec &spec) { box->setCurrentIndex(int(spec.*member)); },
            [=](Spec &spec) -> Result<> {
                spec.*member = Enum(box->currentIndex());
                return {};
            });
        connect(box, &QComboBox::currentIndexChanged, this, touch);
    }

    /// A setting whose row is out of sight keeps its value.
    void setShown(SpecKey key, bool isShown);

    /// The titles of the rows inside `area` whose settings differ from a new project's.
    [[nodiscard]] QStringList titlesInUse(const Spec &spec, const QWidget *area) const;

    void load(const Spec &spec);
    /// `base` with the fields that the user has edited. Fields that were not edited pass nothing
    /// through the widgets, so what they cannot show exactly is kept.
    Result<Spec> read(const Spec &base);
    /// The edits so far are part of the next `base`.
    void markSaved();
    [[nodiscard]] bool isEdited() const;

signals:
    void edited();
    void faultShown(QWidget *label);

private:
    struct Row
    {
        QFormLayout *form;
        QLabel *title;
        QLabel *fault;
    };

    std::vector<Field> m_fields;
    std::map<SpecKey, Row> m_rows;
    bool m_loading = false;
};

} // namespace td::ui
