#include "core/project/SpecRules.h"

#include "core/base/Units.h"
#include "core/project/Parameters.h"
#include "core/project/Trials.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>
#include <QUrl>

namespace td {
namespace {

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
    for (const QString &pattern : image.watch) {
        if (pattern.isEmpty() || pattern.contains(u'\n') ||
            QDir::cleanPath(pattern).section(u'/', 0, 0) == u"..") {
            return invalid(
                Tr::tr("“%1” is not a pattern for files in the folder to build.").arg(pattern),
                Tr::tr("Write it as in .dockerignore, such as csrc/**."));
        }
    }
    static const QRegularExpression stage(uR"(\A(\w[\w.-]*)?\z)"_s);
    if (!image.target.contains(stage)) {
        return invalid(Tr::tr("“%1” is not the name of a stage.").arg(image.target),
                       Tr::tr("Write the name that follows AS in the Dockerfile."));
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

Result<> checkMount(const Mount &mount, QSet<QString> &mountPoints)
{
    static const QRegularExpression volumeName(uR"(\A[A-Za-z0-9][\w.-]+\z)"_s);
    if (mount.path.isEmpty()) {
        return invalid(Tr::tr("A dataset or mount has no path."),
                       Tr::tr("Name its folder, or remove it."));
    }
    if (mount.origin == Mount::Origin::Server && !mount.path.startsWith(u'/') &&
        !mount.path.startsWith(u"~/")) {
        return invalid(Tr::tr("The server path “%1” is not absolute.").arg(mount.path),
                       Tr::tr("Start it with / or ~/, or make it a local dataset."));
    }
    if (mount.origin == Mount::Origin::Volume && !mount.path.contains(volumeName)) {
        return invalid(Tr::tr("“%1” is not the name of a volume.").arg(mount.path),
                       Tr::tr("Use two or more letters, digits, dots, dashes and underscores."));
    }
    return checkMountPoint(mount.at, mountPoints);
}

Result<> checkModel(const HubModel &model)
{
    static const QRegularExpression name(
        uR"(\A(?!.*(\.\.|--))(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}\z)"_s);
    static const QRegularExpression revision(uR"(\A(?!.*\.\.)(\w[\w.-]*(/\w[\w.-]*)*)?\z)"_s);
    if (model.name.contains(name) && model.revision.contains(revision))
        return {};
    return invalid(Tr::tr("“%1” is not the name of a model on Hugging Face.").arg(model.toText()),
                   Tr::tr("Write it as the code does, such as timm/resnet18.a1_in1k, or as "
                          "NAME@REVISION. A folder on this computer is a dataset."));
}

Result<> checkDownload(const WebFile &file, QSet<QString> &mountPoints)
{
    const QUrl url(file.url);
    if (!url.userInfo().isEmpty()) {
        return invalid(Tr::tr("The address of a download holds a login, and traindock.yaml is "
                              "plain text."),
                       Tr::tr("Download the file yourself, and add its folder as a dataset."));
    }
    if (url.host().isEmpty() || (url.scheme() != u"https" && url.scheme() != u"http")) {
        return invalid(Tr::tr("“%1” is not an address to download from.").arg(file.url),
                       Tr::tr("Start it with https:// or http://."));
    }
    const QString place = file.place();
    if (file.unpacks ? file.at.isEmpty() : place.endsWith(u'/')) {
        return invalid(Tr::tr("The download %1 has no place.").arg(file.url),
                       Tr::tr("Give the path at which the code looks for it, with its name."));
    }
    // The home is known only with the image, so a name that no other mount has stands for it.
    return checkMountPoint(place.startsWith(u"~/") ? u"/~"_s + place.mid(1) : place, mountPoints);
}

Result<> checkExtra(const QStringList &arguments)
{
    // Traindock finds, follows and stops a run by what these would change.
    static const QRegularExpression reserved(
        uR"(\A(--name|--rm|--detach|-d|--entrypoint|--)(=|\z)|\A(--label=|-l=?)?traindock\.)"_s);
    if (!arguments.isEmpty() && !arguments.first().startsWith(u'-')) {
        return invalid(Tr::tr("“%1” is not an option of Docker.").arg(arguments.first()),
                       Tr::tr("Write it like this: --cap-add SYS_PTRACE"));
    }
    for (const QString &argument : arguments) {
        if (argument.contains(reserved)) {
            return invalid(Tr::tr("“%1” cannot be an extra argument.").arg(argument),
                           Tr::tr("Remove it. Traindock names, starts and removes the container "
                                  "itself."));
        }
    }
    return {};
}

std::optional<SpecProblem> findAdvancedProblem(const Spec &spec)
{
    for (const auto &[key, command] :
         {std::pair(SpecKey::Resume, spec.resume), std::pair(SpecKey::Evaluate, spec.evaluate)}) {
        if (!command.isEmpty() && !command.contains(kCheckpointMark)) {
            return SpecProblem{
                key, invalid(Tr::tr("The command does not say where the checkpoint goes."),
                             Tr::tr("Write %1 in the place of its path.").arg(kCheckpointMark))};
        }
    }
    if (!spec.workDir.isEmpty() && !spec.workDir.startsWith(u'/')) {
        return SpecProblem{
            SpecKey::WorkDir,
            invalid(Tr::tr("The working folder “%1” is not absolute.").arg(spec.workDir),
                    Tr::tr("Start it with /, or leave it out to use the image's."))};
    }
    if (spec.network == Network::None && !spec.ports.isEmpty()) {
        return SpecProblem{SpecKey::Ports,
                           invalid(Tr::tr("A container with no network has no ports to forward."),
                                   Tr::tr("Remove the ports, or give it a network."))};
    }
    if (const auto checked = checkExtra(spec.extra); !checked)
        return SpecProblem{SpecKey::Extra, checked.error()};
    for (const Variable &parameter : spec.params) {
        if (const auto checked = checkParameterName(parameter.name); !checked)
            return SpecProblem{SpecKey::Params, checked.error()};
    }
    if (const auto checked = checkSweep(spec.sweep); !checked)
        return SpecProblem{SpecKey::Sweep, checked.error()};
    return {};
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

Result<int> parseGrace(const QString &text)
{
    static const QRegularExpression pattern(uR"(\A(\d{1,6}) ?(s|m|min)?\z)"_s);
    if (text.trimmed().isEmpty())
        return kDefaultGraceSeconds;
    const auto match = pattern.match(text.trimmed().toLower());
    const int seconds = match.captured(1).toInt() * (match.captured(2).startsWith(u'm') ? 60 : 1);
    if (match.hasMatch() && seconds <= kLongestGraceSeconds)
        return seconds;
    return invalid(Tr::tr("“%1” is not a time of up to an hour.").arg(text),
                   Tr::tr("Write it like 90s or 5m."));
}

Result<std::optional<int>> parseTimeLimit(const QString &text)
{
    constexpr double kYear = 365 * 86400;
    static const QRegularExpression part(
        uR"(\G(\d+(?:\.\d+)?) ?(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) ?)"_s);
    static const QHash<QChar, int> sizes{{u'd', 86400}, {u'h', 3600}, {u'm', 60}, {u's', 1}};
    const QString plain = text.simplified().toLower();
    if (plain.isEmpty())
        return std::nullopt;
    double seconds = 0;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : part.globalMatch(plain)) {
        seconds += match.captured(1).toDouble() * sizes[match.captured(2).at(0)];
        end = match.capturedEnd();
    }
    if (end == plain.size() && seconds >= 1 && seconds <= kYear)
        return qRound(seconds);
    return invalid(Tr::tr("“%1” is not a time of up to a year.").arg(text),
                   Tr::tr("Write it with its unit, like 90m, 8h or 2d."));
}

Result<int> parseRetries(const QString &text)
{
    bool isNumber = false;
    const int count = text.toInt(&isNumber);
    if (text.trimmed().isEmpty() || (isNumber && count >= 0 && count <= kMostRetries))
        return count;
    return invalid(Tr::tr("“%1” is not a number of retries.").arg(text),
                   Tr::tr("Write a number from 0 to %1.").arg(kMostRetries));
}

Result<std::optional<double>> parseCpus(const QString &text)
{
    if (text.trimmed().isEmpty())
        return std::nullopt;
    if (const double cpus = text.toDouble(); cpus >= 0.01 && cpus <= 8192)
        return std::round(cpus * 100) / 100;
    return invalid(Tr::tr("“%1” is not a number of CPU cores.").arg(text),
                   Tr::tr("Write it like 8 or 1.5."));
}

Result<QList<int>> parsePorts(const QString &text)
{
    static const QRegularExpression separator(uR"([,\s]+)"_s);
    QList<int> ports;
    for (const QString &word : text.split(separator, Qt::SkipEmptyParts)) {
        const int port = word.toUShort();
        if (port == 0) {
            return invalid(Tr::tr("“%1” is not a port.").arg(word),
                           Tr::tr("Write only the port in the container, such as 8888. Traindock "
                                  "chooses the server's."));
        }
        if (!ports.contains(port))
            ports.append(port);
    }
    return ports;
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
    const bool needsOutputs = spec.code.isEmpty() || !spec.outputs.isEmpty();
    if (const auto checked = needsOutputs ? checkMountPoint(spec.outputs, mountPoints) : Result<>();
        !checked)
        return SpecProblem{SpecKey::Outputs, checked.error()};
    for (const auto &[key, mounts] :
         {std::pair(SpecKey::Datasets, spec.datasets), std::pair(SpecKey::Mounts, spec.mounts)}) {
        for (qsizetype item = 0; item < mounts.size(); ++item) {
            if (const auto checked = checkMount(mounts[item], mountPoints); !checked)
                return SpecProblem{key, checked.error(), item};
        }
    }
    for (qsizetype item = 0; item < spec.models.size(); ++item) {
        if (const auto checked = checkModel(spec.models[item]); !checked)
            return SpecProblem{SpecKey::Models, checked.error(), item};
    }
    for (qsizetype item = 0; item < spec.downloads.size(); ++item) {
        if (const auto checked = checkDownload(spec.downloads[item], mountPoints); !checked)
            return SpecProblem{SpecKey::Downloads, checked.error(), item};
    }
    return findAdvancedProblem(spec);
}

} // namespace td
