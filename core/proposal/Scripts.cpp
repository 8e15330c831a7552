#include "core/project/PythonText.h"
#include "core/proposal/ProposalDraft.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

/// The commands in the project's READMEs that start something, each on one line.
QStringList documentedCommands(const FolderScan &scan)
{
    static const QRegularExpression page(uR"((?i)\A([^/]*|([^/]*/)+readme)\.(md|rst)\z)"_s);
    static const QRegularExpression continuation(uR"(\\\h*\n)"_s);
    static const QRegularExpression start(
        uR"((?<![\w/-])(python[\d.]*|torchrun|accelerate launch|deepspeed|mpirun|uv run)\h[^`\n]*)"_s);
    QStringList commands;
    for (const QString &file : scan.files.filter(page).mid(0, 20)) {
        const QString text = scan.read(file).replace(continuation, u" "_s);
        for (const auto &match : start.globalMatch(text))
            commands.append(match.captured().section(u" #"_s, 0, 0).simplified());
    }
    return commands;
}

QString moduleOf(const QString &script)
{
    return script.mid(script.startsWith(u"src/") ? 4 : 0).chopped(3).replace(u'/', u'.');
}

QStringList commandsFor(const QString &script, const QStringList &commands)
{
    const auto escape = [](const QString &text) { return QRegularExpression::escape(text); };
    return commands.filter(QRegularExpression(
        uR"( (\./)?%1( |\z)| -m %2( |\z))"_s.arg(escape(script), escape(moduleOf(script)))));
}

/// Whether running the file does anything. A library only defines.
bool isProgram(const QString &code)
{
    return code.contains(u"__main__") || !codeHas(code, uR"(^(def|class)\h)"_s) ||
           codeHas(
               code,
               uR"(^(for|while|with)\h|^\w*(main|train|run)\w*\(|^\S.*(parse_args|\.fit|\.train)\()"_s);
}

int scoreAsTrainingScript(const QString &path, const QString &code, const QStringList &documented)
{
    static const QRegularExpression never(
        uR"((\A|/)(tests?_[^/]*|[^/]*_tests?|conftest|setup|__init__|[^/]*utils?|[^/]*(options|args|config)s?)\.py\z|(\A|/)configs?/)"_s);
    static const QRegularExpression otherJob(
        u"eval|infer|predict|sampl|demo|export|convert|prepar|process|bench|visual|plot|download|"
        u"submit|tok(enizer)?_|test"_s);
    static const QRegularExpression named(
        u"(?<![a-z])(pre|re)?train(?!er\\z|ed)|fine_?tun|sft|(\\A|_)(fit|clm|mlm|glue)\\z"_s);
    static const QRegularExpression aside(
        uR"((\A|/)(examples?|projects|demos?|contrib|legacy|old|dev|benchmarks?|tutorials?)/)"_s);
    static const QRegularExpression usual(uR"(\A(src|tools|scripts|bin)/)"_s);
    if (path.contains(never) || !isProgram(code))
        return 0;
    const QString name = path.section(u'/', -1).chopped(3).toLower();
    const bool trains = codeHas(
        code,
        uR"(\.(backward|fit|minimize|apply_gradients)\(|(?i:trainer|runner)\w*\.train\(|\btrain_(one_|and_)?(epoch|step|loop|model|eval\w*)\(|LightningCLI\()"_s);
    const int byName = name == u"train"                                  ? 8
                       : name.contains(named)                            ? 5
                       : name == u"main" || name == u"run"               ? 4
                       : name.startsWith(u"main") || name == u"__main__" ? 2
                                                                         : 0;
    if ((byName == 0 && !trains) || (path.contains(otherJob) && !trains))
        return 0;
    const int depth = int(QString(path).remove(usual).count(u'/'));
    return std::max(1, 12 + byName + (trains ? 3 : 0) - 2 * depth - (path.contains(usual) ? 1 : 0) +
                           (commandsFor(path, documented).isEmpty() ? 0 : 3) -
                           (path.contains(aside) ? 3 : 0) - (name.contains(otherJob) ? 6 : 0));
}

