#include "core/project/SpecRules.h"

#include "core/base/Units.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace td {
namespace {

constexpr qint64 kSmallestSize = 6 * kMiB; // Docker's least memory limit.
constexpr int kMaxGpus = 1024;

Error invalid(const QString &message, const QString &remedy)
{
    return {ErrorCode::InvalidInput, message, remedy};
}

Result<> checkVariableName(const QString &name, QSet<QString> &seen)
{
    static const QRegularExpression pattern(uR"(\A[A-Za-z_][A-Za-z0-9_.]*\z)"_s);
    if (!pattern.match(name).hasMatch()) {
        // What follows an equals sign may be a secret that was put here by mistake.
        const QString shown = name.contains(u'=') ? name.section(u'=', 0, 0) + u"=…"_s : name;
        return invalid(Tr::tr("“%1” is not a variable name.").arg(shown),
                       Tr::tr("Use letters, digits and underscores, and start with a letter."));
    }
    if (seen.contains(name))
        return invalid(Tr::tr("The variable %1 is given twice.").arg(name), Tr::tr("Remove one."));
    seen.insert(name);
    return {};
}

Result<> checkImage(const ImageSource &image)
{
    static const QRegularExpression reference(
        uR"(\A([A-Za-z0-9][A-Za-z0-9.:-]*/)?[a-z0-9][a-z0-9._/-]*(:\w[\w.-]*)?(@\w+:\w+)?\z)"_s);
    if (image.kind == ImageSource::Kind::Use && !reference.match(image.value).hasMatch()) {
        return invalid(Tr::tr("“%1” is not an image name.").arg(image.value),
                       Tr::tr("Write it in lower case, like pytorch/pytorch:latest."));
    }
    if (image.value.isEmpty()) {
        return invalid(Tr::tr("The folder to build is missing."),
                       Tr::tr("Name the folder with the Dockerfile; “.” is the project's own."));
    }
    QSet<QString> seen;
    for (const Variable &argument : image.arguments)
        TD_CHECK(checkVariableName(argument.name, seen));
    return {};
}

Result<> checkMountPoint(const QString &path, QSet<QString> &seen)
{
    const QString clean = QDir::cleanPath(path);
    if (path.isEmpty()) {
        return invalid(Tr::tr("The folder in the container is missing."),
                       Tr::tr("Name the folder as the code knows it, such as “data” or “runs”."));
    }
    if (clean == u"." || clean == u"/" || clean == u".." || clean.endsWith(u"/..")) {
        return invalid(Tr::tr("A folder mounted at “%1” would hide the image's code.").arg(path),
                       Tr::tr("Use a folder of its own, such as “data” or “runs”."));
    }
    if (clean.startsWith(u'~')) {
        return invalid(Tr::tr("“~” has no meaning in the container path “%1”.").arg(path),
                       Tr::tr("Write it in full, or relative to the image's WORKDIR."));
    }
    if (seen.contains(clean)) {
        return invalid(Tr::tr("Two folders are mounted at “%1”.").arg(path),
                       Tr::tr("Give each dataset, and the outputs, a folder of its own."));
    }
    seen.insert(clean);
    return {};
}

Result<> checkDataset(const Dataset &dataset, QSet<QString> &mountPoints)
{
    if (dataset.path.isEmpty())
        return invalid(Tr::tr("A dataset has no path."), Tr::tr("Name its folder, or remove it."));
    if (dataset.origin == Dataset::Origin::Server && !dataset.path.startsWith(u'/') &&
        !dataset.path.startsWith(u"~/")) {
        return invalid(Tr::tr("The server path “%1” is not absolute.").arg(dataset.path),
                       Tr::tr("Start it with / or ~/, or make it a local dataset."));
    }
    return checkMountPoint(dataset.at, mountPoints);
}

} // namespace

Result<std::optional<qint64>> parseSizeSetting(const QString &text)
{
    if (text.trimmed().isEmpty())
        return std::nullopt;
    const auto size = parseSize(text);
    if (!size)
        return invalid(Tr::tr("“%1” is not a size.").arg(text),
                       Tr::tr("Write it like 512m or 8g."));
    if (*size < kSmallestSize) {
        return invalid(Tr::tr("“%1” is less than 6 MiB; a bare number counts bytes.").arg(text),
                       Tr::tr("Write it like 512m or 8g."));
    }
    return size;
}

Result<GpuRequest> parseGpuRequest(const QString &text)
{
    QString list = text.trimmed().toLower();
    if (list == u"all")
        return GpuRequest{GpuRequest::Kind::All};
    const bool bracketed = list.startsWith(u'[') && list.endsWith(u']');
    if (bracketed)
        list = list.mid(1, list.size() - 2).trimmed();
    if (list.isEmpty() || list == u"none")
        return GpuRequest{};

    QList<int> numbers;
    for (const QString &item : list.split(u',')) {
        bool isNumber = false;
        const int number = item.toInt(&isNumber);
        if (!isNumber || number < 0 || number > kMaxGpus || numbers.contains(number)) {
            return invalid(Tr::tr("“%1” is not a choice of GPUs.").arg(text),
                           Tr::tr("Write 0, a count such as 2, all, or a list of different "
                                  "indexes such as [0, 1]."));
        }
        numbers.append(number);
    }
    if (bracketed || numbers.size() > 1)
        return GpuRequest{GpuRequest::Kind::Devices, 0, numbers};
    return numbers[0] == 0 ? GpuRequest{} : GpuRequest{GpuRequest::Kind::Count, numbers[0]};
}

std::optional<SpecProblem> findProblem(const Spec &spec)
{
    constexpr int kMaxName = 100;
    if (spec.name.isEmpty() || spec.name.size() > kMaxName || spec.name.contains(u'\n')) {
        return SpecProblem{SpecKey::Name, invalid(Tr::tr("The project needs a short name."),
                                                  Tr::tr("Use one line of 1 to 100 characters."))};
    }
    if (const auto checked = checkImage(spec.image); !checked)
        return SpecProblem{SpecKey::Image, checked.error()};

    QSet<QString> variables;
    for (qsizetype item = 0; item < spec.env.size(); ++item) {
        if (const auto checked = checkVariableName(spec.env[item].name, variables); !checked)
            return SpecProblem{SpecKey::Env, checked.error(), item};
    }
    for (qsizetype item = 0; item < spec.secrets.size(); ++item) {
        if (const auto checked = checkVariableName(spec.secrets[item], variables); !checked)
            return SpecProblem{SpecKey::Secrets, checked.error(), item};
    }

    QSet<QString> mountPoints;
    if (const auto checked = checkMountPoint(spec.outputs, mountPoints); !checked)
        return SpecProblem{SpecKey::Outputs, checked.error()};
    for (qsizetype item = 0; item < spec.datasets.size(); ++item) {
        if (const auto checked = checkDataset(spec.datasets[item], mountPoints); !checked)
            return SpecProblem{SpecKey::Datasets, checked.error(), item};
    }
    return {};
}

} // namespace td
