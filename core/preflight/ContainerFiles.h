#pragma once

#include "core/plan/LaunchPlan.h"

namespace td {

/// What a container will find at a path, worked out before its image is shipped or its datasets
/// are uploaded. Paths are absolute and clean. Only a cancel is an error.
class ContainerFiles
{
public:
    enum class Presence { Unknown, There, Missing };

    struct PathState
    {
        Presence presence = Presence::Unknown;
        QByteArray contents = {};
    };

    /// `holder` has the image. All three outlive this object.
    ContainerFiles(const LaunchFacts &facts, Machine &holder, Machine &server);

    /// Also reads up to `limit` bytes of the first path that is a file, in each place it asks.
    Result<QHash<QString, PathState>> look(const QStringList &paths, qint64 limit,
                                           const Context &context) const;
    /// Says for the user what would have to hold the path.
    [[nodiscard]] QString describe(const QString &path) const;

private:
    enum class Location { Image, Desktop, Server, Unknown };

    struct Place
    {
        Location location;
        QString at;   ///< In the container.
        QString root; ///< On the keeper.

        [[nodiscard]] QString pathOf(const QString &path) const;
    };

    [[nodiscard]] const Place &placeOf(const QString &path) const;
    Result<QByteArray> ask(Location location, const QStringList &arguments,
                           const Context &context) const;

    const LaunchFacts &m_facts;
    Machine &m_holder;
    Machine &m_server;
    QList<Place> m_places; ///< The deepest first; the last is the image.
};

} // namespace td
