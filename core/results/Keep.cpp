#include "core/results/Keep.h"

#include "core/host/Persist.h"
#include "core/metrics/Metrics.h"
#include "core/results/CheckpointStage.h"
#include "core/results/CopyRecord.h"
#include "core/results/DownloadOutputs.h"
#include "core/results/Retention.h"
#include "core/run/RunList.h"
#include "core/sync/Wholeness.h"

#include <QDir>
#include <QStandardPaths>

namespace td {
namespace {

class Keeper
{
public:
    Keeper(RunRef subject, const KeepRequest &request, const Context &context)
        : m_subject(std::move(subject)),
          m_request(request),
          m_filter(request.patterns),
          m_context(context)
    {}

    Result<bool> hasEnded()
    {
        TD_TRY(now, refreshRun(*m_subject.machine, m_subject.run, m_context));
        m_subject.run = now;
        return !now.mayGoOn();
    }

    /// Fetches what is ripe, and gives the paths of what has arrived.
    Result<QStringList> look()
    {
        RunResults source(m_subject);
        TD_TRY(listing, listOutputs(source, m_request.folder, m_context.quiet()));
        TD_CHECK(readCurve());
        const QList<CheckpointFiles> brought = broughtCopies(listing.here);
        TD_CHECK(removeSurplus(listing, brought));
        sortOut(listing, brought);

        QSet<QByteArray> ripe;
        for (const Output *output : std::as_const(m_wanted)) {
            if (isRipe(*output))
                ripe.insert(output->entry.path);
        }
        m_isThrough = ripe.isEmpty();
        if (m_isThrough && isFinal())
            m_shortfall = shortfall(listing);
        return ripe.isEmpty() ? QStringList() : fetch(source, listing, ripe);
    }

    [[nodiscard]] bool isThrough() const { return m_isThrough; }
    Result<QList<Output>> outcome() const
    {
        return m_shortfall ? Result<QList<Output>>(*m_shortfall) : m_left;
    }

private:
    /// A version that stays broken is not fetched over and over.
    static constexpr int kTries = 2;

    struct Seen
    {
        Listing files;
        int tries = 0;
    };

    [[nodiscard]] bool isFinal() const { return !m_subject.run.mayGoOn(); }

    Result<> readCurve()
    {
        if (m_request.retention.metric.isEmpty())
            return {};
        TD_CHECK(refreshMetrics(m_subject.machine->host(), m_subject.run, m_metrics, m_context));
        m_curve = findCurve(m_metrics.scalars, m_request.retention.metric);
        return {};
    }

    [[nodiscard]] QSet<QByteArray> surplusOf(const Listing &checkpoints) const
    {
        return surplusCheckpoints(checkpoints, m_request.retention, m_curve.value_or(Series()),
                                  isFinal());
    }

    /// The checkpoints here that keeping has brought, and that nobody has changed since.
    [[nodiscard]] QList<CheckpointFiles> broughtCopies(const Listing &here) const
    {
        if (m_request.retention.keepsAll())
            return {};
        const Listing kept =
            readCopyRecord(m_subject.run).folders.value(QDir(m_request.folder).absolutePath());
        QList<CheckpointFiles> copies = findCheckpoints(here);
        copies.removeIf([&kept](const CheckpointFiles &copy) {
            const FileEntry *then = findEntry(kept, copy.entry.path);
            return !then || !isSameVersion(*then, copy.entry);
        });
        return copies;
    }

    /// Copies are compared only with each other, so one goes only once its better is here.
    Result<> removeSurplus(const OutputListing &listing, const QList<CheckpointFiles> &brought)
    {
        Listing entries;
        for (const CheckpointFiles &copy : brought)
            entries.append(copy.entry);
        const QSet<QByteArray> surplus = surplusOf(entries);
        if (surplus.isEmpty())
            return {};
        TD_TRY(stage, CheckpointStage::open(m_request.folder, listing, {}, m_context));
        for (const CheckpointFiles &copy : brought) {
            if (surplus.contains(copy.entry.path))
                std::ignore = stage->discard(copy);
        }
        stage->clear();
        return {};
    }

    void sortOut(const OutputListing &listing, const QList<CheckpointFiles> &brought)
    {
        const auto wholeOf = [](const Output &output) {
            return output.isPart() ? output.partOf : output.entry.path;
        };
        QSet<QByteArray> asked;
        for (const Output &output : listing.outputs) {
            if (m_filter.matches(output))
                asked.insert(wholeOf(output));
        }
        Listing rivals;
        QSet<QByteArray> gutted;
        for (const Output &output : listing.outputs) {
            if (output.flaw == Flaw::NoWeights && m_request.patterns.isEmpty())
                gutted.insert(output.entry.path);
            else if (asked.contains(output.entry.path) && output.flaw == Flaw::None &&
                     (output.isCheckpoint || output.isCompanion))
                rivals.append(output.entry);
        }
        for (const CheckpointFiles &copy : brought) {
            if (!findEntry(listing.server, copy.entry.path))
                rivals.append(copy.entry);
        }
        const QSet<QByteArray> unwanted = surplusOf(rivals) + gutted;

        m_wanted.clear();
        m_left.clear();
        for (const Output &output : listing.outputs) {
            if (output.home == Home::Yes)
                continue;
            if (m_filter.matches(output) && !unwanted.contains(wholeOf(output)))
                m_wanted.append(&output);
            else if (!output.isPart())
                m_left.append(output);
        }
    }

