#include "ui/projects/LaunchOptions.h"

#include "core/services/Workspace.h"
#include "ui/widgets/Parts.h"

#include <QMenu>

namespace td::ui {

LaunchOptions::LaunchOptions()
    : m_button(makeButton(u"launchOptions"_s, {}, Icon::Expand, ButtonKind::Flat)),
      m_menu(new QMenu(this)),
      m_waits(m_menu->addAction(waitText()))
{
    setLayout(makeRow({m_button}));
    m_menu->setObjectName(u"launchOptionsMenu"_s);
    m_menu->setToolTipsVisible(true);
    m_waits->setObjectName(u"waitForGpus"_s);
    m_waits->setCheckable(true);
    m_waits->setToolTip(tr("The run waits on the server, so you can switch this computer off."));
    m_menu->addSeparator();
    QAction *preview = m_menu->addAction(tr("Preview"), this, &LaunchOptions::previewRequested);
    preview->setObjectName(u"showCommand"_s);
    preview->setToolTip(tr("Checks and builds, and shows what Run would ask of the server."));
    connect(m_waits, &QAction::changed, this, &LaunchOptions::showChoices);
    connect(m_button, &QPushButton::clicked, this,
            [this] { m_menu->popup(mapToGlobal(rect().bottomLeft())); });
    showChoices();
}

QString LaunchOptions::waitText()
{
    return tr("Start when GPUs are free");
}

bool LaunchOptions::waitsForGpus() const
{
    return m_waits->isChecked();
}

void LaunchOptions::setWaitsForGpus(bool waits)
{
    m_waits->setChecked(waits);
}

void LaunchOptions::offerWaiting(bool isOffered)
{
    m_waits->setVisible(isOffered);
}

void LaunchOptions::setOtherServers(const QStringList &servers)
{
    m_others = servers;
    showChoices();
}

void LaunchOptions::offerServers(const QStringList &servers)
{
    qDeleteAll(std::exchange(m_servers, {}));
    QAction *separator = m_menu->actions().at(1);
    for (const QString &name : servers) {
        auto *action = m_servers.emplace_back(new QAction(
            tr("Train together with %1").arg(withoutMnemonics(Workspace::serverTitle(name))),
            m_menu));
        action->setData(name);
        action->setCheckable(true);
        m_menu->insertAction(separator, action);
        connect(action, &QAction::triggered, this, [this, name] {
            if (m_others.removeAll(name) == 0)
                m_others.append(name);
            showChoices();
        });
    }
    m_others.removeIf([&servers](const QString &name) { return !servers.contains(name); });
    showChoices();
}

void LaunchOptions::showChoices()
{
    for (QAction *action : std::as_const(m_servers))
        action->setChecked(m_others.contains(action->data().toString()));
    QStringList choices;
    if (m_waits->isVisible() && waitsForGpus())
        choices.append(waitText());
    if (!m_others.isEmpty())
        choices.append(tr("On %1 servers").arg(m_others.size() + 1));
    setButtonText(m_button, choices.isEmpty() ? tr("Options") : choices.join(u" · "));
}

} // namespace td::ui
