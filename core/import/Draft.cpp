#include "core/import/Draft.h"

#include "core/import/SecretLook.h"
#include "core/project/SpecRules.h"

namespace td {

ImportDraft::ImportDraft(Spec base, QList<Variable> secrets)
    : m_spec(std::move(base)), m_secrets(std::move(secrets))
{
    // A shorter one occurs by chance in other words.
    m_secrets.removeIf([](const Variable &secret) { return secret.value.size() < 6; });
}

bool ImportDraft::holdsSecret(const QString &text) const
{
    return std::ranges::any_of(
        m_secrets, [&text](const Variable &secret) { return text.contains(secret.value); });
}

QList<ImportNote> ImportDraft::notes() const
{
    QList<ImportNote> sorted = m_notes;
    std::ranges::stable_sort(sorted, {}, &ImportNote::kind);
    return sorted;
}

void ImportDraft::leaveOut(const QString &subject, const QString &reason)
{
    note(ImportNote::Kind::LeftOut, Tr::tr("%1: %2").arg(subject, reason));
}

bool ImportDraft::edit(const QString &subject, const std::function<void(Spec &)> &change)
{
    Spec edited = m_spec;
    change(edited);
    if (const auto problem = findProblem(edited)) {
        leaveOut(subject, problem->error.toLine());
        return false;
    }
    m_spec = edited;
    return true;
}

void ImportDraft::passOn(const RunOption &option)
{
    const QString argument = option.argument();
    if (holdsSecret(argument) || mentionsSecret(argument)) {
        leaveOut(u"--"_s + option.name,
                 Tr::tr("It seems to hold a secret, and traindock.yaml is plain text."));
    } else if (!m_spec.extra.contains(argument)) {
        edit(option.shown(), [&](Spec &spec) { spec.extra.append(argument); });
    }
}

void ImportDraft::note(ImportNote::Kind kind, QString text)
{
    for (const Variable &secret : std::as_const(m_secrets))
        text.replace(secret.value, u"…"_s);
    if (const ImportNote added{kind, text.simplified()}; !m_notes.contains(added))
        m_notes.append(added);
}

} // namespace td
