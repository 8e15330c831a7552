#pragma once

#include "core/results/Outputs.h"
#include "core/sync/Destination.h"

namespace td {

/// A checkpoint of several files that is to be downloaded.
struct PendingCheckpoint
{
    const Output *whole = nullptr;
    Listing files; ///< All of its files, or those that were asked for.
};

/// A hidden folder in a destination, where checkpoints are gathered until they are whole. One
/// download at a time has it, and the next takes up what a cancel or a crash has left there.
class CheckpointStage
{
public:
    struct Options
    {
        Extras extras = Extras::Keep;
        bool keepsPrevious = false;
        bool takesIncomplete = false;
    };

    /// Waits while another download has it. The listing has to outlive the stage.
    static Result<std::unique_ptr<CheckpointStage>> open(const QString &folder,
                                                         const OutputListing &listing,
                                                         Options options, const Context &context);
    CheckpointStage(QString folder, const OutputListing &listing, Options options);

    /// Whether an earlier download was ended while it gave these files their names.
    [[nodiscard]] bool isHalfPlaced(const PendingCheckpoint &checkpoint) const;
    /// Downloads them in the versions that were listed, and puts each in place that came whole.
    /// Gives the paths of those that have changed or gone on the server meanwhile.
    Result<QByteArrayList> bring(ResultSource &source, const QList<PendingCheckpoint> &batch,
                                 SyncReport &report, const Context &context);
    /// Removes a copy from the destination, so that no reader sees a part of a folder.
    [[nodiscard]] bool discard(const CheckpointFiles &copy) const;
    /// Removes the stage, when nothing in it is worth resuming.
    void clear() const;

private:
    [[nodiscard]] QString stageFolder() const;
    Result<> removeStale(const Context &context);
    void narrow(Listing &source, const QList<PendingCheckpoint> &batch) const;
    Result<Listing> listReplaced(const QList<PendingCheckpoint> &batch,
                                 const Context &context) const;
    Result<> placeFolder(const PendingCheckpoint &checkpoint, const Listing &present,
                         SyncReport &report) const;
    Result<> placeSet(const PendingCheckpoint &checkpoint) const;
    [[nodiscard]] bool removeAtOnce(const QByteArray &path) const;
    [[nodiscard]] Error cannotPlace(const QByteArray &path) const;

    QString m_folder;
    const OutputListing &m_listing;
    Options m_options;
    std::unique_ptr<Destination> m_destination;
    Fd m_lock;
    Listing m_leftOver;
};

} // namespace td
