#include "core/results/Keep.h"

#include "core/host/Persist.h"
#include "core/results/Outputs.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "core/run/RunOutputs.h"
#include "core/sync/Wholeness.h"

#include <QDir>
#include <QStandardPaths>

namespace td {
namespace {

class Keeper
{
public:
    Keeper(Machine &server, const Run &run, const KeepRequest &request, const Context &context)
        : m_server(server), m_run(run), m_request(request), m_context(context)
    {}

    Result<bool> hasEnded()
    {
        TD_TRY(now, refreshRun(m_server, m_run, m_context));
        TD_CHECK(reclaimOutputs(m_server, now, m_context.quiet()));
        return !now.mayGoOn();
    }

    /// Fetches what is ripe, and gives the paths of what has arrived.
    Result<QStringList> look(bool hasEnded)
    {
        TD_TRY(wanted, missing());
        QByteArrayList ripe;
        for (const Output &output : wanted) {
            Seen &seen = m_seen[output.entry.path];
            const bool isSame = seen.files == output.files;
            // A writer that never pauses would otherwise never be copied.
            const bool isRewritten = seen.files.size() == 1 &&
                                     seen.files.first().size == output.entry.size &&
                                     isCheckable(output.entry.path);
            if (!isSame)
                seen = {output.files};
            if ((isSame || isRewritten || hasEnded || onlyGrows(output.entry.path)) &&
                seen.tries < kTries) {
                ++seen.tries;
                ripe.append(output.entry.path);
            }
        }
        m_isThrough = ripe.isEmpty();
        m_isAllHere = wanted.isEmpty();
        return ripe.isEmpty() ? QStringList() : fetch(ripe, wanted);
    }

    [[nodiscard]] bool isThrough() const { return m_isThrough; }
    Result<> outcome() const { return m_problem && !m_isAllHere ? *m_problem : Result<>(); }

private:
    /// A version that stays broken is not fetched over and over.
    static constexpr int kTries = 2;

    struct Seen
    {
        Listing files;
        int tries = 0;
    };

    Result<QList<Output>> missing()
    {
        TD_TRY(outputs, listOutputs(m_server.host(), m_run, m_request.folder, m_context.quiet()));
        outputs.removeIf([this](const Output &output) {
            return output.home == Home::Yes || !matches(output, m_request.patterns);
        });
        return outputs;
    }

    Result<QStringList> fetch(const QByteArrayList &ripe, const QList<Output> &wanted)
    {
        const auto report = downloadResults(
            m_server.host(), m_run,
            {.localFolder = m_request.folder, .selection = ripe, .keepsPrevious = true}, m_context);
        if (!report) {
            m_seen.clear();
            return report.error();
        }
        if (const auto problem = report->problem())
            m_problem = problem;
        QStringList arrived;
        for (const Output &output : wanted) {
            const auto hasCome = [&](const FileEntry &file) {
                return report->copiedPaths.contains(file.path);
            };
            const auto isLeftOut = [&](const FileEntry &file) {
                return report->skippedPaths.contains(file.path);
            };
            if (ripe.contains(output.entry.path) && std::ranges::any_of(output.files, hasCome) &&
                std::ranges::none_of(output.files, isLeftOut))
                arrived.append(output.entry.displayPath());
        }
        return arrived;
    }

    Machine &m_server;
    const Run &m_run;
    const KeepRequest &m_request;
    const Context &m_context;
    QHash<QByteArray, Seen> m_seen;
    std::optional<Error> m_problem;
    bool m_isThrough = false;
    bool m_isAllHere = false;
};

} // namespace

Result<> keepCopies(Machine &server, const Run &run, const KeepRequest &request,
                    const std::function<void(const QStringList &)> &arrived, const Context &context)
{
    Keeper keeper(server, run, request, context);
    return persist(context, [&](const auto &underWay) -> Result<> {
        for (;;) {
            // Asked first, so that what is listed after an end is final.
            TD_TRY(hasEnded, keeper.hasEnded());
            underWay();
            if (hasEnded || request.when == KeepWhen::AsTheyAppear) {
                TD_TRY(paths, keeper.look(hasEnded));
                if (!paths.isEmpty())
                    arrived(paths);
            }
            if (hasEnded && keeper.isThrough())
                return keeper.outcome();
            if (!hasEnded) {
                context.report->resting();
                TD_CHECK(sleepFor(request.pace, context.stop));
            }
        }
    });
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
    return {found.folder.isEmpty() ? downloadsFolder(settings.preferences) : found.folder,
            found.when, found.patterns, run.record.id};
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
