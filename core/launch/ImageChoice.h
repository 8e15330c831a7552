#pragma once

#include "core/launch/BuildHistory.h"
#include "core/launch/ImageBuild.h"
#include "core/plan/LaunchRequest.h"

#include <map>

namespace td {

/// The image that a run will use.
struct ChosenImage
{
    QString reference;
    Image image;
    Machine *holder = nullptr; ///< It has the image. Unless it is the server, that has to be sent.
    QString summary = {};      ///< What was done to get it, and why.
    QString base = {};         ///< An image under it that the server may be able to pull.
    QByteArrayList files = {}; ///< See BuiltImage.
};

/// Whether a server that is prepared runs things in its own environment, with no image.
bool runsOnHost(const Machine &server);

/// Finds or builds a project's image for each of its servers. Its arguments outlive it.
class ImageChooser
{
public:
    ImageChooser(const LaunchRequest &request, Machine &desktop)
        : m_request(request), m_desktop(desktop)
    {}

    /// The first of the three steps. It builds nothing and need not ask the user.
    Result<> look(Machine &firstServer, const Context &context);
    /// Says what may go wrong with a build, if there will be one.
    Result<> check(Machine &firstServer, const Context &context);
    /// `code` is the run's snapshot, if it has one.
    Result<ChosenImage> choose(Machine &server, const Snapshot &code, const Context &context);

private:
    /// It asks each computer only once about an image.
    Result<std::optional<Image>> findOn(Machine &machine, const QString &reference,
                                        const Context &context);
    Result<std::optional<ChosenImage>> findBuiltOn(Machine &machine, const Context &context);
    Result<ChosenImage> build(Machine &builder, const Snapshot &code, const Context &context);
    Result<ChosenImage> use(Machine &server, const Context &context);

    const LaunchRequest &m_request;
    Machine &m_desktop;
    Dockerfile m_dockerfile;
    BuildHistory m_history;
    QString m_change; ///< Why no earlier image will do, if there was one.
    std::map<std::pair<Machine *, QString>, std::optional<Image>> m_found;
};

} // namespace td
