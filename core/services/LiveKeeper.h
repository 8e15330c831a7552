#pragma once

#include "core/services/LiveLink.h"

#include <map>

namespace td {

class Workspace;

/// Keeps a link to each of the account's Lives, on all servers, and deletes those that have ended
/// and left nothing. GUI thread.
class LiveKeeper : public QObject
{
    Q_OBJECT

public:
    explicit LiveKeeper(Workspace &workspace);

    [[nodiscard]] QList<LiveLink *> links() const;
    [[nodiscard]] LiveLink *find(const QString &server, const QString &runId) const;
    /// Keeps a Live that the server's monitor lists in step with the request's project from now on.
    void follow(const QString &server, const Run &run, const LaunchRequest &request,
                const QDateTime &requested);
    /// The key of the activity that ends a Live.
    [[nodiscard]] static QString endingKey(const Run &run);

signals:
    /// A link has come or gone. One that has gone is deleted after this.
    void changed();
    /// Something that the user should learn of in any window.
    void news(const QString &server, const td::Run &run, const QString &title, const QString &text);

private:
    struct Kept
    {
        std::unique_ptr<LiveLink> link;
        Job clearing;
        bool hasStartedClearing = false;
    };

    void review();
    void take(const QString &server, const Run &run);
    void tellOfEvent(const LiveLink &link, const live::Event &event);
    void tellOfIdleEnd(const QString &server, const Run &run);
    void passOnIdleLimit();

    Workspace &m_workspace;
    std::map<std::pair<QString, QString>, Kept> m_kept; ///< By server and ID.
    std::optional<int> m_idleMinutes;
};

} // namespace td
