#include "core/environment/Templates.h"
#include "core/project/Blanks.h"
#include "core/project/PythonText.h"
#include "core/project/ResumeCommand.h"
#include "core/project/SpecRules.h"
#include "core/proposal/ProposalDraft.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

/// Code that is told its rank in another way has a launcher of its own.
bool joinsGroupByVariables(const QString &code)
{
    return std::ranges::any_of(findCalls(code, u"init_process_group"_s), [&](const auto &call) {
        return !call.named.contains(u"rank"_s) || codeHas(code, uR"(["']RANK["'])"_s);
    });
}

void findLauncher(ProposalDraft &draft)
{
    const QString &code = draft.code;
    const QString own = draft.imports.code.value(draft.proposal.script);
    // These start a process for each GPU themselves, or run as well with one.
    if (codeHas(own, uR"(^\h*(from|import)\h+(pytorch_)?lightning)"_s))
        return;
    if (codeHas(
            code,
            uR"(^(from|import)\h+(mpi4py|horovod)|(from|import)\h+mindspore\.communication)"_s)) {
        draft.spec().launcher = Launcher::Mpirun;
        draft.explain(Tr::tr("The code uses MPI, so mpirun starts a process for each GPU."));
    } else if (codeHas(code, uR"(\b(mp|multiprocessing)\.spawn\()"_s)) {
        draft.explain(Tr::tr("The code starts its own processes, so it needs no launcher."));
    } else if (codeHas(code, uR"(["']LOCAL_RANK["'])"_s)) {
        draft.spec().launcher = Launcher::Torchrun;
        draft.explain(
            Tr::tr("The code reads LOCAL_RANK, so torchrun starts a process for each GPU."));
    } else if (codeHas(code, uR"(["']--local[_-]rank["'])"_s)) {
        draft.spec().launcher = Launcher::TorchDistributedLaunch;
        draft.explain(Tr::tr("The code takes --local_rank, so torch.distributed.launch starts a "
                             "process for each GPU."));
    } else if (joinsGroupByVariables(code)) {
        draft.spec().launcher = Launcher::Torchrun;
        draft.explain(
            Tr::tr("The code joins a process group, so torchrun starts a process for each "
                   "GPU."));
    }
}

/// Where the code says that it writes, up to the part that it fills in. Empty if it does not say.
QString findOutputPath(const QString &code)
{
    const QString literal = uR"(\s*(?:os\.path\.join\(|Path\()?f?["']([^"'\n]{1,200})["'])"_s;
    const QString name = u"(?:(?:out|output|log|save|work|summary|results?)[_-]?dir|output)"_s;
    const QStringList patterns{
        uR"(["']--%1["'][^()]{0,200}?default\s*=%2)"_s.arg(name, literal),
        uR"((?:SummaryWriter|create_file_writer|Summary(?:Collector|Record))\(%1)"_s.arg(literal),
        uR"((?i)\b%1\s*=%2)"_s.arg(name, literal),
        uR"(ModelCheckpoint\([^()]{0,200}?(?:directory|dirpath)\s*=%1)"_s.arg(literal)};
    static const QRegularExpression fixed(
        uR"(\A(/[\w./-]+(?=/|\z)|(\.\./)*[^/{%$~:.]+(?=/|\z)))"_s);
    for (const QString &pattern : patterns) {
        const QString path = QDir::cleanPath(QRegularExpression(pattern).match(code).captured(1));
        if (QString folder = fixed.match(path).captured().trimmed();
            !folder.isEmpty() && folder != u"/tmp")
            return folder;
    }
    return {};
}

