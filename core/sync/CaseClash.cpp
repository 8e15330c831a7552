#include "core/sync/CaseClash.h"

#include <QHash>

namespace td {

QMap<QByteArray, QByteArray> findCaseClashes(const Listing &copies, const Listing &present)
{
    QHash<QString, QByteArray> taken;
    for (const FileEntry &entry : present)
        taken.insert(entry.displayPath().toCaseFolded(), entry.path);
    QMap<QByteArray, QByteArray> clashes;
    for (const FileEntry &entry : copies) {
        const QString folded = entry.displayPath().toCaseFolded();
        if (findEntry(present, entry.path))
            continue;
        if (clashes.contains(parentPath(entry.path)))
            clashes.insert(entry.path, clashes.value(parentPath(entry.path)));
        else if (taken.contains(folded))
            clashes.insert(entry.path, taken.value(folded));
        else
            taken.insert(folded, entry.path);
    }
    return clashes;
}

} // namespace td
