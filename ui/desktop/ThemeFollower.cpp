#include "ui/desktop/ThemeFollower.h"

#include "ui/desktop/Bus.h"

#include <QDBusMessage>

namespace td::ui {
namespace {

// Qt 6.4 does not ask the desktop's portal, which is the only one that knows under GNOME.
const QString kPortal = u"org.freedesktop.portal.Desktop"_s;
const QString kPortalPath = u"/org/freedesktop/portal/desktop"_s;
const QString kPortalSettings = u"org.freedesktop.portal.Settings"_s;
const QString kAppearance = u"org.freedesktop.appearance"_s;
const QString kColorScheme = u"color-scheme"_s;

Scheme schemeFor(ThemeChoice choice, Scheme system)
{
    return std::array{system, Scheme::Light, Scheme::Dark}.at(size_t(choice));
}

} // namespace

ThemeFollower::ThemeFollower(ThemeChoice choice) : m_choice(choice), m_system(systemScheme())
{
    applyTheme(schemeFor(choice, m_system));
    m_reading.start(
        [](const Context &) {
            auto call =
                QDBusMessage::createMethodCall(kPortal, kPortalPath, kPortalSettings, u"Read"_s);
            call.setArguments({kAppearance, kColorScheme});
            return desktopBus().call(call, QDBus::Block, 2000);
        },
        [this](const QDBusMessage &reply) {
            if (reply.type() != QDBusMessage::ReplyMessage)
                return;
            takeSetting(kAppearance, kColorScheme,
                        reply.arguments().value(0).value<QDBusVariant>());
            desktopBus().connect(kPortal, kPortalPath, kPortalSettings, u"SettingChanged"_s, this,
                                 SLOT(takeSetting(QString, QString, QDBusVariant)));
        });
}

void ThemeFollower::choose(ThemeChoice choice)
{
    m_choice = choice;
    if (const Scheme wanted = schemeFor(choice, m_system); wanted != theme().scheme)
        applyTheme(wanted);
}

void ThemeFollower::takeSetting(const QString &group, const QString &key, const QDBusVariant &value)
{
    if (group != kAppearance || key != kColorScheme)
        return;
    // `Read` wraps the number twice, and the signal once.
    const QVariant inner = value.variant();
    const uint preference = (inner.metaType() == QMetaType::fromType<QDBusVariant>()
                                 ? inner.value<QDBusVariant>().variant()
                                 : inner)
                                .toUInt();
    // 0 is no preference, 1 is dark and 2 is light.
    m_system =
        std::array{systemScheme(), Scheme::Dark, Scheme::Light}.at(preference > 2 ? 0 : preference);
    choose(m_choice);
}

} // namespace td::ui
