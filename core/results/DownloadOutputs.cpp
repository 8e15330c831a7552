#include "core/results/DownloadOutputs.h"

#include "core/base/Units.h"
#include "core/checkpoint/FileRole.h"
#include "core/host/LocalHost.h"
#include "core/results/CheckpointStage.h"
#include "core/sync/ProtectedFolders.h"

#include <QDir>

namespace td {
namespace {

/// Sorts the outputs into checkpoints, which go through the stage, and loose files.
class Downloader
{
public:
    Downloader(ResultSource &source, const OutputListing &listing, const DownloadRequest &request,
               const Context &context)
        : m_source(source), m_listing(listing), m_request(request), m_context(context)
    {
        m_report.direction = Direction::Down;
        m_report.destination = QDir(request.folder).absolutePath();
    }

    Result<SyncReport> run()
    {
        LocalHost desktop;
        TD_CHECK(checkDeletion(desktop, syncRequest(), m_context));
        for (const Output &output : m_listing.outputs) {
            if (!output.isPart())
                sort(output);
        }
        if (m_request.isDryRun)
            rehearse();
        else
            TD_CHECK(bringCheckpoints());
        TD_CHECK(bringLooseFiles());
        return m_report;
    }

    [[nodiscard]] const QByteArrayList &changed() const { return m_changed; }

private:
    [[nodiscard]] SyncRequest syncRequest() const
    {
        return {.direction = Direction::Down,
                .localFolder = m_request.folder,
                .extras = m_request.extras,
                .keepsPrevious = m_request.keepsPrevious,
                .runRoot = m_request.runRoot,
                .takesIncomplete = m_request.takesIncomplete,
                .isDryRun = m_request.isDryRun};
    }

    [[nodiscard]] bool isSelected(const QByteArray &path) const
    {
        return m_request.selection.isEmpty() || isAmong(path, m_request.selection);
    }

    /// The files that only the copy of a checkpoint's folder has, if they are to be deleted.
    [[nodiscard]] Listing extrasIn(const Output &output) const
    {
        if (m_request.extras != Extras::Delete || output.shape != Shape::Folder)
            return {};
        Listing extras = entriesBelow(m_listing.here, output.entry.path);
        extras.removeIf([this](const FileEntry &file) {
            return file.type == FileEntry::Type::Folder || findEntry(m_listing.server, file.path);
        });
        return extras;
    }

    [[nodiscard]] Listing chosenFiles(const Output &output) const
    {
        Listing files = output.files;
        if (isSelected(output.entry.path))
            return files;
        files.removeIf([this](const FileEntry &file) { return !isSelected(file.path); });
        const bool takesModel = std::ranges::any_of(files, [](const FileEntry &file) {
            return isSaved(roleOf(file)) && roleOf(file) != FileRole::State;
        });
        // A new config beside old weights would be a mix of two saves.
        const bool wouldMix = !files.isEmpty() && hasWeightsHere(output);
        if (!takesModel && !wouldMix)
            return files;
        files = output.files;
        files.removeIf([this](const FileEntry &file) {
            return roleOf(file) == FileRole::State && !isSelected(file.path);
        });
        return files;
    }

    [[nodiscard]] bool hasWeightsHere(const Output &output) const
    {
        const auto isWeights = [this](const FileEntry &file) {
            return roleOf(file) == FileRole::Weights && findEntry(m_listing.here, file.path);
        };
        return std::ranges::any_of(output.shape == Shape::Folder
                                       ? entriesBelow(m_listing.here, output.entry.path)
                                       : output.files,
                                   isWeights);
    }

    [[nodiscard]] bool isRefused(const Output &output) const
    {
        // Once the run has ended, a folder with no weights is a folder like any other.
        const bool isHarmless = output.flaw == Flaw::NoWeights && output.shape == Shape::Folder &&
                                !m_source.mayChange() && !hasWeightsHere(output);
        return output.flaw != Flaw::None && !isHarmless && !m_request.takesIncomplete;
    }

    void sort(const Output &output)
    {
        const Listing files = chosenFiles(output);
        if (files.isEmpty())
            return;
        if (output.shape == Shape::File && !isRefused(output)) {
            m_loose.insert(output.entry.path);
            return;
        }
        m_handled.insert(output.entry.path);
        for (const FileEntry &file : output.shape == Shape::Set ? output.files : Listing())
            m_handled.insert(file.path);
        if (homeOf(files, m_listing.here) == Home::Yes && extrasIn(output).isEmpty())
            m_report.countCopies({}, files.size());
        else if (isRefused(output) && (output.shape != Shape::Set || m_request.isDryRun))
            refuse(output);
        else
            m_pending.append({&output, files});
    }

    void refuse(const Output &output)
    {
        m_report.skip(output.entry.path, flawError(output.flaw, output.entry.displayPath()));
    }

