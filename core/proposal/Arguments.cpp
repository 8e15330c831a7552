#include "core/base/ShellWords.h"
#include "core/project/Blanks.h"
#include "core/project/PythonText.h"
#include "core/project/Yaml.h"
#include "core/proposal/ProposalDraft.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

struct DeclaredArgument
{
    enum class Form { Option, Positional, Assignment };

    QString name; ///< As it is typed: an option has its dashes.
    Form form = Form::Option;
    bool isRequired = false;
    QString byDefault = {}; ///< As source text; empty if it has none.
    QString help = {};
    QStringList choices = {};
    QString shortName = {}; ///< Such as `-c`.

    [[nodiscard]] QString variable() const
    {
        static const QRegularExpression dashes(u"\\A-+"_s);
        return QString(name).remove(dashes).replace(u'-', u'_');
    }
};

using DeclaredArguments = QList<DeclaredArgument>;

QString helpIn(const QString &expression)
{
    return stringsIn(expression).join(QString()).simplified().left(200);
}

/// argparse's add_argument, and click's option and argument.
DeclaredArguments parserArguments(const QString &code)
{
    DeclaredArguments arguments;
    for (const PythonCall &call :
         findCalls(code, uR"(add_argument|click\.option|click\.argument)"_s)) {
        QStringList names;
        for (const QString &given : call.positional)
            names.append(stringLiteral(given).value_or(QString()));
        const QString name = names.filter(u"--"_s).value(0, names.value(0));
        const QString count =
            stringLiteral(call.named[u"nargs"_s]).value_or(call.named[u"nargs"_s]);
        const QString action = call.named[u"action"_s];
        if (name.isEmpty() || action.contains(u"store_") || call.named.contains(u"is_flag"_s))
            continue;
        const bool isOption = name.startsWith(u'-');
        const bool mayLack = count == u"?" || count == u"*" || count == u"-1" ||
                             count.endsWith(u"REMAINDER") ||
                             call.named[u"required"_s] == u"False" ||
                             (call.name != u"add_argument" && call.named.contains(u"default"_s));
        arguments.append(
            {name, isOption ? DeclaredArgument::Form::Option : DeclaredArgument::Form::Positional,
             isOption ? call.named[u"required"_s] == u"True" : !mayLack, call.named[u"default"_s],
             helpIn(call.named[u"help"_s]),
             stringsIn(call.argument(u"choices"_s).isEmpty() &&
                               call.named[u"type"_s].contains(u"Choice")
                           ? call.named[u"type"_s]
                           : call.named[u"choices"_s]),
             names.first()});
    }
    return arguments;
}

DeclaredArguments abslArguments(const QString &code)
{
    QStringList required;
    for (const PythonCall &call : findCalls(code, u"mark_flags?_as_required"_s))
        required += stringsIn(call.positional.value(0));
    DeclaredArguments arguments;
    for (const PythonCall &call : findCalls(code, u"DEFINE_(?!bool)\\w+"_s)) {
        if (const auto name = stringLiteral(call.argument(u"name"_s, 0))) {
            arguments.append({u"--"_s + *name, DeclaredArgument::Form::Assignment,
                              required.contains(*name) || call.named[u"required"_s] == u"True",
                              call.argument(u"default"_s, 1), helpIn(call.argument(u"help"_s, 2))});
        }
    }
    return arguments;
}

/// The fields of the dataclasses that HfArgumentParser is given.
DeclaredArguments dataclassArguments(const QString &code)
{
    static const QRegularExpression member(uR"(^ {4}(\w+):[^=\n]*(?:=\h*(.*))?$)"_s,
                                           QRegularExpression::MultilineOption);
    static const QRegularExpression word(uR"(\w+)"_s);
    QString classes;
    for (const PythonCall &call : findCalls(code, u"HfArgumentParser|TrlParser"_s))
        classes += call.positional.value(0) + u' ';
    DeclaredArguments arguments;
    for (const auto &name : word.globalMatch(classes)) {
        const QString body =
            QRegularExpression(uR"(\nclass %1\b.*((?:\n(?:\h.*)?)++))"_s.arg(name.captured()))
                .match(code)
                .captured(1);
        for (const auto &match : member.globalMatch(body)) {
            DeclaredArgument argument{u"--"_s + match.captured(1)};
            argument.byDefault = match.captured(2);
            if (argument.byDefault.startsWith(u"field(")) {
                const PythonCall field =
                    findCalls(body.mid(match.capturedStart(2)), u"\\Afield"_s).value(0);
                argument.byDefault =
                    field.named.value(u"default"_s, field.named[u"default_factory"_s]);
                argument.help = stringsIn(field.named[u"metadata"_s]).value(1).left(200);
            }
            argument.isRequired = argument.byDefault.isEmpty();
            arguments.append(argument);
        }
    }
    return arguments;
}

