#include "ui/projects/SweepEditor.h"

#include "core/project/Parameters.h"
#include "core/project/Trials.h"
#include "ui/projects/FieldTexts.h"

#include <QScopedValueRollback>
#include <QSpinBox>

namespace td::ui {

SweepEditor::SweepEditor(Use use)
    : m_grid(new QGridLayout), m_summary(makeParagraph({}, TextRole::Muted))
{
    m_summary->setObjectName(u"trialCount"_s);
    m_grid->setSpacing(space::kSmall);
    m_grid->setColumnStretch(3, 1);
    m_grid->addWidget(makeLabel(tr("Value"), TextRole::Muted), 0, 1);
    m_grid->addWidget(makeLabel(tr("Or try"), TextRole::Muted), 0, 2);
    QLineEdit *other = makeLineEdit(u"otherOption"_s, tr("Add an option, such as --seed"));
    other->setAccessibleName(other->placeholderText());
    other->setFixedWidth(240);
    QHBoxLayout *footer = makeRow({m_summary, other});
    footer->setStretch(0, 1);
    QVBoxLayout *column = makeColumn({wrap(footer)});
    column->insertLayout(0, m_grid);
    setLayout(column);
    other->setVisible(use == Use::Project);
    connect(other, &QLineEdit::returnPressed, this, [this, other] {
        addOption(other->text().trimmed());
        other->clear();
    });
}

SweepEditor::Row &SweepEditor::addRow(const QString &name, const QString &usual)
{
    Row row{name,
            new ElidedLabel(TextRole::Strong, Qt::ElideMiddle),
            makeLineEdit(u"usual "_s + name),
            makeComboBox(u"kind "_s + name, {tr("These"), tr("Even steps"), tr("Log steps"),
                                             tr("Random"), tr("Random, log")}),
            makeLineEdit(u"values "_s + name),
            new QSpinBox};
    row.label->setText(name);
    row.label->setFixedWidth(120);
    row.usual->setText(usual);
    row.usual->setFixedWidth(110);
    row.usual->setAccessibleName(tr("The value of %1").arg(name));
    row.kind->setAccessibleName(tr("How %1 is swept").arg(name));
    row.values->setAccessibleName(tr("The values to try for %1").arg(name));
    row.count->setObjectName(u"count "_s + name);
    row.count->setAccessibleName(tr("The number of values for %1").arg(name));
    row.count->setRange(1, int(kMostTrials));
    row.count->setValue(5);
    const int line = m_grid->rowCount();
    QHBoxLayout *values = makeRow({row.values, row.count});
    m_grid->addWidget(row.label, line, 0);
    m_grid->addWidget(row.usual, line, 1);
    m_grid->addWidget(row.kind, line, 2);
    m_grid->addWidget(wrap(values), line, 3);
    const auto adapt = [kind = row.kind, field = row.values, count = row.count] {
        const bool isList = Kind(kind->currentIndex()) == Kind::List;
        field->setPlaceholderText(isList ? tr("Values, with commas between them") : tr("From, to"));
        count->setHidden(isList);
    };
    adapt();
    const auto changeValues = [this, name] { changeRow(name, true); };
    connect(row.kind, &QComboBox::currentIndexChanged, this, adapt);
    connect(row.kind, &QComboBox::currentIndexChanged, this, changeValues);
    connect(row.values, &QLineEdit::textChanged, this, changeValues);
    connect(row.count, &QSpinBox::valueChanged, this, changeValues);
    connect(row.usual, &QLineEdit::textEdited, this, [this, name] { changeRow(name, false); });
    return m_rows.emplace_back(row);
}

void SweepEditor::removeRows(const std::function<bool(const Row &)> &isUnwanted)
{
    for (const Row &row : std::as_const(m_rows)) {
        if (isUnwanted(row))
            qDeleteAll(
                QList<QWidget *>{row.label, row.usual, row.kind, row.values->parentWidget()});
    }
    m_rows.removeIf(isUnwanted);
}

void SweepEditor::load(const Spec &spec)
{
    const QScopedValueRollback loading(m_isLoading, true);
    removeRows([](const Row &) { return true; });
    m_listed = spec.sweep.trials;
    for (const auto &[name, value] : withoutSweep(spec).params) {
        Row &row = addRow(name, value);
        row.isDeclared = true;
        const auto axis = std::ranges::find(spec.sweep.axes, name, &SweepAxis::name);
        if (axis == spec.sweep.axes.end())
            continue;
        row.loaded = *axis;
        row.values->setText(axis->range ? boundsText(*axis->range) : valuesText(axis->values));
        if (const std::optional<Range> &range = axis->range) {
            row.kind->setCurrentIndex(int(range->isRandom ? Kind::Draws : Kind::Steps) +
                                      (range->scale == Scale::Log ? 1 : 0));
            row.count->setValue(range->count);
        }
    }
    setCommand(spec.command);
}

void SweepEditor::setCommand(const QString &command)
{
    m_command = command;
    Parameters offered;
    for (const CommandOption &option : optionsOf(command)) {
        const QString marked = option.markedName();
        // A switch has no value to replace, and the shell may make any value of a variable.
        if (marked.isEmpty() && option.length > 0 && checkParameterName(option.name) &&
            !option.value.contains(u'$') && !option.value.contains(u'{'))
            offered.append({option.name, option.value});
        else if (!marked.isEmpty())
            offered.append({marked, {}});
    }
    removeRows([&offered](const Row &row) {
        return !row.isDeclared && !findParameter(offered, row.name);
    });
    for (const auto &[name, value] : std::as_const(offered)) {
        const auto row = std::ranges::find(m_rows, name, &Row::name);
        if (row == m_rows.end())
            addRow(name, value);
        else if (!row->isDeclared)
            row->usual->setText(value);
    }
    for (const int column : {1, 2}) // These are the headings.
        m_grid->itemAtPosition(0, column)->widget()->setHidden(m_rows.isEmpty());
    updateSummary();
}

void SweepEditor::changeRow(const QString &name, bool isOfValues)
{
    const auto row = std::ranges::find(m_rows, name, &Row::name);
    if (m_isLoading || row == m_rows.end() ||
        (isOfValues && !row->isDeclared && row->values->text().isEmpty()))
        return;
    row->isEdited = row->isEdited || isOfValues;
    row->isDeclared = true;
    if (isOfValues)
        m_listed.clear();
    const QList<CommandOption> options = optionsOf(m_command);
    const auto option = std::ranges::find(options, name, &CommandOption::name);
    if (option != options.end() && option->length > 0 && !checkParameterIsUsed(name, m_command))
        emit commandChanged(
            QString(m_command).replace(option->start, option->length, markOf(name)));
    updateSummary();
    emit edited();
}

void SweepEditor::addOption(const QString &typed)
{
    // Without dashes it is spelt as Hydra wants it.
    const QString spelt = typed.startsWith(u'-') ? typed.section(u' ', 0, 0) + u' '
                                                 : typed.section(u'=', 0, 0) + u'=';
    const QString name = optionsOf(spelt + u'1').value(0).name;
    if (const Result<> checked = checkParameterName(name.isEmpty() ? typed : name);
        !checked || name.isEmpty()) {
        m_summary->setText(checked ? QString() : checked.error().toLine());
        return;
    }
    if (std::ranges::count(m_rows, name, &Row::name) == 0)
        emit commandChanged(m_command.trimmed() + u' ' + spelt + markOf(name));
    if (const auto row = std::ranges::find(m_rows, name, &Row::name); row != m_rows.end())
        row->values->setFocus();
}

Result<std::optional<SweepAxis>> SweepEditor::axisOf(const Row &row)
{
    if (!row.isEdited)
        return row.loaded;
    TD_TRY(values, parseValues(row.values->text()));
    const auto kind = Kind(row.kind->currentIndex());
    if (values.isEmpty())
        return std::nullopt;
    if (kind == Kind::List)
        return SweepAxis{row.name, values};
    TD_TRY(range, parseBounds(values));
    range.scale = kind == Kind::LogSteps || kind == Kind::LogDraws ? Scale::Log : Scale::Linear;
    range.count = row.count->value();
    range.isRandom = kind >= Kind::Draws;
    range.seed = row.loaded && row.loaded->range ? row.loaded->range->seed : 0;
    return SweepAxis{row.name, {}, range};
}

Result<> SweepEditor::store(Spec &spec) const
{
    spec.params.clear();
    spec.sweep = {{}, m_listed};
    for (const Row &row : m_rows) {
        TD_TRY(axis, axisOf(row));
        if (axis)
            spec.sweep.axes.append(*axis);
        if (row.isDeclared && (!axis || !row.usual->text().isEmpty()))
            spec.params.append({row.name, row.usual->text()});
    }
    return {};
}

Result<QList<Parameters>> SweepEditor::trials() const
{
    Spec spec;
    TD_CHECK(store(spec));
    return trialsOf(spec.sweep, spec.params);
}

void SweepEditor::updateSummary()
{
    const Result<QList<Parameters>> all = trials();
    QStringList parts;
    if (!all)
        parts << all.error().message;
    else if (!m_listed.isEmpty())
        parts << tr("%1 trials, which traindock.yaml lists one by one. Values that you type here "
                    "replace them.")
                     .arg(all->size());
    else
        parts << (all->size() > 1
                      ? tr("%1 trials.").arg(all->size())
                      : tr("One run. Type values to try, and each combination becomes a trial."));
    for (const Row &row : std::as_const(m_rows)) {
        if (const auto axis = axisOf(row).value_or(std::nullopt); all && axis && axis->range) {
            const QStringList values = valuesOfRange(*axis->range, row.name);
            parts << u"%1: %2%3"_s.arg(row.name, values.mid(0, 6).join(u", "),
                                       values.size() > 6 ? u", …"_s : u"."_s);
        }
    }
    m_summary->setText(parts.join(u' '));
}

} // namespace td::ui
