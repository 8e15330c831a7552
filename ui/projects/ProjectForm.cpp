#include "ui/projects/ProjectForm.h"

#include "core/base/Files.h"
#include "core/base/ShellWords.h"
#include "core/base/Units.h"
#include "core/environment/Templates.h"
#include "core/plan/LaunchPlan.h"
#include "ui/gpus/GpuPicker.h"
#include "ui/projects/FieldTexts.h"
#include "ui/projects/SweepEditor.h"
#include "ui/widgets/Dialogs.h"
#include "ui/workspace/ServerFolderDialog.h"

#include <QDir>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace td::ui {
namespace {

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

QLineEdit *makeCodeEdit(const QString &name, const QString &placeholder)
{
    QLineEdit *edit = makeLineEdit(name, placeholder);
    edit->setFont(monospaceFont());
    return edit;
}

bool usesAdvanced(const Spec &spec)
{
    return spec.memory || spec.cpus || spec.ipc != Ipc::Private ||
           spec.network != Network::Private || !spec.workDir.isEmpty() || !spec.mounts.isEmpty() ||
           !spec.ports.isEmpty() || !spec.secrets.isEmpty() || !spec.extra.isEmpty() ||
           !spec.downloads.isEmpty() || spec.retries > 0 || spec.time ||
           !spec.image.target.isEmpty() || !spec.image.watch.isEmpty() ||
           spec.image.builder != Builder::Automatic;
}

} // namespace

