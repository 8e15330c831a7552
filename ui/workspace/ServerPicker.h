#pragma once

#include "core/services/Workspace.h"

#include <QComboBox>

namespace td::ui {

/// A choice among the workspace's servers that keeps itself current.
class ServerPicker : public QComboBox
{
    Q_OBJECT

public:
    enum class Offer { All, RemoteOnly };

    ServerPicker(const QString &name, Workspace &workspace, Offer offer);

    /// Empty if there is none to choose.
    [[nodiscard]] QString server() const { return currentData().toString(); }
    /// False if there is no such server.
    bool setServer(const QString &server);

private:
    void fill(QStringList names);

    QString m_wanted; ///< Until something is chosen, the first saved server is.
};

} // namespace td::ui