/// A run keeps all that it writes in its own folder, so a guess is needed only for other places.
void findOutputs(ProposalDraft &draft)
{
    QString folder = findOutputPath(draft.code);
    if (!draft.startFolder.isEmpty() && !folder.isEmpty() && !folder.startsWith(u'/'))
        folder = QDir::cleanPath(draft.startFolder + u'/' + folder);
    const bool isOutside = folder.startsWith(u'/') || folder.startsWith(u"..");
    const bool isForMindInsight = draft.spec().dashboard == DashboardKind::MindInsight &&
                                  !folder.isEmpty() && !draft.scan.has(folder);
    if ((isOutside || isForMindInsight) &&
        draft.tryChange([&](Spec &spec) { spec.outputs = folder; })) {
        draft.explain(
            Tr::tr("The code seems to write to %1, so that is the outputs folder.").arg(folder));
    } else if (!draft.proposal.script.isEmpty()) {
        draft.explain(
            Tr::tr("All that a run writes in the project's folder is kept as its results."));
    }
}

void findDashboard(ProposalDraft &draft, const ProjectNeeds &needs)
{
    static const QRegularExpression writer(
        uR"((?i)tensorboard|\.summary\.|lightning|ultralytics|transformers|metric_writers|mmengine)"_s);
    const auto writes = [](const Requirement &package) { return package.name.contains(writer); };
    if (needs.framework == Framework::MindSpore) {
        draft.spec().dashboard = DashboardKind::MindInsight;
        draft.explain(Tr::tr("MindSpore's dashboard is MindInsight."));
    } else if (!draft.scan.code.isEmpty() && !draft.code.contains(writer) &&
               draft.scan.code.values().filter(writer).isEmpty() &&
               std::ranges::none_of(needs.dependencies.packages, writes)) {
        draft.spec().dashboard = DashboardKind::None;
        draft.explain(Tr::tr("Nothing seems to write for TensorBoard, so there is no dashboard."));
    }
}

void findCheckpointCommands(ProposalDraft &draft)
{
    const QString resume = resumeArguments(draft.code);
    // A copy of the command would keep its blanks. The window proposes this again when it resumes.
    if (!resume.startsWith(u"--resume ") &&
        (!resume.startsWith(u"++") || draft.code.contains(u"ckpt_path")) &&
        blanksIn(draft.spec().command).isEmpty()) {
        draft.spec().resume = draft.spec().command + u' ' + resume;
        draft.explain(Tr::tr("The code seems to resume with %1.")
                          .arg(resume.left(resume.indexOf(QRegularExpression(u"[ =]"_s)))));
    }
    static const QRegularExpression evaluates(uR"((\A|/)(eval(uate)?|val(idate)?|test)\.py\z)"_s);
    for (const QString &path : draft.scan.files.filter(evaluates)) {
        const QString option = declaredOption(draft.scan.code.value(path),
                                              u"weights|(?:checkpoint|ckpt)(?:[_-](?:path|file))?"
                                              "|model[_-]path"_s);
        if (option.isEmpty())
            continue;
        draft.spec().evaluate = u"%1 %2 %3"_s.arg(pythonCall(path), option, kCheckpointMark);
        draft.explain(
            Tr::tr("%1 takes a checkpoint with %2, so it seems to evaluate.").arg(path, option));
        return;
    }
}

/// What the script needs in order to find the project's modules, and to see them rebuilt.
void findModules(ProposalDraft &draft, const ProjectNeeds &needs)
{
    const Dependencies &lists = needs.dependencies;
    QStringList folders = draft.imports.searchPath;
    if (draft.spec().command.contains(u" -m "))
        folders.removeAll(u"."_s);
    for (QString &folder : folders)
        folder = QDir::cleanPath(
            u"../"_s.repeated(draft.startFolder.split(u'/', Qt::SkipEmptyParts).size()) + folder);
    if (!folders.isEmpty() && !codeHas(draft.code, uR"(rootutils\.setup_root)"_s)) {
        draft.spec().env.append({u"PYTHONPATH"_s, folders.join(u':')});
        draft.explain(Tr::tr("The script imports modules from outside its own folder, so "
                             "PYTHONPATH names their place."));
    }
    if (lists.needsCompiler && draft.spec().image.kind == ImageSource::Kind::Build) {
        for (const QString &suffix : u"c cc cpp cu cuh h hpp pyx"_s.split(u' '))
            draft.spec().image.watch.append(u"**/*."_s + suffix);
    }
}

