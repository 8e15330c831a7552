#include "core/host/Runner.h"

#include "core/base/Text.h"
#include "core/base/Units.h"

namespace td {

Result<Exit> Runner::run(const Command &command, const Context &context)
{
    TD_TRY(process, start(command, StreamMode::Plain, context));
    return process->finish(context.stop);
}

Result<Exit> Runner::feed(const Command &command, const QByteArray &input, const Context &context)
{
    TD_TRY(process, start(command, StreamMode::Piped, context));
    process->send(input);
    process->closeInput();
    return process->finish(context.stop);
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
    const QString printed =
        lastLines(exit.errors.isEmpty() ? exit.output : exit.errors, kShownLines);
    return {ErrorCode::Failed, message, remedy,
            u"$ %1\n%2"_s.arg(command.toShell(), printed).trimmed()};
}

} // namespace td
