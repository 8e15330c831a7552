#include "ui/workspace/ServerPicker.h"

#include "core/services/Workspace.h"

namespace td::ui {

ServerPicker::ServerPicker(const QString &name, Workspace &workspace, Offer offer)
{
    setObjectName(name);
    setAccessibleName(tr("Server"));
    setPlaceholderText(tr("No server yet"));
    setFixedWidth(190);
    const auto refill = [this, &workspace, offer] {
        fill(workspace.serverNames().mid(offer == Offer::RemoteOnly ? 1 : 0),
             offer == Offer::AllOrAny && workspace.settings().servers.size() > 1);
    };
    connect(&workspace, &Workspace::settingsChanged, this, refill);
    connect(this, &QComboBox::activated, this, [this] { m_wanted = server(); });
    refill();
}

bool ServerPicker::setServer(const QString &server)
{
    const int index = findData(server);
    if (index >= 0) {
        m_wanted = server;
        setCurrentIndex(index);
    }
    return index >= 0;
}

void ServerPicker::fill(QStringList names, bool offersAny)
{
    if (names.value(0) == kLocalServerName)
        names.append(names.takeFirst());
    clear();
    for (const QString &name : names)
        addItem(Workspace::serverTitle(name), name);
    if (offersAny)
        addItem(tr("Any server"), kAny);
    setCurrentIndex(std::max(findData(m_wanted), 0));
}

} // namespace td::ui
