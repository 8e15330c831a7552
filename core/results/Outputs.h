#pragma once

#include "core/checkpoint/Flaw.h"
#include "core/results/ResultSource.h"

#include <QRegularExpression>

namespace td {

enum class Home { No, Older, Yes };

/// A file among a run's outputs, or the files that are one checkpoint. Those that are no part of
/// another hold each file once.
struct Output : CheckpointFiles
{
    bool isCheckpoint = false;
    bool isCompanion = false; ///< A config or the like that lies beside a checkpoint.
    Flaw flaw = Flaw::None;
    Home home = Home::No;
    QByteArray partOf = {}; ///< The path of the checkpoint that it belongs to.

    [[nodiscard]] bool isPart() const { return !partOf.isEmpty(); }
    /// A checkpoint that can be loaded, as far as its listing shows.
    [[nodiscard]] bool isUsable() const { return isCheckpoint && flaw == Flaw::None; }
};

/// A run's results, and what one folder of this computer has of them.
struct OutputListing
{
    Listing server;
    Listing here;
    QList<Output> outputs;             ///< Sorted by path.
    std::optional<Error> problem = {}; ///< Why the server may have more.
};

/// Sorted by path. `here` is what this computer has of them.
QList<Output> outputsOf(const Listing &server, const Listing &here);
Home homeOf(const Listing &files, const Listing &here);

/// What a folder of this computer holds; nothing if it is missing. A copy that only seems to be
/// current, because its filesystem rounds times, is marked as older.
Result<Listing> listCopies(const QString &folder, const Listing &server, const Context &context);
Result<OutputListing> listOutputs(ResultSource &source, const QString &localFolder,
                                  const Context &context);

/// A pattern with a slash is for the whole path, and any other for the name. With no patterns,
/// checkpoints and their companions match.
class OutputFilter
{
public:
    explicit OutputFilter(const QStringList &patterns);
    [[nodiscard]] bool matches(const Output &output) const;

private:
    QList<QRegularExpression> m_forPaths;
    QList<QRegularExpression> m_forNames;
};

/// Null if there is no usable checkpoint.
const Output *newestCheckpoint(const QList<Output> &outputs);

struct FileCount
{
    qsizetype files = 0;
    qint64 bytes = 0;

    /// For example "12 files, 3.4 GB".
    [[nodiscard]] QString toText() const;
};

FileCount countFiles(const QList<Output> &outputs);
/// A line for each of the first few, with its size: checkpoints first, and then the largest.
QStringList describeOutputs(QList<Output> outputs, qsizetype most);

} // namespace td
