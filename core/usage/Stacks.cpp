#include "core/usage/Stacks.h"

#include "core/base/Text.h"
#include "core/machine/Machine.h"
#include "core/run/RunActions.h"
#include "core/run/RunShell.h"

#include <QRegularExpression>

namespace td {
namespace {

QString processTitle(const PythonProcess &process)
{
    const QString place =
        Tr::tr("process %1 on %2").arg(QString::number(process.pid), process.host);
    return process.rank ? Tr::tr("rank %1, %2").arg(QString::number(*process.rank), place) : place;
}

QString stackText(const PythonProcess &process)
{
    static const QRegularExpression thread(uR"(^(?:Current thread|Thread) 0x[0-9a-f]+)"_s,
                                           QRegularExpression::MultilineOption);
    if (!process.isPrepared) {
        return Tr::tr(
            "It cannot be asked, since it was started without the run's PYTHONPATH. Add to that "
            "variable instead of replacing it, as in PYTHONPATH=src:$PYTHONPATH, and leave out "
            "Python's options -E, -I and -S.");
    }
    if (process.stacks.isEmpty())
        return Tr::tr(
            "It did not answer within a second. It may be waiting for a disk or the GPU's driver.");
    if (process.stacks.startsWith(u"Stack ")) {
        return Tr::tr(
                   "Its main thread is in C or CUDA code, and its other threads are not shown.") +
               u'\n' + process.stacks;
    }
    // The main thread is written last, and matters most. The threads' numbers tell nothing.
    QStringList threads = QString(process.stacks).replace(thread, u"Thread"_s).split(u"\n\n"_s);
    std::ranges::reverse(threads);
    return threads.join(u"\n\n");
}

} // namespace

QList<PythonProcess> parseStacks(const QByteArray &output)
{
    QMap<QString, QList<PythonProcess>> byNode;
    for (const QString &line : withoutControls(QString::fromUtf8(output)).split(u'\n')) {
        QList<PythonProcess> &found = byNode[line.section(u' ', 0, 0)];
        const QString key = line.section(u' ', 1, 1);
        const QString text = line.section(u' ', 2);
        if (key == u"process")
            found.append({text.section(u' ', 1), text.section(u' ', 0, 0).toLongLong()});
        else if (found.isEmpty())
            continue;
        else if (key == u"rank")
            found.last().rank = text.toInt();
        else if (key == u"command")
            found.last().command = text.trimmed();
        else if (key == u"stack")
            found.last().stacks += text + u'\n';
        else if (key == u"unprepared")
            found.last().isPrepared = false;
    }
    QList<PythonProcess> all;
    for (const QList<PythonProcess> &found : std::as_const(byNode))
        all += found;
    for (PythonProcess &process : all)
        process.stacks = process.stacks.trimmed();
    return all;
}

Result<QList<PythonProcess>> readStacks(const QList<RunRef> &parts, const Context &context)
{
    QList<PythonProcess> all;
    for (const auto &[machine, run] : parts) {
        if (!run.isInCharge())
            return readOnly(run);
        if (!run.isAlive() && parts.size() > 1) // The others may well be waiting for it.
            continue;
        TD_TRY(exit, askForStacks(*machine, run, context));
        if (!exit.ok()) {
            return commandFailed({"stacks.sh"}, exit,
                                 Tr::tr("Cannot look into %1.").arg(run.record.name),
                                 Tr::tr("Try again once it has started."));
        }
        for (PythonProcess process : parseStacks(exit.output)) {
            if (!run.record.job) // A container's own name tells nothing.
                process.host = machine->name();
            all.append(process);
        }
    }
    std::ranges::stable_sort(all, {}, [](const PythonProcess &process) {
        return std::pair(process.rank.value_or(std::numeric_limits<int>::max()), process.pid);
    });
    return all;
}

QString describeStacks(const QList<PythonProcess> &processes)
{
    if (processes.isEmpty())
        return Tr::tr("The run has no Python process now.");
    QStringList texts;
    QStringList headings;
    for (const PythonProcess &process : processes) {
        const QString text = u"$ %1\n%2"_s.arg(process.command, stackText(process));
        if (const qsizetype same = texts.indexOf(text); same >= 0) {
            headings[same] += u"; "_s + processTitle(process);
        } else {
            texts.append(text);
            headings.append(processTitle(process));
        }
    }
    for (qsizetype index = 0; index < texts.size(); ++index)
        texts[index].prepend(u"== %1\n"_s.arg(headings[index]));
    return texts.join(u"\n\n");
}

} // namespace td
