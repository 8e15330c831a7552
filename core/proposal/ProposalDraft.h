#pragma once

#include "core/project/ScriptImports.h"
#include "core/proposal/Proposal.h"

namespace td {

/// A proposal under way, with what has been read for it. Its spec is valid after every step.
struct ProposalDraft
{
    Proposal proposal;
    FolderScan scan;
    ScriptImports imports = {};
    QString code = {};        ///< The script, and then the project's modules that it imports.
    QString example = {};     ///< The command with which a README runs the script.
    QString startFolder = {}; ///< Where the command goes first; empty if it stays at the top.
    /// The defaults of the script's arguments that are texts, by their names in Python.
    QMap<QString, QString> defaults = {};

    Spec &spec() { return proposal.project.spec; }
    void explain(const QString &reason) { proposal.reasons.append(reason); }
    void ask(const QString &question) { proposal.questions.append(question); }
    /// Names in a folder can be anything, so a change is made only if the spec stays valid.
    bool tryChange(const std::function<void(Spec &)> &change);
    void addDataset(const QString &folder);
};

// In Scripts.cpp.
/// Sets the script, its imports and the plain command that starts it.
void proposeScript(ProposalDraft &draft, const QString &chosen, const Context &context);
QString pythonCall(const QString &script);

// In Arguments.cpp.
/// Adds a blank to the command for each argument without which the script cannot start.
void proposeArguments(ProposalDraft &draft);

// In OwnImages.cpp.
/// Offers the project's Dockerfiles, compose services and dev container.
void proposeImage(ProposalDraft &draft, std::optional<qsizetype> chosen);

// In Pretrained.cpp.
void proposePretrained(ProposalDraft &draft);

// In Yolo.cpp.
void proposeForYolo(ProposalDraft &draft);

} // namespace td
