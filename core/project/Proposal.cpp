#include "core/project/Proposal.h"

#include "core/base/Command.h"
#include "core/base/Files.h"
#include "core/project/FolderScan.h"
#include "core/project/ResumeCommand.h"
#include "core/project/SpecRules.h"
#include "core/project/YoloData.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

QRegularExpressionMatch findInCode(const QString &code, const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::MultilineOption).match(code);
}

bool codeHas(const QString &code, const QString &pattern)
{
    return findInCode(code, pattern).hasMatch();
}

int scoreAsTrainingScript(const QString &path, const QString &code)
{
    const QString name = path.section(u'/', -1).chopped(3);
    const bool trains = codeHas(code, uR"(\.(backward|fit|train|minimize|apply_gradients)\()"_s);
    const bool isProgram = code.contains(u"__main__") || !path.contains(u'/');
    const bool isNamed = name.contains(u"train") && !name.endsWith(u"trainer") &&
                         !name.startsWith(u"test") && !name.contains(u"util");
    const int byName = name == u"train"                    ? 8
                       : isNamed                           ? 5
                       : name == u"main" || name == u"run" ? 3
                                                           : 0;
    if (!isProgram || (byName == 0 && !trains))
        return 0;
    return 10 + byName + (trains ? 2 : 0) - 2 * int(path.count(u'/'));
}

class Proposer
{
public:
    Proposer(const QString &folder, FolderScan scan)
        : m_proposal{newProject(folder)},
          m_scan(std::move(scan)),
          m_allCode(m_scan.code.values().join(u'\n'))
    {}

    Proposal propose()
    {
        findScript();
        if (m_script == u"train.py" && m_scan.files.contains(u"models/yolo.py")) {
            proposeForYolo();
        } else {
            findFramework();
            findOutputs();
            findDashboard();
            findCheckpointCommands();
        }
        findLauncher();
        for (const QString &folder : std::as_const(m_scan.dataFolders)) {
            // YOLOv5 keeps its settings there.
            if (m_proposal.fitting != ImageTemplate::YoloV5 || folder != u"data")
                addDataset(folder);
        }
        if (m_scan.isPartial)
            explain(Tr::tr("The folder is large, and only a part of it was read."));
        return m_proposal;
    }

private:
    Spec &spec() { return m_proposal.project.spec; }
    void explain(const QString &reason) { m_proposal.reasons.append(reason); }

    /// Names in a folder can be anything, so a setting is taken only if it is valid.
    bool tryChange(const std::function<void(Spec &)> &change)
    {
        Spec changed = spec();
        change(changed);
        if (findProblem(changed))
            return false;
        spec() = changed;
        return true;
    }

    static QString pythonCall(const QString &script)
    {
        return Command{"python", script.startsWith(u'-') ? u"./"_s + script : script}.toShell();
    }

    void findScript()
    {
        int best = 0;
        for (const QString &path : std::as_const(m_scan.files)) {
            const int score =
                m_scan.code.contains(path) ? scoreAsTrainingScript(path, m_scan.code[path]) : 0;
            if (score > best)
                m_script = path;
            best = std::max(best, score);
        }
        if (m_script.isEmpty() && m_scan.code.size() == 1)
            m_script = m_scan.code.firstKey();
        if (m_script.isEmpty()) {
            if (!m_scan.code.isEmpty())
                explain(Tr::tr("No file looks like the training script, so enter the command."));
            return;
        }
        spec().command = pythonCall(m_script);
        m_trainingCode = m_scan.code[m_script];
        // The script's own modules often set up the launcher and the logs.
        static const QRegularExpression imports(uR"(^\h*(?:from|import)\h+([\w.]+))"_s,
                                                QRegularExpression::MultilineOption);
        QSet<QString> modules;
        for (const auto &match : imports.globalMatch(m_scan.code[m_script]))
            modules.insert(match.captured(1).replace(u'.', u'/') + u".py"_s);
        for (const QString &path : m_scan.code.keys()) {
            if (modules.contains(path) || modules.contains(path.section(u'/', 1)))
                m_trainingCode += u'\n' + m_scan.code[path];
        }
    }

