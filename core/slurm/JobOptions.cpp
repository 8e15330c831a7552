#include "core/slurm/JobOptions.h"

#include "core/base/ShellWords.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"

#include <QRegularExpression>

#include <cmath>

namespace td {
namespace {

/// A short option takes its value without a sign between them.
QString withValue(const QString &option, const QString &value)
{
    return option + (option.startsWith(u"--") ? u"="_s : QString()) + value;
}

Result<> checkSbatchOption(const QString &option)
{
    static const QRegularExpression ours(
        uR"(\A(?:--(?:array|output|error|input|chdir|wrap|signal|(?:no-)?requeue|open-mode|export|)"
        uR"(job-name|nodes|ntasks(?:-per-\w+)?|wait|test-only|clusters)(?:=|\z)|-[aoeiDJNnWM]))"_s);
    static const QRegularExpression plain(uR"(\A-[^\x00-\x1f]+\z)"_s);
    if (!option.contains(plain)) {
        return Error{ErrorCode::InvalidInput, Tr::tr("“%1” is no option of sbatch.").arg(option),
                     Tr::tr("Write each like --constraint=a100, on one line.")};
    }
    if (option.contains(ours)) {
        return Error{
            ErrorCode::InvalidInput,
            Tr::tr("Traindock sets sbatch's option %1 itself.").arg(option.section(u'=', 0, 0)),
            Tr::tr("Take it out. The number of nodes has a field of its own, and a sweep "
                   "becomes an array.")};
    }
    return {};
}

} // namespace

Json jobOptionsToJson(const JobOptions &options)
{
    return {
        {"partition", options.partition}, {"account", options.account}, {"qos", options.qos},
        {"gpuType", options.gpuType},     {"nodes", options.nodes},     {"extra", options.extra}};
}

JobOptions jobOptionsFromJson(const Json &json)
{
    return {textOf(member(json, "partition")),
            textOf(member(json, "account")),
            textOf(member(json, "qos")),
            textOf(member(json, "gpuType")),
            int(std::clamp<qint64>(numberOf(member(json, "nodes")), 1, kMostNodes)),
            textsOf(member(json, "extra"))};
}

Result<QStringList> parseSbatchOptions(const QString &text)
{
    TD_TRY(words, splitShellWords(text));
    QStringList options;
    bool takesValue = false;
    for (const QString &word : std::as_const(words)) {
        if (takesValue && !word.startsWith(u'-'))
            options.last() = withValue(options.last(), word);
        else
            options.append(word);
        takesValue = word.startsWith(u"--") ? !word.contains(u'=')
                                            : word.startsWith(u'-') && word.size() == 2;
    }
    for (const QString &option : std::as_const(options))
        TD_CHECK(checkSbatchOption(option));
    return options;
}

Result<> checkJobOptions(const JobOptions &options)
{
    static const QRegularExpression name(uR"(\A[^\s\x00-\x1f"'\\]{0,200}\z)"_s);
    for (const QString &text : {options.partition, options.account, options.qos, options.gpuType}) {
        if (!text.contains(name)) {
            return Error{
                ErrorCode::InvalidInput,
                Tr::tr("“%1” is no name that Slurm could have.").arg(text.left(200)),
                Tr::tr("Write it as the cluster's page lists it, without spaces or quotes.")};
        }
    }
    if (options.nodes < 1 || options.nodes > kMostNodes) {
        return Error{ErrorCode::InvalidInput,
                     Tr::tr("The number of nodes has to be from 1 to %1.").arg(kMostNodes),
                     Tr::tr("Correct it, or leave it out for one node.")};
    }
    for (const QString &option : options.extra)
        TD_CHECK(checkSbatchOption(option));
    return {};
}

QStringList placementOptions(const JobOptions &options)
{
    QStringList words;
    for (const auto &[option, value] :
         {std::pair(u"--partition"_s, options.partition),
          std::pair(u"--account"_s, options.account), std::pair(u"--qos"_s, options.qos)}) {
        if (!value.isEmpty())
            words.append(withValue(option, value));
    }
    return words;
}

// A long limit is often the most that the cluster allows, so nothing is added to it. Slurm's
// warning comes up to a minute early, which would take too much of a short one.
std::optional<int> jobMinutes(const Spec &spec)
{
    constexpr int kShort = 600;
    constexpr int kRoom = 90;
    if (!spec.time)
        return {};
    return (*spec.time + (*spec.time < kShort ? spec.grace + kRoom : 0) + 59) / 60;
}

QStringList resourceOptions(const Spec &spec, int gpus, const JobOptions &options)
{
    QStringList words = placementOptions(options);
    words << u"--nodes=%1"_s.arg(options.nodes) << u"--ntasks-per-node=1"_s;
    if (gpus > 0) {
        const QString type = options.gpuType.isEmpty() ? QString() : options.gpuType + u':';
        words.append(u"--gres=gpu:"_s + type + QString::number(gpus));
    }
    if (spec.cpus)
        words.append(u"--cpus-per-task=%1"_s.arg(qint64(std::ceil(*spec.cpus))));
    if (spec.memory)
        words.append(u"--mem=%1M"_s.arg((*spec.memory + kMiB - 1) / kMiB));
    if (const auto minutes = jobMinutes(spec))
        words.append(u"--time=%1"_s.arg(*minutes));
    return words + options.extra;
}

// sbatch splits these lines itself. It knows quotes and the backslash, and nothing else of a shell.
QString sbatchLines(const QStringList &options)
{
    static const QRegularExpression special(uR"(["'\\#])"_s);
    QString lines;
    for (QString option : options) {
        const bool needsQuotes = option.contains(u' ') || option.contains(special);
        option.replace(u'\\', u"\\\\"_s).replace(u'"', u"\\\""_s).replace(u'\n', u' ');
        lines += u"#SBATCH "_s + (needsQuotes ? u'"' + option + u'"' : option) + u'\n';
    }
    return lines;
}

} // namespace td
