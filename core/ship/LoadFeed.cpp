#include "core/ship/LoadFeed.h"

#include "core/base/TarWriter.h"

namespace td {

LoadFeed::LoadFeed(std::unique_ptr<Process> load, Codec codec, const std::stop_token &stop)
    : m_process(std::move(load)), m_recipe(*m_process, codec, stop)
{}

Result<> LoadFeed::addArriving(const ArchiveLayer &layer, qint64 upTo)
{
    TD_TRY(added, open(layer));
    m_added = std::min(upTo, layer.size);
    return unlessRefused(m_recipe.follow(layer.digest, added, *m_added - added));
}

Result<> LoadFeed::addCached(const ArchiveLayer &layer)
{
    TD_TRY(added, open(layer));
    TD_CHECK(unlessRefused(m_recipe.copy(layer.digest, added, layer.size - added)));
    return close(layer);
}

Result<> LoadFeed::add(const ArchiveLayer &layer, const ByteSource &contents)
{
    TD_CHECK(open(layer));
    TD_CHECK(unlessRefused(
        drain(contents, [this](const QByteArray &piece) { return m_recipe.data(piece); })));
    return close(layer);
}

Result<> LoadFeed::push()
{
    return unlessRefused(m_recipe.push());
}

Result<Exit> LoadFeed::finish(const QByteArray &ending)
{
    TD_CHECK(unlessRefused(m_recipe.data(ending)));
    return m_recipe.finish();
}

Result<qint64> LoadFeed::open(const ArchiveLayer &layer)
{
    if (m_added)
        return *m_added;
    m_added = 0;
    TD_CHECK(unlessRefused(m_recipe.data(tarHeader(blobPath(layer.digest), layer.size))));
    return 0;
}

Result<> LoadFeed::close(const ArchiveLayer &layer)
{
    m_added.reset();
    return unlessRefused(m_recipe.data(tarPadding(layer.size)));
}

Result<> LoadFeed::unlessRefused(Result<> written) const
{
    return m_recipe.wasRefused() ? Result<>() : std::move(written);
}

} // namespace td
