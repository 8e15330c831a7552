#include "core/runtime/script/ScriptRuntime.h"

#include "core/base/ShellWords.h"
#include "core/base/Units.h"
#include "core/runtime/script/ScriptLines.h"

namespace td {

QString ScriptRuntime::bodyOf(const Workload &workload) const
{
    QString lines;
    if (!workload.folder.isEmpty()) {
        lines = u"[ -n \"${TRAINDOCK_RUN-}\" ] || export TRAINDOCK_RUN=%1\n"_s.arg(
            joinShellWords({workload.folder}));
        // Runs share the host's network, so each needs a port of its own for its processes to meet.
        lines += u"export MASTER_PORT=\"${MASTER_PORT:-$((20000 + $$ % 10000))}\"\n"_s;
    }
    return lines + (workload.image.isEmpty() ? ScriptLines(workload, m_site).withoutContainer()
                                             : environmentLines() + startLines(workload));
}

QString ScriptRuntime::script(const Workload &workload) const
{
    if (workload.image.isEmpty() || environmentLines().isEmpty())
        return bodyOf(workload);
    // A profile may set the cards, or leave for another shell if it sees a terminal.
    const QString login = uR"sh(if [ "${td_shell-}" != login ]; then
    exec env td_shell=login ${CUDA_VISIBLE_DEVICES+"td_cuda=$CUDA_VISIBLE_DEVICES"} bash -l "$0" "$@"
fi
[ -z "${td_cuda+set}" ] || export CUDA_VISIBLE_DEVICES="$td_cuda"; unset td_shell td_cuda
)sh"_s;
    return login + bodyOf(workload);
}

Command ScriptRuntime::render(const Workload &workload) const
{
    if (workload.image.isEmpty() || environmentLines().isEmpty())
        return {"sh", "-c", bodyOf(workload), "sh"};
    return {"bash", "-lc", bodyOf(workload), "bash"};
}

Result<bool> ScriptRuntime::hasVolume(const QString &name, const Context &context) const
{
    TD_TRY(exit, m_host->run({"test", "-d", m_site.volumes + u'/' + name}, context));
    return exit.ok();
}

// It runs as the account, and so sees what the account does.
Result<QStringList> ScriptRuntime::findUnmountable(const QStringList & /*folders*/,
                                                   const Context & /*context*/) const
{
    return QStringList();
}

// The script itself hands them out, so the way does not matter.
Result<GpuPassthrough> ScriptRuntime::findGpuPassthrough(const Context & /*context*/) const
{
    return GpuPassthrough::Flag;
}

Result<std::optional<Exit>> ScriptRuntime::probe(const Workload &workload, Milliseconds limit,
                                                 const Context &context) const
{
    OutputTail tail(kMiB);
    const Context limited = context.reportingTo(tail).withDeadline(limit);
    const Result<Exit> exit = m_host->stream(render(workload), limited);
    if (!exit && limited.hasTimedOut())
        return std::nullopt;
    TD_CHECK(exit);
    return Exit{exit->code, tail.kept()};
}

Result<QByteArrayList> ScriptRuntime::listInImage(const QString &image, const QString &folder,
                                                  const Context &context) const
{
    const Command list = Command::script(R"(cd "$1" && find . | cut -c 3-)", {folder});
    TD_TRY(exit, m_host->run(render({image, list}), context));
    QByteArrayList paths = exit.output.split('\n');
    paths.removeAll(QByteArray());
    return paths;
}

Result<> ScriptRuntime::copyFromImage(const ImageFiles &files, const QString &destination,
                                      const QString &scratch, const Context &context) const
{
    const Command command =
        Command::script(Script::load("copy-from-image"), {destination, scratch})
            .addAll(
                render({files.image, {"tar", "-cf", "-", "-C", files.folder, "."}}).arguments());
    QByteArray paths;
    for (const QByteArray &path : files.paths)
        paths += "./" + path + '\0';
    TD_TRY(exit, m_host->feed(command, paths, context));
    if (exit.ok())
        return {};
    return commandFailed(
        {"tar"}, exit, Tr::tr("%1 cannot read %2 in the image.").arg(m_host->name(), files.folder),
        Tr::tr("Check your quota there, and that the image has tar."));
}

Result<std::unique_ptr<Process>> ScriptRuntime::startAttached(const Workload &workload,
                                                              const Context &context) const
{
    return m_host->start(render(workload), StreamMode::Plain, context);
}

// Whatever a workload writes here is the account's own already.
Result<> ScriptRuntime::takeOwnership(const QString & /*folder*/, const QString & /*owner*/,
                                      const Context & /*context*/) const
{
    return {};
}

} // namespace td
