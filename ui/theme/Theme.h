#pragma once

#include "core/base/EnumNames.h"

#include <QColor>
#include <QFont>

namespace td::ui {

namespace space {
constexpr int kTiny = 4;
constexpr int kSmall = 8;
constexpr int kMedium = 12;
constexpr int kLarge = 16;
constexpr int kPage = 24;
} // namespace space

enum class Scheme { Light, Dark };
constexpr EnumNames<Scheme, 2> kSchemeNames{{"light", "dark"}};

/// What a colour means. It always comes with words.
enum class Tone { Neutral, Accent, Good, Warning, Bad };

struct Theme
{
    Scheme scheme;
    QColor window, surface, field, hover, selection, border, outline, sidebar;
    QColor text, muted, faint;
    QColor accent, accentHover, accentText, good, warning, bad;

    [[nodiscard]] QColor color(Tone tone) const;
    /// A pale ground for text in that tone.
    [[nodiscard]] QColor wash(Tone tone) const;
};

const Theme &theme();
/// Judges by the palette that the desktop gave at the start.
Scheme systemScheme();

/// A style sheet from the resources, with the theme's colours in place of words such as `@text`.
QString themedSheet(const QString &resource);

/// Widgets that exist already follow.
void applyTheme(Scheme scheme);
QFont monospaceFont();
/// One of xterm's colours from 16 to 255. The first 16 depend on the theme.
QColor xtermColor(int index);

} // namespace td::ui
