#include "core/gpu/Cuda.h"

#include "core/base/Tr.h"

#include <QMap>
#include <QRegularExpression>

namespace td {
namespace {

struct CudaRelease
{
    int major;
    int minor;
    int branch; ///< Of the driver that came with it.
};

// From the CUDA Toolkit's release notes.
constexpr CudaRelease kCudaReleases[] = {
    {9, 0, 384},  {9, 1, 387},  {9, 2, 396},  {10, 0, 410}, {10, 1, 418}, {10, 2, 440},
    {11, 0, 450}, {11, 1, 455}, {11, 2, 460}, {11, 3, 465}, {11, 4, 470}, {11, 5, 495},
    {11, 6, 510}, {11, 7, 515}, {11, 8, 520}, {12, 0, 525}, {12, 1, 530}, {12, 2, 535},
    {12, 3, 545}, {12, 4, 550}, {12, 5, 555}, {12, 6, 560}, {12, 7, 565}, {12, 8, 570},
    {12, 9, 575}, {13, 0, 580}, {13, 1, 590}, {13, 2, 595}, {13, 3, 610}};

QVersionNumber releaseOf(const QString &text)
{
    const QVersionNumber version = QVersionNumber::fromString(text);
    return version.isNull() ? version
                            : QVersionNumber(version.majorVersion(), version.minorVersion());
}

/// Forward compatibility is refused on these.
bool isConsumerCard(const Gpu &gpu)
{
    return gpu.name.contains(u"GeForce") || gpu.name.contains(u"TITAN");
}

Truth hasBrand(const Gpu &gpu, const QString &brand)
{
    const QString name = gpu.name.toLower();
    for (const QString &family : {u"geforce"_s, u"titan"_s}) {
        if (name.contains(family) != brand.startsWith(family))
            return Truth::No;
    }
    const bool isSure = brand == u"tesla" && name.startsWith(brand);
    return isSure ? Truth::Yes : Truth::Maybe;
}

Truth meetsCondition(const QString &condition, const Gpu &gpu)
{
    static const QRegularExpression shape(uR"(\A(cuda|driver|brand)(!=|<=|>=|=|<|>)(.+)\z)"_s);
    const auto match = shape.match(condition.toLower());
    const QString relation = match.captured(2);
    if (match.captured(1) == u"brand") {
        const Truth has = hasBrand(gpu, match.captured(3));
        return relation == u"!=" ? Truth(int(Truth::Yes) - int(has)) : has;
    }
    const QVersionNumber driver = QVersionNumber::fromString(gpu.driver);
    const QVersionNumber own = match.captured(1) == u"cuda" ? cudaOfDriver(driver) : driver;
    const QVersionNumber other = QVersionNumber::fromString(match.captured(3));
    if (own.isNull() || other.isNull())
        return Truth::Maybe;
    const int order = QVersionNumber::compare(own.normalized(), other.normalized());
    const bool holds = relation == u"!=" ? order != 0
                                         : relation.contains(order < 0   ? u'<'
                                                             : order > 0 ? u'>'
                                                                         : u'=');
    return holds ? Truth::Yes : Truth::No;
}

using CudaVariables = QMap<QString, QString>;

/// As NAME=value, shortened; empty if all may be met.
QString unmetRequirement(CudaVariables variables, const QList<Gpu> &gpus)
{
    static const QRegularExpression on(uR"(\A(1|t|true)\z)"_s,
                                       QRegularExpression::CaseInsensitiveOption);
    if (variables.value(u"NVIDIA_DISABLE_REQUIRE"_s).contains(on))
        return {};
    const QVersionNumber cuda = releaseOf(variables.value(u"CUDA_VERSION"_s));
    if (!cuda.isNull() && !variables.contains(u"NVIDIA_REQUIRE_CUDA"_s))
        variables.insert(u"NVIDIA_REQUIRE_CUDA"_s, u"cuda>="_s + cuda.toString());
    for (const auto &[name, value] : variables.asKeyValueRange()) {
        if (!name.startsWith(u"NVIDIA_REQUIRE_") || name.startsWith(u"NVIDIA_REQUIRE_JETPACK"))
            continue;
        for (const Gpu &gpu : gpus) {
            if (meetsRequirement(value, gpu) == Truth::No)
                return name + u'=' + value.left(200);
        }
    }
    return {};
}

} // namespace

QVersionNumber cudaOfDriver(const QVersionNumber &driver)
{
    QVersionNumber cuda;
    for (const CudaRelease &release : kCudaReleases) {
        if (driver.majorVersion() < release.branch)
            return cuda;
        cuda = {release.major, release.minor};
        if (driver.majorVersion() == release.branch)
            return cuda;
    }
    return {};
}

Truth meetsRequirement(const QString &requirement, const Gpu &gpu)
{
    const QStringList choices = requirement.split(u' ', Qt::SkipEmptyParts);
    Truth any = choices.isEmpty() ? Truth::Yes : Truth::No;
    for (const QString &choice : choices) {
        Truth all = Truth::Yes;
        for (const QString &condition : choice.split(u',', Qt::SkipEmptyParts))
            all = std::min(all, meetsCondition(condition, gpu));
        any = std::max(any, all);
    }
    return any;
}

std::optional<Error> judgeCuda(const CudaFacts &facts)
{
    CudaVariables variables;
    for (const QString &line : facts.environment)
        variables.insert(line.section(u'=', 0, 0), line.section(u'=', 1));
    const QString driver = facts.gpus.value(0).driver;
    const QVersionNumber offered = cudaOfDriver(QVersionNumber::fromString(driver));
    if (offered.isNull())
        return {};

    // NGC's images require next to nothing, whatever they hold. Their own variables tell.
    QVersionNumber declared = releaseOf(variables.value(u"CUDA_VERSION"_s));
    if (declared.isNull())
        declared = cudaOfDriver(releaseOf(variables.value(u"CUDA_DRIVER_VERSION"_s)));
    const QString unmet = unmetRequirement(variables, facts.gpus);
    const bool isRefused = !unmet.isEmpty() && facts.checksRequirements;
    const QVersionNumber needed = facts.packaged.isNull() || isRefused ? declared : facts.packaged;
    if (needed <= offered && unmet.isEmpty())
        return {};

    QStringList evidence{Tr::tr("Driver %1 on %2").arg(driver, facts.gpus.first().name), unmet};
    for (const QString &name : {u"CUDA_VERSION"_s, u"CUDA_DRIVER_VERSION"_s,
                                u"NVIDIA_PYTORCH_VERSION"_s, u"NVIDIA_TENSORFLOW_VERSION"_s}) {
        if (variables.contains(name))
            evidence.append(name + u'=' + variables[name].left(40));
    }
    if (!facts.packaged.isNull())
        evidence.append(Tr::tr("Its Python packages use CUDA %1").arg(facts.packaged.toString()));
    evidence.removeAll(QString());

    const QString message =
        needed > offered
            ? Tr::tr("The image needs CUDA %1, and the driver on %2 offers %3.")
                  .arg(needed.toString(), facts.server, offered.toString())
            : Tr::tr("The driver on %1 does not meet the image's requirements.").arg(facts.server);
    const auto verdict = [&](ErrorCode code, const QString &outlook) {
        const QString remedy = Tr::tr("Use an image with CUDA %1 or older, or have the driver "
                                      "upgraded.")
                                   .arg(offered.toString());
        return Error{code, message, outlook + u' ' + remedy, evidence.join(u'\n')};
    };
    const bool isMinor =
        needed.majorVersion() == offered.majorVersion() && needed.majorVersion() >= 11;
    if (isRefused) {
        return verdict(ErrorCode::InvalidInput,
                       isMinor ? Tr::tr("NVIDIA's hook would refuse the container. Most code works "
                                        "all the same with the variable NVIDIA_DISABLE_REQUIRE=1.")
                               : Tr::tr("NVIDIA's hook would refuse the container."));
    }
    if (needed <= offered)
        return verdict(ErrorCode::Warning, Tr::tr("NVIDIA's runtime may refuse the container."));
    if (isMinor) {
        return verdict(ErrorCode::Warning,
                       Tr::tr("Most code works across minor versions; code that is compiled at "
                              "run time may not."));
    }
    // Only NVIDIA's own images bring the libraries for it.
    if (declared.majorVersion() >= needed.majorVersion() &&
        std::ranges::none_of(facts.gpus, isConsumerCard)) {
        return verdict(ErrorCode::Warning,
                       Tr::tr("It works only through forward compatibility, which takes a "
                              "data-centre card and a long-term branch of the driver."));
    }
    return verdict(ErrorCode::InvalidInput, Tr::tr("The code would find no GPU."));
}

} // namespace td
