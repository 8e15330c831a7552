#include "tests/support/Samples.h"

#include "core/base/Json.h"
#include "core/base/Tr.h"

#include <QDataStream>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QUrlQuery>

#include <protozero/pbf_writer.hpp>

namespace td::test {
namespace {

template <typename... Numbers>
QByteArray littleEndian(Numbers... numbers)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    (stream << ... << numbers);
    return bytes;
}

} // namespace

QByteArray zipOf(const QByteArray &contents)
{
    const auto size = quint32(contents.size());
    const QByteArray about =
        littleEndian(quint16(20), quint64(0), quint32(0), size, size, quint16(1), quint16(0));
    const QByteArray file = "PK\x03\x04" + about + 'w' + contents;
    const QByteArray directory =
        "PK\x01\x02" + littleEndian(quint16(20)) + about + QByteArray(14, '\0') + 'w';
    return file + directory + "PK\x05\x06" +
           littleEndian(quint32(0), quint16(1), quint16(1), quint32(directory.size()),
                        quint32(file.size()), quint16(0));
}

QByteArray recordOf(const QByteArray &event)
{
    const QByteArray length = littleEndian(quint64(event.size()));
    return length + littleEndian(maskedCrc32c(length)) + event + littleEndian(maskedCrc32c(event));
}

QByteArray scalarEvent(const QByteArray &tag, qint64 step, float value)
{
    std::string bytes;
    {
        protozero::pbf_writer event(bytes);
        event.add_double(1, 1e9 + double(step));
        event.add_int64(2, step);
        protozero::pbf_writer summary(event, 5);
        protozero::pbf_writer entry(summary, 1);
        entry.add_string(1, tag.toStdString());
        entry.add_float(2, value);
    }
    return QByteArray::fromStdString(bytes);
}

std::optional<QByteArray> httpGet(const QUrl &url)
{
    QNetworkAccessManager network;
    network.setProxy(QNetworkProxy::NoProxy);
    network.setTransferTimeout();
    const std::unique_ptr<QNetworkReply> reply(network.get(QNetworkRequest(url)));
    QEventLoop loop;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    loop.exec();
    if (reply->error() != QNetworkReply::NoError)
        return {};
    return reply->readAll();
}

QString differenceFromTensorBoard(const QUrl &dashboard, const Scalars &scalars)
{
    const auto get = [&dashboard](const QString &path, const QUrlQuery &query) {
        QUrl url = dashboard.resolved(u"data/plugin/scalars/"_s + path);
        url.setQuery(query);
        return parseJson(
            httpGet(url).value_or(QByteArray()).replace("\"NaN\"", "null").replace("NaN", "null"));
    };
    qsizetype count = 0;
    const Json folders = get(u"tags"_s, {});
    for (const auto &folder : folders.items()) {
        for (const auto &tag : folder.value().items()) {
            const QString run = QString::fromStdString(folder.key());
            const Scalars::Key key{run == u"." ? QString() : run,
                                   QString::fromStdString(tag.key())};
            const Json theirs = get(u"scalars"_s, {{u"run"_s, run}, {u"tag"_s, key.tag}});
            const auto isSame = [](const Json &point, const Point &ours) {
                return point[1] == ours.step &&
                       (point[2].is_null() ? qIsNaN(ours.value)
                                           : point[2].get<float>() == float(ours.value));
            };
            if (theirs.empty() ||
                !std::ranges::equal(theirs, scalars.series.value(key).points, isSame))
                return run + u' ' + key.tag + u' ' + QString::fromStdString(theirs.dump());
            ++count;
        }
    }
    // A text file may repeat the numbers of the event files, and those must be shown only once.
    const qsizetype shown = curvesOf(scalars).size();
    return count == shown && count > 0 ? QString()
                                       : u"%1 curves there, %2 here"_s.arg(count).arg(shown);
}

} // namespace td::test
