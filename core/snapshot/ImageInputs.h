#pragma once

#include "core/project/Dockerfile.h"
#include "core/snapshot/LocalSnapshot.h"
#include "core/snapshot/Scan.h"

namespace td {

/// All that a project's image is made from, as far as this computer can tell.
struct ImageInputs
{
    QString dockerfile; ///< A digest, like the next.
    QString settings;
    Snapshot files;

    /// Why an image that was built from `before` will not do, such as “setup.py has changed”. It is
    /// empty if it will.
    [[nodiscard]] QString changeSince(const ImageInputs &before) const;
};

/// For a project with `code`.
Result<ImageInputs> readImageInputs(const Project &project, const Dockerfile &dockerfile,
                                    const Context &context);

/// All that `COPY .` takes, less virtual environments, since one in an image is the image's own.
Result<FolderContents> scanCopiedCode(const Project &project, const Context &context);
/// Those files of the build's context that the Dockerfile can see.
Result<LocalSnapshot> snapshotBuildContext(const Project &project, const Dockerfile &dockerfile,
                                           const Context &context);

} // namespace td
