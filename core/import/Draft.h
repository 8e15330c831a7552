#pragma once

#include "core/import/Import.h"
#include "core/import/RunOptions.h"

#include <functional>

namespace td {

/// A pasted mount, before it is known what it is for.
struct FoundMount
{
    QString subject;
    Mount mount;
    std::optional<bool> writable;
};

/// An import under way. Its spec is valid after every step.
class ImportDraft
{
public:
    /// `secrets` are those whose values stand in the pasted text.
    ImportDraft(Spec base, QList<Variable> secrets);

    [[nodiscard]] const Spec &spec() const { return m_spec; }
    [[nodiscard]] const QList<Variable> &secrets() const { return m_secrets; }
    [[nodiscard]] bool holdsSecret(const QString &text) const;
    [[nodiscard]] QList<ImportNote> notes() const;

    void risk(const QString &text) { note(ImportNote::Kind::Risk, text); }
    void changed(const QString &text) { note(ImportNote::Kind::Changed, text); }
    void leaveOut(const QString &subject, const QString &reason);

    /// Makes the change, unless the spec would not be valid; then it leaves `subject` out.
    bool edit(const QString &subject, const std::function<void(Spec &)> &change);
    template <typename T>
    bool set(const QString &subject, T Spec::*member, const std::type_identity_t<Result<T>> &value)
    {
        if (!value)
            leaveOut(subject, value.error().toLine());
        return value && edit(subject, [&](Spec &spec) { spec.*member = *value; });
    }
    /// Hands the option on to Docker as it is.
    void passOn(const RunOption &option);

    // What one part finds out for a later one.
    bool namesGpus = false;
    bool impliesGpus = false; ///< By the NVIDIA runtime alone.
    QList<FoundMount> mounts;
    QStringList mountPoints; ///< Of those that have become a dataset or a mount.
    QString startFolder; ///< Where the command has to go first, if that is not the working folder.

private:
    void note(ImportNote::Kind kind, QString text);

    Spec m_spec;
    QList<Variable> m_secrets;
    QList<ImportNote> m_notes;
};

/// Reads all that follows `docker run`, but for the image.
void importArguments(ImportDraft &draft, const RunArguments &arguments);
/// Reads `--env`.
void importVariable(ImportDraft &draft, const RunOption &option);
/// The variables whose values look secret.
QList<Variable> secretsIn(const QList<RunOption> &options, const QList<Variable> &others);
/// Fails if traindock.yaml could not hold the spec.
Result<Import> finishImport(const ImportDraft &draft);
Result<> checkLength(const QString &text);
/// Enough to know a command by. The rest may hold a password.
QString gistOf(const QList<PastedWord> &words);

/// Reads `--volume` or `--mount`.
void importMount(ImportDraft &draft, const RunOption &option);
/// Makes each mount the code, the outputs, a dataset or a plain mount, and reads `--workdir`, if
/// there is one. `command` tells where results go.
void placeMounts(ImportDraft &draft, const RunOption *workDir, const QString &command);

/// Reads `--gpus`.
void importGpus(ImportDraft &draft, const RunOption &option);
/// Reads a value of NVIDIA_VISIBLE_DEVICES or NV_GPU.
void importGpuList(ImportDraft &draft, const QString &subject, const QString &list);
/// False if this `--device` is not a GPU's.
bool importGpuDevice(ImportDraft &draft, const RunOption &option);

/// Reads the entrypoint and the words after the image, once the GPUs are known.
void importCommand(ImportDraft &draft, const QList<PastedWord> &words);

} // namespace td