void findDatasets(ProposalDraft &draft, const ProjectNeeds &needs)
{
    for (const QString &folder : std::as_const(draft.scan.dataFolders)) {
        // YOLOv5 keeps its settings there.
        if (!needs.isYoloV5 || folder != u"data")
            draft.addDataset(folder);
    }
    const auto isOnHub = [](const PythonCall &call) {
        static const QStringList formats{u"json"_s, u"csv"_s, u"text"_s, u"parquet"_s,
                                         u"imagefolder"_s};
        return !formats.contains(stringLiteral(call.argument(u"path"_s, 0)).value_or(QString()));
    };
    const bool usesHub = draft.imports.outside.contains(u"datasets"_s) &&
                         std::ranges::any_of(findCalls(draft.code, u"load_dataset"_s), isOnHub);
    if (usesHub && (!draft.spec().models.isEmpty() ||
                    std::ranges::any_of(draft.proposal.arguments, &OpenArgument::mayNameModel)))
        draft.spec().env.append({u"HF_HUB_OFFLINE"_s, u"0"_s});
    if (usesHub ||
        codeHas(draft.code, uR"(\bdownload\s*=\s*True|tfds\.(load|builder)\(|\.load_data\(\))"_s)) {
        draft.ask(Tr::tr("The code may download its data. If the server has no internet, get the "
                         "data onto this computer, and add its folder as a dataset."));
    }
}

} // namespace

bool ProposalDraft::tryChange(const std::function<void(Spec &)> &change)
{
    Spec changed = spec();
    change(changed);
    if (findProblem(changed))
        return false;
    spec() = changed;
    return true;
}

void ProposalDraft::addDataset(const QString &folder)
{
    constexpr int kMostDatasets = 8;
    const auto add = [&folder](Spec &one) {
        one.datasets.append({Mount::Origin::Local, folder, folder});
    };
    if (spec().datasets.size() < kMostDatasets && folder == folder.trimmed() &&
        std::ranges::count(spec().datasets, folder, &Mount::path) == 0 && tryChange(add)) {
        explain(Tr::tr("%1 looks like a dataset, so it is uploaded and mounted read-only.")
                    .arg(folder));
    }
}

Result<Proposal> proposeProject(const QString &folder, const Context &context,
                                const ProposalChoices &choices)
{
    if (!QFileInfo(folder).isDir())
        return loadProject(folder).error();
    const Project project = newProject(folder);
    TD_TRY(scan, scanFolder(project.folder, context));
    ProposalDraft draft{{project}, scan};
    proposeScript(draft, choices.script, context);
    const ProjectNeeds needs = findNeeds(scan, draft.proposal.script, context);
    TD_CHECK(context.checkStop());
    draft.proposal.framework = needs.framework;
    proposeImage(draft, choices.environment);
    if (needs.isYoloV5) {
        proposeForYolo(draft);
    } else {
        if (needs.framework != Framework::None) {
            draft.spec().gpus = {GpuRequest::Kind::Count, 1};
            draft.explain(needs.frameworkReason + u' ' + Tr::tr("It gets one idle GPU."));
        }
        proposeArguments(draft);
        findModules(draft, needs);
        proposePretrained(draft);
        findDashboard(draft, needs);
        findOutputs(draft);
        findCheckpointCommands(draft);
    }
    if (!needs.unknown.isEmpty() && getsDockerfile(draft.proposal.project)) {
        draft.ask(Tr::tr("Which packages give these modules: %1? Name them in a requirements.txt.")
                      .arg(needs.unknown.join(u", ")));
    }
    findLauncher(draft);
    findDatasets(draft, needs);
    if (scan.isPartial)
        draft.explain(Tr::tr("The folder is large, and only a part of it was read."));
    return draft.proposal;
}

} // namespace td
