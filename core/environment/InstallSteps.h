#pragma once

#include "core/environment/BaseImage.h"

namespace td {

enum class Installer { Pip, Uv, Conda };

/// The part of a Dockerfile that gives the image a project's dependencies.
struct InstallSteps
{
    QStringList steps = {};   ///< Each ends in a line end.
    QStringList reasons = {}; ///< For the user.
    bool copiesCode = false;
};

struct InstallRequest
{
    Installer installer = Installer::Pip;
    BaseImage base;
    TargetServer server = {};
    bool addsTensorBoard = true;
};

InstallSteps installSteps(const ProjectNeeds &needs, const InstallRequest &request);

/// A file of resources/templates, with each `@NAME@` filled in.
QString templatePart(const QString &name, const QMap<QString, QString> &values = {});

} // namespace td
