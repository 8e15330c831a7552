#include "core/project/ScriptImports.h"

#include "core/base/Units.h"
#include "core/project/PythonText.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStringDecoder>

namespace td {
namespace {

QString folderOf(const QString &path)
{
    return QDir::cleanPath(path + u"/.."_s);
}

/// The files that importing `dotted` from `base` loads, with the packages above it.
QStringList filesOfModule(const QDir &root, const QString &base, const QString &dotted)
{
    QStringList files;
    QString path = base;
    for (const QString &part : dotted.split(u'.', Qt::SkipEmptyParts)) {
        path = QDir::cleanPath(path + u'/' + part);
        if (root.exists(path + u"/__init__.py"_s))
            files.append(path + u"/__init__.py"_s);
        else if (root.exists(path + u".py"_s))
            return files << path + u".py"_s;
        else if (!root.exists(path))
            break;
    }
    return files;
}

QStringList filesOfImport(const QDir &root, const QString &base, const PythonImport &import)
{
    QStringList files = filesOfModule(root, base, import.module);
    if (files.isEmpty() || files.last().endsWith(u"__init__.py")) {
        for (const QString &name : import.names)
            files += filesOfModule(root, base, import.module + u'.' + name);
    }
    return files;
}

/// The folder that a relative import starts from.
QString baseOfRelative(QString file, const QString &module)
{
    for (qsizetype dots = 0; dots < module.size() && module[dots] == u'.'; ++dots)
        file = folderOf(file);
    return file;
}

} // namespace

QString startOfTextFile(const QString &path)
{
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return {};
    const QByteArray bytes = file.read(256 * kKiB);
    QStringDecoder decoder(
        QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    return QString(decoder.decode(bytes)).remove(u'\r');
}

ScriptImports followImports(const QString &folder, const QString &script, ImportScope scope,
                            const Context &context)
{
    constexpr qsizetype kMostFiles = 200;
    const QDir root(folder);
    QString abovePackage = folderOf(script);
    while (abovePackage != u"." && root.exists(abovePackage + u"/__init__.py"_s))
        abovePackage = folderOf(abovePackage);
    QStringList bases{folderOf(script), u"."_s, abovePackage, u"src"_s};
    bases.removeDuplicates();

    ScriptImports found;
    QStringList queue{script};
    for (qsizetype next = 0; next < std::min(queue.size(), kMostFiles); ++next) {
        if (context.stop.stop_requested())
            break;
        const QString file = queue[next];
        const QString code = pythonWithoutComments(startOfTextFile(root.filePath(file)));
        found.code.insert(file, code);
        for (const PythonImport &import : findImports(code)) {
            if (!import.isCertain && scope == ImportScope::Certain)
                continue;
            const bool isRelative = import.module.startsWith(u'.');
            QStringList files;
            for (const QString &base :
                 isRelative ? QStringList{baseOfRelative(file, import.module)} : bases) {
                files = base.startsWith(u"..") ? files : filesOfImport(root, base, import);
                if (files.isEmpty())
                    continue;
                if (!isRelative && base != bases.first() && !found.searchPath.contains(base))
                    found.searchPath.append(base);
                break;
            }
            const QString top = import.module.section(u'.', 0, 0);
            if (files.isEmpty() && !isRelative && !found.outside.contains(top))
                found.outside.insert(top, file);
            queue += files;
        }
        queue.removeDuplicates();
    }
    return found;
}

QString scriptOfCommand(const QString &command, const QString &folder)
{
    static const QRegularExpression quoted(uR"('([^'"]*)')"_s);
    const QDir root(folder);
    const QStringList words =
        QProcess::splitCommand(QString(command).replace(quoted, uR"("\1")"_s));
    const QString start = words.value(0) == u"cd" ? words.value(1) + u'/' : QString();
    for (qsizetype index = 0; index < words.size(); ++index) {
        QStringList paths{words[index]};
        if (words.value(index - 1) == u"-m") {
            const QString module = QString(words[index]).replace(u'.', u'/');
            paths = {module + u".py"_s, module + u"/__main__.py"_s, u"src/%1.py"_s.arg(module)};
        }
        for (const QString &path : std::as_const(paths)) {
            QString clean = QDir::cleanPath(path.startsWith(u'/') ? path : start + path);
            if (clean.endsWith(u".py") && !clean.startsWith(u'/') && !clean.startsWith(u"..") &&
                QFileInfo(root.filePath(clean)).isFile())
                return clean;
        }
        // A later file is an argument, such as a config, of a program that is not the project's.
        if (words[index].endsWith(u".py") ||
            (words.value(index - 1) == u"-m" && !words[index].startsWith(u"torch.distributed")))
            break;
    }
    return {};
}

} // namespace td
