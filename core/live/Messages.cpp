#include "core/live/Messages.h"

#include "core/base/Text.h"
#include "core/snapshot/SourceFiles.h"

#include <QtEndian>

namespace td::live {
namespace {

constexpr qsizetype kLengthsSize = 8;

} // namespace

QByteArray Message::path(const char *key) const
{
    return QByteArray::fromPercentEncoding(text(key).toLatin1());
}

QByteArray Message::encoded() const
{
    const QByteArray json = jsonText(head);
    QByteArray bytes(kLengthsSize, '\0');
    qToBigEndian(quint32(json.size()), bytes.data());
    qToBigEndian(quint32(body.size()), bytes.data() + 4);
    return bytes + json + body;
}

std::string encodedPath(const QByteArray &path)
{
    return path.toPercentEncoding("/").toStdString();
}

Result<std::optional<Message>> MessageReader::next()
{
    if (m_unread.size() < kLengthsSize)
        return std::nullopt;
    const qint64 head = qFromBigEndian<quint32>(m_unread.constData());
    const qint64 body = qFromBigEndian<quint32>(m_unread.constData() + 4);
    if (head > kMiB || body > kLargestSource) {
        return Error{
            ErrorCode::Failed, Tr::tr("Something other than Live has answered."),
            Tr::tr(
                "Check that the server's login scripts print nothing when they start a program."),
            lastLines(m_unread.left(kKiB), 5)};
    }
    if (m_unread.size() < kLengthsSize + head + body)
        return std::nullopt;
    Message message{parseJson(m_unread.sliced(kLengthsSize, head)),
                    m_unread.sliced(kLengthsSize + head, body)};
    m_unread.remove(0, kLengthsSize + head + body);
    return message;
}

} // namespace td::live
