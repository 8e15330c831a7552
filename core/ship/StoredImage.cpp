#include "core/ship/StoredImage.h"

#include "core/ship/DesktopCache.h"

namespace td {

StoredImage::StoredImage(Docker docker, Image image, const QString &server,
                         const std::stop_token &stop)
    : m_docker(std::move(docker)),
      m_image(std::move(image)),
      m_route(server + u' ' + m_image.tags.value(0).section(u':', 0, -2))
{
    const QStringList &layers = m_image.layers;
    const QStringList shipped = desktopCache::readLastShipped(m_route);
    const qsizetype same = std::ranges::mismatch(layers, shipped).in1 - layers.begin();
    if (same == 0 || same == layers.size())
        return;
    for (qsizetype position = same; position < layers.size(); ++position)
        m_guess.append(position);
    m_early =
        std::async(std::launch::async, [this, stop] { return openNow(m_guess, {stop, &m_log}); });
}

Result<std::unique_ptr<LayerSource>> StoredImage::open(const Positions &wanted,
                                                       const Context &context)
{
    if (!m_early.valid())
        return openNow(wanted, context);
    auto source = m_early.get();
    if (wanted != m_guess)
        return openNow(wanted, context);
    for (const Command &command : m_log.commands)
        context.report->command(m_docker.hostName(), command);
    return source;
}

void StoredImage::noteShipped() const
{
    desktopCache::writeLastShipped(m_route, m_image.layers);
}

Result<std::unique_ptr<LayerSource>> StoredImage::openNow(const Positions &wanted,
                                                          const Context &context) const
{
    return m_docker.engine().store == ImageStore::Classic
               ? openClassicStore(m_docker, m_image, wanted, context)
               : openContainerdStore(m_docker, m_image, wanted, context);
}

} // namespace td
