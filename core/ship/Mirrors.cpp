#include "core/ship/Mirrors.h"

#include <QRegularExpression>
#include <QUrl>

namespace td {
namespace {

/// False if there is no mirror for the image, or it has failed.
Result<bool> pullFromMirror(const Docker &docker, const QString &reference, const Context &context)
{
    const QString mirrored = mirroredName(reference, SettingsStore().preferences().mirrors);
    if (mirrored.isEmpty())
        return false;
    const Result<> pulled = docker.pull(mirrored, context);
    TD_CHECK(context.checkStop());
    if (!pulled)
        return false;
    TD_CHECK(docker.tag(mirrored, reference, context));
    return true;
}

} // namespace

QString mirroredName(const QString &reference, const Mirrors &mirrors)
{
    static const QRegularExpression hub(uR"(\A(index\.)?docker\.io/)"_s);
    static const QRegularExpression elsewhere(uR"(\A([^/]*[.:][^/]*|localhost)/|@)"_s);
    const QString name = QString(reference).remove(hub);
    if (mirrors.registry.isEmpty() || name.contains(elsewhere))
        return {};
    return mirrors.registry.section(u"://"_s, 1) + (name.contains(u'/') ? u"/"_s : u"/library/"_s) +
           name;
}

QByteArray withMirrors(const QByteArray &dockerfile, const Mirrors &mirrors)
{
    static const QRegularExpression stage(
        uR"(^((?:\x{ef}\x{bb}\x{bf})?\h*FROM\h+(?:--\S+\h+)*[^\s\\]+(?:\h+AS\h+\S+)?\h*\r?)$)"_s,
        QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
    QString lines;
    if (!mirrors.python.isEmpty())
        lines += u"\nARG PIP_INDEX_URL=%1\nARG UV_DEFAULT_INDEX=%1"_s.arg(mirrors.python);
    if (mirrors.python.startsWith(u"http:"))
        lines += u"\nARG PIP_TRUSTED_HOST="_s + QUrl(mirrors.python).authority();
    if (!mirrors.conda.isEmpty())
        lines += u"\nARG CONDA_CHANNEL_ALIAS="_s + mirrors.conda;
    // Latin-1 keeps every byte as it is.
    return QString::fromLatin1(dockerfile).replace(stage, u"\\1"_s + lines).toLatin1();
}

Result<> pullImage(const Docker &docker, const QString &reference, const Context &context)
{
    TD_TRY(hasIt, pullFromMirror(docker, reference, context));
    return hasIt ? Result<>() : docker.pull(reference, context);
}

Result<> pullBasesFromMirror(const Docker &docker, const QStringList &bases, const Context &context)
{
    if (SettingsStore().preferences().mirrors.registry.isEmpty())
        return {};
    for (const QString &base : bases) {
        TD_TRY(there, docker.findImage(base, context));
        if (!there)
            TD_CHECK(pullFromMirror(docker, base, context));
    }
    return {};
}

} // namespace td