/// The parameters of the function that Fire, Typer or Tyro makes a command of.
DeclaredArguments functionArguments(const QString &code)
{
    static const QRegularExpression identifier(uR"(\A\w+\z)"_s);
    const PythonCall start = findCalls(code, uR"(Fire|typer\.run|tyro\.cli)"_s).value(0);
    if (!start.positional.value(0).contains(identifier))
        return {};
    const PythonCall function = findCalls(code, u"def "_s + start.positional.first()).value(0);
    DeclaredArguments arguments;
    for (const QString &parameter : function.positional) {
        const QString name = parameter.section(u':', 0, 0).trimmed();
        if (name.contains(identifier) && start.name == u"typer.run")
            arguments.append({name, DeclaredArgument::Form::Positional, true});
        else if (name.contains(identifier))
            arguments.append({u"--"_s + name, DeclaredArgument::Form::Option, true});
    }
    for (const auto &[name, value] : function.named.asKeyValueRange())
        arguments.append({u"--"_s + name, DeclaredArgument::Form::Option, false, value});
    return arguments;
}

/// The keys that Hydra's main config marks with `???`, or that config if the code names none.
DeclaredArguments hydraArguments(const ProposalDraft &draft, const QString &code)
{
    const PythonCall main = findCalls(code, uR"(hydra\.main)"_s).value(0);
    if (main.name.isEmpty())
        return {};
    const QString folder = QDir::cleanPath(u"%1/../%2/"_s.arg(
        draft.proposal.script, stringsIn(main.argument(u"config_path"_s, 0)).join(u'/')));
    const QString config = main.argument(u"config_name"_s, 1);
    if (config.isEmpty() || config == u"None") {
        DeclaredArgument name{u"--config-name"_s, DeclaredArgument::Form::Option, true};
        name.choices =
            QDir(draft.scan.folder + u'/' + folder).entryList({u"*.yaml"_s}, QDir::Files);
        return name.choices.isEmpty() ? DeclaredArguments() : DeclaredArguments{name};
    }
    const QString file =
        u"%1/%2.yaml"_s.arg(folder, stringLiteral(config).value_or(QString()).remove(u".yaml"_s));
    QList<std::pair<QString, Json>> pending{
        {QString(), parseYaml(draft.scan.read(QDir::cleanPath(file)))}};
    DeclaredArguments arguments;
    while (!pending.isEmpty()) {
        const auto [path, value] = pending.takeFirst();
        // The code may set such a value itself.
        const QString key = QRegularExpression::escape(path.section(u'.', -1));
        if (textOf(value) == u"???" &&
            !codeHas(code, uR"((cfg|conf)\w*(\.\w+)*\.%1\s*=(?!=))"_s.arg(key)))
            arguments.append({path, DeclaredArgument::Form::Assignment, true});
        else if (value.is_string() && textOf(value) != u"???")
            arguments.append({path, DeclaredArgument::Form::Assignment, false,
                              QString::fromUtf8(jsonText(value))});
        if (!value.is_structured())
            continue;
        for (const auto &item : value.items()) {
            const QString name = value.is_array() ? QString() : QString::fromStdString(item.key());
            const QString parent = path == u"defaults" ? QString() : path;
            if (value.is_object() || path == u"defaults")
                pending.append({parent.isEmpty() ? name : parent + u'.' + name, item.value()});
        }
    }
    return arguments;
}

