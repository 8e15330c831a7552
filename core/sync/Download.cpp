#include "core/sync/Download.h"

#include "core/base/Tar.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/sync/Destination.h"

#include <map>

namespace td {
namespace {

constexpr int kAttempts = 3;

bool isSelected(const QByteArray &path, const QByteArrayList &selection)
{
    return selection.isEmpty() || std::ranges::any_of(selection, [&](const QByteArray &chosen) {
               return path == chosen || path.startsWith(chosen + '/');
           });
}

/// Any beginning of such a file is good, so it may be copied while it is written.
bool onlyGrows(const QByteArray &path)
{
    const auto endings = {".log", ".txt", ".csv", ".jsonl", ".out"};
    return path.mid(path.lastIndexOf('/') + 1).contains("tfevents") ||
           std::ranges::any_of(endings, [&](const char *ending) { return path.endsWith(ending); });
}

class Downloader
{
public:
    Downloader(Host &host, QString folder, Destination destination, const Context &context)
        : m_host(host),
          m_folder(std::move(folder)),
          m_destination(std::move(destination)),
          m_context(context)
    {}

    Result<DownloadReport> run(const QByteArrayList &selection)
    {
        TD_TRY(listing, listFiles(m_host, m_folder, m_context));
        QList<FileEntry> wanted;
        for (const FileEntry &entry : listing) {
            const bool isFile = entry.type == FileEntry::Type::File;
            if (!isSelected(entry.path, selection))
                continue;
            if (m_destination.isCurrent(entry))
                m_report.unchanged += isFile ? 1 : 0;
            else if (isFile)
                wanted.append(entry);
            else if (const auto placed = m_destination.place(entry); !placed)
                m_report.skipped.append(placed.error());
        }
        for (int attempt = 0; attempt < kAttempts && !wanted.isEmpty(); ++attempt) {
            TD_TRY(changed, copy(wanted));
            wanted = changed;
        }
        for (const FileEntry &entry : wanted) {
            skip(Tr::tr("%1 keeps changing on the server.").arg(entry.displayPath()),
                 Tr::tr("Download it again when it has been written."));
        }
        return m_report;
    }

private:
    using Parts = std::map<QByteArray, std::unique_ptr<Destination::Part>>;

    void skip(const QString &message, const QString &remedy, const QString &detail = {})
    {
        m_report.skipped.append({ErrorCode::Failed, message, remedy, detail});
    }

    Result<Parts> receive(Process &tar, const QList<FileEntry> &wanted)
    {
        TarReader reader([&] { return tar.read(m_context.stop); });
        ByteProgress progress{0, totalSize(wanted)};
        const auto counted = [&]() -> Result<QByteArray> {
            TD_TRY(piece, reader.read());
            progress.done += piece.size();
            m_context.report->bytes({progress.done, std::max(progress.done, progress.total)});
            return piece;
        };
        Parts parts;
        for (;;) {
            TD_TRY(name, reader.nextFile());
            if (!name)
                return parts;
            // Whatever was not asked for is passed over.
            if (const FileEntry *entry = findEntry(wanted, name->mid(2))) {
                TD_TRY(part, m_destination.receive(*entry, counted));
                parts[entry->path] = std::move(part);
            }
        }
    }

    /// Gives the files that changed while they were read, as they are now.
    Result<QList<FileEntry>> copy(const QList<FileEntry> &wanted)
    {
        m_context.report->status(Tr::tr("Downloading from %1…").arg(m_host.name()));
        TD_TRY(tar, startPacking(m_host, m_folder, wanted, TarFormat::Gnu, m_context));
        auto parts = receive(*tar, wanted);
        if (!parts && parts.error().code != ErrorCode::Failed)
            return parts.error();
        if (!parts) {
            // A lost link looks like a short archive; asking the server again tells them apart.
            tar.reset();
            TD_CHECK(m_host.run({"true"}, m_context));
            return parts.error();
        }
        TD_TRY(exit, tar->finish(m_context.stop));
        TD_TRY(listing, listFiles(m_host, m_folder, m_context.quiet()));

        QList<FileEntry> changed;
        for (const FileEntry &entry : wanted) {
            const FileEntry *now = findEntry(listing, entry.path);
            if (!now || now->type != FileEntry::Type::File)
                continue; // A temporary file, most likely.
            const auto part = parts->find(entry.path);
            if (*now != entry && !(onlyGrows(entry.path) && now->size >= entry.size)) {
                changed.append(*now);
            } else if (part == parts->end()) {
                skip(Tr::tr("%1 cannot be read on the server.").arg(entry.displayPath()),
                     Tr::tr("Check its permissions there."), lastLines(exit.errors, 5));
            } else {
                keep(*part->second, entry);
            }
        }
        return changed;
    }

    void keep(const Destination::Part &part, const FileEntry &entry)
    {
        if (part.isTruncatedZip() ||
            (entry.size == 0 && m_destination.hasContents(entry) && !onlyGrows(entry.path))) {
            skip(Tr::tr("%1 is incomplete on the server.").arg(entry.displayPath()),
                 Tr::tr("It is being written, or its writer died. Download it again later."));
        } else if (const auto committed = m_destination.commit(part, entry); !committed) {
            m_report.skipped.append(committed.error());
        } else {
            ++m_report.copied;
            m_report.bytes += entry.size;
        }
    }

    Host &m_host;
    QString m_folder;
    Destination m_destination;
    const Context &m_context;
    DownloadReport m_report;
};

} // namespace

QString DownloadReport::summary(const QString &destination) const
{
    if (copied == 0 && skipped.isEmpty())
        return Tr::tr("%1 is up to date.").arg(destination);
    if (copied == 1)
        return Tr::tr("Downloaded one file, %1, to %2.").arg(formatBytes(bytes), destination);
    return Tr::tr("Downloaded %1 files, %2, to %3.")
        .arg(QString::number(copied), formatBytes(bytes), destination);
}

std::optional<Error> DownloadReport::problem() const
{
    if (skipped.size() <= 1)
        return skipped.isEmpty() ? std::nullopt : std::optional(skipped.first());
    QStringList reasons;
    for (const Error &error : skipped)
        reasons.append(error.message + u' ' + error.remedy);
    return Error{ErrorCode::Failed, Tr::tr("%1 files were not downloaded.").arg(skipped.size()),
                 Tr::tr("Earlier copies of them are untouched. The details give each reason."),
                 reasons.join(u'\n')};
}

Result<DownloadReport> download(Host &host, const QString &folder, const QString &destination,
                                const QByteArrayList &selection, const Context &context)
{
    TD_TRY(opened, Destination::open(destination));
    return Downloader(host, folder, opened, context).run(selection);
}

} // namespace td
