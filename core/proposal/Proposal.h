#pragma once

#include "core/environment/Templates.h"

namespace td {

/// A blank in the proposed command.
struct OpenArgument
{
    QString blank;
    QString title;             ///< The option, or the argument's name.
    QString help = {};         ///< The script's own words on it.
    QStringList choices = {};  ///< Values that it may take, such as the project's config files.
    bool mayNameModel = false; ///< On Hugging Face.
};

/// What the user has chosen among a proposal's candidates. Empty means the likeliest.
struct ProposalChoices
{
    QString script = {};
    std::optional<qsizetype> environment = {};
};

struct Proposal
{
    Project project;            ///< Its spec is valid.
    QStringList reasons = {};   ///< Empty if the folder told nothing.
    QStringList questions = {}; ///< What only the user can settle.
    QStringList scripts = {};   ///< Those that may train, the likeliest first.
    QString script = {};
    QList<OpenArgument> arguments = {};
    /// The titles of the ways to get an image. The last is a template, and any others are the
    /// project's own.
    QStringList environments = {};
    qsizetype environment = 0;
    Framework framework = Framework::None;
};

/// Whether a text looks like the name of a model on Hugging Face, and not like a folder.
bool looksLikeHubName(const QString &text);

/// Settings that suit what is in a folder. It reads a bounded part, runs nothing, writes nothing.
Result<Proposal> proposeProject(const QString &folder, const Context &context,
                                const ProposalChoices &choices = {});

} // namespace td
