#include "core/base/Text.h"

#include "core/base/Tr.h"

#include <QCryptographicHash>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace td {

QString withoutControls(QString text)
{
    static const QRegularExpression controls(
        uR"(\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f])"_s);
    return text.remove(controls);
}

QString lastLines(const QByteArray &output, int count)
{
    const QStringList lines = withoutControls(QString::fromUtf8(output)).trimmed().split(u'\n');
    return lines.mid(std::max<qsizetype>(lines.size() - count, 0)).join(u'\n');
}

QString slug(const QString &name, const QString &fallback)
{
    constexpr int kMaxLength = 40;
    static const QRegularExpression others(u"[^a-z0-9]+"_s);
    const QString words = name.toLower().replace(others, u" "_s).trimmed().left(kMaxLength);
    return words.isEmpty() ? fallback : words.trimmed().replace(u' ', u'-');
}

QString randomHex(int digits)
{
    QString text;
    while (text.size() < digits)
        text += QString::number(QRandomGenerator::system()->bounded(16), 16);
    return text;
}

QString sha256Hex(const QByteArray &bytes)
{
    return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex());
}

} // namespace td
