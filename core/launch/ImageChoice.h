#pragma once

#include "core/machine/Machine.h"
#include "core/project/Project.h"

namespace td {

/// The image that a run will use.
struct ChosenImage
{
    QString reference;
    Image image;
    bool onServerOnly = false; ///< Otherwise it is on the desktop, and may have to be shipped.
};

/// Builds the project's image on the desktop. For `image.use`, takes the desktop's copy, else the
/// server's, else has the desktop pull it.
Result<ChosenImage> chooseImage(const Project &project, Machine &desktop, Machine &server,
                                const Context &context);

} // namespace td
