#include "core/base/Result.h"

#include <QStringList>

namespace td {

QString errorCodeName(ErrorCode code)
{
    switch (code) {
    case ErrorCode::Failed:
        break;
    case ErrorCode::Cancelled:
        return u"cancelled"_s;
    case ErrorCode::InvalidInput:
        return u"invalid-input"_s;
    case ErrorCode::NotFound:
        return u"not-found"_s;
    case ErrorCode::Unreachable:
        return u"unreachable"_s;
    case ErrorCode::ConnectionLost:
        return u"connection-lost"_s;
    case ErrorCode::Busy:
        return u"busy"_s;
    case ErrorCode::GpusBusy:
        return u"gpus-busy"_s;
    case ErrorCode::Warning:
        return u"doubt"_s;
    case ErrorCode::Ambiguous:
        return u"ambiguous"_s;
    case ErrorCode::TimedOut:
        return u"timed-out"_s;
    case ErrorCode::NoSpace:
        return u"no-space"_s;
    case ErrorCode::ForwardingProhibited:
        return u"forwarding-prohibited"_s;
    case ErrorCode::HostKeyRejected:
        return u"host-key-rejected"_s;
    case ErrorCode::LoginNeeded:
        return u"login-needed"_s;
    case ErrorCode::LoginRejected:
        return u"login-rejected"_s;
    case ErrorCode::SudoRefused:
        return u"sudo-refused"_s;
    case ErrorCode::DockerUnavailable:
        return u"docker-unavailable"_s;
    case ErrorCode::NotTrusted:
        return u"not-trusted"_s;
    }
    return u"failed"_s;
}

bool mayPass(const Error &error)
{
    return error.code == ErrorCode::ConnectionLost || error.code == ErrorCode::Unreachable ||
           error.code == ErrorCode::Busy || error.code == ErrorCode::DockerUnavailable ||
           error.code == ErrorCode::TimedOut;
}

bool needsLogin(const Error &error)
{
    return error.code == ErrorCode::LoginNeeded || error.code == ErrorCode::LoginRejected ||
           error.code == ErrorCode::HostKeyRejected;
}

Error Error::cancelled()
{
    return {ErrorCode::Cancelled, Tr::tr("Cancelled.")};
}

Error Error::because(Reason why, const QString &about) const
{
    return {code, message, remedy, detail, why, about};
}

QString Error::toLine() const
{
    return remedy.isEmpty() ? message : message + u' ' + remedy;
}

QString Error::toText() const
{
    QStringList parts{message, remedy, detail};
    parts.removeAll(QString());
    return parts.join(u'\n');
}

} // namespace td
