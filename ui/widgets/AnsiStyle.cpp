#include "ui/widgets/AnsiStyle.h"

#include "ui/theme/Theme.h"

namespace td::ui {
namespace {

QColor readable(const QColor &color)
{
    const float lightness = theme().scheme == Scheme::Dark ? std::max(color.lightnessF(), 0.65F)
                                                           : std::min(color.lightnessF(), 0.36F);
    return QColor::fromHslF(color.hslHueF(), color.hslSaturationF(), lightness);
}

QColor indexedColor(int index)
{
    if (index < 16) {
        const Theme &colors = theme();
        return std::array{colors.muted,
                          colors.bad,
                          colors.good,
                          colors.warning,
                          colors.accentText,
                          readable(QColor(0xb040c0)),
                          readable(QColor(0x20a0b0)),
                          colors.text}
            .at(size_t(index) % 8);
    }
    // Some of the greys would vanish on the log's ground.
    return index >= 232 ? theme().muted : readable(xtermColor(index));
}

} // namespace

void applyAnsiStyle(QStringView parameters, QTextCharFormat &style)
{
    const QList<QStringView> words = parameters.split(u';');
    qsizetype next = 0;
    const auto take = [&] { return std::min(words.value(next++).toUInt(), 255U); };
    const auto takeColor = [&] {
        if (take() == 5)
            return indexedColor(int(take()));
        const std::array parts{take(), take(), take()};
        return readable(QColor(int(parts[0]), int(parts[1]), int(parts[2])));
    };
    while (next < words.size()) {
        const int code = int(take());
        if (code == 0)
            style = {};
        else if (code == 1 || code == 22)
            style.setFontWeight(code == 1 ? QFont::Bold : QFont::Normal);
        else if (code == 4 || code == 24)
            style.setFontUnderline(code == 4);
        else if (code == 38)
            style.setForeground(takeColor());
        else if (code == 48) // Backgrounds would fight the theme's.
            takeColor();
        else if (code == 39)
            style.clearForeground();
        else if ((code / 10 == 3 || code / 10 == 9) && code % 10 < 8)
            style.setForeground(indexedColor(code % 10));
    }
}

} // namespace td::ui
