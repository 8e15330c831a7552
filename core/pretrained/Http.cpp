#include "core/pretrained/Http.h"

#include "core/base/Files.h"
#include "core/base/Units.h"
#include "core/host/Persist.h"

#include <QDir>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QRegularExpression>
#include <QStorageInfo>

#include <fcntl.h>
#include <sys/file.h>

namespace td {
namespace {

constexpr int kPartialContent = 206;
constexpr int kBadRange = 416;

using Headers = QList<std::pair<QByteArray, QByteArray>>;
/// It is called with each piece of a good answer, and at least once.
using Receiver = std::function<Result<>(const QNetworkReply &, const QByteArray &)>;

int statusOf(const QNetworkReply &reply)
{
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

/// The query of an address that a redirect gives may be a signature, so it is not shown.
QString shownUrl(const QUrl &url)
{
    return url.toDisplayString(QUrl::RemoveQuery | QUrl::RemoveUserInfo);
}

Error webFailure(const QNetworkReply &reply, const QUrl &asked)
{
    const int status = statusOf(reply);
    if (status < 400) {
        return {ErrorCode::Unreachable,
                Tr::tr("This computer cannot download %1.").arg(shownUrl(asked)),
                Tr::tr("Check its network and its proxy."), reply.errorString()};
    }
    const ErrorCode code = status == 401 || status == 403   ? ErrorCode::LoginRejected
                           : status == 429 || status >= 500 ? ErrorCode::Unreachable
                                                            : ErrorCode::NotFound;
    return {code,
            Tr::tr("%1 answers with the error %2.").arg(shownUrl(asked), QString::number(status)),
            Tr::tr("Check the address in a browser.")};
}

Error endedEarly(const QUrl &url)
{
    return {ErrorCode::ConnectionLost,
            Tr::tr("The download of %1 has ended before it was whole.").arg(shownUrl(url)),
            Tr::tr("Check this computer's network, and run again.")};
}

Result<> readReply(QNetworkReply &reply, const Receiver &receive, const Context &context)
{
    QEventLoop loop;
    Result<> outcome;
    qint64 received = 0;
    const auto take = [&] {
        const QByteArray piece = reply.readAll();
        received += piece.size();
        if (outcome && (statusOf(reply) / 100 == 2 || statusOf(reply) == kBadRange))
            outcome = receive(reply, piece);
        if (!outcome)
            loop.quit();
    };
    reply.setReadBufferSize(4 * kMiB);
    QObject::connect(&reply, &QNetworkReply::readyRead, &loop, take);
    QObject::connect(&reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    const std::stop_callback onStop(context.stop, [&loop] {
        QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
    });
    loop.exec();
    TD_CHECK(context.checkStop());
    take();
    // Qt may report success when the server closes the connection in the middle of a body.
    const QVariant announced = reply.header(QNetworkRequest::ContentLengthHeader);
    if (outcome && statusOf(reply) / 100 == 2 && announced.isValid() &&
        received != announced.toLongLong())
        return endedEarly(reply.url());
    return outcome;
}

Result<> get(const WebSource &source, const Headers &headers, const Receiver &receive,
             const Context &context)
{
    constexpr int kMostRedirects = 10;
    constexpr int kSilenceMs = 60'000;
    const auto originOf = [](const QUrl &url) {
        return std::tuple(url.scheme(), url.host(), url.port());
    };
    QNetworkAccessManager network;
    QUrl url = source.url;
    for (int redirects = 0;; ++redirects) {
        QNetworkRequest request(url);
        // Qt would hand the token to whichever host a redirect names.
        request.setAttribute(QNetworkRequest::RedirectPolicyAttribute,
                             QNetworkRequest::ManualRedirectPolicy);
        // HTTP/2 has small windows in Qt, which slow a big file on a long link.
        request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
        request.setTransferTimeout(kSilenceMs);
        request.setRawHeader("User-Agent", "Traindock");
        request.setRawHeader("Accept-Encoding", "identity");
        for (const auto &[name, value] : headers)
            request.setRawHeader(name, value);
        if (!source.token.isEmpty() && originOf(url) == originOf(source.url))
            request.setRawHeader("Authorization", "Bearer " + source.token);
        const std::unique_ptr<QNetworkReply> reply(network.get(request));
        TD_CHECK(readReply(*reply, receive, context));
        if (statusOf(*reply) / 100 != 3) {
            const bool isGood =
                reply->error() == QNetworkReply::NoError || statusOf(*reply) == kBadRange;
            return isGood ? Result<>() : webFailure(*reply, source.url);
        }
        const QUrl next = url.resolved(QUrl::fromEncoded(reply->rawHeader("Location")));
        if (redirects == kMostRedirects ||
            (next.scheme() != u"https" && next.scheme() != url.scheme())) {
            return Error{ErrorCode::Failed,
                         Tr::tr("%1 redirects in a circle, or to a less safe address.")
                             .arg(shownUrl(source.url)),
                         Tr::tr("Check the address in a browser."), shownUrl(next)};
        }
        url = next;
    }
}

Error cannotKeep(const QString &path, const QString &reason)
{
    return {ErrorCode::Failed, Tr::tr("Cannot write to %1.").arg(path),
            Tr::tr("Check the free space and your quota there."), reason};
}

/// One try at getting the rest of a file.
class PartWriter
{
public:
    PartWriter(const QString &path, WebContents contents) : m_file(path), m_contents(contents) {}

    Result<Headers> open()
    {
        if (!m_file.open(QIODevice::Append | QIODevice::Unbuffered))
            return cannotKeep(m_file.fileName(), m_file.errorString());
        const QByteArray version = readSmallFile(versionFile(), kKiB).value_or(QByteArray());
        Headers headers;
        if (m_file.size() > 0 && (m_contents == WebContents::Fixed || !version.isEmpty()))
            headers.append({"Range", "bytes=" + QByteArray::number(m_file.size()) + '-'});
        if (!headers.isEmpty() && !version.isEmpty())
            headers.append({"If-Range", version});
        return headers;
    }

    Result<> take(const QNetworkReply &reply, const QByteArray &piece)
    {
        if (!std::exchange(m_hasBegun, true))
            TD_CHECK(begin(reply));
        if (statusOf(reply) != kBadRange && m_file.write(piece) != piece.size())
            return cannotKeep(m_file.fileName(), m_file.errorString());
        return {};
    }

    [[nodiscard]] ByteProgress progress() const { return {m_file.size(), m_total}; }
    [[nodiscard]] bool lacksBytes() const { return m_file.size() < m_total; }
    [[nodiscard]] QString versionFile() const { return m_file.fileName() + u".version"_s; }

private:
    Result<> begin(const QNetworkReply &reply)
    {
        const qint64 length = reply.header(QNetworkRequest::ContentLengthHeader).toLongLong();
        const QByteArray range = reply.rawHeader("Content-Range");
        const QByteArray had = QByteArray::number(m_file.size());
        if (statusOf(reply) == kBadRange && range.endsWith('/' + had))
            return {}; // The part is all of the file.
        const bool goesOn =
            statusOf(reply) == kPartialContent && range.startsWith("bytes " + had + '-');
        if (!goesOn)
            m_file.resize(0);
        if (!goesOn && (statusOf(reply) == kPartialContent || statusOf(reply) == kBadRange)) {
            return Error{ErrorCode::ConnectionLost,
                         Tr::tr("The download of %1 cannot be resumed.").arg(shownUrl(reply.url())),
                         Tr::tr("Run again, and it starts afresh.")};
        }
        // A server may send less than it was asked for. Content-Range ends with the total size.
        m_total = goesOn ? range.mid(range.lastIndexOf('/') + 1).toLongLong() : length;
        if (const qint64 free = QStorageInfo(m_file.fileName()).bytesAvailable();
            free >= 0 && length > free) {
            return Error{ErrorCode::NoSpace,
                         Tr::tr("The download needs %1, but the disk of %2 has only %3 free.")
                             .arg(formatBytes(length), QFileInfo(m_file).path(), formatBytes(free)),
                         Tr::tr("Make room there, and run again.")};
        }
        if (m_contents == WebContents::Fixed)
            return {};
        if (reply.rawHeader("Content-Type").startsWith("text/html") &&
            !reply.url().path().contains(u".htm")) {
            return Error{ErrorCode::InvalidInput,
                         Tr::tr("%1 is a web page, and not a file.").arg(shownUrl(reply.url())),
                         Tr::tr("Use a direct link. If there is none, download the file yourself, "
                                "and add its folder as a dataset.")};
        }
        const QByteArray tag = reply.rawHeader("ETag");
        return writeAtomically(versionFile(),
                               tag.startsWith('"') ? tag : reply.rawHeader("Last-Modified"));
    }

    QFile m_file;
    WebContents m_contents;
    qint64 m_total = 0;
    bool m_hasBegun = false;
};

} // namespace

Result<WebPage> fetchPage(const WebSource &source, const Context &context)
{
    static const QRegularExpression next(uR"re(<([^>]+)>;\s*rel="next")re"_s);
    WebPage page;
    const auto receive = [&](const QNetworkReply &reply, const QByteArray &piece) -> Result<> {
        page.body += piece;
        page.next = QUrl(next.match(QString::fromUtf8(reply.rawHeader("Link"))).captured(1));
        if (page.body.size() <= 16 * kMiB)
            return {};
        return Error{ErrorCode::Failed,
                     Tr::tr("The answer of %1 is too long.").arg(shownUrl(source.url)),
                     Tr::tr("Check the address in a browser.")};
    };
    TD_CHECK(get(source, {}, receive, context));
    return page;
}

Result<> fetchInto(const QString &part, const WebSource &source, WebContents contents,
                   const std::function<void(ByteProgress)> &progress, const Context &context)
{
    ProgressGuard guard;
    const auto attempt = [&](const std::function<void()> &underWay) -> Result<> {
        PartWriter writer(part, contents);
        TD_TRY(headers, writer.open());
        const auto receive = [&](const QNetworkReply &reply, const QByteArray &piece) -> Result<> {
            TD_CHECK(writer.take(reply, piece));
            guard.note(-writer.progress().done, underWay);
            progress(writer.progress());
            return {};
        };
        TD_CHECK(get(source, headers, receive, context));
        if (writer.lacksBytes())
            return endedEarly(source.url);
        QFile::remove(writer.versionFile());
        return {};
    };
    return persist(context, attempt, kTransferPatience);
}

Result<Fd> lockFile(const QString &path, const Context &context)
{
    QDir().mkpath(QFileInfo(path).path());
    Fd lock(::open(QFile::encodeName(path).constData(), O_RDWR | O_CREAT | O_CLOEXEC, 0664));
    while (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK)
            return cannotKeep(path, Tr::tr("The file cannot be locked."));
        std::vector<pollfd> nothing;
        TD_CHECK(waitForEvents(nothing, context.stop, std::chrono::milliseconds(200)));
    }
    return lock;
}

} // namespace td
