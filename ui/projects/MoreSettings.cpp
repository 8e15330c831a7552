#include "ui/projects/MoreSettings.h"

#include "core/base/Files.h"
#include "core/base/ShellWords.h"
#include "core/base/Units.h"
#include "core/environment/Templates.h"
#include "core/plan/LaunchPlan.h"
#include "ui/projects/FieldTexts.h"
#include "ui/widgets/Dialogs.h"
#include "ui/workspace/ServerFolderDialog.h"

#include <QDir>
#include <QPlainTextEdit>
#include <QRegularExpression>

namespace td::ui {
namespace {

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

MoreSettings::MoreSettings(Workspace &workspace, QString folder, SpecFields &fields)
    : m_workspace(workspace),
      m_folder(std::move(folder)),
      m_fields(fields),
      m_showAdvanced(makeButton(u"showAdvanced"_s, tr("Advanced"), Icon::Expand, ButtonKind::Flat)),
      m_models(makeLineEdit(u"models"_s, tr("From Hugging Face, for a server with no internet"))),
      m_dashboard(makeComboBox(u"dashboard"_s)),
      m_builder(makeComboBox(
          u"builder"_s, {tr("Here, if this computer can"), tr("This computer"), tr("The server")})),
      m_watch(makeCodeEdit(u"watch"_s, tr("More files, such as csrc/**"))),
      m_stage(makeLineEdit(u"stage"_s, tr("The last")))
{
    auto *grid = new QGridLayout(this);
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
    showMindSpore(false);
}

void MoreSettings::adaptTo(const Spec &spec)
{
    if (spec.cache || spec.dashboard == DashboardKind::MindInsight)
        showMindSpore(true);
    if (usesAdvanced(spec))
        m_showAdvanced->setChecked(true);
    m_lookingForMindSpore.start(
        [project = Project{m_folder, spec}](const Context &) { return usesMindSpore(project); },
        [this](bool usesIt) {
            if (usesIt)
                showMindSpore(true);
        });
}

void MoreSettings::setModels(const QStringList &names)
{
    m_models->setText(namesText(names));
}

QWidget *MoreSettings::takeCheckpointsCard()
{
    layout()->removeWidget(m_checkpoints);
    return m_checkpoints;
}

void MoreSettings::showMindSpore(bool isShown)
{
    m_fields.setShown(SpecKey::Cache, isShown);
    if (isShown && m_dashboard->findData(int(DashboardKind::MindInsight)) < 0)
        m_dashboard->addItem(tr("MindInsight"), int(DashboardKind::MindInsight));
}

void MoreSettings::browse(Mount::Origin origin, QLineEdit *field)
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

QWidget *MoreSettings::makeDataCard()
{
    QFormLayout *form = makeForm();
    connect(m_fields.addMounts({form, tr("Datasets"), SpecKey::Datasets},
                               MountEditor::Kind::Datasets, &Spec::datasets),
            &MountEditor::browseRequested, this, &MoreSettings::browse);
    m_fields.addLine({form, tr("Models"), SpecKey::Models}, m_models, modelsText, readModels);
    m_fields.addText(
        {form, tr("Outputs"), SpecKey::Outputs},
        makeLineEdit(u"outputs"_s, tr("With a snapshot, all that the code writes in its folder")),
        &Spec::outputs);
    addDashboard(form);
    return makeCard(tr("Data and results"), form);
}

void MoreSettings::addDashboard(QFormLayout *form)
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

void MoreSettings::addCode(QFormLayout *form)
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

QWidget *MoreSettings::makeImageCard()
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

QWidget *MoreSettings::makeEnvironmentCard()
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

QWidget *MoreSettings::makeProcessesCard()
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

QWidget *MoreSettings::makeCheckpointsCard()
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

QWidget *MoreSettings::makeAdvancedCard()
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
            &MountEditor::browseRequested, this, &MoreSettings::browse);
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

} // namespace td::ui
