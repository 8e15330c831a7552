#pragma once

#include "core/environment/Dependencies.h"

namespace td {

enum class Framework { None, PyTorch, TensorFlow, Jax, MindSpore };

/// What a project's code and lists ask of its image.
struct ProjectNeeds
{
    Dependencies dependencies;
    Framework framework = Framework::None;
    QString frameworkReason = {};
    /// Well-known packages that the script imports and no list names.
    QStringList unlisted = {};
    /// The modules that it imports whose packages are not known, if it has no list at all.
    QStringList unknown = {};
    bool isYoloV5 = false;
    bool compilesAtRunTime = false; ///< As torch.compile does, which takes a C compiler.
    bool compilesCudaAtRunTime = false;
    bool usesMpi = false;
    /// It calls torch.load in the way that PyTorch refuses for many files from 2.6 on.
    bool loadsPickles = false;
    /// A module of PyTorch that it imports, and the first version that lacks it.
    QString droppedModule = {};
    QVersionNumber droppedIn = {};
};

/// `script` may be empty.
ProjectNeeds findNeeds(const FolderScan &scan, const QString &script, const Context &context);

} // namespace td
