#include "core/host/Runner.h"

#include "core/base/Log.h"
#include "core/base/Text.h"
#include "core/base/Units.h"

namespace td {

Result<Exit> Runner::run(const Command &command, const Context &context)
{
    return finishProcess(start(command, StreamMode::Plain, context), context);
}

Result<Exit> Runner::feed(const Command &command, const QByteArray &input, const Context &context)
{
    auto process = start(command, StreamMode::Piped, context);
    if (process) {
        (*process)->send(input);
        (*process)->closeInput();
    }
    return finishProcess(std::move(process), context);
}

Result<Exit> Runner::stream(const Command &command, const Context &context)
{
    TD_TRY(process, start(command, StreamMode::Merged, context));
    QByteArray tail;
    for (;;) {
        TD_TRY(piece, process->read(context.stop));
        if (piece.isEmpty())
            break;
        context.report->output(piece);
        tail = (tail + piece).right(8 * kKiB);
    }
    TD_TRY(exit, process->finish(context.stop));
    exit.errors.prepend(tail);
    return exit;
}

Result<Exit> finishProcess(Result<std::unique_ptr<Process>> started, const Context &context)
{
    Result<Exit> exit = started ? (*started)->finish(context.stop) : started.error();
    if (!exit && context.hasTimedOut())
        return context.checkStop().error();
    return exit;
}

QString launcherScript(const Command &command, StreamMode mode)
{
    // Tools' messages and numbers get parsed, so they must not be localised.
    const QString start = u"LC_ALL=C; export LC_ALL; "_s;
    if (mode == StreamMode::Piped)
        return start + u"exec "_s + command.toShell();

    return start + QLatin1StringView(kLifeline) + u"exec "_s + command.toShell() +
           (mode == StreamMode::Merged ? u" 2>&1"_s : QString());
}

Error commandFailed(const Command &command, const Exit &exit, const QString &message,
                    const QString &remedy)
{
    constexpr int kShownLines = 15;
    // The arguments and the output stay out of the log, because either may hold a secret.
    qCInfo(commandLog).noquote() << command.arguments().value(0) << "exited with" << exit.code
                                 << '-' << message;
    const QString printed =
        lastLines(exit.errors.isEmpty() ? exit.output : exit.errors, kShownLines);
    return {ErrorCode::Failed, message, remedy,
            u"$ %1\n%2"_s.arg(command.toDisplay(), printed).trimmed()};
}

} // namespace td
