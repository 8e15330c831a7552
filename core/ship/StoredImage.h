#pragma once

#include "core/ship/Stores.h"

#include <future>

namespace td {

/// An image in this computer's Docker, on its way to a server. While the server is still being
/// asked what it lacks, this opens the layers that have changed since the last ship there.
class StoredImage
{
public:
    StoredImage(Docker docker, Image image, const QString &server, const std::stop_token &stop);

    [[nodiscard]] const Image &image() const { return m_image; }
    Result<std::unique_ptr<LayerSource>> open(const Positions &wanted, const Context &context);
    void noteShipped() const;

private:
    /// Keeps commands until there is a thread that may report them.
    struct CommandLog : Reporter
    {
        void command(const QString &, const Command &ran) override { commands.append(ran); }
        QList<Command> commands;
    };

    Result<std::unique_ptr<LayerSource>> openNow(const Positions &wanted,
                                                 const Context &context) const;

    const Docker m_docker;
    const Image m_image;
    const QString m_route;
    Positions m_guess;
    CommandLog m_log;
    std::future<Result<std::unique_ptr<LayerSource>>> m_early; // Last, so that it is awaited first.
};

} // namespace td
