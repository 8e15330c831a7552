#pragma once

#include "core/plan/LaunchRequest.h"

#include <QDateTime>

namespace td::live {

/// Names the project on this computer that a Live is kept in step with. A server could name any
/// folder, so this comes only from the user's own request.
struct Following
{
    Project project; ///< Its `code` is empty if there are no files to follow.
    /// A Live that debugs a run keeps that run's version of the files that last changed before
    /// this.
    QDateTime holdsUntil = {};
    std::optional<QString> typedCommand = {}; ///< It replaces the project's command.
    int mostWatches = 20'000; ///< All programs of an account share the kernel's limit.
};

/// `requested` is when the user asked for that Live.
Following followingOf(const LaunchRequest &request, const Run &live, const QDateTime &requested);

/// Notes it in the user's cache, so that the app goes on following after a restart.
void rememberFollowing(const Run &live, const Following &following);
std::optional<Following> recallFollowing(const Run &live);

} // namespace td::live
