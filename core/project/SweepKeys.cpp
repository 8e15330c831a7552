#include "core/project/SweepKeys.h"

#include "core/project/KeyTable.h"
#include "core/project/Trials.h"

namespace td {
namespace {

/// The parser keeps no text for a null, and Hydra, for one, takes that word.
Result<QString> parameterValueOf(const Field &field)
{
    return field.node.IsNull() ? u"null"_s : rawValueOf(field);
}

ValueShape<int> wholeNumberShape(int least)
{
    const auto read = [](const Field &field) -> Result<int> {
        TD_TRY(text, valueOf(field));
        bool isNumber = false;
        if (const int number = text.toInt(&isNumber); isNumber)
            return number;
        return field.problem(Tr::tr("“%1” is not a value of “%2”.").arg(text, field.key),
                             Tr::tr("Write a whole number."));
    };
    return {read, integerSchema(uR"([-+]?\d+)"_s, least, std::numeric_limits<int>::max())};
}

/// A range whose keys have been read, but not yet checked against each other.
struct RangeDraft : Range
{
    QStringList bounds = {};
    int counts = 0; ///< How many of `steps` and `draws` were given.
};

KeyTable<RangeDraft> rangeKeys()
{
    const ValueShape<QStringList> bounds{
        valuesOf, extendedSchema(listSchema(numberSchema()), {{"minItems", 2}, {"maxItems", 2}})};
    const auto boundsOn = [](Scale scale) {
        return [scale](RangeDraft &range, const QStringList &texts) {
            range.bounds += texts;
            range.scale = scale;
        };
    };
    const auto countOf = [](bool isRandom) {
        return [isRandom](RangeDraft &range, int count) {
            range.count = count;
            range.isRandom = isRandom;
            ++range.counts;
        };
    };
    return {
        u"{log: [0.0001, 0.1], draws: 8}  |  {linear: [0, 0.5], steps: 6}"_s,
        {{kScaleNames.name(Scale::Linear), boundsOn(Scale::Linear), bounds,
          Tr::tr("The lowest and the highest value, on a linear scale.")},
         {kScaleNames.name(Scale::Log), boundsOn(Scale::Log), bounds,
          Tr::tr("The lowest and the highest value, on a logarithmic scale.")},
         {u"steps"_s, countOf(false), wholeNumberShape(1),
          Tr::tr("How many evenly spaced values to try.")},
         {u"draws"_s, countOf(true), wholeNumberShape(1), Tr::tr("How many random values to try.")},
         {u"seed"_s, &Range::seed, wholeNumberShape(std::numeric_limits<int>::min()),
          Tr::tr("Another seed gives other random values.")},
         {u"whole"_s, &Range::isWhole, switchShape(),
          Tr::tr("Whether the values are rounded to whole numbers.")}}};
}

ValueShape<Range> rangeShape()
{
    const KeyTable<RangeDraft> keys = rangeKeys();
    const auto read = [keys](const Field &field) -> Result<Range> {
        TD_TRY(draft, keys.read(field));
        bool hasFrom = false;
        bool hasTo = false;
        draft.from = draft.bounds.value(0).toDouble(&hasFrom);
        draft.to = draft.bounds.value(1).toDouble(&hasTo);
        if (draft.bounds.size() == 2 && hasFrom && hasTo && draft.counts == 1)
            return static_cast<const Range &>(draft);
        return field.problem(
            Tr::tr("The range of “%1” needs two bounds, and either “steps” or “draws”.")
                .arg(field.key),
            Tr::tr("Write it like this: %1").arg(keys.example));
    };
    const Json rules =
        Json::array({eitherKey(u"linear"_s, u"log"_s), eitherKey(u"steps"_s, u"draws"_s)});
    return {read, keys.schema({{"allOf", rules}})};
}

ValueShape<SweepAxis> axisShape()
{
    const ValueShape<Range> range = rangeShape();
    const auto values = listShape<QString>({parameterValueOf, textShape().schema}, kMostTrials);
    const auto read = [range, values](const Field &field) -> Result<SweepAxis> {
        SweepAxis axis{field.key};
        TD_CHECK(field.node.IsMap() ? assign(axis.range.emplace(), range.read(field))
                                    : assign(axis.values, values.read(field)));
        return axis;
    };
    return {read, anyOfSchema({values.schema, range.schema})};
}

} // namespace

ValueShape<Parameters> parametersShape()
{
    const auto read = [](const Field &field) -> Result<Parameters> {
        TD_TRY(entries, entriesOf(field, {}, u"{lr: 0.01, seed: 1}"_s));
        Parameters parameters;
        for (const Field &entry : entries) {
            TD_TRY(value, parameterValueOf(entry));
            parameters.append({entry.key, value});
        }
        return parameters;
    };
    return {read, mapSchema(textShape().schema)};
}

ValueShape<Sweep> sweepShape()
{
    const ValueShape<Parameters> trial = parametersShape();
    const ValueShape<SweepAxis> axis = axisShape();
    const auto read = [trials = listShape(trial), axis](const Field &field) -> Result<Sweep> {
        Sweep sweep;
        if (field.node.IsSequence()) {
            TD_CHECK(assign(sweep.trials, trials.read(field)));
            return sweep;
        }
        TD_TRY(entries, entriesOf(field, {}, u"sweep: {lr: [0.1, 0.01]}"_s));
        qsizetype values = 0;
        for (const Field &entry : entries) {
            TD_CHECK(assign(sweep.axes.emplace_back(), axis.read(entry)));
            values += sweep.axes.last().values.size();
            if (values > 2 * kMostTrials) // The rules will say that it is too big.
                break;
        }
        return sweep;
    };
    return {read, anyOfSchema({mapSchema(axis.schema), listSchema(trial.schema)})};
}

ValueShape<Goal> goalShape()
{
    const auto setLowest = [](Goal &goal, const QString &metric) {
        goal = {metric, !metric.isEmpty()};
    };
    const KeyTable<Goal> keys{
        u"goal: {max: val/acc}"_s,
        {{u"max"_s, &Goal::metric, textShape(), Tr::tr("The metric whose highest value is best.")},
         {u"min"_s, setLowest, textShape(), Tr::tr("The metric whose lowest value is best.")}}};
    const auto read = [keys](const Field &field) -> Result<Goal> {
        TD_TRY(entries, keys.entries(field));
        if (entries.size() > 1) {
            return field.problem(Tr::tr("A goal has either “max” or “min”."),
                                 Tr::tr("Write it like this: %1").arg(keys.example));
        }
        return keys.read(field);
    };
    return {read, keys.schema({{"maxProperties", 1}})};
}

} // namespace td
