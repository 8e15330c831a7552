#pragma once

#include "core/environment/BaseImage.h"
#include "core/environment/TemplateNames.h"
#include "core/machine/Machine.h"
#include "core/project/Project.h"

/// Writes a Dockerfile for a project that has none.
namespace td {

/// The name of a template's Dockerfile in a project that has another.
inline const QString kSecondDockerfile = u"traindock.Dockerfile"_s;

/// Whether the project builds an image and has nothing to build it from.
bool lacksDockerfile(const Project &project);

/// Whether a launch writes one for it. That takes `code`, and a name that is not the user's choice.
bool getsDockerfile(const Project &project);

/// By the project's settings, its Dockerfile or its script.
bool usesMindSpore(const Project &project);

/// What the server does not tell stays empty. Only a failed login is an error.
Result<TargetServer> readTargetServer(Machine &server, const Context &context);

struct TemplateChoice
{
    std::optional<ImageTemplate> which = {}; ///< Nothing means the one that fits.
    TargetServer server = {};
};

struct ImageRecipe
{
    ImageTemplate which = ImageTemplate::Python;
    QString base;
    QStringList reasons; ///< Why it has this base, and what it installs.
    QString dockerfile;
    QStringList ignored;                           ///< Lines for .dockerignore.
    DashboardKind dashboard = DashboardKind::None; ///< The project's, as far as the image has it.
    Framework framework = Framework::None;
};

/// It reads a bounded part of the folder, and writes nothing.
Result<ImageRecipe> planTemplate(const Project &project, const TemplateChoice &choice,
                                 const Context &context);

/// Writes the project's Dockerfile, which must not exist, and adds to its .dockerignore. Lines that
/// are there already stay. traindock.yaml is left to the caller.
Result<ImageRecipe> writeTemplate(const Project &project, const TemplateChoice &choice,
                                  const Context &context);

} // namespace td
