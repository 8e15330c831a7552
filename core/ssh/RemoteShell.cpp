#include "core/ssh/RemoteShell.h"

#include "core/base/Text.h"
#include "core/base/Units.h"

namespace td::ssh {

RemoteCommand wrapForLoginShell(const QString &script)
{
    const QByteArray marker = "traindock-" + randomHex(24).toLatin1();
    const QByteArray framed =
        "printf " + marker + "; printf " + marker + " >&2; " + script.toUtf8();
    return {R"sh(exec /bin/sh -c 'eval "$(printf %s "$1" | base64 -d)"' sh )sh" + framed.toBase64(),
            marker};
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