    void findFramework()
    {
        const struct
        {
            ImageTemplate fitting;
            QString name;
            QString modules;
        } frameworks[] = {
            {ImageTemplate::MindSporeCuda11, u"MindSpore"_s, u"mindspore"_s},
            {ImageTemplate::PyTorch, u"PyTorch"_s,
             u"torch|pytorch|torchvision|(pytorch.)?lightning|ultralytics|accelerate"_s},
            {ImageTemplate::TensorFlow, u"TensorFlow"_s, u"tensorflow|keras"_s}};
        const QString imported = uR"(^\h*(?:from|import)\h+(?:[\w.]+(?: as \w+)?,\h*)*(?:%1)\b)"_s;
        const QString listed = uR"((?i)(?:^|[\s"'])(?:%1)(?:[_-]gpu)?(?![\w-]))"_s;
        const struct
        {
            const QString &text;
            QString pattern;
            QString reason;
        } sources[] = {{m_trainingCode, imported, Tr::tr("The training code imports %1.")},
                       {m_scan.requirements, listed, Tr::tr("The requirements name %1.")},
                       {m_allCode, imported, Tr::tr("The code imports %1.")}};
        if (!m_script.isEmpty())
            explain(Tr::tr("%1 looks like the training script.").arg(m_script));
        for (const auto &source : sources) {
            for (const auto &framework : frameworks) {
                if (!codeHas(source.text, source.pattern.arg(framework.modules)))
                    continue;
                m_proposal.fitting = framework.fitting;
                spec().gpus = {GpuRequest::Kind::Count, 1};
                explain(source.reason.arg(framework.name) + u' ' + Tr::tr("It gets one idle GPU."));
                return;
            }
        }
    }

