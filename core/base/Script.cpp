#include "core/base/Script.h"

#include "core/base/Tr.h"

#include <QFile>

namespace td {
namespace {

QString expandedScript(const QString &fileName)
{
    QFile file(u":/scripts/"_s + fileName);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("The script %s is not built in.", qPrintable(fileName));
    QString text;
    for (const QString &line : QString::fromUtf8(file.readAll()).split(u'\n', Qt::SkipEmptyParts)) {
        if (line.startsWith(u". ./"))
            text += expandedScript(line.mid(4));
        else if (!line.trimmed().startsWith(u'#'))
            text += line + u'\n';
    }
    return text;
}

} // namespace

Script Script::load(const char *name)
{
    Script script("");
    script.fileName = QLatin1StringView(name) + u".sh"_s;
    script.text = expandedScript(script.fileName);
    return script;
}

Script Script::after(const QString &lines) const
{
    Script joined = *this;
    joined.text.prepend(lines);
    return joined;
}

} // namespace td
