#include "ui/projects/ProjectForm.h"

#include "core/base/Units.h"
#include "core/run/LaunchPlan.h"
#include "ui/projects/DatasetEditor.h"

#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScopedValueRollback>

namespace td::ui {
namespace {

constexpr int kLabelWidth = 104;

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

QString variablesText(const QList<Variable> &variables)
{
    QStringList lines;
    for (const auto &[name, value] : variables)
        lines.append(name + u'=' + value);
    return lines.join(u'\n');
}

Result<> readVariables(QList<Variable> &variables, const QString &text)
{
    variables.clear();
    for (const QString &line : text.split(u'\n')) {
        if (line.contains(u'=')) {
            variables.append({line.section(u'=', 0, 0).trimmed(), line.section(u'=', 1).trimmed()});
        } else if (!line.trimmed().isEmpty()) {
            return Error{ErrorCode::InvalidInput, Tr::tr("“%1” has no value.").arg(line),
                         Tr::tr("Write NAME=value, one on each line.")};
        }
    }
    return {};
}

Result<> readText(QString &target, const QString &text)
{
    target = text.trimmed();
    return {};
}

} // namespace

ProjectForm::ProjectForm()
{
    auto *grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setSpacing(space::kMedium);
    grid->addWidget(makeTrainingCard(), 0, 0);
    grid->addWidget(makeResourcesCard(), 0, 1);
    grid->addWidget(makeImageCard(), 1, 0);
    grid->addWidget(makeEnvironmentCard(), 1, 1);
    grid->addWidget(makeDataCard(), 2, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(3, 1);
    setLayout(makeColumn({makeScrollable(grid)}));
}

QWidget *ProjectForm::makeTrainingCard()
{
    QFormLayout *form = makeForm();
    addLine(form, tr("Name"), makeLineEdit(u"projectName"_s), SpecKey::Name, &Spec::name,
            [](Spec &spec, const QString &text) { return readText(spec.name, text); });
    addLines(form, tr("Command"), makeLinesEdit(u"command"_s, tr("The image's own command")),
             SpecKey::Command, &Spec::command,
             [](Spec &spec, const QString &text) { return readText(spec.command, text); });
    addChoice(form, tr("Launcher"), QStringList{tr("None")} + kLauncherNames.all().mid(1),
              SpecKey::Launcher, &Spec::launcher);
    return makeCard(tr("Training"), form);
}

QWidget *ProjectForm::makeImageCard()
{
    QFormLayout *form = makeForm();
    QComboBox *kind = makeComboBox(u"imageKind"_s, {tr("Build folder"), tr("Use image")});
    QLineEdit *value = makeLineEdit(u"imageValue"_s);
    QLineEdit *dockerfile = makeLineEdit(u"dockerfile"_s, u"Dockerfile"_s);
    QPlainTextEdit *arguments = makeLinesEdit(u"buildArguments"_s, tr("NAME=value"));
    const auto builds = [kind] { return kind->currentIndex() == int(ImageSource::Kind::Build); };
    const auto adapt = [=] {
        value->setPlaceholderText(builds() ? u"."_s : u"pytorch/pytorch:latest"_s);
        dockerfile->setEnabled(builds());
        arguments->setEnabled(builds());
    };
    const auto load = [=](const Spec &spec) {
        kind->setCurrentIndex(int(spec.image.kind));
        value->setText(spec.image.value);
        dockerfile->setText(spec.image.dockerfile);
        arguments->setPlainText(variablesText(spec.image.arguments));
        adapt();
    };
    const auto store = [=](Spec &spec) -> Result<> {
        spec.image = {ImageSource::Kind(kind->currentIndex()), value->text().trimmed()};
        if (!builds())
            return {};
        if (spec.image.value.isEmpty())
            spec.image.value = u"."_s;
        spec.image.dockerfile = dockerfile->text().trimmed();
        return readVariables(spec.image.arguments, arguments->toPlainText());
    };
    const auto touch =
        addField(form, tr("Source"), wrap(makeRow({kind, value})), {SpecKey::Image, load, store});
    form->addRow(makeLabel(tr("Dockerfile"), TextRole::Muted), dockerfile);
    form->addRow(makeLabel(tr("Build arguments"), TextRole::Muted), arguments);
    connect(kind, &QComboBox::currentIndexChanged, this, [=] {
        value->clear();
        adapt();
        touch();
    });
    connect(value, &QLineEdit::textChanged, this, touch);
    connect(dockerfile, &QLineEdit::textChanged, this, touch);
    connect(arguments, &QPlainTextEdit::textChanged, this, touch);
    return makeCard(tr("Image"), form);
}

QWidget *ProjectForm::makeResourcesCard()
{
    QFormLayout *form = makeForm();
    addGpus(form);
    addSize(form, tr("Shared memory"), makeLineEdit(u"shm"_s, sizeSpelling(kDefaultShm)),
            SpecKey::Shm, &Spec::shm);
    addSize(form, tr("Memory limit"), makeLineEdit(u"memory"_s, tr("None")), SpecKey::Memory,
            &Spec::memory);
    return makeCard(tr("Resources"), form);
}

QWidget *ProjectForm::makeEnvironmentCard()
{
    QFormLayout *form = makeForm();
    addLines(
        form, tr("Variables"), makeLinesEdit(u"env"_s, tr("NAME=value")), SpecKey::Env,
        [](const Spec &spec) { return variablesText(spec.env); },
        [](Spec &spec, const QString &text) { return readVariables(spec.env, text); });
    addLine(
        form, tr("Secrets"), makeLineEdit(u"secrets"_s, tr("Names only, such as HF_TOKEN")),
        SpecKey::Secrets, [](const Spec &spec) { return spec.secrets.join(u", "); },
        [](Spec &spec, const QString &text) -> Result<> {
            spec.secrets = text.split(QRegularExpression(u"[,\\s]+"_s), Qt::SkipEmptyParts);
            return {};
        });
    addChoice(form, tr("Run as"), {tr("My account"), tr("root")}, SpecKey::User, &Spec::user);
    return makeCard(tr("Environment"), form);
}

QWidget *ProjectForm::makeDataCard()
{
    QFormLayout *form = makeForm();
    auto *datasets = new DatasetEditor;
    const auto touch = addField(
        form, tr("Datasets"), datasets,
        {SpecKey::Datasets, [datasets](const Spec &spec) { datasets->setDatasets(spec.datasets); },
         [datasets](Spec &spec) -> Result<> {
             spec.datasets = datasets->datasets();
             return {};
         }});
    connect(datasets, &DatasetEditor::edited, this, touch);
    addLine(form, tr("Outputs"),
            makeLineEdit(u"outputs"_s, tr("The folder that the code writes to")), SpecKey::Outputs,
            &Spec::outputs,
            [](Spec &spec, const QString &text) { return readText(spec.outputs, text); });
    addChoice(form, tr("Dashboard"), {tr("TensorBoard"), tr("MindInsight (not shown)"), tr("None")},
              SpecKey::Dashboard, &Spec::dashboard);
    return makeCard(tr("Data and results"), form);
}

std::function<void()> ProjectForm::addField(QFormLayout *form, const QString &title,
                                            QWidget *editor, Field field)
{
    QLabel *label = makeLabel(title, TextRole::Muted);
    label->setMinimumSize(kLabelWidth, 32);
    label->setBuddy(editor);
    editor->setAccessibleName(title);
    QLabel *fault = makeParagraph({}, TextRole::Problem);
    fault->setObjectName(kSpecKeyNames.name(field.key) + u"Fault"_s);
    form->addRow(label, editor);
    fault->setMinimumWidth(300); // The form reckons its height at this width.
    form->addRow(fault);
    form->setRowVisible(fault, false);
    m_faults[field.key] = {form, fault};
    m_fields.push_back(std::move(field));
    return [this, index = m_fields.size() - 1] {
        if (m_loading)
            return;
        m_fields[index].edited = true;
        emit edited();
    };
}

void ProjectForm::addLine(QFormLayout *form, const QString &title, QLineEdit *editor, SpecKey key,
                          const TextReader &reader, const TextWriter &writer)
{
    const auto touch = addField(form, title, editor,
                                {key, [=](const Spec &spec) { editor->setText(reader(spec)); },
                                 [=](Spec &spec) { return writer(spec, editor->text()); }});
    connect(editor, &QLineEdit::textChanged, this, touch);
}

void ProjectForm::addLines(QFormLayout *form, const QString &title, QPlainTextEdit *editor,
                           SpecKey key, const TextReader &reader, const TextWriter &writer)
{
    const auto touch = addField(form, title, editor,
                                {key, [=](const Spec &spec) { editor->setPlainText(reader(spec)); },
                                 [=](Spec &spec) { return writer(spec, editor->toPlainText()); }});
    connect(editor, &QPlainTextEdit::textChanged, this, touch);
}

void ProjectForm::addSize(QFormLayout *form, const QString &title, QLineEdit *editor, SpecKey key,
                          std::optional<qint64> Spec::*member)
{
    addLine(
        form, title, editor, key,
        [member](const Spec &spec) {
            return spec.*member ? sizeSpelling(*(spec.*member)) : QString();
        },
        [member](Spec &spec, const QString &text) -> Result<> {
            TD_TRY(size, parseSizeSetting(text));
            spec.*member = size;
            return {};
        });
}

template <typename Enum>
void ProjectForm::addChoice(QFormLayout *form, const QString &title, const QStringList &choices,
                            SpecKey key, Enum Spec::*member)
{
    QComboBox *box = makeComboBox(kSpecKeyNames.name(key), choices);
    const auto touch =
        addField(form, title, box,
                 {key, [=](const Spec &spec) { box->setCurrentIndex(int(spec.*member)); },
                  [=](Spec &spec) -> Result<> {
                      spec.*member = Enum(box->currentIndex());
                      return {};
                  }});
    connect(box, &QComboBox::currentIndexChanged, this, touch);
}

void ProjectForm::addGpus(QFormLayout *form)
{
    using Kind = GpuRequest::Kind;
    QComboBox *kind =
        makeComboBox(u"gpuKind"_s, {tr("None"), tr("This many"), tr("All"), tr("These")});
    QLineEdit *value = makeLineEdit(u"gpuValue"_s);
    const auto adapt = [=] {
        const auto chosen = Kind(kind->currentIndex());
        value->setVisible(chosen == Kind::Count || chosen == Kind::Devices);
        value->setText(chosen == Kind::Count ? u"1"_s : u"0, 1"_s);
    };
    const auto load = [=](const Spec &spec) {
        kind->setCurrentIndex(int(spec.gpus.kind));
        adapt();
        value->setText(spec.gpus.kind == Kind::Count ? QString::number(spec.gpus.count)
                                                     : joinNumbers(spec.gpus.devices, u", "));
    };
    const auto store = [=](Spec &spec) -> Result<> {
        const QStringList spellings{u"0"_s, value->text(), u"all"_s, u'[' + value->text() + u']'};
        TD_TRY(gpus, parseGpuRequest(spellings[kind->currentIndex()]));
        spec.gpus = gpus;
        return {};
    };
    const auto touch =
        addField(form, tr("GPUs"), wrap(makeRow({kind, value})), {SpecKey::Gpus, load, store});
    connect(kind, &QComboBox::currentIndexChanged, this, [=] {
        adapt();
        touch();
    });
    connect(value, &QLineEdit::textChanged, this, touch);
}

void ProjectForm::load(const Spec &spec)
{
    const QScopedValueRollback loading(m_loading, true);
    for (const Field &field : m_fields)
        field.load(spec);
    markSaved();
    (void)read(spec);
}

Result<Spec> ProjectForm::read(const Spec &base)
{
    Spec spec = base;
    std::optional<SpecProblem> problem;
    for (const Field &field : m_fields) {
        if (const auto stored = field.edited ? field.store(spec) : Result<>(); !stored && !problem)
            problem = {field.key, stored.error()};
    }
    if (!problem)
        problem = findProblem(spec);
    for (const auto &[key, row] : m_faults)
        row.form->setRowVisible(row.label, problem && problem->key == key);
    if (!problem)
        return spec;
    m_faults.at(problem->key).label->setText(problem->error.message + u' ' + problem->error.remedy);
    return problem->error;
}

void ProjectForm::markSaved()
{
    for (Field &field : m_fields)
        field.edited = false;
}

bool ProjectForm::isEdited() const
{
    return std::ranges::any_of(m_fields, &Field::edited);
}

} // namespace td::ui
