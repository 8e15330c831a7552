#include "core/diagnosis/Explain.h"

#include "core/diagnosis/Diagnose.h"
#include "core/diagnosis/LogReading.h"
#include "core/run/Purpose.h"
#include "core/run/RunLog.h"
#include "core/runtime/docker/Aftermath.h"

#include <QFile>

namespace td::diagnosis {
namespace {

void addServerFacts(Facts &facts, const QByteArray &output)
{
    ServerFacts &server = facts.server;
    for (const QString &line : QString::fromUtf8(output).split(u'\n')) {
        const QString key = line.section(u' ', 0, 0);
        const auto number = [&line](int at) { return line.section(u' ', at, at).toLongLong(); };
        if (key == u"memory") {
            server.memory = number(1) * kKiB;
        } else if (key == u"booted") {
            server.booted = QDateTime::fromSecsSinceEpoch(number(1)).toUTC();
        } else if (key == u"docker") {
            server.dockerStarted = QDateTime::fromSecsSinceEpoch(number(1)).toUTC();
        } else if (key == u"kernel") {
            server.kernelOomLine = line.section(u' ', 1);
        } else if (key == u"xid") {
            server.xids.append({number(1), line.section(u' ', 2)});
        } else if (key == u"proxy") {
            server.proxyConfig = line.section(u' ', 1);
        } else if (key == u"shm") {
            facts.mostShmUsed = number(1);
        } else if (key == u"disk") {
            const bool lacksInodes = number(3) > 0 && number(4) == 0;
            server.disks.append({line.section(u' ', 5), lacksInodes ? 0 : number(1) * number(2)});
        }
    }
}

/// A log that is not there leaves the diagnosis to the other facts.
Result<QByteArray> orNoLog(const Result<QByteArray> &log)
{
    return log || log.error().code == ErrorCode::Cancelled || mayPass(log.error()) ? log
                                                                                   : QByteArray();
}

Result<> addPassages(Facts &facts, Machine &machine, const Run &run, const Context &context)
{
    if (!needsPassages(facts))
        return {};
    const QString words = QString::fromUtf8(tellingWords().join('\n'));
    TD_TRY(passages, orNoLog(searchLog(machine, run, words, LogExcerpt::kLimit, context)));
    facts.log.passages = passages;
    return {};
}

Result<Facts> gatherFacts(Machine &machine, const Run &run, const Context &context)
{
    const QString &id = run.training->id;
    TD_TRY(docker, machine.docker(context));
    TD_TRY(details, readDetails(docker, id, context));
    Facts facts =
        details ? factsOf(*details, textsOf(member(run.record.spec, "secrets"))) : Facts();
    if (const auto ending = run.ending(); ending && facts.container) {
        facts.container->exitCode = ending->exitCode;
        facts.container->oomKilled = ending->oomKilled;
    }
    facts.command = run.record.command;
    facts.stopRequested = run.stopRequested;
    facts.hasTimedOut = run.hasTimedOut();
    if (const auto project = projectOf(run))
        facts.spec = project->spec;
    const Task container = facts.container.value_or(Task());
    if (container.state == TaskState::Running)
        return facts;

    TD_TRY(ending, orNoLog(readLogEnding(machine, run, LogExcerpt::kLimit, context)));
    facts.log.ending = ending;
    if (container.state == TaskState::Exited) {
        TD_TRY(events, readPastEvents(docker, container, context));
        facts.events = events;
    }
    const Engine &engine = docker.engine();
    TD_TRY(about, machine.host().run(Command::script(Script::load("failure-facts"),
                                                     {id, run.outputsFolder(), engine.root,
                                                      engine.rootless ? "1" : "0",
                                                      run.stateFolder() + u"/resources"_s}),
                                     context));
    addServerFacts(facts, about.output);
    facts.server.engineVersion = engine.version;
    TD_CHECK(addPassages(facts, machine, run, context));
    return facts;
}

/// What the run's folder remembers, of a container that was removed or of a run that had none.
Result<Facts> keptFacts(Machine &machine, const Run &run, const Ending &ending,
                        const Context &context)
{
    Facts facts{.command = run.record.command, .stopRequested = run.stopRequested};
    facts.runtime = run.record.runtime;
    facts.isJob = run.record.job.has_value();
    facts.hasTimedOut = ending.timedOut;
    facts.knowsLimits = !keepsContainers(facts.runtime);
    Task container;
    container.job = run.job();
    container.interruption = ending.interruption;
    container.state = TaskState::Exited;
    container.exitCode = ending.exitCode;
    container.started = ending.started;
    container.finished = ending.finished;
    container.oomKilled = ending.oomKilled;
    if (const auto project = projectOf(run)) {
        facts.spec = project->spec;
        if (facts.isJob || keepsContainers(facts.runtime))
            container.memoryLimit = project->spec.memory.value_or(0);
    }
    facts.container = container;
    TD_TRY(log, orNoLog(readLogEnding(machine, run, LogExcerpt::kLimit, context)));
    facts.log.ending = log;
    TD_CHECK(addPassages(facts, machine, run, context));
    return facts;
}

QString reportOf(const Finding &finding, const Facts &facts, const Run &run, const QString &server)
{
    constexpr qsizetype kLogLines = 30;
    constexpr qsizetype kLineLength = 300;
    const RunRecord &record = run.record;
    QStringList lines{Tr::tr("Run %1 on %2").arg(record.name, server), {}, finding.toText(), {}};
    const auto add = [&](const QString &title, const QString &value) {
        if (!value.isEmpty())
            lines.append(title + u": "_s + facts.redactor.hide(value));
    };
    add(Tr::tr("Command"), record.command);
    add(Tr::tr("Image"), record.imageReference);
    add(Tr::tr("Commit"), record.git.commit);
    add(Tr::tr("GPUs"), joinNumbers(run.gpus(), u", "));
    if (const auto &container = facts.container) {
        add(Tr::tr("Started"), container->started.toString(Qt::ISODate));
        add(Tr::tr("Ended"), container->finished.toString(Qt::ISODate));
        add(u"shm"_s, container->shmSize > 0 ? sizeSpelling(container->shmSize) : QString());
        add(u"memory"_s,
            container->memoryLimit > 0 ? sizeSpelling(container->memoryLimit) : QString());
    }
    for (const auto &[name, value] : facts.spec ? facts.spec->env : QList<Variable>())
        add(u"env"_s, name + u'=' + value);

    const QList<LogLine> log = LogReading(facts.log.ending).lines;
    if (!log.isEmpty())
        lines << QString() << Tr::tr("The end of the log:");
    for (const LogLine &line : log.last(std::min(log.size(), kLogLines)))
        lines.append(u"    "_s + facts.redactor.hide(line.text).left(kLineLength));
    return lines.join(u'\n') + u'\n';
}

Result<> readLocalFile(const QString &path, const ByteSink &sink, const Context &context)
{
    QFile file(path);
    const bool isOpen = file.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    while (isOpen) {
        TD_CHECK(context.checkStop());
        const QByteArray piece = file.read(LogExcerpt::kLimit);
        if (piece.isEmpty())
            break;
        TD_CHECK(sink(piece));
    }
    if (isOpen && file.error() == QFile::NoError)
        return {};
    return Error{file.exists() ? ErrorCode::Failed : ErrorCode::NotFound,
                 Tr::tr("Cannot read %1: %2.").arg(path, file.errorString()),
                 Tr::tr("Check its path and its permissions.")};
}

Result<Facts> readStateFile(const QString &path, const Context &context)
{
    constexpr qint64 kLimit = 4 * kMiB;
    QByteArray text;
    const auto keep = [&](const QByteArray &piece) -> Result<> {
        if ((text += piece).size() <= kLimit)
            return {};
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("%1 is larger than the %2 MiB that a container's state may have.")
                         .arg(path, QString::number(kLimit / kMiB)),
                     Tr::tr("Check that it is the right file.")};
    };
    TD_CHECK(readLocalFile(path, keep, context));
    auto details = detailsFromInspect(text);
    if (!details) {
        details.error().detail = path;
        return details.error();
    }
    return *details ? factsOf(**details) : Facts();
}

} // namespace