DeclaredArguments declaredArguments(const ProposalDraft &draft)
{
    QMap<QString, QString> modules = draft.imports.code;
    const QString own = modules.take(draft.proposal.script);
    // A module that is a program too declares arguments for its own use.
    QString code = own;
    for (const QString &module : std::as_const(modules)) {
        if (!module.contains(u"__main__") && !module.contains(u"add_subparsers"))
            code += u'\n' + module;
    }
    if (own.contains(u"add_subparsers")) {
        DeclaredArgument command{u"command"_s, DeclaredArgument::Form::Positional, true};
        for (const PythonCall &call : findCalls(own, u"add_parser"_s))
            command.choices += stringsIn(call.argument(u"name"_s, 0));
        return {command};
    }
    for (const DeclaredArguments &found :
         {parserArguments(own), dataclassArguments(code), functionArguments(own),
          hydraArguments(draft, own), abslArguments(own), parserArguments(code),
          abslArguments(code)}) {
        if (!found.isEmpty())
            return found;
    }
    return {};
}

bool namesOutputFolder(const QString &variable)
{
    static const QRegularExpression output(
        uR"(\A(out(put)?|log|save|work|exp|model|ckpt|checkpoint)_?(dir|directory|folder)\z|\Aoutput(_path)?\z)"_s);
    return variable.contains(output);
}

/// Much code declares an input or its outputs as optional, and then fails without them.
bool seemsNeeded(const DeclaredArgument &argument, const ProposalDraft &draft)
{
    static const QRegularExpression input(
        uR"((?i)(\A|_)(data(set)?|train|coco|imagenet|images?|model|config|cfg|base)(_?(path|dir|root|file|folder|name|data|set|model|name_or_path))*\z|\Adata_)"_s);
    const QString value = stringLiteral(argument.byDefault).value_or(argument.byDefault);
    const bool isEmpty =
        value.isEmpty() || value == u"None" || value == u"list()" || value == u"[]";
    const bool isElsewhere = (value.startsWith(u'/') || value.startsWith(u'~')) &&
                             !value.startsWith(u"/tmp") && argument.variable().contains(u"data");
    const bool isShown = std::ranges::any_of(
        std::array{argument.name, argument.shortName}, [&](const QString &name) {
            const QString pattern = QRegularExpression::escape(name).replace(u"_"_s, u"[_-]"_s);
            return !name.isEmpty() && codeHas(draft.example, u" %1[ =]"_s.arg(pattern));
        });
    const bool isMainInput = codeHas(
        argument.variable(),
        uR"(\A(data_?(path|dir|root)|dataset_(path|dir|root)|train_(data|dir|file)|model_name_or_path)\z)"_s);
    if (namesOutputFolder(argument.variable()))
        return isEmpty && isShown;
    return argument.variable().contains(input) &&
           (isElsewhere || (isEmpty && (isShown || (draft.example.isEmpty() && isMainInput))));
}

/// Requires the options for which the README's command has a stand-in, such as `/path/to/data`.
/// That also finds those that the code declares in a way of its own.
void requireThoseOfReadme(DeclaredArguments &arguments, const ProposalDraft &draft)
{
    static const QRegularExpression standIn(
        uR"((?<!\[)(--[\w-]*(?:data|model|config|cfg)[\w-]*)[ =]["']?(?:<|\S*path[/_]to|\S*your))"_s,
        QRegularExpression::CaseInsensitiveOption);
    for (const auto &match : standIn.globalMatch(draft.example)) {
        const DeclaredArgument shown{match.captured(1), DeclaredArgument::Form::Option, true};
        const auto declared =
            std::ranges::find(arguments, shown.variable(), &DeclaredArgument::variable);
        if (declared != arguments.end())
            declared->isRequired = true;
        else if (codeHas(draft.code, uR"(\b%1\b)"_s.arg(shown.variable())))
            arguments.append(shown);
    }
}

