#include "ui/projects/ProjectForm.h"

#include "ui/gpus/GpuPicker.h"
#include "ui/projects/FieldTexts.h"
#include "ui/projects/MoreSettings.h"
#include "ui/projects/SweepEditor.h"

#include <QPlainTextEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace td::ui {

ProjectForm::ProjectForm(Workspace &workspace, const QString &folder)
    : m_picker(new GpuPicker(workspace)),
      m_showMore(makeButton(u"showMore"_s, tr("More settings"), Icon::Expand, ButtonKind::Flat)),
      m_summary(new ElidedLabel(TextRole::Muted)),
      m_showSweep(makeButton(u"showSweep"_s, tr("Sweep"), Icon::Chart, ButtonKind::Flat)),
      m_sweep(new SweepEditor(SweepEditor::Use::Project)),
      m_command(makeLinesEdit(u"command"_s, tr("The image's own command")))
{
    QWidget *main = makeMainCard();
    QWidget *sweep = makeSweepCard();
    m_more = new MoreSettings(workspace, folder, m_fields);
    m_summary->setObjectName(u"settingsInUse"_s);
    QHBoxLayout *fold = makeRow({m_showMore, m_summary});
    fold->setStretch(1, 1);
    m_column = makeColumn({main, sweep, m_picker, wrap(fold), m_more, nullptr}, space::kMedium);
    auto *area = static_cast<QScrollArea *>(makeScrollable(m_column));
    setLayout(makeColumn({area}));
    m_showSweep->setToolTip(tr("Tries several values for options of the command."));

    // What has just been shown has no place until the layout has run.
    const auto reveal = [area](QWidget *widget) {
        QTimer::singleShot(50, widget, [area, widget] { area->ensureWidgetVisible(widget); });
    };
    using Fold = std::pair<QPushButton *, QWidget *>;
    const std::array folds{Fold{m_showSweep, sweep}, Fold{m_showMore, m_more},
                           Fold{m_more->advancedButton(), m_more->advancedCard()}};
    for (const auto &[button, part] : folds) {
        part->hide();
        button->setCheckable(true);
        connect(button, &QPushButton::toggled, part, &QWidget::setVisible);
    }
    for (QPushButton *button : {m_showMore, m_more->advancedButton()}) {
        connect(button, &QPushButton::clicked, this, [area, button](bool isShown) {
            if (isShown) // The button goes to the top, with what it has opened below it.
                QTimer::singleShot(50, button, [area, button] {
                    area->verticalScrollBar()->setValue(
                        button->mapTo(area->widget(), QPoint()).y());
                });
        });
    }
    connect(&m_fields, &SpecFields::faultShown, this, [=](QWidget *label) {
        for (const auto &[button, part] : folds) {
            if (part->isAncestorOf(label))
                button->setChecked(true);
        }
        // A sweep's fault comes and goes while values are typed, right above it.
        if (!sweep->isAncestorOf(label))
            reveal(label);
    });
    connect(&m_fields, &SpecFields::edited, this, &ProjectForm::edited);
    connect(m_command, &QPlainTextEdit::textChanged, this,
            [this] { emit commandTyped(m_command->toPlainText()); });
}

void ProjectForm::setServer(const QString &server)
{
    m_more->setServer(server);
    m_picker->setServer(server);
}

void ProjectForm::load(const Spec &spec)
{
    m_more->adaptTo(spec);
    m_fields.load(spec);
    showSettingsInUse(spec);
    if (!spec.sweep.isEmpty() || !spec.params.isEmpty() || !spec.goal.metric.isEmpty())
        m_showSweep->setChecked(true);
}

Result<Spec> ProjectForm::read(const Spec &base)
{
    TD_TRY(spec, m_fields.read(base));
    showSettingsInUse(spec);
    return spec;
}

void ProjectForm::showSettingsInUse(const Spec &spec)
{
    const QStringList titles = m_fields.titlesInUse(spec, m_more);
    m_summary->setText(titles.isEmpty() ? tr("Datasets, the image, variables and more")
                                        : tr("This project sets: %1").arg(titles.join(u" · ")));
}

void ProjectForm::setCommand(const QString &command)
{
    m_command->setPlainText(command);
}

void ProjectForm::setModels(const QStringList &names)
{
    m_more->setModels(names);
}

void ProjectForm::showCommandFor(Purpose purpose)
{
    if (purpose != Purpose::Resume && purpose != Purpose::Evaluate)
        return;
    m_fields.setShown(SpecKey::Command, false);
    m_fields.setShown(purpose == Purpose::Resume ? SpecKey::Evaluate : SpecKey::Resume, false);
    m_column->insertWidget(0, m_more->takeCheckpointsCard());
}

