#include "core/base/ShellWords.h"
#include "core/base/Units.h"
#include "core/import/Draft.h"
#include "core/project/SpecRules.h"

#include <QRegularExpression>

namespace td {
namespace {

using JobOptions = QMap<QString, QString>;

/// By their long names.
JobOptions jobOptionsIn(const QString &text)
{
    static const QRegularExpression directive(uR"(^\h*#SBATCH\h+(.*?)(?:\h+#.*)?$)"_s,
                                              QRegularExpression::MultilineOption);
    static const QRegularExpression option(uR"(\A(?:--([\w-]+)=?|-(\w)=?)(.*))"_s);
    static const QHash<QString, QString> longNames{
        {u"J"_s, u"job-name"_s},  {u"G"_s, u"gpus"_s},    {u"c"_s, u"cpus-per-task"_s},
        {u"N"_s, u"nodes"_s},     {u"n"_s, u"ntasks"_s},  {u"t"_s, u"time"_s},
        {u"p"_s, u"partition"_s}, {u"A"_s, u"account"_s}, {u"o"_s, u"output"_s},
        {u"e"_s, u"error"_s},     {u"a"_s, u"array"_s},   {u"C"_s, u"constraint"_s}};
    JobOptions options;
    for (const auto &line : directive.globalMatch(text)) {
        QString name;
        for (const QString &word : splitShellWords(line.captured(1)).value_or(QStringList())) {
            const auto match = option.match(word);
            if (match.hasMatch())
                name = longNames.value(match.captured(2), match.captured(1) + match.captured(2));
            options[name] = match.hasMatch() ? match.captured(3) : word;
        }
    }
    return options;
}

/// Slurm reads M, M:S, H:M:S, D-H, D-H:M and D-H:M:S.
QString slurmTimeWithUnits(const QString &time)
{
    const QStringList numbers = time.split(QRegularExpression(u"[-:]"_s));
    const QString units = time.contains(u'-') ? u"dhms"_s : numbers.size() > 2 ? u"hms"_s : u"ms"_s;
    QString spelt;
    for (qsizetype index = 0; index < numbers.size(); ++index)
        spelt += numbers[index] + units.mid(index, 1);
    return spelt;
}

void importResources(ImportDraft &draft, JobOptions options)
{
    // A count may follow the kind of card, as in gpu:a100:4.
    static const QRegularExpression gres(
        uR"((?:\A|,)gpu(?::[^:,]*[^\d:,][^:,]*)?(?::(\d+))?(?:,|\z))"_s);
    const auto take = [&options](const QString &name) {
        return options.take(name).section(u':', -1).toInt();
    };
    const int nodes = std::max(options.take(u"nodes"_s).section(u'-', 0, 0).toInt(), 1);
    const int tasks = std::max({take(u"ntasks-per-node"_s), take(u"ntasks"_s) / nodes, 1});
    const auto generic = gres.match(options.take(u"gres"_s));
    const int gpus = std::max({generic.hasMatch() ? std::max(generic.captured(1).toInt(), 1) : 0,
                               take(u"gpus-per-node"_s), take(u"gpus"_s) / nodes,
                               take(u"gpus-per-task"_s) * tasks});
    const int cpus = std::max(take(u"cpus-per-task"_s) * tasks, take(u"cpus-per-gpu"_s) * gpus);
    draft.namesGpus = draft.set(u"--gres"_s, &Spec::gpus, parseGpuRequest(QString::number(gpus)));
    if (cpus > 0)
        draft.set(u"--cpus-per-task"_s, &Spec::cpus, parseCpus(QString::number(cpus)));
    for (const auto &[name, count] : {std::pair(u"mem"_s, 1),
                                      {u"mem-per-cpu"_s, std::max(cpus, tasks)},
                                      {u"mem-per-gpu"_s, gpus}}) {
        // Slurm counts megabytes, and 0 means all.
        const QString size = options.take(name);
        const qint64 bytes = parseSize(size.toInt() > 0 ? size + u'm' : size).value_or(0);
        if (bytes > 0 && count > 0 && bytes < std::numeric_limits<qint64>::max() / count)
            draft.set(u"--"_s + name, &Spec::memory, parseSizeSetting(sizeSpelling(bytes * count)));
    }
    if (const QString name = options.take(u"job-name"_s).simplified(); !name.isEmpty())
        draft.set(u"--job-name"_s, &Spec::name, name);
    if (const QString time = options.take(u"time"_s); time.contains(QRegularExpression(u"[1-9]"_s)))
        draft.set(u"--time"_s, &Spec::time, parseTimeLimit(slurmTimeWithUnits(time)));
    if (nodes > 1) {
        draft.leaveOut(u"--nodes=%1"_s.arg(nodes),
                       Tr::tr("To train on several servers, choose them when you run."));
    }
    if (tasks > 1) {
        draft.changed(
            Tr::tr("Slurm would start the command %1 times on each node, and here it "
                   "starts once. Choose a launcher if the code does not start its own processes.")
                .arg(tasks));
    }
    if (!options.isEmpty())
        draft.leaveOut(u"--"_s + options.keys().join(u", --"),
                       Tr::tr("Only Slurm has a use for this."));
}

/// Drops srun, or Apptainer with its image, from the front of a command.
void unwrap(ImportDraft &draft, QList<PastedWord> &words)
{
    static const QRegularExpression wrapper(uR"(\A(srun|time|exec|singularity|apptainer)\z)"_s);
    static const QRegularExpression program(
        uR"((\A|/)(python[\d.]*|torchrun|accelerate|deepspeed|mpirun|(ba)?sh|uv|singularity|apptainer)\z|\A\./.*\.(sh|py)\z)"_s);
    while (words.value(0).text.contains(wrapper)) {
        if (words.first().text == u"singularity" || words.first().text == u"apptainer") {
            draft.leaveOut(words.first().text,
                           Tr::tr("The run has the project's image and datasets."));
        }
        const auto next = std::find_if(words.begin() + 1, words.end(), [](const PastedWord &word) {
            return word.text.contains(program);
        });
        words.remove(0, next == words.end() ? 1 : next - words.begin());
    }
}

/// Gives the words of the commands that a run needs, joined by &&.
QList<PastedWord> readBody(ImportDraft &draft, const Paste &paste)
{
    static const QRegularExpression setUp(
        uR"(\A(module|ml|source|\.|conda|mamba|micromamba|eval|spack|pip3?)\z)"_s);
    static const QRegularExpression idle(
        uR"(\A(echo|printf|date|hostname|pwd|nvidia-smi|set|which|env|wait|ulimit)\z)"_s);
    static const QRegularExpression control(
        uR"(\A(if|then|elif|else|fi|for|while|do|done|case|esac)\z)"_s);
    QList<PastedWord> kept;
    for (const PastedCommand &command : paste.commands) {
        QList<PastedWord> words = command.words;
        const bool isExport = words.value(0).text == u"export";
        for (const PastedWord &word : isExport ? words.mid(1) : QList<PastedWord>())
            importVariable(draft, {u"env"_s, word.text, word.isUnresolved});
        unwrap(draft, words);
        const QString first = words.value(0).text;
        const bool isOutput = command.lead.contains(u'>') || command.lead == u"|";
        if (isExport || words.isEmpty() || isOutput || first.contains(idle) ||
            std::ranges::all_of(
                words, [](const PastedWord &word) { return assignmentIn(word).has_value(); }))
            continue;
        if (first.contains(setUp)) {
            draft.leaveOut(gistOf(words), Tr::tr("The image gives the environment."));
        } else if (first.contains(control)) {
            draft.risk(Tr::tr("The script has loops or conditions. They are left out, and the "
                              "commands in them are not, so check the command."));
        } else if (first == u"cd" &&
                   (words.value(1).isUnresolved ||
                    words.value(1).text.contains(QRegularExpression(u"\\A[/~]"_s)))) {
            draft.leaveOut(gistOf(words), Tr::tr("The command starts in the project's folder."));
        } else {
            if (!kept.isEmpty())
                kept.append({u"&&"_s, u"&&"_s});
            kept += words;
        }
    }
    return kept;
}

} // namespace

Result<Import> importSbatch(const QString &text, const Spec &base)
{
    static const QRegularExpression comment(uR"(^\h*#.*\n?)"_s,
                                            QRegularExpression::MultilineOption);
    TD_CHECK(checkLength(text));
    const QString script = QString(text).remove(u'\r').remove(QChar::ByteOrderMark);
    const QString body = QString(script).remove(comment);
    // Without a project to go by, the script is taken to be beside the code.
    const Spec start =
        base.name.isEmpty() ? Spec{.name = u"job"_s, .outputs = {}, .code = u"."_s} : base;
    if (const auto inDocker = importDockerRun(body, start)) {
        ImportDraft draft(inDocker->spec, {});
        importResources(draft, jobOptionsIn(script));
        return Import{draft.spec(), inDocker->notes + draft.notes()};
    }
    TD_TRY(paste, splitPaste(body));
    ImportDraft draft(start, secretsIn({}, paste.variables));
    importResources(draft, jobOptionsIn(script));
    const QList<PastedWord> command = readBody(draft, paste);
    if (command.isEmpty()) {
        return Error{ErrorCode::InvalidInput, Tr::tr("The sbatch script has no command to run."),
                     Tr::tr("Paste all of it, with the line that starts the training.")};
    }
    importCommand(draft, command);
    return finishImport(draft);
}

} // namespace td
