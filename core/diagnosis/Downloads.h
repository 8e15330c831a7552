#pragma once

#include "core/diagnosis/Rules.h"

/// What a run has failed to download, and how to supply it.
namespace td::diagnosis {

struct Download
{
    QString url;
    QString target = {}; ///< Where the code wanted to put it.
};

/// The nearest that the log, or else the command, names.
Download findDownload(const Clue &clue);
Finding downloadFailed(const Clue &clue, const Download &wanted);

/// Adds the model on Hugging Face that the log or the command names to the project's. Nothing if
/// they name none that it lacks.
std::optional<Fix> fixWithModel(const Clue &clue);

} // namespace td::diagnosis