Result<Explanation> explainRun(Machine &machine, const Run &run, const Context &context)
{
    const bool hasContainer = run.training && keepsContainers(run.record.runtime);
    if (const std::optional<Ending> ending = run.ending(); ending && !hasContainer) {
        TD_TRY(facts, keptFacts(machine, run, *ending, context));
        const Finding finding = diagnose(facts);
        return Explanation{finding, reportOf(finding, facts, run, machine.name())};
    }
    if (!run.training) {
        const Finding finding{
            .cause = run.stopRequested ? Cause::Stopped : Cause::Unknown,
            .certain = run.stopRequested,
            .summary = Tr::tr("The container was removed before it could note how it ended."),
            .remedy = Tr::tr("Its log and its outputs are still there."),
            .severity = Severity::Quiet};
        return Explanation{finding, finding.toText()};
    }
    if (!hasContainer) {
        const Finding finding{.summary = Tr::tr("The run has not ended."),
                              .severity = Severity::Quiet};
        return Explanation{finding, finding.toText()};
    }
    TD_TRY(facts, gatherFacts(machine, run, context));
    Finding finding = diagnose(facts);
    if (finding.cause == Cause::GpuAccessLost) { // It matters whether the server has them still.
        TD_TRY(listed, machine.host().run({"timeout", "20", "nvidia-smi", "-L"}, context));
        facts.server.gpuList = listed;
        finding = diagnose(facts);
    }
    if (!finding.doubtfulFile.isEmpty()) {
        TD_TRY(docker, machine.docker(context));
        TD_TRY(sizes,
               measurePaths(docker, run.training->id, {{finding.doubtfulFile, kMiB}}, context));
        facts.hasDoubtfulFile = sizes.value(0).hasFiles;
        finding = diagnose(facts);
    }
    return Explanation{finding, reportOf(finding, facts, run, machine.name())};
}

Result<Finding> explainLog(const QString &logPath, const QString &statePath, const Context &context)
{
    TD_TRY(facts, statePath.isEmpty() ? Facts{} : readStateFile(statePath, context));
    LogSieve sieve(tellingWords());
    const auto take = [&sieve](const QByteArray &piece) -> Result<> {
        sieve.take(piece);
        return {};
    };
    TD_CHECK(readLocalFile(logPath, take, context));
    facts.log = sieve.finish();
    return diagnose(facts);
}

} // namespace td::diagnosis
