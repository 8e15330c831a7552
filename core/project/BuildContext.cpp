#include "core/project/BuildContext.h"

#include "core/base/Files.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"

#include <QDirIterator>

namespace td {
namespace {

/// Matches the path that the pattern names, and all below it.
QRegularExpression shapeOfIgnorePattern(const QString &pattern)
{
    static const QRegularExpression token(uR"(\*\*/?|\\.|\[\^?[^\]]+\]|.)"_s);
    QString shape;
    for (const auto &match : token.globalMatch(pattern)) {
        const QString text = match.captured();
        if (text.startsWith(u"**"))
            shape += match.capturedEnd() == pattern.size() ? u".*"_s : u"(?:.*/)?"_s;
        else if (text == u"*")
            shape += u"[^/]*"_s;
        else if (text == u"?")
            shape += u"[^/]"_s;
        else if (text.size() > 2 && text.startsWith(u'['))
            shape += text;
        else
            shape += QRegularExpression::escape(text.startsWith(u'\\') ? text.right(1) : text);
    }
    const QRegularExpression whole(uR"(\A%1(?:/|\z))"_s.arg(shape),
                                   QRegularExpression::DotMatchesEverythingOption);
    return whole.isValid() ? whole : QRegularExpression(u"(?!)"_s);
}

} // namespace

IgnoreList::IgnoreList(const QByteArray &text)
{
    for (const QString &line : QString::fromUtf8(text).remove(QChar::ByteOrderMark).split(u'\n')) {
        QString pattern = line.trimmed();
        if (pattern.isEmpty() || line.startsWith(u'#'))
            continue;
        const bool isException = pattern.startsWith(u'!');
        pattern = QDir::cleanPath(pattern.mid(isException ? 1 : 0).trimmed());
        m_patterns.append(
            {shapeOfIgnorePattern(pattern.mid(pattern.startsWith(u'/') ? 1 : 0)), isException});
    }
}

bool IgnoreList::ignores(const QString &path) const
{
    const auto last = std::find_if(m_patterns.rbegin(), m_patterns.rend(),
                                   [&](const Pattern &one) { return path.contains(one.shape); });
    return last != m_patterns.rend() && !last->isException;
}

bool IgnoreList::hasExceptions() const
{
    return std::ranges::any_of(m_patterns, &Pattern::isException);
}

Result<FolderSize> measureFolder(const QString &folder, const IgnoreList &ignored, qint64 enough,
                                 const Context &context)
{
    FolderSize size;
    for (QStringList pending{QString()}; !pending.isEmpty() && size.bytes <= enough;) {
        const QString prefix = pending.takeFirst();
        QDirIterator entries(folder + u'/' + prefix, QDir::Files | QDir::Dirs | QDir::Hidden |
                                                         QDir::NoDotAndDotDot | QDir::NoSymLinks);
        while (entries.hasNext()) {
            TD_CHECK(context.checkStop());
            const QFileInfo entry = entries.nextFileInfo();
            const QString path = prefix + entry.fileName();
            if (entry.isDir()) {
                if (ignored.hasExceptions() || !ignored.ignores(path))
                    pending.append(path + u'/');
            } else if (!ignored.ignores(path)) {
                size.bytes += entry.size();
                size.parts[path.section(u'/', 0, 0)] += entry.size();
            }
        }
    }
    return size;
}

Result<> checkBuildContext(const Project &project, const Context &context)
{
    if (project.spec.image.kind != ImageSource::Kind::Build)
        return {};
    const QString folder = project.resolve(project.spec.image.value);
    const QString own = project.dockerfile() + u".dockerignore"_s;
    const QString list = QFileInfo::exists(own) ? own : folder + u"/.dockerignore"_s;
    const IgnoreList ignored(readSmallFile(list, 64 * kKiB).value_or(QByteArray()));
    TD_TRY(size, measureFolder(folder, ignored, 4 * kGiB, context));
    if (size.bytes <= kGiB)
        return {};

    QStringList names = size.parts.keys();
    std::ranges::stable_sort(names, std::greater(),
                             [&size](const QString &name) { return size.parts[name]; });
    QStringList evidence;
    for (const QString &name : names.mid(0, 5))
        evidence.append(u"%1: %2"_s.arg(name, formatBytes(size.parts[name])));
    context.report->warning(Error{
        ErrorCode::Warning,
        Tr::tr("The build would copy at least %1 to Docker, most of all from “%2”.")
            .arg(formatBytes(size.bytes), names.first()),
        Tr::tr("If the image does not need it, add that name to %1. Data is better as a dataset, "
               "which is uploaded once.")
            .arg(list),
        evidence.join(u'\n')}
                                .because(Reason::BigBuildContext, names.first()));
    return {};
}

} // namespace td
