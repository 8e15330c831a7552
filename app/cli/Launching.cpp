#include "app/cli/Launching.h"

#include "app/cli/Shared.h"
#include "core/project/Trials.h"
#include "core/project/Trust.h"

namespace td::cli {
namespace {

Result<QString> trustedDigest(const Invocation &call, const Project &project)
{
    const QString digest = privilegesOf(project).digest;
    const auto remember = [&](Settings &settings) -> Result<> {
        settings.project(project.folder).trusted = digest;
        return {};
    };
    Reporter &report = *call.context.report;
    const bool grants = call.parser.isSet(u"trust"_s) && !digest.isEmpty();
    TD_TRY(settings,
           grants ? SettingsStore().update(remember, report) : SettingsStore().load(report));
    return settings.project(project.folder).trusted;
}

/// The command line's options replace those that are saved.
Result<JobOptions> jobOptionsOf(const Invocation &call, JobOptions job)
{
    const QCommandLineParser &parser = call.parser;
    for (const auto &[option, text] :
         {std::pair(u"partition"_s, &job.partition), std::pair(u"account"_s, &job.account),
          std::pair(u"qos"_s, &job.qos), std::pair(u"gpu-type"_s, &job.gpuType)}) {
        if (parser.isSet(option))
            *text = parser.value(option);
    }
    if (parser.isSet(u"nodes"_s))
        job.nodes = parser.value(u"nodes"_s).toInt();
    if (parser.isSet(u"sbatch"_s)) {
        TD_TRY(extra, parseSbatchOptions(parser.values(u"sbatch"_s).join(u' ')));
        job.extra = extra;
    }
    TD_CHECK(checkJobOptions(job));
    return job;
}

} // namespace

QList<QCommandLineOption> commonLaunchOptions()
{
    return {
        {u"set"_s, Tr::tr("Give a parameter this value; may be repeated."), u"NAME=VALUE"_s},
        {u"or"_s, Tr::tr("Use this server too if it has GPUs free; may be repeated."), u"SERVER"_s},
        {u"trust"_s, Tr::tr("Allow what traindock.yaml asks for beyond its folder.")},
        {u"strict"_s, Tr::tr("Send nothing if a check warns.")},
        {u"partition"_s, Tr::tr("On a cluster: submit to this partition."), u"NAME"_s},
        {u"account"_s, Tr::tr("On a cluster: charge this account."), u"NAME"_s},
        {u"qos"_s, Tr::tr("On a cluster: ask for this QOS."), u"NAME"_s},
        {u"gpu-type"_s, Tr::tr("On a cluster: ask for GPUs of this type."), u"NAME"_s},
        {u"nodes"_s, Tr::tr("On a cluster: train on this many nodes."), u"N"_s},
        {u"sbatch"_s, Tr::tr("On a cluster: more options for sbatch."), u"OPTIONS"_s},
        {u"rebuild"_s, Tr::tr("Build the image although its inputs have not changed.")}};
}

Result<LaunchRequest> requestForProject(const Invocation &call)
{
    TD_TRY(project, loadProject(call.operands[0]));
    for (const QString &assignment : call.parser.values(u"set"_s))
        TD_CHECK(setParameter(project.spec, assignment));
    TD_TRY(digest, trustedDigest(call, project));
    LaunchRequest request{project, call.parser.value(u"name"_s).simplified(), digest};
    TD_TRY(settings, SettingsStore().load(*call.context.report));
    for (const QString &server : candidatesOf(call)) {
        TD_TRY(job, jobOptionsOf(call, settings.jobOptions(project.folder, server)));
        request.jobs.insert(server, job);
    }
    request.rebuilds = call.parser.isSet(u"rebuild"_s);
    if (call.parser.isSet(u"strict"_s)) {
        request.overruled.emplace();
        request.sendsCodeEarly = false;
    }
    return request;
}

Result<Servers> serversNamed(const Invocation &call, const QStringList &names)
{
    Servers servers;
    for (const QString &name : names) {
        TD_TRY(server, serverOf(call, name));
        servers.machines.append(server);
        servers.pointers.append(server.get());
    }
    return servers;
}

QStringList candidatesOf(const Invocation &call)
{
    return QStringList{call.operands[1]} + call.parser.values(u"or"_s);
}

} // namespace td::cli
