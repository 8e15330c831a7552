#include "core/project/Trials.h"

#include "core/project/Parameters.h"

#include <cmath>
#include <random>

namespace td {
namespace {

Result<> checkRange(const Range &range, const QString &name)
{
    if (!(range.from < range.to) || !std::isfinite(range.to - range.from) ||
        (range.scale == Scale::Log && range.from <= 0)) {
        return Error{ErrorCode::InvalidInput, Tr::tr("The range of “%1” is empty.").arg(name),
                     Tr::tr("Give the lower bound first. On a log scale, it has to be above 0.")};
    }
    if (range.count < (range.isRandom ? 1 : 2) || range.count > kMostTrials) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("The range of “%1” cannot give %2 values.")
                         .arg(name, QString::number(range.count)),
                     Tr::tr("Ask for 2 to %1.").arg(kMostTrials)};
    }
    return {};
}

bool isDrawn(const SweepAxis &axis)
{
    return axis.range && axis.range->isRandom;
}

/// Each dimension is a list of the settings to choose from.
QList<QList<Parameters>> dimensionsOf(const Sweep &sweep)
{
    if (!sweep.trials.isEmpty())
        return {sweep.trials};
    int draws = 0;
    for (const SweepAxis &axis : sweep.axes)
        draws = std::max(draws, isDrawn(axis) ? axis.range->count : 0);
    QList<QList<Parameters>> dimensions;
    std::optional<qsizetype> drawn;
    for (SweepAxis axis : sweep.axes) {
        if (isDrawn(axis))
            axis.range->count = draws;
        const QStringList values = axis.range ? valuesOfRange(*axis.range, axis.name) : axis.values;
        if (!isDrawn(axis) || !drawn)
            dimensions.append(QList<Parameters>(values.size()));
        if (isDrawn(axis) && !drawn)
            drawn = dimensions.size() - 1;
        QList<Parameters> &dimension = isDrawn(axis) ? dimensions[*drawn] : dimensions.last();
        for (qsizetype index = 0; index < values.size(); ++index)
            dimension[index].append({axis.name, values[index]});
    }
    return dimensions;
}

} // namespace

QStringList sweptNames(const Sweep &sweep)
{
    QStringList names;
    for (const SweepAxis &axis : sweep.axes)
        names.append(axis.name);
    for (const Parameters &trial : sweep.trials) {
        for (const Variable &parameter : trial)
            names.append(parameter.name);
    }
    names.removeDuplicates();
    return names;
}

Result<> checkSweep(const Sweep &sweep)
{
    for (const QString &name : sweptNames(sweep))
        TD_CHECK(checkParameterName(name));
    double count = 1;
    int draws = 1;
    for (const SweepAxis &axis : sweep.axes) {
        if (axis.range) {
            TD_CHECK(checkRange(*axis.range, axis.name));
        } else if (axis.values.isEmpty()) {
            return Error{ErrorCode::InvalidInput,
                         Tr::tr("The sweep has no values for “%1”.").arg(axis.name),
                         Tr::tr("List some, or take it out of the sweep.")};
        }
        if (isDrawn(axis))
            draws = std::max(draws, axis.range->count);
        else
            count *= axis.range ? axis.range->count : double(axis.values.size());
    }
    if (count * draws <= kMostTrials)
        return {};
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("The sweep has more than %1 trials.").arg(kMostTrials),
                 Tr::tr("Try fewer values, or random draws in the place of a grid.")};
}

