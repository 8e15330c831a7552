#include "ui/theme/Theme.h"

#include "core/base/Tr.h"
#include "ui/theme/Icons.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIcon>
#include <QPalette>
#include <QProxyStyle>

namespace td::ui {
namespace {

Theme themeFor(Scheme scheme)
{
    const auto pick = [scheme](QRgb light, QRgb dark) {
        return QColor(scheme == Scheme::Light ? light : dark);
    };
    return {.scheme = scheme,
            .window = pick(0xf5f6f9, 0x16181f),
            .surface = pick(0xffffff, 0x1e212b),
            .field = pick(0xffffff, 0x171a22),
            .hover = pick(0xeef0f5, 0x292d3a),
            .selection = pick(0xe6e8fd, 0x2e3356),
            .border = pick(0xe1e4eb, 0x2d3140),
            .outline = pick(0xc9ceda, 0x424860),
            .sidebar = pick(0x1b1f30, 0x101218),
            .text = pick(0x1c2030, 0xe6e8f0),
            .muted = pick(0x616980, 0x9aa1b5),
            .faint = pick(0x959cae, 0x6b7288),
            .accent = pick(0x4f5be0, 0x5a66ea),
            .accentHover = pick(0x414cc9, 0x6c77f2),
            .accentText = pick(0x4450d4, 0x9aa3ff),
            .good = pick(0x18794a, 0x56cf8f),
            .warning = pick(0x9a5f00, 0xecb550),
            .bad = pick(0xc2303a, 0xff8389)};
}

/// Fusion would search the desktop's icon theme, which is slow and brings in a second family.
class OwnIconsStyle final : public QProxyStyle
{
public:
    OwnIconsStyle() : QProxyStyle(u"Fusion"_s) {}

    QIcon standardIcon(StandardPixmap which, const QStyleOption *option,
                       const QWidget *widget) const override
    {
        return which == SP_LineEditClearButton ? icon(Icon::Close, theme().muted)
                                               : QProxyStyle::standardIcon(which, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *data) const override
    {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

Theme &currentTheme()
{
    static Theme current = themeFor(Scheme::Light);
    return current;
}

QPalette paletteOf(const Theme &colors)
{
    QPalette palette(colors.surface, colors.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.faint);
    }
    palette.setColor(QPalette::Base, colors.surface);
    palette.setColor(QPalette::AlternateBase, colors.hover);
    palette.setColor(QPalette::PlaceholderText, colors.faint);
    palette.setColor(QPalette::Highlight, colors.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, colors.accentText);
    return palette;
}

} // namespace

QColor Theme::color(Tone tone) const
{
    return std::array{muted, accentText, good, warning, bad}.at(size_t(tone));
}

QColor Theme::wash(Tone tone) const
{
    QColor pale = color(tone);
    pale.setAlpha(scheme == Scheme::Light ? 24 : 34);
    return pale;
}

const Theme &theme()
{
    return currentTheme();
}

Scheme systemScheme()
{
    static const bool isDark = QApplication::palette().window().color().lightness() < 128;
    return isDark ? Scheme::Dark : Scheme::Light;
}

QString themedSheet(const QString &resource)
{
    const Theme &colors = theme();
    QFile file(resource);
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    // A name comes before any other that it begins with.
    const std::pair<const char *, QColor> names[] = {{"@accentHover", colors.accentHover},
                                                     {"@accent", colors.accent},
                                                     {"@surface", colors.surface},
                                                     {"@field", colors.field},
                                                     {"@hover", colors.hover},
                                                     {"@selection", colors.selection},
                                                     {"@border", colors.border},
                                                     {"@outline", colors.outline},
                                                     {"@sidebar", colors.sidebar},
                                                     {"@text", colors.text},
                                                     {"@muted", colors.muted},
                                                     {"@faint", colors.faint},
                                                     {"@bad", colors.bad}};
    for (const auto &[name, color] : names)
        sheet.replace(QLatin1StringView(name), color.name());
    return sheet;
}

void applyTheme(Scheme scheme)
{
    systemScheme(); // It has to see the desktop's own palette.
    currentTheme() = themeFor(scheme);
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle(new OwnIconsStyle);
    QApplication::setPalette(paletteOf(theme()));
    QFont font = QApplication::font();
    if (QFontDatabase::hasFamily(u"Inter"_s))
        font.setFamilies({u"Inter"_s, font.family()});
    font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
    QApplication::setFont(font);
    qApp->setStyleSheet(themedSheet(u":/style.qss"_s));
    QApplication::setWindowIcon(QIcon(u":/icons/app.svg"_s));
}

QColor xtermColor(int index)
{
    if (index >= 232) {
        const int grey = 8 + 10 * (index - 232);
        return {grey, grey, grey};
    }
    const auto level = [cube = index - 16](int place) {
        const int step = cube / place % 6;
        return step == 0 ? 0 : 55 + 40 * step;
    };
    return {level(36), level(6), level(1)};
}

QFont monospaceFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QApplication::font().pointSizeF() - 0.5);
    return font;
}

} // namespace td::ui