    void findLauncher()
    {
        const QString &code = m_trainingCode;
        if (codeHas(code, uR"((from|import)\h+(mpi4py|horovod|mindspore\.communication))"_s)) {
            spec().launcher = Launcher::Mpirun;
            explain(Tr::tr("The code uses MPI, so mpirun starts a process for each GPU."));
        } else if (codeHas(code, uR"(\b(mp|multiprocessing)\.spawn\()"_s)) {
            explain(Tr::tr("The code starts its own processes, so it needs no launcher."));
        } else if (codeHas(code, uR"(["']LOCAL_RANK["'])"_s)) {
            spec().launcher = Launcher::Torchrun;
            explain(
                Tr::tr("The code reads LOCAL_RANK, so torchrun starts a process for each GPU."));
        } else if (codeHas(code, uR"(["']--local[_-]rank["'])"_s)) {
            spec().launcher = Launcher::TorchDistributedLaunch;
            explain(Tr::tr("The code takes --local_rank, so torch.distributed.launch starts a "
                           "process for each GPU."));
        } else if (code.contains(u"init_process_group(")) {
            spec().launcher = Launcher::Torchrun;
            explain(Tr::tr("The code joins a process group, so torchrun starts a process for each "
                           "GPU."));
        }
    }

    void findOutputs()
    {
        const QString literal = uR"(\s*(?:os\.path\.join\(|Path\()?f?["']([^"'\n]{1,200})["'])"_s;
        const QString name = u"(?:(?:out|output|log|save|work|summary|results?)[_-]?dir|output)"_s;
        const QStringList patterns{
            uR"(["']--%1["'][^()]{0,200}?default\s*=%2)"_s.arg(name, literal),
            uR"((?:SummaryWriter|create_file_writer|Summary(?:Collector|Record))\(%1)"_s.arg(
                literal),
            uR"((?i)\b%1\s*=%2)"_s.arg(name, literal),
            uR"(ModelCheckpoint\([^()]{0,200}?(?:directory|dirpath)\s*=%1)"_s.arg(literal)};
        // Up to the part that the code fills in.
        static const QRegularExpression fixed(uR"(\A(/[\w./-]+(?=/|\z)|[^/{%$~:]+(?=/|\z)))"_s);
        for (const QString &pattern : patterns) {
            const QString path = QDir::cleanPath(findInCode(m_trainingCode, pattern).captured(1));
            const QString folder = fixed.match(path).captured().trimmed();
            if (!folder.isEmpty() && !holdsCode(folder) && !m_scan.dataFolders.contains(folder) &&
                folder != u"/tmp" && !folder.contains(u'.') &&
                tryChange([&](Spec &one) { one.outputs = folder; })) {
                explain(
                    Tr::tr("The code writes to %1, so that is the outputs folder.").arg(folder));
                return;
            }
        }
        if (codeHas(m_trainingCode, uR"((from|import)\h+(pytorch_)?lightning)"_s)) {
            spec().outputs = u"lightning_logs"_s;
            explain(Tr::tr("Lightning writes to lightning_logs, so that is the outputs folder."));
        } else if (codeHas(m_trainingCode, uR"(SummaryWriter\(\s*\)|import YOLO\b)"_s)) {
            spec().outputs = u"runs"_s;
            explain(Tr::tr("The code writes to runs by default, so that is the outputs folder."));
        } else if (!m_script.isEmpty()) {
            explain(Tr::tr("Where the code saves is not clear. All that it writes in its own "
                           "folder is kept."));
        }
    }

    /// A mount there would hide it.
    [[nodiscard]] bool holdsCode(const QString &folder) const
    {
        return std::ranges::any_of(m_scan.code.keys(), [&folder](const QString &path) {
            return path.startsWith(folder + u'/');
        });
    }

    void findDashboard()
    {
        if (m_proposal.fitting == ImageTemplate::MindSporeCuda11) {
            spec().dashboard = DashboardKind::MindInsight;
            explain(Tr::tr("MindSpore's dashboard is MindInsight."));
        } else if (!m_scan.code.isEmpty() &&
                   !codeHas(
                       m_allCode + m_scan.requirements,
                       uR"((?i)tensorboard|\.summary\.|lightning|ultralytics|transformers)"_s)) {
            spec().dashboard = DashboardKind::None;
            explain(Tr::tr("Nothing writes for TensorBoard, so there is no dashboard."));
        }
    }

    void findCheckpointCommands()
    {
        const QString resume = resumeArguments(m_trainingCode);
        if (!resume.startsWith(u"--resume ")) {
            spec().resume = spec().command + u' ' + resume;
            explain(Tr::tr("The code resumes with %1.")
                        .arg(resume.left(resume.indexOf(QRegularExpression(u"[ =]"_s)))));
        }
        static const QRegularExpression evaluates(
            uR"((\A|/)(eval(uate)?|val(idate)?|test)\.py\z)"_s);
        for (const QString &path : m_scan.files.filter(evaluates)) {
            const QString option = declaredOption(
                m_scan.code.value(path), u"weights|(?:checkpoint|ckpt)(?:[_-](?:path|file))?"
                                         "|model[_-]path"_s);
            if (option.isEmpty())
                continue;
            spec().evaluate = u"%1 %2 %3"_s.arg(pythonCall(path), option, kCheckpointMark);
            explain(Tr::tr("%1 takes a checkpoint with %2, so it evaluates.").arg(path, option));
            return;
        }
    }

    void addDataset(const QString &folder)
    {
        constexpr int kMostDatasets = 8;
        const auto add = [&folder](Spec &one) {
            one.datasets.append({Mount::Origin::Local, folder, folder});
        };
        if (spec().datasets.size() < kMostDatasets && folder == folder.trimmed() &&
            tryChange(add)) {
            explain(Tr::tr("%1 looks like a dataset, so it is uploaded and mounted read-only.")
                        .arg(folder));
        }
    }

    /// The first data file whose images are on this computer.
    QString findYoloData()
    {
        const QDir root(m_proposal.project.folder);
        static const QRegularExpression yaml(uR"(\A(?!models/|data/hyp).*\.ya?ml\z)"_s);
        QStringList files = m_scan.files.filter(yaml);
        for (const QString &folder : std::as_const(m_scan.dataFolders)) {
            for (const QString &name : QDir(root.filePath(folder)).entryList({u"*.yaml"_s}))
                files.append(folder + u'/' + name);
        }
        for (const QString &file : files.mid(0, 100)) {
            const auto data = parseYoloData(
                readSmallFile(root.filePath(file), kLargestYoloData).value_or(QByteArray()));
            if (!data || data->val.isEmpty())
                continue;
            for (const QString &place : data->placesOf(data->val.first(), root.path())) {
                if (!QFileInfo::exists(place))
                    continue;
                explain(Tr::tr("The images that %1 names are on this computer.").arg(file));
                mountYoloImages(*data, place);
                return file;
            }
        }
        explain(Tr::tr("No data file's images are on this computer. Put yours after --data, and "
                       "add its folder as a dataset."));
        return u"data/coco128.yaml"_s;
    }

    /// The dataset's folder holds both `images` and `labels`, for training and for validation.
    void mountYoloImages(const YoloData &data, const QString &val)
    {
        const QDir root(m_proposal.project.folder);
        QString folder = QFileInfo(val).isDir() ? val : QFileInfo(val).path();
        if (const qsizetype images = (folder + u'/').lastIndexOf(u"/images/"); images > 0)
            folder.truncate(images);
        const QStringList train = data.placesOf(data.train.value(0, val), root.path());
        const auto isInside = [&folder](const QString &place) { return isWithin(place, folder); };
        while (folder.count(u'/') > 1 && std::ranges::none_of(train, isInside))
            folder = folder.section(u'/', 0, -2);
        const QString relative = root.relativeFilePath(folder);
        const bool isCovered = relative.section(u'/', 0, 0) != u"data" &&
                               m_scan.dataFolders.contains(relative.section(u'/', 0, 0));
        const bool isAbsolute = data.root.startsWith(u'/') || data.val.first().startsWith(u'/');
        if (!isWithin(root.path(), folder) && relative != u"data" && (isAbsolute || !isCovered))
            addDataset(isAbsolute ? folder : relative);
    }

    void proposeForYolo()
    {
        m_proposal.fitting = ImageTemplate::YoloV5;
        spec().outputs = u"runs"_s;
        spec().gpus = {GpuRequest::Kind::Count, 1};
        explain(Tr::tr("This is YOLOv5: train.py writes to runs, and resumes from a checkpoint. It "
                       "gets one idle GPU."));
        const QString data = findYoloData();
        Command train{"python", "train.py", "--data", data};
        const QStringList weights =
            m_scan.files.filter(QRegularExpression(uR"(\A(weights/)?yolo[^/]*\.pt\z)"_s));
        if (weights.isEmpty()) {
            train.add({"--weights", "", "--cfg", "models/yolov5s.yaml"});
            explain(
                Tr::tr("It starts from scratch, since a server may be unable to download "
                       "weights. To fine-tune, put yolov5s.pt here and name it after --weights."));
        } else {
            train.add({"--weights", weights.first()});
        }
        spec().command = train.toShell();
        spec().resume = u"python train.py --resume "_s + kCheckpointMark;
        for (const QString &script : {u"test.py"_s, u"val.py"_s}) {
            if (m_scan.files.contains(script)) {
                spec().evaluate = Command{"python", script, "--data", data, "--weights"}.toShell() +
                                  u' ' + kCheckpointMark;
            }
        }
    }

    Proposal m_proposal;
    FolderScan m_scan;
    QString m_allCode;
    QString m_script;
    QString m_trainingCode; ///< The script, and the project's modules that it imports.
};

} // namespace

Result<Proposal> proposeProject(const QString &folder, const Context &context)
{
    if (!QFileInfo(folder).isDir())
        return loadProject(folder).error();
    TD_TRY(scan, scanFolder(newProject(folder).folder, context));
    return Proposer(folder, std::move(scan)).propose();
}

} // namespace td
