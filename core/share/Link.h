#pragma once

#include "core/base/Command.h"
#include "core/project/Spec.h"
#include "core/ssh/SshTarget.h"

namespace td {

/// `traindock://HOST[:PORT]/RUN?port=N&dashboard=KIND&files=N&name=NAME&jump=HOST[:PORT],…`
/// It says where a dashboard is, and holds no user, secret, option or command.
struct Link
{
    QString host;
    quint16 sshPort = 22;
    QString run; ///< Its ID.
    quint16 port = 0;
    DashboardKind dashboard = DashboardKind::TensorBoard;
    QString name = {};
    QStringList jumps = {};
    quint16 filesPort = 0; ///< 0 unless the curves and the files are shared too.
    bool operator==(const Link &) const = default;

    [[nodiscard]] QString toText() const;
    [[nodiscard]] SshAddress address() const;
    /// The same tunnel for someone without Traindock, to kPreferredLocalPort.
    [[nodiscard]] Command sshCommand() const;
};

inline const QString kLinkPrefix = u"traindock://"_s;

/// Keys that it does not know are ignored, so that later releases can add some.
Result<Link> parseLink(const QString &text);

} // namespace td
