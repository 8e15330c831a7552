#include "core/share/Link.h"

#include "core/base/Tr.h"

#include <QRegularExpression>
#include <QUrl>

namespace td {
namespace {

constexpr qsizetype kLongestLink = 2000;
constexpr qsizetype kLongestName = 100;
constexpr qsizetype kMostJumps = 4;

struct Endpoint
{
    QString host;
    quint16 port = 22;
};

/// ssh_config puts a host's name into shell commands, so only what DNS and IP allow gets through.
std::optional<Endpoint> parseEndpoint(const QString &text)
{
    static const QRegularExpression pattern(
        uR"(\A(?:([A-Za-z0-9][A-Za-z0-9._-]{0,252})|\[([0-9A-Fa-f.]*:[0-9A-Fa-f:.]{1,44})\])(?::([0-9]{1,5}))?\z)"_s);
    const auto match = pattern.match(text);
    const quint16 port = match.hasCaptured(3) ? match.captured(3).toUShort() : 22;
    if (!match.hasMatch() || port == 0)
        return {};
    return Endpoint{match.captured(1) + match.captured(2), port};
}

/// Without what could reorder or break the text around it.
QString plainName(QString name)
{
    name.removeIf([](QChar character) {
        return character.category() == QChar::Other_Control ||
               character.category() == QChar::Other_Format;
    });
    // Going through UTF-8 mends a surrogate pair that the cut has split.
    return QString::fromUtf8(name.simplified().left(kLongestName).toUtf8()).trimmed();
}

} // namespace

QString Link::toText() const
{
    QString text = kLinkPrefix + (host.contains(u':') ? u'[' + host + u']' : host);
    if (sshPort != 22)
        text += u':' + QString::number(sshPort);
    text += u"/%1?port=%2"_s.arg(run).arg(port);
    const auto add = [&text](const QString &key, const QString &value) {
        if (!value.isEmpty())
            text += u'&' + key + u'=' + QString::fromLatin1(QUrl::toPercentEncoding(value, ":,"));
    };
    if (dashboard != DashboardKind::TensorBoard)
        add(u"dashboard"_s, kDashboardNames.name(dashboard));
    if (filesPort != 0)
        add(u"files"_s, QString::number(filesPort));
    add(u"name"_s, plainName(name));
    add(u"jump"_s, jumps.join(u','));
    return text;
}

SshAddress Link::address() const
{
    return {.host = host, .port = sshPort, .jump = jumps.join(u',')};
}

Command Link::sshCommand() const
{
    Command command{"ssh", "-N", "-L", u"16006:127.0.0.1:%1"_s.arg(port)};
    if (!jumps.isEmpty())
        command.add({"-J", jumps.join(u',')});
    if (sshPort != 22)
        command.add({"-p", QString::number(sshPort)});
    return command.add({host});
}

Result<Link> parseLink(const QString &text)
{
    const auto refuse = [](const QString &cause) {
        return Error{ErrorCode::InvalidInput, cause,
                     Tr::tr("Ask for the link again, and copy all of it.")};
    };
    if (text.size() > kLongestLink)
        return refuse(Tr::tr("A link has at most %1 characters.").arg(kLongestLink));
    static const QRegularExpression shape(
        uR"(\A(?i:traindock)://([^/]*)/([a-z0-9][a-z0-9-]*)/?\?([^#\s]*)\z)"_s);
    const auto match = shape.match(text.trimmed());
    if (!match.hasMatch())
        return refuse(Tr::tr("This is not a link of the form traindock://SERVER/RUN?port=NUMBER."));
    QHash<QString, QString> values;
    for (const QString &pair : match.captured(3).split(u'&'))
        values.insert(pair.section(u'=', 0, 0),
                      QUrl::fromPercentEncoding(pair.section(u'=', 1).toUtf8()));

    const auto server = parseEndpoint(match.captured(1));
    const QStringList jumps = values.value(u"jump"_s).split(u',', Qt::SkipEmptyParts);
    const auto isEndpoint = [](const QString &jump) { return parseEndpoint(jump).has_value(); };
    if (!server || jumps.size() > kMostJumps || !std::ranges::all_of(jumps, isEndpoint))
        return refuse(Tr::tr("The link's server is not a plain host name or address."));
    const quint16 port = values.value(u"port"_s).toUShort();
    const auto kind = kDashboardNames.find(values.value(u"dashboard"_s, u"tensorboard"_s));
    if (port == 0 || !kind || kind == DashboardKind::None)
        return refuse(Tr::tr("The link names no dashboard that Traindock knows."));
    return Link{server->host,
                server->port,
                match.captured(2),
                port,
                *kind,
                plainName(values.value(u"name"_s)),
                jumps,
                values.value(u"files"_s).toUShort()};
}

} // namespace td
