#pragma once

#include "core/launch/LocalFiles.h"
#include "core/launch/Stage.h"
#include "core/pretrained/Pretrained.h"

/// Gets a launch's code, datasets and models into the stores of its servers. Each function that
/// sends gives a sentence on what it has done.
namespace td {

/// Puts the snapshots' IDs and places into the facts.
void noteVersions(Staged &staged, const LocalFiles &files);

SnapshotOrigin originOfCode(const LocalSnapshot &code);

/// The image has to be on the servers.
Result<QString> sendCode(Staged &staged, LocalFiles &files, const LaunchRequest &request,
                         const Context &context);
Result<QString> sendDatasets(Staged &staged, LocalFiles &files, const Context &context);

/// Puts their places into the facts.
void notePretrained(Staged &staged, const QList<Pretrained> &items);
/// The sentence is empty if there are none.
Result<QString> sendPretrained(Staged &staged, const QList<Pretrained> &items,
                               const Context &context);

} // namespace td
