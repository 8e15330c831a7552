#include "core/environment/BaseImage.h"

#include "core/gpu/Capability.h"
#include "core/gpu/Cuda.h"

#include <QRegularExpression>

namespace td {
namespace {

struct PytorchRelease
{
    const char *versions; ///< Each list has the newest first.
    const char *cudas;
    int cudnn;
};

// The tags of pytorch/pytorch.
constexpr PytorchRelease kPytorchReleases[] = {{"2.13.0 2.12.1 2.12.0", "13.0 12.6", 9},
                                               {"2.11.0 2.10.0 2.9.1 2.9.0", "13.0 12.8 12.6", 9},
                                               {"2.8.0", "12.8 12.6", 9},
                                               {"2.7.1 2.7.0", "12.8 12.6 11.8", 9},
                                               {"2.6.0", "12.6 12.4 11.8", 9},
                                               {"2.5.1 2.5.0 2.4.1 2.4.0", "12.4 12.1 11.8", 9},
                                               {"2.3.1 2.3.0 2.2.2 2.2.1 2.2.0", "12.1 11.8", 8},
                                               {"2.1.2 2.1.1 2.1.0", "12.1 11.8", 8},
                                               {"2.0.1 2.0.0", "11.7", 8},
                                               {"1.13.1 1.13.0", "11.6", 8},
                                               {"1.12.1 1.12.0 1.11.0 1.10.0", "11.3", 8},
                                               {"1.9.1 1.9.0 1.8.1 1.8.0", "11.1", 8},
                                               {"1.7.1 1.7.0", "11.0", 8},
                                               {"1.6.0 1.5.1", "10.1", 7}};

QList<QVersionNumber> versionsIn(const char *list)
{
    QList<QVersionNumber> versions;
    for (const QString &word : QString::fromLatin1(list).split(u' '))
        versions.append(QVersionNumber::fromString(word));
    return versions;
}

enum class Fit { None, AcrossMinorVersions, Full };

Fit fitOf(const QVersionNumber &cuda, const TargetServer &server,
          const QVersionNumber &oldestCard = {})
{
    for (const Gpu &gpu : server.gpus) {
        if (!gpu.capability.isNull() &&
            (!cudaSupports(cuda, gpu.capability) || gpu.capability < oldestCard))
            return Fit::None;
    }
    const QVersionNumber offered = server.cuda();
    if (offered.isNull() || cuda <= offered)
        return Fit::Full;
    return cuda.majorVersion() == offered.majorVersion() && cuda.majorVersion() >= 11
               ? Fit::AcrossMinorVersions
               : Fit::None;
}

QString serverReason(const QVersionNumber &cuda, Fit fit, const TargetServer &server)
{
    if (server.gpus.isEmpty()) {
        return Tr::tr("No server's cards are known yet, so its CUDA %1 is checked against them "
                      "before the upload.")
            .arg(cuda.toString());
    }
    const Gpu &card = server.gpus.first();
    return (fit == Fit::None
                ? Tr::tr("Its CUDA %1 does not suit the %2 and the driver %3 of %4, and no other "
                         "image of that version does. Ask for another version, or choose another "
                         "server.")
                : Tr::tr("Its CUDA %1 suits the %2 and the driver %3 of %4."))
        .arg(cuda.toString(), card.name, card.driver, server.name);
}

QString versionReason(const Requirement &wanted, const QString &framework, const QString &version)
{
    return Tr::tr("%1 asks for %2, so the image has %3 %4.")
        .arg(wanted.source, wanted.text, framework, version);
}

BaseImage withoutImageFor(const Requirement &wanted, const ProjectNeeds &needs, const QString &line)
{
    BaseImage base = pythonBase(needs);
    base.framework = {line};
    base.reasons.prepend(Tr::tr("%1 asks for %2. No image with that is known, so pip installs it.")
                             .arg(wanted.source, wanted.text));
    return base;
}

/// torchvision and torchaudio each work with one version of PyTorch, so their pins count too.
QList<Requirement> pinsOfPytorch(const Dependencies &dependencies)
{
    QList<Requirement> pins;
    for (const QString &name : {u"torch"_s, u"torchvision"_s, u"torchaudio"_s}) {
        if (const Requirement pin = dependencies.wanted(name); !pin.specifiers.isEmpty())
            pins.append(pin);
    }
    return pins;
}

bool allowsPytorch(const Requirement &pin, const QVersionNumber &torch)
{
    const bool isSecond = torch.majorVersion() == 2;
    if (pin.name == u"torch" || (pin.name == u"torchaudio" && isSecond))
        return allowsVersion(pin.specifiers, torch);
    const int minor = torch.minorVersion() + (pin.name == u"torchaudio" ? 0 : isSecond ? 15 : 1);
    // Their last numbers do not always agree with PyTorch's.
    return std::ranges::any_of(std::array{0, 1, 2}, [&](int micro) {
        return allowsVersion(pin.specifiers, {0, minor, micro});
    });
}

/// The minor version of the newest Python for which all of the project's pins have packages. Pins
/// of an older day would otherwise be compiled, which seldom works.
int newestPython(const Dependencies &dependencies)
{
    // The first release that has packages for Python 3.9, 3.10, 3.11 and 3.12.
    const std::pair<const char *, const char *> firsts[] = {
        {"torch", "1.7.1 1.11 1.13 2.2"},       {"tensorflow", "2.5 2.8 2.12 2.16"},
        {"numpy", "1.19.3 1.21.3 1.23.2 1.26"}, {"scipy", "1.5.4 1.7.2 1.9.2 1.11.2"},
        {"pandas", "1.1.3 1.3.4 1.5 2.1.1"},    {"scikit-learn", "0.24 1.0.2 1.1.3 1.3.1"},
        {"pillow", "8.0 8.3.2 9.2 10.0"},       {"matplotlib", "3.3.3 3.5 3.6 3.7.3"},
        {"transformers", "4.3 4.13 4.24 4.34"}, {"tokenizers", "0.10 0.11.2 0.13.2 0.14"}};
    int newest = 12;
    for (const auto &[package, releases] : firsts) {
        const QString specifiers = dependencies.wanted(QString::fromLatin1(package)).specifiers;
        static const QRegularExpression limit(uR"((==|<=?)(\d[\d.]*\d|\d)(\.\*)?)"_s);
        const auto match = limit.match(specifiers);
        const QVersionNumber highest = QVersionNumber::fromString(
            match.captured(2) + (match.hasCaptured(3) ? u".99"_s : QString()));
        const auto isWithinReach = [&](const QVersionNumber &first) {
            return match.captured(1) == u"<" ? first.normalized() < highest.normalized()
                                             : first.normalized() <= highest;
        };
        if (match.hasMatch())
            newest = std::min(newest,
                              8 + int(std::ranges::count_if(versionsIn(releases), isWithinReach)));
    }
    return newest;
}

/// The minor version of the Python in pytorch/pytorch.
int pythonOfImage(const QVersionNumber &torch)
{
    return torch < QVersionNumber(1, 13)   ? 8
           : torch < QVersionNumber(2, 4)  ? 10
           : torch < QVersionNumber(2, 10) ? 11
                                           : 12;
}

struct PytorchImage
{
    QVersionNumber version;
    QVersionNumber cuda;
    int cudnn = 0;
    Fit fit = Fit::None;
};

QList<PytorchImage> pytorchImages(const QList<Requirement> &pins, const TargetServer &server)
{
    QList<PytorchImage> images;
    for (const auto &[versions, cudas, cudnn] : kPytorchReleases) {
        for (const QVersionNumber &version : versionsIn(versions)) {
            if (!std::ranges::all_of(pins,
                                     [&](const auto &pin) { return allowsPytorch(pin, version); }))
                continue;
            // The oldest CUDA comes first, as it works with the most drivers and old cards.
            const qsizetype place = images.size();
            for (const QVersionNumber &cuda : versionsIn(cudas)) {
                const auto oldest =
                    cuda >= QVersionNumber(12, 8) ? QVersionNumber(7, 5) : QVersionNumber();
                images.insert(place, {version, cuda, cudnn, fitOf(cuda, server, oldest)});
            }
        }
    }
    return images;
}

} // namespace

QVersionNumber TargetServer::cuda() const
{
    return cudaOfDriver(QVersionNumber::fromString(gpus.value(0).driver));
}

BaseImage pytorchBase(const ProjectNeeds &needs, const TargetServer &server)
{
    const Dependencies &dependencies = needs.dependencies;
    const QList<Requirement> pins = pinsOfPytorch(dependencies);
    QList<PytorchImage> images = pytorchImages(pins, server);
    if (images.isEmpty())
        return withoutImageFor(pins.first(), needs, pins.first().text);

    // Recent releases of Transformers refuse an older PyTorch.
    const bool prefersOlder = (needs.loadsPickles || needs.isYoloV5) &&
                              !dependencies.names(u"transformers"_s) &&
                              !needs.unlisted.contains(u"transformers");
    const QVersionNumber strictLoad(2, 6);
    const int newest = newestPython(dependencies);
    const auto lacksModule = [&needs](const QVersionNumber &version) {
        return !needs.droppedIn.isNull() && version >= needs.droppedIn;
    };
    std::ranges::stable_sort(images, {}, [&](const PytorchImage &image) {
        const int python = pythonOfImage(image.version);
        return std::tuple(lacksModule(image.version), image.fit == Fit::None,
                          !allowsVersion(dependencies.python, {3, python, 99}), python > newest,
                          prefersOlder && image.version >= strictLoad);
    });
    const QVersionNumber version = images.first().version;
    images.removeIf([&version](const PytorchImage &image) { return image.version != version; });
    const PytorchImage best = *std::ranges::max_element(images, {}, &PytorchImage::fit);

    const bool needsNvcc =
        needs.compilesCudaAtRunTime ||
        std::ranges::any_of(dependencies.projects, &PythonProject::compilesCuda) ||
        dependencies.names(u"flash-attn"_s) || dependencies.names(u"deepspeed"_s);
    BaseImage base{u"pytorch/pytorch:%1-cuda%2-cudnn%3-%4"_s.arg(
        version.toString(), best.cuda.toString(), QString::number(best.cudnn),
        needsNvcc ? u"devel"_s : u"runtime"_s)};
    if (!pins.isEmpty())
        base.reasons.append(versionReason(pins.first(), u"PyTorch"_s, version.toString()));
    if (!needs.droppedModule.isEmpty() && !lacksModule(version)) {
        base.reasons.append(
            Tr::tr("The code imports %1, which is gone from PyTorch %2 on, so the image has %3.")
                .arg(needs.droppedModule, needs.droppedIn.toString(), version.toString()));
    } else if (prefersOlder && version == QVersionNumber(2, 5, 1)) {
        base.reasons.append(Tr::tr("The code calls torch.load, and PyTorch 2.5.1 is the last that "
                                   "opens older checkpoints that way."));
    } else if (pins.isEmpty() && newest < 12 && pythonOfImage(version) <= newest) {
        base.reasons.append(Tr::tr("The project pins packages that have no build for a Python "
                                   "after 3.%1, so the image has PyTorch %2.")
                                .arg(QString::number(newest), version.toString()));
    } else if (pins.isEmpty()) {
        base.reasons.append(Tr::tr("No version is asked for, so the image has PyTorch %1.")
                                .arg(version.toString()));
    }
    base.reasons.append(serverReason(best.cuda, best.fit, server));
    if (needsNvcc)
        base.reasons.append(
            Tr::tr("CUDA code gets compiled, so it is the bigger image with nvcc."));
    return base;
}

BaseImage ngcBase(const TargetServer &server)
{
    const std::pair<QString, QVersionNumber> releases[] = {
        {u"24.10"_s, {12, 6}}, {u"25.03"_s, {12, 8}}, {u"25.10"_s, {13, 0}}, {u"22.12"_s, {11, 8}}};
    const auto fit = [&server](const auto &release) { return fitOf(release.second, server); };
    const auto &best = *std::ranges::max_element(releases, {}, fit);
    return {u"nvcr.io/nvidia/pytorch:%1-py3"_s.arg(best.first),
            {serverReason(best.second, fit(best), server)}};
}

BaseImage tensorflowBase(const ProjectNeeds &needs, const TargetServer &server)
{
    // The image of 2.18.0 is reported to find no GPU, so later versions come from pip.
    const std::pair<const char *, QVersionNumber> releases[] = {
        {"2.17.0 2.16.2 2.16.1 2.15.0", {12, 3}},
        {"2.14.0 2.13.0 2.12.0", {11, 8}},
        {"2.11.1 2.11.0 2.10.1 2.10.0 2.9.3 2.9.1 2.8.4 2.8.0 2.7.0 2.6.0 2.5.0", {11, 2}},
        {"2.4.1 2.4.0", {11, 0}},
        {"2.3.0 2.2.0 1.15.5", {10, 1}}};
    Requirement wanted = needs.dependencies.wanted(u"tensorflow"_s);
    if (wanted.specifiers.isEmpty())
        wanted = needs.dependencies.wanted(u"tensorflow-gpu"_s);
    QList<std::pair<QVersionNumber, QVersionNumber>> allowed;
    for (const auto &[versions, cuda] : releases) {
        for (const QVersionNumber &version : versionsIn(versions)) {
            if (allowsVersion(wanted.specifiers, version))
                allowed.append({version, cuda});
        }
    }
    if (allowed.isEmpty())
        return withoutImageFor(wanted, needs, u"tensorflow[and-cuda]"_s + wanted.specifiers);
    const auto fits = [&server](const auto &one) { return fitOf(one.second, server) != Fit::None; };
    const auto [version, cuda] = *std::ranges::max_element(allowed, {}, fits);
    BaseImage base{u"tensorflow/tensorflow:%1-gpu"_s.arg(version.toString())};
    if (!wanted.specifiers.isEmpty())
        base.reasons.append(versionReason(wanted, u"TensorFlow"_s, version.toString()));
    base.reasons.append(serverReason(cuda, fitOf(cuda, server), server));
    return base;
}

BaseImage jaxBase(const ProjectNeeds &needs, const TargetServer &server)
{
    const QVersionNumber cuda(12, 9);
    BaseImage base = pythonBase(needs);
    base.framework = {u"jax[cuda12]"_s + needs.dependencies.wanted(u"jax"_s).specifiers};
    base.reasons.append(Tr::tr("JAX brings its own CUDA through pip."));
    base.reasons.append(serverReason(QVersionNumber(12), fitOf(cuda, server), server));
    return base;
}

BaseImage mindspore2Base(const ProjectNeeds &needs, const TargetServer &server)
{
    const Requirement wanted = needs.dependencies.wanted(u"mindspore"_s);
    const QVersionNumber cuda(11, 6);
    QList<QVersionNumber> versions = versionsIn("2.2.14 2.2.12 2.0.0");
    const QVersionNumber newest = versions.first();
    versions.removeIf([&](const auto &one) { return !allowsVersion(wanted.specifiers, one); });
    BaseImage base{u"swr.cn-south-1.myhuaweicloud.com/mindspore/mindspore-gpu-cuda11.6:"_s +
                   versions.value(0, newest).toString()};
    if (versions.isEmpty()) {
        base.reasons.append(
            Tr::tr("%1 asks for %2. No image with that is known, so pip installs it.")
                .arg(wanted.source, wanted.text));
    } else if (!wanted.specifiers.isEmpty()) {
        base.reasons.append(versionReason(wanted, u"MindSpore"_s, versions.first().toString()));
    }
    base.reasons.append(serverReason(cuda, fitOf(cuda, server), server));
    return base;
}

BaseImage pythonBase(const ProjectNeeds &needs)
{
    const Dependencies &dependencies = needs.dependencies;
    const int newest = newestPython(dependencies);
    QList<int> minors{12, 11, 10, 13, 14, 9, 8, 7, 6};
    std::ranges::stable_partition(minors,
                                  [newest](int minor) { return newest == 12 || minor <= newest; });
    // The image has a late release of each version.
    const auto allowed = std::ranges::find_if(minors, [&](int minor) {
        return std::ranges::any_of(std::array{0, 99}, [&](int micro) {
            return allowsVersion(dependencies.python, {3, minor, micro});
        });
    });
    const int minor = allowed == minors.end() ? newest : *allowed;
    BaseImage base{u"python:3.%1-slim"_s.arg(minor)};
    base.isPlain = true;
    if (minor != 12)
        base.reasons.append(Tr::tr("The project's lists call for Python 3.%1.").arg(minor));
    return base;
}

} // namespace td