QStringList choicesFor(const DeclaredArgument &argument, const FolderScan &scan)
{
    constexpr qsizetype kMostChoices = 200;
    static const QRegularExpression config(
        uR"((\A|/)(configs?|cfgs?|conf|options|recipes)/(?!.*_base_|.*__init__).*\.(ya?ml|py|json|toml|gin|txt)\z)"
        uR"(|\Aconfig[^/]*\.(ya?ml|json|toml)\z)"_s);
    const QString name = argument.variable();
    if (!argument.choices.isEmpty())
        return argument.choices;
    if (codeHas(name, u"config|cfg|\\A(base|opt)\\z"_s))
        return scan.files.filter(config).mid(0, kMostChoices);
    return name.contains(u"data") ? scan.dataFolders : QStringList();
}

/// Gives the words for the command.
QString wordsFor(const DeclaredArgument &argument, const QString &value)
{
    const QString name = joinShellWords({argument.name});
    return argument.form == DeclaredArgument::Form::Positional   ? value
           : argument.form == DeclaredArgument::Form::Assignment ? name + u'=' + value
                                                                 : name + u' ' + value;
}

} // namespace

void proposeArguments(ProposalDraft &draft)
{
    constexpr qsizetype kMostBlanks = 12;
    static const QRegularExpression fromLauncher(uR"(\A(local_rank|rank|world_size)\z)"_s);
    const QString own = draft.imports.code.value(draft.proposal.script);
    DeclaredArguments arguments = declaredArguments(draft);
    QString &command = draft.spec().command;
    if (codeHas(own, uR"(\w*CLI\((?![^)]*run=False))"_s) && own.contains(u"LightningCLI")) {
        command += u" fit"_s;
        arguments = {{u"--config"_s, DeclaredArgument::Form::Option, true}};
    }
    // Older releases of Transformers require it.
    if (codeHas(own, uR"((HfArgumentParser|TrlParser)\([^)]*(TrainingArguments|Config))"_s))
        arguments.append({u"--output_dir"_s, DeclaredArgument::Form::Option, true});

    requireThoseOfReadme(arguments, draft);

    QStringList taken;
    QStringList titles;
    for (const DeclaredArgument &argument : std::as_const(arguments)) {
        const QString variable = argument.variable();
        const auto byDefault = stringLiteral(argument.byDefault);
        const bool isNeeded = argument.isRequired || seemsNeeded(argument, draft);
        if (byDefault && !isNeeded)
            draft.defaults.insert(variable, *byDefault);
        // Without it, such code would train on its own in each of the launcher's processes.
        if (variable == u"launcher" && argument.choices.contains(u"pytorch") &&
            draft.code.contains(u"LOCAL_RANK"))
            command += u' ' + wordsFor(argument, u"pytorch"_s);
        // With an empty folder for its outputs, much code saves nothing.
        const bool savesNothing = variable == u"output_dir" && byDefault && byDefault->isEmpty();
        if (taken.contains(variable) || variable.contains(fromLauncher) ||
            titles.size() == kMostBlanks || !(isNeeded || savesNothing))
            continue;
        taken.append(variable);
        if (namesOutputFolder(variable)) {
            command += u' ' + wordsFor(argument, u"output"_s);
            continue;
        }
        const QString blank = blankFor(variable);
        command += u' ' + wordsFor(argument, blank);
        titles.append(argument.name);
        draft.proposal.arguments.append(
            {blank, argument.name, argument.help, choicesFor(argument, draft.scan),
             variable.contains(u"model") && draft.code.contains(u"from_pretrained(")});
    }
    if (!titles.isEmpty()) {
        const bool wantsData = !titles.filter(u"data"_s).isEmpty();
        draft.ask((wantsData
                       ? Tr::tr("The script needs a value for %1. A run sees data from outside the "
                                "project's folder only once you add it as a dataset.")
                       : Tr::tr("The script needs a value for %1."))
                      .arg(titles.join(u", ")));
    }
    // Only the README can tell what is needed by a script that reads its arguments in its own way.
    if (!draft.example.isEmpty() && codeHas(draft.example, uR"((\.py| -m (?!torch)\S+) \S)"_s))
        draft.ask(Tr::tr("Check the command against the README, which has: %1")
                      .arg(draft.example.left(400)));
}

} // namespace td
