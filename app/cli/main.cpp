#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/TerminalPrompter.h"
#include "core/base/Interrupts.h"
#include "core/base/Log.h"
#include "core/settings/Language.h"

#include <QCommandLineParser>

#include <malloc.h>

using namespace td;
using namespace td::cli;

namespace {

enum ExitCode : int { Success = 0, Failure = 1, BadUsage = 2 };

QString synopsis(const Subcommand &command)
{
    return command.name + u' ' + command.operands.join(u' ');
}

QString helpText(const QList<Subcommand> &commands, const QList<QCommandLineOption> &options)
{
    constexpr int kColumn = 26;
    QStringList lines{Tr::tr("Usage: traindock-cli COMMAND [OPTIONS]"), {}};
    const auto addOptions = [&lines](const QList<QCommandLineOption> &list, const QString &indent) {
        for (const QCommandLineOption &option : list) {
            if (option.flags().testFlag(QCommandLineOption::HiddenFromHelp))
                continue;
            const QString usage =
                indent + u"--"_s + option.names().last() + u' ' + option.valueName();
            lines.append((usage + u"  "_s).leftJustified(kColumn) + option.description());
        }
    };
    for (const Subcommand &command : commands) {
        lines.append((u"  "_s + synopsis(command) + u"  "_s).leftJustified(kColumn) +
                     command.summary);
        addOptions(command.options, u"      "_s);
    }
    lines.append(QString());
    addOptions(options, u"  "_s);
    lines
        << QString()
        << Tr::tr(
               "SERVER is a saved server's name, an ssh_config alias, user@host[:port] or local.");
    return lines.join(u'\n');
}

ExitCode badUsage(const QString &message)
{
    printError(Tr::tr("error"),
               {ErrorCode::InvalidInput, message, Tr::tr("See “traindock-cli --help”.")});
    return BadUsage;
}

ExitCode execute(const Subcommand &command, const QCommandLineParser &parser)
{
    const QStringList operands = parser.positionalArguments().mid(1);
    const qsizetype least = command.operands.size() - command.operands.filter(u"[").size();
    const bool takesAny = !command.operands.filter(u"...").isEmpty();
    if ((operands.size() > command.operands.size() && !takesAny) || operands.size() < least ||
        operands.mid(0, takesAny ? least : -1).contains(QString()))
        return badUsage(Tr::tr("The command is: traindock-cli %1").arg(synopsis(command)));
    if (parser.isSet(u"runtime"_s) && !kRuntimeNames.find(parser.value(u"runtime"_s)))
        return badUsage(
            Tr::tr("--runtime takes one of these: %1.").arg(kRuntimeNames.all().join(u", ")));
    if (const auto misuse = command.findMisuse ? command.findMisuse(parser) : std::nullopt)
        return badUsage(*misuse);

    std::stop_source &stop = outputStop();
    const Interrupts interrupts([&stop] { stop.request_stop(); });
    ConsoleReporter reporter(parser.isSet(u"verbose"_s));
    TerminalPrompter prompter;
    Invocation call{parser, operands, {stop.get_token(), &reporter, &prompter}};
    const Result<> result = command.run(call);
    reporter.endProgressLine();
    if (result || outputProblem())
        return call.succeeded ? ExitCode(call.exitCode) : Failure;

    const Error &error = result.error();
    qCWarning(workLog).noquote() << command.name << "failed:" << errorCodeName(error.code)
                                 << error.message;
    printError(Tr::tr("error"), error);
    if (parser.isSet(u"json"_s)) {
        printJson({{"error",
                    {{"code", errorCodeName(error.code)},
                     {"message", error.message},
                     {"remedy", error.remedy},
                     {"detail", error.detail}}}});
    }
    return Failure;
}

ExitCode dispatch()
{
    const QList<Subcommand> commands = subcommands();
    const QList<QCommandLineOption> common{
        {u"ssh-config"_s, Tr::tr("Read this file instead of ~/.ssh/config."), u"FILE"_s},
        {u"runtime"_s, Tr::tr("Use docker, podman, apptainer or host on the server."), u"KIND"_s},
        {u"environment"_s, Tr::tr("With host: this conda environment, or the folder of one."),
         u"NAME"_s},
        {u"module"_s, Tr::tr("Load this module on the server; may be repeated."), u"NAME"_s},
        {u"json"_s, Tr::tr("Print the result as JSON.")},
        {u"verbose"_s, Tr::tr("Show the exact commands that are run.")},
        {{u"h"_s, u"help"_s}, Tr::tr("Show this help.")},
        {u"version"_s, Tr::tr("Show the version.")}};

    // Options may stand before the command, so it takes a first pass to learn which command it is.
    QCommandLineParser scout;
    scout.addOptions(common);
    QStringList scouted;
    for (const Subcommand &command : commands) {
        for (const QCommandLineOption &option : command.options) {
            if (!scouted.contains(option.names().last()))
                scout.addOption(option);
            scouted.append(option.names().last());
        }
    }
    scout.parse(QCoreApplication::arguments());
    const QString name = scout.positionalArguments().value(0);
    const auto command = std::ranges::find(commands, name, &Subcommand::name);
    const bool known = command != commands.end();

    if (scout.isSet(u"version"_s)) {
        printResult(u"traindock-cli "_s + QString::fromLatin1(TRAINDOCK_VERSION));
        return Success;
    }
    if (scout.isSet(u"help"_s) && (known || name.isEmpty())) {
        printResult(helpText(known ? QList{*command} : commands, common));
        return Success;
    }
    if (!known) {
        return badUsage(name.isEmpty() ? Tr::tr("A command is missing.")
                                       : Tr::tr("There is no command “%1”.").arg(name));
    }

    QCommandLineParser parser;
    parser.addOptions(common + command->options);
    if (!parser.parse(QCoreApplication::arguments()))
        return badUsage(parser.errorText());
    return execute(*command, parser);
}

} // namespace

int main(int argc, char **argv)
{
    // Transfers free and allocate blocks of megabytes without pause. By default each goes back to
    // the kernel, and has to be faulted in again.
    ::mallopt(M_ARENA_MAX, 1);
    ::mallopt(M_MMAP_THRESHOLD, 8 * kMiB);
    ::mallopt(M_TRIM_THRESHOLD, 32 * kMiB);

    const QCoreApplication application(argc, argv);
    installLanguage(SettingsStore().preferences().language);
    startLogFile();
    const ExitCode code = dispatch();
    const std::optional<Error> problem = outputProblem();
    if (problem)
        printError(Tr::tr("error"), *problem);
    return problem ? Failure : code;
}