ProjectForm::ProjectForm(Workspace &workspace, QString folder)
    : m_workspace(workspace),
      m_folder(std::move(folder)),
      m_picker(new GpuPicker(workspace)),
      m_showMore(makeButton(u"showMore"_s, tr("More settings"), Icon::Expand, ButtonKind::Flat)),
      m_summary(new ElidedLabel(TextRole::Muted)),
      m_showAdvanced(makeButton(u"showAdvanced"_s, tr("Advanced"), Icon::Expand, ButtonKind::Flat)),
      m_showSweep(makeButton(u"showSweep"_s, tr("Sweep"), Icon::Chart, ButtonKind::Flat)),
      m_sweep(new SweepEditor(SweepEditor::Use::Project)),
      m_command(makeLinesEdit(u"command"_s, tr("The image's own command"))),
      m_models(makeLineEdit(u"models"_s, tr("From Hugging Face, for a server with no internet"))),
      m_dashboard(makeComboBox(u"dashboard"_s)),
      m_builder(makeComboBox(
          u"builder"_s, {tr("Here, if this computer can"), tr("This computer"), tr("The server")})),
      m_watch(makeCodeEdit(u"watch"_s, tr("More files, such as csrc/**"))),
      m_stage(makeLineEdit(u"stage"_s, tr("The last")))
{
    QWidget *main = makeMainCard();
    QWidget *sweep = makeSweepCard();
    m_more = makeMoreSettings();
    m_summary->setObjectName(u"settingsInUse"_s);
    QHBoxLayout *fold = makeRow({m_showMore, m_summary});
    fold->setStretch(1, 1);
    m_column = makeColumn({main, sweep, m_picker, wrap(fold), m_more, nullptr}, space::kMedium);
    auto *area = static_cast<QScrollArea *>(makeScrollable(m_column));
    setLayout(makeColumn({area}));
    m_showSweep->setToolTip(tr("Tries several values for options of the command."));
    showMindSpore(false);

    // What has just been shown has no place until the layout has run.
    const auto reveal = [area](QWidget *widget) {
        QTimer::singleShot(50, widget, [area, widget] { area->ensureWidgetVisible(widget); });
    };
    const std::array folds{std::pair{m_showSweep, sweep}, std::pair{m_showMore, m_more},
                           std::pair{m_showAdvanced, m_advanced}};
    for (const auto &[button, part] : folds) {
        part->hide();
        button->setCheckable(true);
        connect(button, &QPushButton::toggled, part, &QWidget::setVisible);
    }
    for (QPushButton *button : {m_showMore, m_showAdvanced}) {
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
    m_server = server;
    m_picker->setServer(server);
}

void ProjectForm::browse(Mount::Origin origin, QLineEdit *field)
{
    const QString present = field->text().trimmed();
    if (origin == Mount::Origin::Local) {
        choosePath(field, PathKind::Folder, tr("Choose the dataset"),
                   Project{m_folder, {}}.resolve(present),
                   [field, folder = m_folder](const QString &path) {
                       field->setText(isWithin(path, folder) ? QDir(folder).relativeFilePath(path)
                                                             : shortPath(path));
                   });
    } else if (const auto server = m_workspace.machine(m_server)) {
        chooseServerFolder(field, server, m_workspace.prompter(), present,
                           [field](const QString &path) { field->setText(path); });
    }
}

void ProjectForm::addCode(QFormLayout *form)
{
    QComboBox *kind = makeComboBox(u"codeKind"_s, {tr("Snapshot of"), tr("In the image")});
    QLineEdit *folder = makeLineEdit(u"codeFolder"_s, u"."_s);
    kind->setToolTip(
        tr("With a snapshot, an edit needs no new image, and each run remembers its code."));
    folder->setAccessibleName(tr("The folder of the code"));
    const auto isSnapshot = [kind] { return kind->currentIndex() == 0; };
    const auto touch = m_fields.add(
        {form, tr("Code"), SpecKey::Code}, wrap(makeRow({kind, folder})),
        [=](const Spec &spec) {
            kind->setCurrentIndex(spec.code.isEmpty() ? 1 : 0);
            folder->setText(spec.code);
        },
        [=](Spec &spec) {
            const QString path = folder->text().trimmed();
            spec.code = !isSnapshot() ? QString() : path.isEmpty() ? u"."_s : path;
            return Result<>();
        });
    connect(kind, &QComboBox::currentIndexChanged, this, [=] {
        folder->setVisible(isSnapshot());
        touch();
    });
    connect(folder, &QLineEdit::textChanged, this, touch);
}

void ProjectForm::load(const Spec &spec)
{
    if (spec.cache || spec.dashboard == DashboardKind::MindInsight)
        showMindSpore(true);
    m_fields.load(spec);
    showSettingsInUse(spec);
    if (!spec.sweep.isEmpty() || !spec.params.isEmpty() || !spec.goal.metric.isEmpty())
        m_showSweep->setChecked(true);
    if (usesAdvanced(spec))
        m_showAdvanced->setChecked(true);
    m_lookingForMindSpore.start(
        [project = Project{m_folder, spec}](const Context &) { return usesMindSpore(project); },
        [this](bool usesIt) {
            if (usesIt)
                showMindSpore(true);
        });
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
    m_models->setText(namesText(names));
}

void ProjectForm::showMindSpore(bool isShown)
{
    m_fields.setShown(SpecKey::Cache, isShown);
    if (isShown && m_dashboard->findData(int(DashboardKind::MindInsight)) < 0)
        m_dashboard->addItem(tr("MindInsight"), int(DashboardKind::MindInsight));
}

void ProjectForm::addDashboard(QFormLayout *form)
{
    m_dashboard->addItem(tr("TensorBoard"), int(DashboardKind::TensorBoard));
    m_dashboard->addItem(tr("None"), int(DashboardKind::None));
    const auto touch = m_fields.add(
        {form, tr("Dashboard"), SpecKey::Dashboard}, m_dashboard,
        [this](const Spec &spec) {
            m_dashboard->setCurrentIndex(m_dashboard->findData(int(spec.dashboard)));
        },
        [this](Spec &spec) {
            spec.dashboard = DashboardKind(m_dashboard->currentData().toInt());
            return Result<>();
        });
    connect(m_dashboard, &QComboBox::currentIndexChanged, this, touch);
}

void ProjectForm::showCommandFor(Purpose purpose)
{
    if (purpose != Purpose::Resume && purpose != Purpose::Evaluate)
        return;
    m_fields.setShown(SpecKey::Command, false);
    m_fields.setShown(purpose == Purpose::Resume ? SpecKey::Evaluate : SpecKey::Resume, false);
    m_more->layout()->removeWidget(m_checkpoints);
    m_column->insertWidget(0, m_checkpoints);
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

QWidget *ProjectForm::makeMoreSettings()
{
    auto *grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setSpacing(space::kMedium);
    grid->addWidget(makeDataCard(), 0, 0, 1, 2);
    grid->addWidget(makeImageCard(), 1, 0);
    grid->addWidget(makeEnvironmentCard(), 1, 1);
    grid->addWidget(makeProcessesCard(), 2, 0, 1, 2);
    m_checkpoints = makeCheckpointsCard();
    grid->addWidget(m_checkpoints, 3, 0, 1, 2);
    grid->addWidget(m_showAdvanced, 4, 0, Qt::AlignLeft);
    m_advanced = makeAdvancedCard();
    grid->addWidget(m_advanced, 5, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    return wrap(grid);
}

QWidget *ProjectForm::makeProcessesCard()
{
    QFormLayout *form = makeForm();
    m_fields.addChoice({form, tr("Launcher"), SpecKey::Launcher},
                       QStringList{tr("None")} + kLauncherNames.all().mid(1), &Spec::launcher);
    m_fields.addParsed({form, tr("Shared memory"), SpecKey::Shm},
                       tr("%1, more with many GPUs").arg(sizeSpelling(kDefaultShm)), &Spec::shm,
                       parseSizeSetting, sizeText);
    m_fields.addParsed({form, tr("Time to save"), SpecKey::Grace},
                       tr("%1s after Stop").arg(kDefaultGraceSeconds), &Spec::grace, parseGrace,
                       graceText);
    return makeCard(tr("Processes"), form);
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

QWidget *ProjectForm::makeImageCard()
{
    QFormLayout *form = makeForm();
    addCode(form);
    QComboBox *kind = makeComboBox(u"imageKind"_s, {tr("Build folder"), tr("Use image")});
    QLineEdit *value = makeLineEdit(u"imageValue"_s);
    QLineEdit *dockerfile = makeLineEdit(u"dockerfile"_s, u"Dockerfile"_s);
    QPlainTextEdit *arguments = makeLinesEdit(u"buildArguments"_s, tr("NAME=value"));
    value->setAccessibleName(tr("The folder to build, or the image to use"));
    dockerfile->setAccessibleName(tr("Dockerfile"));
    arguments->setAccessibleName(tr("Build arguments"));
    const auto builds = [kind] { return kind->currentIndex() == int(ImageSource::Kind::Build); };
    const auto adapt = [=, this] {
        value->setPlaceholderText(builds() ? u"."_s : u"pytorch/pytorch:latest"_s);
        for (QWidget *option :
             std::initializer_list<QWidget *>{dockerfile, arguments, m_builder, m_watch, m_stage})
            option->setEnabled(builds());
    };
    const auto load = [=, this](const Spec &spec) {
        m_builder->setCurrentIndex(int(spec.image.builder));
        m_watch->setText(spec.image.watch.join(u", "));
        m_stage->setText(spec.image.target);
        kind->setCurrentIndex(int(spec.image.kind));
        value->setText(spec.image.value);
        dockerfile->setText(spec.image.dockerfile);
        arguments->setPlainText(variablesText(spec.image.arguments));
        adapt();
    };
    const auto store = [=, this](Spec &spec) -> Result<> {
        spec.image = {ImageSource::Kind(kind->currentIndex()), value->text().trimmed()};
        if (!builds())
            return {};
        if (spec.image.value.isEmpty())
            spec.image.value = u"."_s;
        spec.image.dockerfile = dockerfile->text().trimmed();
        spec.image.target = m_stage->text().trimmed();
        spec.image.builder = Builder(m_builder->currentIndex());
        spec.image.watch = m_watch->text().trimmed().split(QRegularExpression(uR"(\s*,\s*)"_s),
                                                           Qt::SkipEmptyParts);
        return readVariables(spec.image.arguments, arguments->toPlainText());
    };
    const auto touch = m_fields.add({form, tr("Image"), SpecKey::Image},
                                    wrap(makeRow({kind, value})), load, store);
    form->addRow(makeLabel(tr("Dockerfile"), TextRole::Muted), dockerfile);
    form->addRow(makeLabel(tr("Build arguments"), TextRole::Muted), arguments);
    connect(kind, &QComboBox::currentIndexChanged, this, [=] {
        value->clear();
        adapt();
        touch();
    });
    connect(value, &QLineEdit::textChanged, this, touch);
    connect(dockerfile, &QLineEdit::textChanged, this, touch);
    connect(m_builder, &QComboBox::currentIndexChanged, this, touch);
    connect(m_watch, &QLineEdit::textChanged, this, touch);
    connect(m_stage, &QLineEdit::textChanged, this, touch);
    connect(arguments, &QPlainTextEdit::textChanged, this, touch);
    return makeCard(tr("Code and image"), form);
}

QWidget *ProjectForm::makeEnvironmentCard()
{
    QFormLayout *form = makeForm();
    m_fields.addText({form, tr("Project name"), SpecKey::Name}, makeLineEdit(u"projectName"_s),
                     &Spec::name);
    m_fields.addLines(
        {form, tr("Variables"), SpecKey::Env}, makeLinesEdit(u"env"_s, tr("NAME=value")),
        [](const Spec &spec) { return variablesText(spec.env); },
        [](Spec &spec, const QString &text) { return readVariables(spec.env, text); });
    m_fields.addChoice({form, tr("Run as"), SpecKey::User}, {tr("My account"), tr("root")},
                       &Spec::user);
    m_fields.addChoice({form, tr("Dataset cache"), SpecKey::Cache},
                       {tr("None"), tr("MindSpore's cache server")}, &Spec::cache);
    return makeCard(tr("Environment"), form);
}

QWidget *ProjectForm::makeDataCard()
{
    QFormLayout *form = makeForm();
    connect(m_fields.addMounts({form, tr("Datasets"), SpecKey::Datasets},
                               MountEditor::Kind::Datasets, &Spec::datasets),
            &MountEditor::browseRequested, this, &ProjectForm::browse);
    m_fields.addLine({form, tr("Models"), SpecKey::Models}, m_models, modelsText, readModels);
    m_fields.addText(
        {form, tr("Outputs"), SpecKey::Outputs},
        makeLineEdit(u"outputs"_s, tr("With a snapshot, all that the code writes in its folder")),
        &Spec::outputs);
    addDashboard(form);
    return makeCard(tr("Data and results"), form);
}

QWidget *ProjectForm::makeCheckpointsCard()
{
    QFormLayout *form = makeForm();
    m_fields.addText(
        {form, tr("To resume"), SpecKey::Resume},
        makeCodeEdit(u"resume"_s, tr("The command, and --resume %1").arg(kCheckpointMark)),
        &Spec::resume);
    m_fields.addText(
        {form, tr("To evaluate"), SpecKey::Evaluate},
        makeCodeEdit(u"evaluate"_s, tr("Such as python val.py --weights %1").arg(kCheckpointMark)),
        &Spec::evaluate);
    return makeCard(tr("Checkpoints"), form);
}

QWidget *ProjectForm::makeAdvancedCard()
{
    QFormLayout *left = makeForm();
    QFormLayout *right = makeForm();
    QFormLayout *wide = makeForm();
    m_fields.addParsed({left, tr("Memory limit"), SpecKey::Memory}, tr("None"), &Spec::memory,
                       parseSizeSetting, sizeText);
    m_fields.addParsed({left, tr("CPU cores"), SpecKey::Cpus}, tr("All"), &Spec::cpus, parseCpus,
                       cpusText);
    m_fields.addParsed({left, tr("Log limit"), SpecKey::LogLimit}, sizeSpelling(kDefaultLogLimit),
                       &Spec::logLimit, parseSizeSetting, sizeText);
    m_fields.addParsed({left, tr("Time limit"), SpecKey::Time}, tr("None, or such as 8h"),
                       &Spec::time, parseTimeLimit, timeText);
    m_fields.addParsed({right, tr("Retries"), SpecKey::Retries}, tr("After a crash that is no bug"),
                       &Spec::retries, parseRetries, retriesText);
    m_fields.addChoice({left, tr("IPC"), SpecKey::Ipc}, {tr("Private"), tr("The server's (host)")},
                       &Spec::ipc);
    m_fields.addText({left, tr("Working folder"), SpecKey::WorkDir},
                     makeLineEdit(u"workdir"_s, tr("The image's")), &Spec::workDir);
    m_fields.addChoice({right, tr("Network"), SpecKey::Network},
                       {tr("Private"), tr("The server's (host)"), tr("None")}, &Spec::network);
    m_fields.addParsed({right, tr("Ports"), SpecKey::Ports}, tr("To forward here, such as 8888"),
                       &Spec::ports, parsePorts, portsText);
    m_fields.addParsed({right, tr("Secrets"), SpecKey::Secrets}, tr("Names only, such as HF_TOKEN"),
                       &Spec::secrets, parseNames, namesText);
    m_builder->setAccessibleName(tr("Build on"));
    m_watch->setAccessibleName(tr("Rebuild for"));
    right->addRow(makeLabel(tr("Build on"), TextRole::Muted), m_builder);
    right->addRow(makeLabel(tr("Rebuild for"), TextRole::Muted), m_watch);
    m_stage->setAccessibleName(tr("Stage to build"));
    right->addRow(makeLabel(tr("Stage to build"), TextRole::Muted), m_stage);
    m_fields.addText({wide, tr("Setup"), SpecKey::Setup},
                     makeCodeEdit(u"setup"_s, tr("Only where a server's own environment is used, "
                                                 "such as pip install -r requirements.txt")),
                     &Spec::setup);
    m_fields.addLines(
        {wide, tr("Downloads"), SpecKey::Downloads},
        makeLinesEdit(u"webFiles"_s,
                      tr("URL PATH, one on each line. A PATH that ends in / unpacks an archive.")),
        downloadsText, readDownloads);
    connect(m_fields.addMounts({wide, tr("More mounts"), SpecKey::Mounts},
                               MountEditor::Kind::Mounts, &Spec::mounts),
            &MountEditor::browseRequested, this, &ProjectForm::browse);
    m_fields.addParsed({wide, tr("Extra arguments"), SpecKey::Extra},
                       tr("For docker, such as --cap-add SYS_PTRACE"), &Spec::extra,
                       splitShellWords, joinShellWords);
    QHBoxLayout *halves = makeRow({}, 2 * space::kLarge + space::kMedium);
    halves->addLayout(left, 1);
    halves->addLayout(right, 1);
    QVBoxLayout *column = makeColumn({});
    column->addLayout(halves);
    column->addLayout(wide);
    return makeCard(tr("Advanced"), column);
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
