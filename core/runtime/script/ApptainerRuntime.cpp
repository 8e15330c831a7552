#include "core/runtime/script/ApptainerRuntime.h"

#include "core/base/ShellWords.h"
#include "core/base/Text.h"
#include "core/runtime/script/ScriptLines.h"

namespace td {

Result<QString> ApptainerRuntime::version(const Context &context) const
{
    TD_CHECK(checkUsable(context));
    const Command command{m_program, "--version"};
    TD_TRY(exit, host().run(command, context));
    if (exit.ok())
        return lastLines(exit.output, 1);
    return commandFailed(command, exit, Tr::tr("Apptainer does not work on %1.").arg(host().name()),
                         Tr::tr("Its own words are in the details."));
}

Result<> ApptainerRuntime::checkUsable(const Context & /*context*/) const
{
    if (!m_program.isEmpty())
        return {};
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("%1 has neither Apptainer nor Singularity, so it cannot run an image.")
                     .arg(host().name()),
                 Tr::tr("Edit the server. Either name the module that gives one of them, or let it "
                        "run in its own environment (--runtime host).")}
        .because(Reason::ProgramMissing);
}

Result<std::optional<Image>> ApptainerRuntime::findImage(const QString &reference,
                                                         const Context &context) const
{
    return m_images.find(reference, context);
}

QString ApptainerRuntime::environmentLines() const
{
    const QString modules = ScriptLines::modules(choice());
    return modules.isEmpty() ? modules : Script::load("host-environment").text + modules;
}

// Other variables are arguments of `env`, which keeps Apptainer from reading them as shell code.
QString ApptainerRuntime::passSecrets(const Workload &workload) const
{
    const QString prefix =
        m_program.endsWith(u"singularity") ? u"SINGULARITYENV_"_s : u"APPTAINERENV_"_s;
    QString lines;
    for (const QString &name : secretNamesOf(workload))
        lines += u"export %1%2=\"$%2\"\n"_s.arg(prefix, name);
    return lines;
}

QString ApptainerRuntime::startLines(const Workload &workload) const
{
    const ScriptLines parts(workload, site());
    QStringList command;
    for (const QString &argument : workload.command.arguments())
        command.append(joinShellWords({argument}));
    QStringList variables{u"HOME=/tmp"_s};
    for (const auto &[name, value] : workload.env)
        variables.append(name + u'=' + value);

    QStringList options{u"--cleanenv --no-home --no-mount cwd"_s};
    if (!workload.secrets.isEmpty())
        options.append(u"--no-eval"_s);
    if (workload.gpus.areInherited || !workload.gpus.indexes.isEmpty())
        options.append(u"${CUDA_VISIBLE_DEVICES:+--nv}"_s);
    for (const Bind &bind : parts.mounts()) {
        options.append(
            u"--bind "_s + parts.word(bind.source) +
            joinShellWords({u':' + bind.target + (bind.isReadOnly ? u":ro"_s : QString())}));
    }
    // The image's files are read-only, and code that is among them expects to write beside itself.
    if (workload.workDir.isEmpty() && !workload.folder.isEmpty())
        options.append(u"--writable-tmpfs"_s);
    options.append(u"--pwd "_s + (workload.workDir.isEmpty() ? uR"("$td_workdir")"_s
                                                             : joinShellWords({workload.workDir})));

    return parts.prepareMounts("make_mount_point") + parts.chooseCards() + passSecrets(workload) +
           ScriptLines::chooseCommand(command) + Command{"set", "--"}.addAll(variables).toShell() +
           u" \"$@\"\ntd_image=%1\n"_s.arg(joinShellWords({m_images.scriptOf(workload.image)})) +
           Script::load("apptainer-start").text + u"exec "_s + joinShellWords({m_program}) +
           u" --silent exec \\\n    "_s + options.join(u" \\\n    ") +
           u" \\\n    $td_overlays \"$td_base\" \"$@\"\n"_s;
}

} // namespace td
