#include "core/ssh/RemoteShell.h"

#include "core/base/Text.h"
#include "core/base/Units.h"

namespace td::ssh {

QByteArray loginShellLine(const QString &script)
{
    // In words of a modest length, since tcsh refuses long ones.
    constexpr qsizetype kWord = 1000;
    const QByteArray encoded = script.toUtf8().toBase64();
    QByteArray line = R"sh(exec /bin/sh -c 'eval "$(printf %s "$@" | base64 -d)"' sh)sh";
    for (qsizetype start = 0; start < encoded.size(); start += kWord)
        line += " '" + encoded.mid(start, kWord) + '\'';
    return line;
}

RemoteCommand wrapForLoginShell(const QString &script)
{
    const QString marker = u"traindock-"_s + randomHex(24);
    return {loginShellLine(u"printf %1; printf %1 >&2; "_s.arg(marker) + script),
            marker.toLatin1()};
}

QByteArray PreambleFilter::pass(const QByteArray &piece)
{
    if (isOpen())
        return piece;
    m_preamble.append(piece);
    const qsizetype position = m_preamble.indexOf(m_marker);
    if (position < 0) {
        m_preamble = m_preamble.right(4 * kKiB);
        return {};
    }
    QByteArray rest = m_preamble.mid(position + m_marker.size());
    m_marker.clear();
    m_preamble.clear();
    return rest;
}

} // namespace td::ssh
