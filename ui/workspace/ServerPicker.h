#pragma once

#include "core/services/Workspace.h"

#include <QComboBox>

namespace td::ui {

/// A choice among the workspace's servers that keeps itself current.
class ServerPicker : public QComboBox
{
    Q_OBJECT

public:
    /// AllOrAny adds this computer, and "Any server" if two or more are saved.
    enum class Offer { RemoteOnly, AllOrAny };
    /// What server() gives for "Any server". No saved name has a line end.
    static inline const QString kAny = u"\nany"_s;

    ServerPicker(const QString &name, Workspace &workspace, Offer offer);

    /// Empty if there is none to choose.
    [[nodiscard]] QString server() const { return currentData().toString(); }
    /// False if there is no such server.
    bool setServer(const QString &server);

private:
    void fill(QStringList names, bool offersAny);

    QString m_wanted; ///< Until something is chosen, the first saved server is.
};

} // namespace td::ui
