#include "core/project/SweepReader.h"

#include "core/project/Trials.h"

namespace td {
namespace {

/// The parser keeps no text for a null, and Hydra, for one, takes that word.
Result<QString> parameterValueOf(const Field &field)
{
    return field.node.IsNull() ? u"null"_s : rawValueOf(field);
}

Result<int> wholeNumberOf(const Field &field)
{
    TD_TRY(text, valueOf(field));
    bool isNumber = false;
    if (const int number = text.toInt(&isNumber); isNumber)
        return number;
    return field.problem(Tr::tr("“%1” is not a value of “%2”.").arg(text, field.key),
                         Tr::tr("Write a whole number."));
}

Result<Range> rangeOf(const Field &field)
{
    const QString example = u"{log: [0.0001, 0.1], draws: 8}  |  {linear: [0, 0.5], steps: 6}"_s;
    const Error misshapen = field.problem(
        Tr::tr("The range of “%1” needs two bounds, and either “steps” or “draws”.").arg(field.key),
        Tr::tr("Write it like this: %1").arg(example));
    TD_TRY(entries,
           entriesOf(field,
                     kScaleNames.all() + QStringList{u"steps"_s, u"draws"_s, u"seed"_s, u"whole"_s},
                     example));
    Range range;
    QStringList bounds;
    int counts = 0;
    for (const Field &entry : entries) {
        if (const auto scale = kScaleNames.find(entry.key)) {
            TD_TRY(texts, valuesOf(entry));
            bounds += texts;
            range.scale = *scale;
        } else if (entry.key == u"whole") {
            TD_CHECK(assign(range.isWhole, switchOf(entry)));
        } else if (entry.key == u"seed") {
            TD_CHECK(assign(range.seed, wholeNumberOf(entry)));
        } else {
            TD_CHECK(assign(range.count, wholeNumberOf(entry)));
            range.isRandom = entry.key == u"draws";
            ++counts;
        }
    }
    bool hasFrom = false;
    bool hasTo = false;
    range.from = bounds.value(0).toDouble(&hasFrom);
    range.to = bounds.value(1).toDouble(&hasTo);
    return bounds.size() == 2 && hasFrom && hasTo && counts == 1 ? Result<Range>(range) : misshapen;
}

Result<SweepAxis> axisOf(const Field &field)
{
    SweepAxis axis{field.key};
    if (field.node.IsMap()) {
        TD_CHECK(assign(axis.range.emplace(), rangeOf(field)));
        return axis;
    }
    TD_TRY(items, itemsOf(field, kMostTrials));
    for (const Field &item : items)
        TD_CHECK(assign(axis.values.emplace_back(), parameterValueOf(item)));
    return axis;
}

} // namespace

Result<Parameters> readParameters(const Field &field)
{
    TD_TRY(entries, entriesOf(field, {}, u"{lr: 0.01, seed: 1}"_s));
    Parameters parameters;
    for (const Field &entry : entries) {
        TD_TRY(value, parameterValueOf(entry));
        parameters.append({entry.key, value});
    }
    return parameters;
}

Result<Sweep> readSweep(const Field &field)
{
    Sweep sweep;
    if (field.node.IsSequence()) {
        TD_TRY(items, itemsOf(field));
        for (const Field &item : items)
            TD_CHECK(assign(sweep.trials.emplace_back(), readParameters(item)));
        return sweep;
    }
    TD_TRY(entries, entriesOf(field, {}, u"sweep: {lr: [0.1, 0.01]}"_s));
    qsizetype values = 0;
    for (const Field &entry : entries) {
        TD_TRY(axis, axisOf(entry));
        sweep.axes.append(axis);
        if ((values += axis.values.size()) >
            2 * kMostTrials) // The rules will say that it is too big.
            break;
    }
    return sweep;
}

Result<Goal> readGoal(const Field &field)
{
    const QString example = u"goal: {max: val/acc}"_s;
    TD_TRY(entries, entriesOf(field, {u"max"_s, u"min"_s}, example));
    if (entries.size() > 1) {
        return field.problem(Tr::tr("A goal has either “max” or “min”."),
                             Tr::tr("Write it like this: %1").arg(example));
    }
    if (entries.empty())
        return Goal();
    TD_TRY(metric, valueOf(entries.front()));
    return Goal{metric, !metric.isEmpty() && entries.front().key == u"min"};
}

} // namespace td