QWidget *ProjectForm::makeMainCard()
{
    QFormLayout *form = makeForm();
    m_fields.addLines({form, tr("Command"), SpecKey::Command}, m_command, &Spec::command,
                      [](Spec &spec, const QString &text) {
                          spec.command = text.trimmed();
                          return Result<>();
                      });
    addGpus(form);
    QFrame *card = makeCard(tr("Training"), form);
    // The button stands beside the heading, where it takes no room of its own.
    auto *column = static_cast<QBoxLayout *>(card->layout());
    column->insertLayout(0, makeRow({column->itemAt(0)->widget(), nullptr, m_showSweep}));
    m_showSweep->setStyleSheet(u"padding: 0 7px; min-height: 0;"_s);
    return card;
}

QWidget *ProjectForm::makeSweepCard()
{
    QFormLayout *form = makeForm();
    const auto touch = m_fields.add(
        {form, tr("Parameters"), SpecKey::Sweep}, m_sweep,
        [this](const Spec &spec) { m_sweep->load(spec); },
        [this](Spec &spec) { return m_sweep->store(spec); });
    connect(m_sweep, &SweepEditor::edited, this, touch);
    connect(m_sweep, &SweepEditor::commandChanged, this, &ProjectForm::setCommand);
    connect(this, &ProjectForm::commandTyped, m_sweep, &SweepEditor::setCommand);

    QComboBox *direction = makeComboBox(u"goalKind"_s, {tr("Highest"), tr("Lowest")});
    QLineEdit *metric =
        makeLineEdit(u"goal"_s, tr("A metric, such as val/acc. Without one, Traindock guesses."));
    const auto touchGoal = m_fields.add(
        {form, tr("Best is"), SpecKey::Goal}, wrap(makeRow({direction, metric})),
        [=](const Spec &spec) {
            direction->setCurrentIndex(spec.goal.isLowestBest ? 1 : 0);
            metric->setText(spec.goal.metric);
        },
        [=](Spec &spec) {
            const QString name = metric->text().trimmed();
            spec.goal = {name, !name.isEmpty() && direction->currentIndex() == 1};
            return Result<>();
        });
    metric->setAccessibleName(tr("The metric that tells which run is best"));
    connect(direction, &QComboBox::currentIndexChanged, this, touchGoal);
    connect(metric, &QLineEdit::textChanged, this, touchGoal);
    return makeCard(tr("Sweep"), form);
}

void ProjectForm::addGpus(QFormLayout *form)
{
    using Kind = GpuRequest::Kind;
    QComboBox *kind =
        makeComboBox(u"gpuKind"_s, {tr("None"), tr("This many"), tr("All"), tr("These")});
    QLineEdit *value = makeLineEdit(u"gpuValue"_s);
    value->setAccessibleName(tr("How many GPUs, or which"));
    kind->setMinimumWidth(160);
    const auto adapt = [=] {
        const auto chosen = Kind(kind->currentIndex());
        value->setVisible(chosen == Kind::Count || chosen == Kind::Devices);
        value->setText(chosen == Kind::Count ? u"1"_s : u"0, 1"_s);
    };
    const auto show = [=](const GpuRequest &gpus) {
        kind->setCurrentIndex(int(gpus.kind));
        adapt();
        value->setText(gpus.kind == Kind::Count ? QString::number(gpus.count)
                                                : joinNumbers(gpus.devices, u", "));
    };
    const auto shown = [=] {
        const QStringList spellings{u"0"_s, value->text(), u"all"_s, u'[' + value->text() + u']'};
        return parseGpuRequest(spellings[kind->currentIndex()]);
    };
    const auto touch = m_fields.add(
        {form, tr("GPUs"), SpecKey::Gpus}, wrap(makeRow({kind, value, nullptr})),
        [=](const Spec &spec) { show(spec.gpus); },
        [=](Spec &spec) -> Result<> {
            TD_TRY(gpus, shown());
            spec.gpus = gpus;
            return {};
        });
    const auto changed = [=, this] {
        m_picker->setRequest(shown().value_or(GpuRequest()));
        touch();
    };
    connect(kind, &QComboBox::currentIndexChanged, this, [=] {
        adapt();
        changed();
    });
    connect(value, &QLineEdit::textChanged, this, changed);
    connect(m_picker, &GpuPicker::picked, this, show);
}

} // namespace td::ui
