#include "core/run/RunCache.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"

namespace td {
namespace {

constexpr int kRunCacheVersion = 1;

QString runCachePath(const QString &server)
{
    return cacheFolder(u"runs"_s) + u'/' + sha256Hex(server.toUtf8()).left(32) + u".json"_s;
}

Json cachedTime(const QDateTime &time)
{
    return time.isValid() ? Json(time.toMSecsSinceEpoch()) : Json();
}

QDateTime timeFromCache(const Json &json)
{
    return json.is_number() ? QDateTime::fromMSecsSinceEpoch(numberOf(json)).toUTC() : QDateTime();
}

Json runToCache(const Run &run)
{
    Json json{{"record", recordToJson(run.record)},
              {"folder", run.folder},
              {"stopRequested", run.stopRequested},
              {"note", run.note},
              {"own", run.isOwn},
              {"damaged", run.isDamaged && !run.training},
              {"began", cachedTime(run.startTime())},
              {"clockOffset", run.clockOffset.count()}};
    json["labels"] = labelsToJson(run.userLabels);
    json["queue"] = {
        {"place", run.queue.place}, {"ticket", run.queue.ticket}, {"sweep", int(run.queue.sweep)}};
    if (run.takenGpus)
        json["takenGpus"] = *run.takenGpus;
    if (const auto ending = run.ending()) {
        json["ended"] = {{"code", ending->exitCode},
                         {"started", cachedTime(ending->started)},
                         {"finished", cachedTime(ending->finished)},
                         {"oom", ending->oomKilled},
                         {"timedOut", ending->timedOut}};
    } else if (const auto &training = run.training) {
        json["container"] = {{"id", training->id},
                             {"alive", run.isAlive()},
                             {"started", cachedTime(training->started)}};
    }
    return json;
}

Run runFromCache(const RunRecord &record, const Json &json)
{
    Run run{record, textOf(member(json, "folder"))};
    run.stopRequested = isTrue(member(json, "stopRequested"));
    run.note = textOf(member(json, "note"));
    run.isOwn = isTrue(member(json, "own"));
    run.isDamaged = isTrue(member(json, "damaged"));
    run.began = timeFromCache(member(json, "began"));
    run.clockOffset = std::chrono::seconds(numberOf(member(json, "clockOffset")));
    run.userLabels = labelsFromJson(member(json, "labels"));
    const Json &queue = member(json, "queue");
    run.queue = {.place = int(numberOf(member(queue, "place"))),
                 .ticket = textOf(member(queue, "ticket")),
                 .sweep = SweepState(std::clamp<qint64>(numberOf(member(queue, "sweep")), 0,
                                                        int(SweepState::Lost)))};
    if (const Json &taken = member(json, "takenGpus"); taken.is_array()) {
        QList<int> &gpus = run.takenGpus.emplace();
        for (const Json &index : taken)
            gpus.append(int(numberOf(index)));
    }
    if (const Json &ended = member(json, "ended"); ended.is_object()) {
        run.noted = {int(numberOf(member(ended, "code"))), timeFromCache(member(ended, "started")),
                     timeFromCache(member(ended, "finished")), isTrue(member(ended, "oom")),
                     isTrue(member(ended, "timedOut"))};
    } else if (const Json &container = member(json, "container"); container.is_object()) {
        Task &training = run.training.emplace();
        training.id = textOf(member(container, "id"));
        training.state =
            isTrue(member(container, "alive")) ? TaskState::Running : TaskState::Created;
        training.started = timeFromCache(member(container, "started"));
    }
    return run;
}

QByteArray runCacheText(const QList<Run> &runs)
{
    Json json{{"version", kRunCacheVersion}, {"runs", Json::array()}};
    for (const Run &run : runs)
        json["runs"].push_back(runToCache(run));
    return jsonText(json);
}

} // namespace

QList<Run> cachedRuns(const QString &server)
{
    const QByteArray text = readSmallFile(runCachePath(server), 64 * kMiB).value_or(QByteArray());
    const Json json = parseJson(text);
    if (numberOf(member(json, "version")) != kRunCacheVersion)
        return {};
    QList<Run> runs;
    for (const Json &entry : member(json, "runs")) {
        if (const auto record = recordFromJson(member(entry, "record")))
            runs.append(runFromCache(*record, entry));
    }
    return runs;
}

void cacheRuns(const QString &server, const QList<Run> &runs)
{
    std::ignore = writeAtomically(runCachePath(server), runCacheText(runs));
}

} // namespace td