    bool isRipe(const Output &output)
    {
        Seen &seen = m_seen[output.entry.path];
        const bool isSame = seen.files == output.files;
        // A writer that never pauses would otherwise never be copied.
        const bool isRewritten = output.shape == Shape::File && seen.files.size() == 1 &&
                                 seen.files.first().size == output.entry.size &&
                                 isCheckable(output.entry.path);
        if (!isSame)
            seen = {output.files};
        return (isSame || isRewritten || isFinal() || onlyGrows(output.entry.path)) &&
               seen.tries++ < kTries;
    }

    [[nodiscard]] std::optional<Error> shortfall(const OutputListing &listing) const
    {
        SyncReport missing{Direction::Down};
        if (listing.problem)
            missing.skip({}, *listing.problem);
        for (const Output *output : m_wanted) {
            const QByteArray &path = output->isPart() ? output->partOf : output->entry.path;
            missing.skip(
                path, m_problems.value(path, flawError(Flaw::Unfinished, QString::fromUtf8(path))));
        }
        return m_curve ? missing.problem() : missing.problem().value_or(m_curve.error());
    }

    Result<QStringList> fetch(RunResults &source, const OutputListing &listing,
                              const QSet<QByteArray> &ripe)
    {
        const auto report = downloadListed(
            source, listing, {.folder = m_request.folder, .selection = ripe, .keepsPrevious = true},
            m_context);
        if (!report) {
            m_seen.clear();
            return report.error();
        }
        m_problems.insert(report->skipped);
        const auto hasCome = [&report](const FileEntry &file) {
            return report->copiedPaths.contains(file.path);
        };
        QStringList arrived;
        Listing checkpoints;
        for (const Output &output : listing.outputs) {
            if (std::ranges::none_of(output.files, hasCome))
                continue;
            if (ripe.contains(output.entry.path))
                arrived.append(output.entry.displayPath());
            if (output.isCheckpoint || output.isCompanion)
                checkpoints.append(output.entry);
        }
        if (!arrived.isEmpty())
            TD_CHECK(noteCopies(m_subject.run, m_request.folder, checkpoints));
        return arrived;
    }

    RunRef m_subject;
    const KeepRequest &m_request;
    OutputFilter m_filter;
    const Context &m_context;
    RunMetrics m_metrics;
    Result<Series> m_curve = Series();
    QHash<QByteArray, Seen> m_seen;
    QMap<QByteArray, Error> m_problems;
    QList<const Output *> m_wanted; ///< Into the listing of the current look.
    QList<Output> m_left;
    std::optional<Error> m_shortfall;
    bool m_isThrough = false;
};

} // namespace

Result<QList<Output>> keepCopies(const RunRef &subject, const KeepRequest &request,
                                 const std::function<void(const QStringList &)> &arrived,
                                 const Context &context)
{
    Keeper keeper(subject, request, context);
    const Result<> kept = persist(context, [&](const auto &underWay) -> Result<> {
        for (;;) {
            // Asked first, so that what is listed after an end is final.
            TD_TRY(hasEnded, keeper.hasEnded());
            underWay();
            if (hasEnded || request.when == KeepWhen::AsTheyAppear) {
                TD_TRY(paths, keeper.look());
                if (!paths.isEmpty())
                    arrived(paths);
            }
            if (hasEnded && keeper.isThrough())
                return {};
            if (!hasEnded) {
                context.report->resting();
                TD_CHECK(sleepFor(request.pace, context.stop));
            }
        }
    });
    return kept ? keeper.outcome() : kept.error();
}

FileCount countLeftBy(const KeepRule &rule, const QList<Output> &outputs)
{
    const OutputFilter filter(rule.patterns);
    FileCount left;
    for (const Output &output : rule.when == KeepWhen::Never ? QList<Output>() : outputs) {
        const bool isOnItsWay = rule.retention.keepsAll() && filter.matches(output);
        if (!output.isPart() && output.home != Home::Yes && !isOnItsWay)
            left = {left.files + output.files.size(), left.bytes + output.entry.size};
    }
    return left;
}

const KeepRule *findKeepRule(const Settings &settings, const Run &run)
{
    const KeepRule *found = nullptr;
    for (const KeepRule &rule : settings.keeps) {
        if (rule.run == run.record.id)
            return &rule;
        if (rule.run.isEmpty() && run.isInCharge() && rule.project == run.record.project &&
            run.record.created >= rule.since)
            found = &rule;
    }
    return found;
}

KeepRule keepRuleOf(const Settings &settings, const Run &run)
{
    const KeepRule *saved = findKeepRule(settings, run);
    const KeepRule found = saved ? *saved : KeepRule();
    if (!found.run.isEmpty())
        return found;
    return {.folder = found.folder.isEmpty() ? downloadsFolder(settings.preferences) : found.folder,
            .when = found.when,
            .patterns = found.patterns,
            .run = run.record.id,
            .retention = found.retention};
}

QString homeFolderOf(const KeepRule &rule)
{
    return QDir(rule.folder).filePath(rule.run);
}

QString downloadsFolder(const Preferences &preferences)
{
    return preferences.downloads.isEmpty()
               ? QStandardPaths::writableLocation(QStandardPaths::DownloadLocation)
               : preferences.downloads;
}

} // namespace td