QStringList valuesOfRange(const Range &range, const QString &name)
{
    // The standard fixes this generator and its seeding, but not its distributions.
    const QByteArray key = QByteArray::number(range.seed) + ' ' + name.toUtf8();
    const std::vector<quint8> bytes(key.begin(), key.end());
    std::seed_seq seed(bytes.begin(), bytes.end());
    std::mt19937 random(seed);
    const bool isLog = range.scale == Scale::Log;
    // Enough digits to tell a thousand values apart.
    const double spread =
        isLog ? std::min(range.to / range.from - 1, 1.0)
              : (range.to - range.from) / std::max(std::abs(range.from), std::abs(range.to));
    const int digits =
        std::min((range.isRandom ? 4 : 6) - int(std::log10(std::min(spread, 1.0))), 17);
    QStringList values;
    for (int index = 0; index < range.count; ++index) {
        const double share =
            range.isRandom ? std::ldexp(double(random()), -32) : double(index) / (range.count - 1);
        double value = isLog ? range.from * std::pow(range.to / range.from, share)
                             : std::lerp(range.from, range.to, share);
        if (!isLog && std::abs(value) < (range.to - range.from) * 1e-12)
            value = 0;
        values.append(range.isWhole ? QString::number(std::round(value) + 0.0, 'f', 0)
                                    : QString::number(value, 'g', digits));
    }
    if (!range.isRandom)
        values.removeDuplicates();
    return values;
}

Result<QList<Parameters>> trialsOf(const Sweep &sweep, const Parameters &defaults)
{
    TD_CHECK(checkSweep(sweep));
    QList<Parameters> trials{defaults};
    for (const QList<Parameters> &dimension : dimensionsOf(sweep)) {
        QList<Parameters> crossed;
        for (const Parameters &trial : std::as_const(trials)) {
            for (const Parameters &choice : dimension)
                crossed.append(overridden(trial, choice));
        }
        trials = crossed;
    }
    for (const QString &name : sweptNames(sweep)) {
        const auto lacksIt = [&name](const Parameters &trial) {
            return !findParameter(trial, name);
        };
        if (std::ranges::any_of(trials, lacksIt)) {
            return Error{ErrorCode::InvalidInput,
                         Tr::tr("Not every trial has a value for “%1”.").arg(name),
                         Tr::tr("Give it in each trial, or under “params”.")};
        }
    }
    return trials;
}

Result<QList<Parameters>> trialsOf(const Spec &spec)
{
    if (spec.sweep.isEmpty()) {
        return Error{ErrorCode::InvalidInput, Tr::tr("The project has no sweep."),
                     Tr::tr("Add one to traindock.yaml, such as “sweep: {lr: [0.1, 0.01]}”, and "
                            "write {lr} in the command.")};
    }
    for (const QString &name : sweptNames(spec.sweep))
        TD_CHECK(checkParameterIsUsed(name, spec.command));
    return trialsOf(spec.sweep, spec.params);
}

Spec withoutSweep(Spec spec)
{
    for (const QList<Parameters> &dimension : dimensionsOf(std::exchange(spec.sweep, {}))) {
        for (const Parameters &choice : dimension) {
            for (const Variable &parameter : choice) {
                if (!findParameter(spec.params, parameter.name))
                    spec.params.append(parameter);
            }
        }
    }
    return spec;
}

Result<> setParameter(Spec &spec, const QString &assignment)
{
    const QString name = assignment.section(u'=', 0, 0);
    QStringList names = sweptNames(spec.sweep);
    for (const Variable &parameter : std::as_const(spec.params))
        names.append(parameter.name);
    names.removeDuplicates();
    if (!assignment.contains(u'=') || !names.contains(name)) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("“%1” does not set a parameter of the project.").arg(assignment),
                     names.isEmpty()
                         ? Tr::tr("Declare it under “params” in traindock.yaml, and write {NAME} "
                                  "in the command.")
                         : Tr::tr("Write NAME=VALUE, with one of: %1.").arg(names.join(u", "))};
    }
    TD_CHECK(checkParameterIsUsed(
        name, QStringList{spec.command, spec.resume, spec.evaluate}.join(u'\n')));
    const Variable parameter{name, assignment.section(u'=', 1)};
    spec.params = overridden(spec.params, {parameter});
    for (SweepAxis &axis : spec.sweep.axes) {
        if (axis.name == name)
            axis = {name, {parameter.value}};
    }
    for (Parameters &trial : spec.sweep.trials)
        trial = overridden(trial, {parameter});
    return {};
}

} // namespace td