    void rehearse()
    {
        for (auto [whole, files] : std::as_const(m_pending)) {
            const qsizetype unchanged = files.removeIf([this](const FileEntry &file) {
                return homeOf({file}, m_listing.here) == Home::Yes;
            });
            m_report.countCopies(files, unchanged);
            for (const FileEntry &extra : extrasIn(*whole))
                m_report.countDeletion(extra.path);
        }
    }

    Result<> bringCheckpoints()
    {
        // Small checkpoints travel together, and a large one does not wait for the next.
        constexpr qint64 kBatchBytes = 256 * kMiB;
        if (m_pending.isEmpty())
            return {};
        TD_TRY(stage, CheckpointStage::open(
                          m_request.folder, m_listing,
                          {m_request.extras, m_request.keepsPrevious, m_request.takesIncomplete},
                          m_context));
        std::ranges::stable_sort(m_pending, {}, [](const PendingCheckpoint &checkpoint) {
            return checkpoint.whole->entry.modifiedNs;
        });
        QList<PendingCheckpoint> batch;
        qint64 bytes = 0;
        while (!m_pending.isEmpty()) { // The newest first: it is wanted most, and stays longest.
            const PendingCheckpoint next = m_pending.takeLast();
            if (isRefused(*next.whole) && !stage->isHalfPlaced(next)) {
                refuse(*next.whole);
            } else {
                batch.append(next);
                bytes += next.whole->entry.size;
            }
            if (batch.isEmpty() || (bytes < kBatchBytes && !m_pending.isEmpty()))
                continue;
            TD_TRY(changed, stage->bring(m_source, std::exchange(batch, {}), m_report, m_context));
            m_changed += changed;
            bytes = 0;
        }
        if (m_changed.isEmpty())
            stage->clear();
        return {};
    }

    Result<> bringLooseFiles()
    {
        const bool isAll = m_request.selection.isEmpty();
        if (!isAll && m_loose.isEmpty())
            return {};
        SyncRequest request = syncRequest();
        request.leftAlone = m_handled;
        // The old copy of a checkpoint that has not come may be the only good one.
        if (!m_report.skipped.isEmpty() || !m_changed.isEmpty())
            request.extras = Extras::Keep;
        request.narrow = [this, isAll](Listing &listing) {
            if (isAll)
                leaveOutNewCheckpoints(listing);
            else
                retainFiles(listing,
                            [this](const auto &file) { return m_loose.contains(file.path); });
        };
        TD_TRY(copied, m_source.copy(request, m_context));
        if (!isAll) // That some other folder cannot be read is no fault of this download.
            copied.skipped.remove({});
        m_report.add(copied);
        return {};
    }

    /// Those that the run has begun since the listing are for the next try.
    void leaveOutNewCheckpoints(Listing &listing)
    {
        if (!m_source.mayChange())
            return;
        QSet<QByteArray> begun;
        for (const CheckpointFiles &found : findCheckpoints(listing)) {
            if (found.shape == Shape::File || m_handled.contains(found.entry.path))
                continue;
            begun.insert(found.entry.path);
            for (const FileEntry &file : found.files)
                begun.insert(file.path);
        }
        listing.removeIf([&](const FileEntry &entry) {
            return isAmong(entry.path, begun) && !m_loose.contains(entry.path) &&
                   !(entry.type == FileEntry::Type::Folder &&
                     findEntry(m_listing.server, entry.path));
        });
    }

    ResultSource &m_source;
    const OutputListing &m_listing;
    const DownloadRequest &m_request;
    const Context &m_context;
    QList<PendingCheckpoint> m_pending;
    QSet<QByteArray> m_loose;
    QSet<QByteArray> m_handled;
    QByteArrayList m_changed;
    SyncReport m_report;
};

Error keepsChanging(const QByteArray &path)
{
    return Error{
        ErrorCode::Failed,
        Tr::tr("%1 is saved anew faster than it can be downloaded.").arg(QString::fromUtf8(path)),
        Tr::tr("Try again when the run has ended.")}
        .because(Reason::Incomplete, QString::fromUtf8(path));
}

} // namespace

Result<SyncReport> downloadListed(ResultSource &source, const OutputListing &listing,
                                  const DownloadRequest &request, const Context &context)
{
    return Downloader(source, listing, request, context).run();
}

Result<SyncReport> downloadOutputs(ResultSource &source, const DownloadRequest &request,
                                   const Context &context)
{
    constexpr int kTries = 3;
    SyncReport earlier;
    for (int tries = 1;; ++tries) {
        TD_TRY(listing, listOutputs(source, request.folder, context));
        Downloader downloader(source, listing, request, context);
        TD_TRY(report, downloader.run());
        report.unchanged = std::max(report.unchanged - earlier.copied, 0);
        report.add(earlier);
        if (downloader.changed().isEmpty() || tries == kTries) {
            for (const QByteArray &path : downloader.changed())
                report.skip(path, keepsChanging(path));
            return report;
        }
        earlier = report;
        earlier.unchanged = 0;
        earlier.skipped.clear();
    }
}

} // namespace td
