#pragma once

#include "core/project/Spec.h"

namespace td {

constexpr qint64 kLongestPaste = qint64(16) * 1024; ///< In bytes.

struct ImportNote
{
    enum class Kind { Risk, LeftOut, Changed };
    Kind kind;
    QString text;
    bool operator==(const ImportNote &) const = default;
};
constexpr EnumNames<ImportNote::Kind, 3> kImportNoteNames{{"risk", "left-out", "changed"}};

QString importNoteTitle(ImportNote::Kind kind);

struct Import
{
    Spec spec;               ///< Valid, and free of the values of secrets.
    QList<ImportNote> notes; ///< Risks first.
};

// Each of these lays its text over `base`; what the text does not mention stays. A base with no
// name is named after the container, the service or the job.

/// Takes any of the three kinds below. `service` chooses one of a compose file's.
Result<Import> importText(const QString &text, const Spec &base = {}, const QString &service = {});

Result<Import> importDockerRun(const QString &text, const Spec &base = {});
/// An empty `service` means the one that looks most like training.
Result<Import> importCompose(const QString &text, const QString &service, const Spec &base);
/// Takes the resources and the command. The image and the code stay those of `base`.
Result<Import> importSbatch(const QString &text, const Spec &base);

/// The services of a compose file that may train, the likeliest first. Empty for any other text.
QStringList trainingServices(const QString &text);

} // namespace td
