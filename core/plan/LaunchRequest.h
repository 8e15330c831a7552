#pragma once

#include "core/base/Text.h"
#include "core/environment/TemplateNames.h"
#include "core/plan/Warnings.h"
#include "core/project/Project.h"
#include "core/run/Run.h"

namespace td {

/// Only for Purpose::Live.
struct LiveOptions
{
    int idleSeconds = 0; ///< After that long without work it ends. With 0 it never does.
    std::optional<RunRef> debugged = {};
};

struct LaunchRequest
{
    Project project;
    QString runName = {};       ///< Empty gives the project's name with the next free number.
    QString trustedDigest = {}; ///< Of the privileges that the user confirmed; see privilegesOf().
    Purpose purpose = Purpose::Train;
    std::optional<Checkpoint> checkpoint = {}; ///< To resume or evaluate.
    bool waitsForGpus = false;
    QString idEnding = randomHex(6); ///< Makes the run's ID unique.
    /// If set, any other warning of the checks ends the launch before the image or data is sent.
    std::optional<OverruledWarnings> overruled = {};
    /// A small change of the code may travel while the servers are still being checked.
    bool sendsCodeEarly = true;
    /// A run whose snapshot is taken in place of the project's folder. Its server also gives the
    /// image, if that is nowhere else.
    std::optional<RunRef> repeated = {};
    bool rebuilds = false; ///< The image is built although its inputs have not changed.
    std::shared_ptr<Machine> checkpointServer = {}; ///< Null means the first of the launch.
    /// For a project with `code` and no Dockerfile, which is given one. Nothing means the template
    /// that fits.
    std::optional<ImageTemplate> imageTemplate = {};
    /// It is staged for the project's sweep. Otherwise that is left out, and there is one run.
    bool isSweep = false;
    QMap<QString, JobOptions> jobs = {}; ///< For clusters, by the servers' names.
    LiveOptions live = {};
};

} // namespace td
