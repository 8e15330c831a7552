#include "core/share/SharedResults.h"

#include "core/base/Units.h"
#include "core/results/Outputs.h"
#include "core/sync/Destination.h"
#include "core/sync/Wholeness.h"

#include <QDir>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace td {

/// Asks share-files.py, over one connection. It belongs to the thread that made it.
class SharedResults::Client
{
public:
    Client(quint16 localPort, QString server, const Context &context)
        : m_localPort(localPort), m_server(std::move(server)), m_context(context)
    {
        m_network.setProxy(QNetworkProxy::NoProxy);
        m_network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
        m_network.setTransferTimeout(60'000);
    }

    Result<Listing> list()
    {
        TD_TRY(text, get("list", 64 * kMiB, {}));
        return parseListing(text);
    }

    /// With a version, it fails with Reason::SourceChanged if the file is another by now.
    Result<QByteArray> read(const QByteArray &path, qint64 offset, qint64 size,
                            const FileEntry *version = nullptr)
    {
        QByteArray request = "file?path=" + path.toPercentEncoding() +
                             "&from=" + QByteArray::number(offset) +
                             "&size=" + QByteArray::number(size);
        if (version) {
            request += "&version=" + QByteArray::number(version->size) + '-' +
                       QByteArray::number(version->modifiedNs);
        }
        return get(request, size, QString::fromUtf8(path));
    }

    Result<> download(const FileEntry &file, Destination &destination, bool takesIncomplete,
                      ByteProgress &progress)
    {
        constexpr qint64 kPiece = 8 * kMiB;
        const Destination::Part part = destination.resumePart(partName(file, 0));
        qint64 offset = sizeOf(part.file);
        if (offset < 0)
            return cannotWrite(file);
        for (progress.done += offset; offset < file.size;) {
            const qint64 size = std::min(kPiece, file.size - offset);
            TD_TRY(piece, read(file.path, offset, size, onlyGrows(file.path) ? nullptr : &file));
            if (piece.size() != size)
                return hasChanged(file.displayPath());
            if (!writeAt(part.file, offset, piece))
                return cannotWrite(file);
            offset += size;
            progress.done += size;
            m_context.report->bytes(progress);
        }
        if (!takesIncomplete && isCheckable(file.path) &&
            wholenessOf(part.file, file.path) == Wholeness::Broken) {
            destination.discard(part);
            return incompleteFile(file);
        }
        return destination.commit(part, file) ? Result<>() : cannotWrite(file);
    }

    static Error cannotWrite(const FileEntry &file)
    {
        const QString reason = systemMessage(errno);
        return {ErrorCode::NoSpace, Tr::tr("Cannot write %1: %2.").arg(file.displayPath(), reason),
                Tr::tr("Choose another folder, or check its permissions and the free space.")};
    }

private:
    static Error hasChanged(const QString &path)
    {
        return Error{ErrorCode::Failed, Tr::tr("%1 keeps changing while it is read.").arg(path),
                     Tr::tr("Copy it again when it has been written.")}
            .because(Reason::SourceChanged, path);
    }

    Result<QByteArray> get(const QByteArray &request, qint64 limit, const QString &path)
    {
        const QByteArray url =
            "http://127.0.0.1:" + QByteArray::number(m_localPort) + "/1/" + request;
        const std::unique_ptr<QNetworkReply> reply(
            m_network.get(QNetworkRequest(QUrl::fromEncoded(url))));
        QEventLoop loop;
        QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
        QObject::connect(reply.get(), &QNetworkReply::readyRead, &loop, [&] {
            if (reply->bytesAvailable() > limit)
                reply->abort();
        });
        const std::stop_callback cancel(m_context.stop, [&reply] {
            QMetaObject::invokeMethod(reply.get(), &QNetworkReply::abort, Qt::QueuedConnection);
        });
        if (!reply->isFinished())
            loop.exec();
        TD_CHECK(m_context.checkStop());

        const int code = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        const bool isOurs = reply->rawHeader("Content-Type") == "application/x-traindock-files";
        if (isOurs && code == 200 && reply->error() == QNetworkReply::NoError)
            return reply->readAll();
        if (isOurs && code == 409)
            return hasChanged(path);
        if (isOurs && code != 200) {
            return Error{code == 404 ? ErrorCode::NotFound : ErrorCode::Failed,
                         Tr::tr("Cannot read %1.").arg(path),
                         Tr::tr("The run may have removed it, or it belongs to another account.")};
        }
        return Error{ErrorCode::Busy,
                     Tr::tr("The run's files are not shared on %1 now.").arg(m_server),
                     Tr::tr("Check your connection, or ask the run's owner to share them again."),
                     reply->errorString()};
    }

    quint16 m_localPort;
    QString m_server;
    const Context &m_context;
    QNetworkAccessManager m_network;
};

Result<quint16> SharedResults::localPort(const Context &context)
{
    TD_CHECK(m_host.connect(context));
    const std::scoped_lock lock(m_mutex);
    if (!m_forward) {
        TD_TRY(forward, m_host.forward({Tr::tr("Shared files"), m_port}));
        m_forward = std::move(forward);
    }
    return m_forward->localPort();
}

Result<ResultListing> SharedResults::list(const Context &context)
{
    TD_TRY(port, localPort(context));
    TD_TRY(entries, Client(port, m_host.name(), context).list());
    return ResultListing{entries};
}

Result<QByteArray> SharedResults::read(const QByteArray &path, qint64 offset, qint64 size,
                                       const Context &context)
{
    TD_TRY(port, localPort(context));
    return Client(port, m_host.name(), context).read(path, offset, size);
}

Result<SyncReport> SharedResults::copy(const SyncRequest &request, const Context &context)
{
    TD_TRY(port, localPort(context));
    Client client(port, m_host.name(), context);
    TD_TRY(wanted, client.list());
    if (request.narrow)
        request.narrow(wanted);
    wanted.removeIf([&request](const FileEntry &entry) {
        return entry.type == FileEntry::Type::Link || isAmong(entry.path, request.leftAlone);
    });
    TD_TRY(here, listCopies(request.localFolder, wanted, context));
    const SyncPlan plan = planSync(wanted, here, Extras::Keep);
    SyncReport report{Direction::Down, QDir(request.localFolder).absolutePath()};
    report.countCopies({}, plan.unchanged);
    QDir().mkpath(report.destination);
    TD_TRY(destination, Destination::open(QFile::encodeName(report.destination)));

    context.report->status(Tr::tr("Downloading from %1…").arg(m_host.name()));
    ByteProgress progress;
    for (const FileEntry &entry : plan.copies)
        progress.total += entry.type == FileEntry::Type::File ? entry.size : 0;
    for (const FileEntry &entry : plan.conflicts + plan.copies) {
        if (entry.type == FileEntry::Type::Folder) {
            if (!destination->place(entry))
                return Client::cannotWrite(entry);
            continue;
        }
        const Result<> done =
            client.download(entry, *destination, request.takesIncomplete, progress);
        if (done)
            report.countCopies({entry}, 0);
        else if (done.error().code == ErrorCode::Failed)
            report.skip(entry.path, done.error());
        else if (done.error().code != ErrorCode::NotFound)
            return done.error();
    }
    report.bytesMoved = report.bytes;
    return report;
}

Result<> SharedResults::refreshCurves(RunMetrics &metrics, const Context &context)
{
    TD_TRY(port, localPort(context));
    Client client(port, m_host.name(), context);
    TD_TRY(entries, client.list());
    QMap<QString, FileStamp> stamps;
    for (const FileEntry &entry : std::as_const(entries)) {
        if (entry.type == FileEntry::Type::File)
            stamps.insert(entry.displayPath(), {entry.size, entry.modifiedNs});
    }
    TD_CHECK(readMetricFiles(stamps, false, metrics,
                             [&client](const QString &path, qint64 offset, qint64 size) {
                                 return client.read(path.toUtf8(), offset, size);
                             }));
    return {};
}

} // namespace td
