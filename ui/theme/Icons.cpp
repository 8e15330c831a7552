#include "ui/theme/Icons.h"

#include "core/base/Tr.h"
#include "ui/theme/Theme.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace td::ui {
namespace {

constexpr EnumNames<Icon, 37> kFiles{{"folder2-open",
                                      "play-fill",
                                      "activity",
                                      "hdd-stack",
                                      "layers",
                                      "plus-lg",
                                      "stop-fill",
                                      "download",
                                      "upload",
                                      "arrow-up",
                                      "folder-fill",
                                      "link-45deg",
                                      "arrow-clockwise",
                                      "box-arrow-up-right",
                                      "x-lg",
                                      "check-circle-fill",
                                      "exclamation-triangle-fill",
                                      "x-circle-fill",
                                      "circle",
                                      "dash-circle",
                                      "arrow-right-circle-fill",
                                      "trash",
                                      "pencil",
                                      "graph-up",
                                      "plug",
                                      "send",
                                      "stars",
                                      "file-earmark",
                                      "arrow-repeat",
                                      "chevron-down",
                                      "terminal",
                                      "share",
                                      "zoom-in",
                                      "zoom-out",
                                      "window-stack",
                                      "search",
                                      "chevron-up"}};

class TintedEngine final : public QIconEngine
{
public:
    TintedEngine(QByteArray svg, const QColor &color) : m_svg(std::move(svg)), m_color(color)
    {
        for (const auto role : {&Theme::text, &Theme::muted, &Theme::faint, &Theme::accent,
                                &Theme::accentText, &Theme::good, &Theme::warning, &Theme::bad}) {
            if (theme().*role == color)
                m_role = role;
        }
    }

    [[nodiscard]] QIconEngine *clone() const override { return new TintedEngine(m_svg, tint()); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State) override
    {
        const QColor color = mode == QIcon::Disabled ? theme().faint : tint();
        QSvgRenderer renderer(QByteArray(m_svg).replace("currentColor", color.name().toLatin1()));
        renderer.setAspectRatioMode(Qt::KeepAspectRatio);
        renderer.render(painter, rect);
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    [[nodiscard]] QColor tint() const { return m_role ? theme().*m_role : m_color; }

    QByteArray m_svg;
    QColor m_color;
    QColor Theme::*m_role = nullptr; ///< A colour of the theme changes with it.
};

} // namespace

QIcon icon(Icon which, const QColor &color)
{
    QFile file(u":/icons/%1.svg"_s.arg(kFiles.name(which)));
    return file.open(QIODevice::ReadOnly) ? QIcon(new TintedEngine(file.readAll(), color))
                                          : QIcon();
}

} // namespace td::ui
