#pragma once

#include "core/project/Project.h"
#include "core/run/Run.h"

namespace td {

/// The settings that apply when a project is launched for this purpose.
Result<Spec> specFor(Purpose purpose, const Spec &spec);
/// The same with the marks of the parameters still in the command.
Result<Spec> specWithMarksFor(Purpose purpose, Spec spec);

/// What `resume` means when it is not set.
QString usualResumeCommand(const Spec &spec);

/// The project with the settings that a run had.
Result<Project> projectOf(const Run &run);
/// Whether the folder that the run was launched from is on this computer.
bool hasProjectFolder(const Run &run);
/// The `image` setting for the very image that the run had.
ImageSource imageOf(const Run &run);

} // namespace td
