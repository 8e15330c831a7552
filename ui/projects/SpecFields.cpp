#include "ui/projects/SpecFields.h"

#include "core/project/Project.h"

#include <QPlainTextEdit>
#include <QScopedValueRollback>

namespace td::ui {

QPlainTextEdit *makeLinesEdit(const QString &name, const QString &placeholder)
{
    auto *edit = new QPlainTextEdit;
    edit->setObjectName(name);
    edit->setPlaceholderText(placeholder);
    edit->setFont(monospaceFont());
    edit->setTabChangesFocus(true);
    edit->setFixedHeight(2 * edit->fontMetrics().lineSpacing() + 20);
    return edit;
}

std::function<void()> SpecFields::add(const Place &place, QWidget *editor,
                                      std::function<void(const Spec &)> load,
                                      std::function<Result<>(Spec &)> store)
{
    constexpr int kLabelWidth = 104;
    QLabel *label = makeLabel(place.title, TextRole::Muted);
    label->setMinimumSize(kLabelWidth, 32);
    label->setBuddy(editor);
    editor->setAccessibleName(place.title);
    QLabel *fault = makeParagraph({}, TextRole::Problem);
    fault->setObjectName(kSpecKeyNames.name(place.key) + u"Fault"_s);
    place.form->addRow(label, editor);
    fault->setMinimumWidth(300); // The form reckons its height at this width.
    place.form->addRow(fault);
    place.form->setRowVisible(fault, false);
    m_rows[place.key] = {place.form, label, fault};
    m_fields.push_back({place.key, std::move(load), std::move(store)});
    return [this, index = m_fields.size() - 1] {
        if (m_loading)
            return;
        m_fields[index].edited = true;
        emit edited();
    };
}

void SpecFields::addLine(const Place &place, QLineEdit *editor, const TextReader &reader,
                         const TextWriter &writer)
{
    const auto load = [=](const Spec &spec) {
        editor->setText(reader(spec));
        editor->setCursorPosition(0);
    };
    const auto touch =
        add(place, editor, load, [=](Spec &spec) { return writer(spec, editor->text()); });
    connect(editor, &QLineEdit::textChanged, this, touch);
}

void SpecFields::addLines(const Place &place, QPlainTextEdit *editor, const TextReader &reader,
                          const TextWriter &writer)
{
    const auto touch = add(
        place, editor, [=](const Spec &spec) { editor->setPlainText(reader(spec)); },
        [=](Spec &spec) { return writer(spec, editor->toPlainText()); });
    connect(editor, &QPlainTextEdit::textChanged, this, touch);
}

void SpecFields::addText(const Place &place, QLineEdit *editor, QString Spec::*member)
{
    addLine(place, editor, member, [member](Spec &spec, const QString &text) {
        spec.*member = text.trimmed();
        return Result<>();
    });
}

MountEditor *SpecFields::addMounts(const Place &place, MountEditor::Kind kind,
                                   QList<Mount> Spec::*member)
{
    auto *editor = new MountEditor(kind);
    const auto touch = add(
        place, editor, [=](const Spec &spec) { editor->setMounts(spec.*member); },
        [=](Spec &spec) {
            spec.*member = editor->mounts();
            return Result<>();
        });
    connect(editor, &MountEditor::edited, this, touch);
    return editor;
}

void SpecFields::setShown(SpecKey key, bool isShown)
{
    const auto &[form, title, fault] = m_rows.at(key);
    int row = 0;
    QFormLayout::ItemRole role = QFormLayout::FieldRole;
    form->getWidgetPosition(fault, &row, &role);
    form->setRowVisible(row - 1, isShown);
}

QStringList SpecFields::titlesInUse(const Spec &spec, const QWidget *area) const
{
    const Json own = specToJson(spec);
    Spec fresh = newProject({}).spec;
    fresh.name = spec.name;
    const Json usual = specToJson(fresh);
    QStringList titles;
    for (const Field &field : m_fields) {
        const std::string key = kSpecKeyNames.name(field.key).toStdString();
        const QLabel *title = m_rows.at(field.key).title;
        if (area->isAncestorOf(title) && own.value(key, Json()) != usual.value(key, Json()))
            titles.append(title->text());
    }
    return titles;
}

void SpecFields::load(const Spec &spec)
{
    const QScopedValueRollback loading(m_loading, true);
    for (const Field &field : m_fields)
        field.load(spec);
    markSaved();
    (void)read(spec);
}

Result<Spec> SpecFields::read(const Spec &base)
{
    Spec spec = base;
    std::optional<SpecProblem> problem;
    for (const Field &field : m_fields) {
        if (const auto stored = field.edited ? field.store(spec) : Result<>(); !stored && !problem)
            problem = {field.key, stored.error()};
    }
    if (!problem)
        problem = findProblem(spec);
    for (const auto &[key, row] : m_rows)
        row.form->setRowVisible(row.fault, problem && problem->key == key);
    if (!problem)
        return spec;
    QLabel *label = m_rows.at(problem->key).fault;
    label->setText(problem->error.toLine());
    emit faultShown(label);
    return problem->error;
}

void SpecFields::markSaved()
{
    for (Field &field : m_fields)
        field.edited = false;
}

bool SpecFields::isEdited() const
{
    return std::ranges::any_of(m_fields, &Field::edited);
}

} // namespace td::ui
