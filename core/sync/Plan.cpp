#include "core/sync/Plan.h"

#include <QSet>

#include <cstring>

namespace td {
namespace {

/// Also true if the destination's filesystem merely cut the time short.
bool isSameTime(qint64 source, qint64 destination)
{
    if (source == destination)
        return true;
    constexpr std::array<qint64, 6> kGrains{100,        1000,         1'000'000,
                                            10'000'000, kNsPerSecond, 2 * kNsPerSecond};
    return std::ranges::any_of(
        kGrains, [&](qint64 grain) { return destination == source - source % grain; });
}

class Planner
{
public:
    explicit Planner(Extras extras) : m_extras(extras) {}

    SyncPlan plan(const Listing &source, const Listing &destination)
    {
        const FileEntry *there = destination.constData();
        const FileEntry *const end = there + destination.size();
        for (const FileEntry &entry : source) {
            int order = 1;
            while (there != end &&
                   (order = std::strcmp(there->path.constData(), entry.path.constData())) < 0)
                onlyThere(*there++);
            if (order == 0)
                onBothSides(entry, *there++);
            else if (!isAmong(entry.path, m_clashes))
                copy(entry);
        }
        while (there != end)
            onlyThere(*there++);
        planFolders(source, destination);
        return m_plan;
    }

private:
    void add(Listing &list, const FileEntry &entry)
    {
        list.append(entry);
        m_touched.insert(parentPath(entry.path));
    }

    void copy(const FileEntry &entry)
    {
        add(m_plan.copies, entry);
        if (entry.type == FileEntry::Type::Folder)
            m_touched.insert(entry.path);
    }

    void onlyThere(const FileEntry &there)
    {
        if (m_extras == Extras::Delete)
            add(isAmong(there.path, m_cleared) ? m_plan.obstacles : m_plan.extras, there);
    }

    void onBothSides(const FileEntry &entry, const FileEntry &there)
    {
        const bool sameMode = ((entry.mode ^ there.mode) & kPermissionBits) == 0;
        if (entry.type != there.type && m_extras == Extras::Keep) {
            m_plan.conflicts.append(entry);
            m_clashes.insert(entry.path);
        } else if (entry.type != there.type) {
            add(m_plan.obstacles, there);
            m_cleared.insert(there.path);
            copy(entry);
        } else if (entry.type == FileEntry::Type::Link) {
            if (entry.linkTarget != there.linkTarget)
                copy(entry);
        } else if (entry.type == FileEntry::Type::Folder) {
            if (!sameMode || !isSameTime(entry.modifiedNs, there.modifiedNs))
                m_touched.insert(entry.path);
        } else if (!isSameVersion(entry, there)) {
            copy(entry);
        } else {
            ++m_plan.unchanged;
            if (!sameMode)
                m_plan.modeChanges.append(entry);
        }
    }

    void planFolders(const Listing &source, const Listing &destination)
    {
        QByteArrayList paths = m_touched.values();
        std::ranges::sort(paths);
        for (const QByteArray &path : paths) {
            const FileEntry *here = findEntry(source, path);
            const FileEntry *there = findEntry(destination, path);
            const bool exists = there && there->type == FileEntry::Type::Folder;
            if (exists && (there->mode & 0700U) != 0700U)
                m_plan.locked.append(*there);
            if (!here || here->type != FileEntry::Type::Folder)
                continue;
            // A shared folder keeps its set-group-ID and sticky bits.
            FileEntry folder = *here;
            folder.mode =
                (here->mode & kPermissionBits) | (exists ? there->mode & ~kPermissionBits : 0);
            m_plan.folders.append(folder);
        }
    }

    Extras m_extras;
    SyncPlan m_plan;
    QSet<QByteArray> m_touched; ///< Folders that change, or whose contents do.
    QSet<QByteArray> m_clashes;
    QSet<QByteArray> m_cleared;
};

} // namespace

bool SyncPlan::hasWork() const
{
    return !copies.isEmpty() || !modeChanges.isEmpty() || !extras.isEmpty() || !folders.isEmpty();
}

bool isSameVersion(const FileEntry &source, const FileEntry &destination)
{
    return source.size == destination.size && isSameTime(source.modifiedNs, destination.modifiedNs);
}

SyncPlan planSync(const Listing &source, const Listing &destination, Extras extras)
{
    return Planner(extras).plan(source, destination);
}

qint64 spaceNeeded(const Listing &copies, const Listing &destination, const Listing &parts)
{
    qint64 growth = 0;
    qint64 overlap = 0; // An old file goes only when the new one is whole.
    for (const FileEntry &entry : copies) {
        const FileEntry *old = findEntry(destination, entry.path);
        const FileEntry *part = parts.isEmpty() ? nullptr : findEntry(parts, partName(entry, 0));
        const qint64 missing = std::max<qint64>(entry.size - (part ? part->size : 0), 0);
        const qint64 replaced = old ? std::min(old->size, missing) : 0;
        growth = std::min(growth + missing - replaced, std::numeric_limits<qint64>::max() / 2);
        if (replaced > overlap && !onlyGrows(entry.path))
            overlap = replaced;
    }
    return growth + overlap;
}

} // namespace td
