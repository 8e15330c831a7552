#include "core/diagnosis/Rules.h"

namespace td::diagnosis {

QStringList Clue::linesUpTo(qsizetype count) const
{
    QStringList texts;
    for (qsizetype each = std::max<qsizetype>(row - count, 0); each <= row; ++each)
        texts.append(log.lines[each].text.left(2 * kKiB));
    return texts;
}

std::optional<Finding> LogRule::apply(const Clue &clue) const
{
    if (const auto *decide = std::get_if<Judge>(&outcome))
        return (*decide)(clue);
    const auto &wording = std::get<Wording>(outcome);
    return Finding{.cause = cause,
                   .certain = wording.certainty == Wording::Certainty::Certain,
                   .summary = Tr::tr(wording.summary).replace(u"%1"_s, clue.subject),
                   .remedy = Tr::tr(wording.remedy),
                   .fix = fixWithVariables(clue.facts, wording.variables)};
}

std::optional<Fix> fixWith(const Facts &facts, const QString &change,
                           const std::function<void(Spec &)> &edit)
{
    if (!facts.spec)
        return {};
    Fix fix{change, *facts.spec};
    edit(fix.spec);
    return fix;
}

std::optional<Fix> fixWithVariables(const Facts &facts, const QList<Variable> &variables)
{
    if (!facts.spec)
        return {};
    Spec spec = *facts.spec;
    QStringList changes;
    for (const Variable &wanted : variables) {
        if (spec.env.contains(wanted))
            continue;
        spec.env.removeIf([&wanted](const Variable &own) { return own.name == wanted.name; });
        spec.env.append(wanted);
        changes.append(wanted.name + u'=' + wanted.value);
    }
    return changes.isEmpty() ? std::nullopt : std::optional(Fix{changes.join(u' '), spec});
}

} // namespace td::diagnosis
