#pragma once

#include "core/environment/Requirement.h"
#include "core/project/FolderScan.h"

namespace td {

/// A folder with pyproject.toml or setup.py.
struct PythonProject
{
    QString folder;         ///< `.` for the project's own.
    bool isPackage = false; ///< It installs itself. Otherwise it only lists what it needs.
    bool hasUvLock = false;
    QStringList extras = {}; ///< Those that are named for training or for GPUs.
    /// Its setup.py imports what is installed, such as torch, so it is built among those packages.
    bool buildsInPlace = false;
    bool compilesCuda = false;
};

/// What a project's own files say that it needs. Paths are relative to its folder.
struct Dependencies
{
    QStringList requirementFiles = {}; ///< For `pip install -r`.
    QList<PythonProject> projects = {};
    QString condaFile = {};
    /// The files that were read, with their includes, and the paths that those install copies of.
    QStringList inputs = {};

    QList<Requirement> packages = {}; ///< Of all those files, as far as they can be read.
    /// For pip, what a file lists that pip cannot read: a Pipfile, or Poetry's list.
    QStringList listed = {};
    QStringList condaForPip = {}; ///< The same for `condaFile`.
    QString python = {};          ///< Specifiers for its version.

    bool condaHasAll = false; ///< `condaFile` includes the requirements files.
    bool needsCode = false;   ///< A list installs a folder of the project.
    bool needsGit = false;
    bool needsCompiler = false;
    bool takesVersionFromGit = false;
    QStringList notes = {}; ///< What will not work as the files say.

    [[nodiscard]] bool isEmpty() const { return inputs.isEmpty(); }
    [[nodiscard]] bool names(const QString &package) const;
    /// All that the files ask of a package's version, and the first file that asks.
    [[nodiscard]] Requirement wanted(const QString &package) const;
    [[nodiscard]] const PythonProject *uvProject() const;
};

/// Reads the lists in the folders from the top down to the script's. If those have none, it takes
/// the shallowest other folder that has.
Dependencies readDependencies(const FolderScan &scan, const QString &script);

} // namespace td
