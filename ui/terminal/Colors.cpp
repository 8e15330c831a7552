#include "ui/terminal/Colors.h"

#include "ui/theme/Theme.h"

namespace td::ui::terminal {
namespace {

constexpr std::array<QRgb, 16> kLight{0x1c2030, 0xc2303a, 0x18794a, 0x9a5f00, 0x2f55d4, 0x9a36b5,
                                      0x0b7585, 0xc9ceda, 0x616980, 0xdc3d47, 0x1d8f57, 0xb07400,
                                      0x4f6fe8, 0xb34ccf, 0x0e8b9e, 0xffffff};
constexpr std::array<QRgb, 16> kDark{0x16181f, 0xf2707a, 0x56cf8f, 0xecb550, 0x7c9cff, 0xcf8df0,
                                     0x52c7d9, 0xc9ceda, 0x7b8299, 0xff9499, 0x7fe3ad, 0xf7d07e,
                                     0xa3b8ff, 0xe1adfa, 0x86e0ed, 0xffffff};
constexpr float kMinContrast = 3.5F;

QColor indexed(int index)
{
    if (index < 16)
        return (theme().scheme == Scheme::Light ? kLight : kDark).at(size_t(index));
    return xtermColor(index);
}

QColor colorOf(Ink ink, QColor byDefault)
{
    if (ink.kind == Ink::Default)
        return byDefault;
    return ink.kind == Ink::Indexed ? indexed(ink.value[0])
                                    : QColor(ink.value[0], ink.value[1], ink.value[2]);
}

QColor mix(QColor from, QColor to, float share)
{
    const auto blend = [share](float one, float other) { return one + (other - one) * share; };
    return QColor::fromRgbF(blend(from.redF(), to.redF()), blend(from.greenF(), to.greenF()),
                            blend(from.blueF(), to.blueF()));
}

/// Close to the WCAG ratio, with squares for its gamma curve.
float contrast(QColor one, QColor other)
{
    const auto light = [](QColor color) {
        return 0.05F + 0.21F * color.redF() * color.redF() +
               0.72F * color.greenF() * color.greenF() + 0.07F * color.blueF() * color.blueF();
    };
    const float ratio = light(one) / light(other);
    return std::max(ratio, 1 / ratio);
}

QColor readable(QColor text, QColor ground)
{
    if (contrast(text, ground) >= kMinContrast)
        return text;
    const QColor limit =
        contrast(Qt::white, ground) >= kMinContrast ? QColor(Qt::white) : QColor(Qt::black);
    for (int step = 0; step < 16 && contrast(text, ground) < kMinContrast; ++step)
        text = mix(text, limit, 0.2F);
    return text;
}

} // namespace

Colors colorsOf(const Pen &pen, bool selected)
{
    Colors colors{colorOf(pen.foreground, theme().text), colorOf(pen.background, theme().surface)};
    if (pen.reverse)
        std::swap(colors.text, colors.ground);
    if (selected)
        colors.ground = mix(theme().surface, theme().accent, 0.35F);
    colors.text = readable(colors.text, colors.ground);
    return colors;
}

} // namespace td::ui::terminal