/// Whether the code names the project's files by paths that work only from the script's folder.
bool startsInOwnFolder(const QString &script, const QString &code, const FolderScan &scan)
{
    static const QRegularExpression path(
        uR"((?:default\s*=\s*|=\s*|open\(\s*)f?["'](\.\./[\w-]+))"_s);
    for (const auto &match : path.globalMatch(code)) {
        const QString target = QDir::cleanPath(script + u"/../"_s + match.captured(1));
        if (!target.startsWith(u"..") && scan.has(target) && !code.contains(u"hydra.main"))
            return true;
    }
    return false;
}

/// A script that imports its neighbours with a dot works only as a module.
QString plainCommand(ProposalDraft &draft)
{
    const QString &script = draft.proposal.script;
    const QString code = draft.imports.code.value(script);
    QString nearby;
    for (const auto &[path, text] : draft.imports.code.asKeyValueRange()) {
        if (path.section(u'/', 0, -2) == script.section(u'/', 0, -2))
            nearby += text + u'\n';
    }
    if (startsInOwnFolder(script, nearby, draft.scan)) {
        draft.startFolder = script.section(u'/', 0, -2);
        draft.explain(
            Tr::tr("The script's paths seem to start at %1, so the command goes there first.")
                .arg(draft.startFolder));
        return Command{"cd", draft.startFolder}.toShell() + u" && "_s +
               pythonCall(script.section(u'/', -1));
    }
    if (!script.contains(u'/') || (!codeHas(code, uR"(^from\h+\.)"_s) &&
                                   !draft.example.contains(u" -m "_s + moduleOf(script))))
        return pythonCall(script);
    if (script.startsWith(u"src/") && !draft.imports.searchPath.contains(u"src"))
        draft.imports.searchPath.append(u"src"_s);
    return Command{"python", "-m", moduleOf(script)}.toShell();
}

} // namespace

QString pythonCall(const QString &script)
{
    return Command{"python", script.startsWith(u'-') ? u"./"_s + script : script}.toShell();
}

void proposeScript(ProposalDraft &draft, const QString &chosen, const Context &context)
{
    constexpr qsizetype kMostCandidates = 12;
    constexpr int kWidestGap = 11; // In points, between the best candidate and another.
    const FolderScan &scan = draft.scan;
    Proposal &proposal = draft.proposal;
    const QStringList documented = documentedCommands(scan);
    QHash<QString, int> scores;
    for (const QString &path : scan.files) {
        if (scan.code.contains(path))
            scores[path] = scoreAsTrainingScript(path, scan.code[path], documented);
        if (scores.value(path) > 0)
            proposal.scripts.append(path);
    }
    std::ranges::stable_sort(proposal.scripts, std::greater(),
                             [&scores](const QString &path) { return scores[path]; });
    const int least = scores.value(proposal.scripts.value(0)) - kWidestGap;
    proposal.scripts.removeIf([&](const QString &path) { return scores[path] < least; });
    proposal.scripts = proposal.scripts.mid(0, kMostCandidates);
    if (proposal.scripts.isEmpty() && scan.code.size() == 1 &&
        !scan.code.firstKey().contains(u"test"))
        proposal.scripts = scan.code.keys();
    proposal.script = chosen.isEmpty() ? proposal.scripts.value(0) : chosen;
    const QString &script = proposal.script;
    if (script.isEmpty()) {
        if (!scan.code.isEmpty())
            draft.ask(Tr::tr("No file looks like the training script, so enter the command."));
        return;
    }

    draft.imports = followImports(scan.folder, script, ImportScope::All, context);
    QMap<QString, QString> modules = draft.imports.code;
    draft.code = modules.take(script);
    draft.code += u'\n' + modules.values().join(u'\n');
    // The first that a README shows may only print the help.
    QStringList examples = commandsFor(script, documented);
    if (const QString name = script.section(u'/', -1); !scan.has(name))
        examples += commandsFor(name, documented);
    examples.removeIf(
        [](const QString &line) { return codeHas(line, uR"( (-h|--help|--eval\w*)\b)"_s); });
    draft.example = examples.value(0);
    draft.spec().command = plainCommand(draft);
    if (!chosen.isEmpty())
        return;
    const QStringList others = proposal.scripts.mid(1, 4);
    if (!others.isEmpty() && scores[script] - scores[others.first()] < 2) {
        draft.ask(Tr::tr("Is %1 the script to run? These look as likely: %2.")
                      .arg(script, others.join(u", ")));
    } else {
        draft.explain(Tr::tr("%1 looks like the training script.").arg(script));
    }
}

} // namespace td
