#include "core/gpu/Capability.h"

#include <QRegularExpression>

namespace td {
namespace {

/// Machine code runs on later cards of its own generation, and PTX on any later card.
bool runsOn(const QString &architecture, const QVersionNumber &capability)
{
    static const QRegularExpression form(uR"(\A(sm|compute)_(\d+)(\d)([af]?)\z)"_s);
    const auto match = form.match(architecture);
    const QVersionNumber built(match.captured(2).toInt(), match.captured(3).toInt());
    if (match.captured(4) == u"a")
        return built == capability;
    return match.hasMatch() && built <= capability &&
           (match.captured(1) == u"compute" || built.majorVersion() == capability.majorVersion());
}

} // namespace

QVersionNumber capabilityOfName(const QString &name)
{
    // The first match counts.
    static const std::pair<const char16_t *, QVersionNumber> families[] = {
        {uR"(\bGB10\b)", {12, 1}},
        {uR"(RTX (50[5-9]0|PRO)\b)", {12, 0}},
        {uR"(\bG?B[123]00\b)", {10, 0}},
        {uR"(\b(G?H[128]00|H20)\b)", {9, 0}},
        {uR"(RTX 40[5-9]0|\bAda\b|\bL(4|20|40S?)\b)", {8, 9}},
        {uR"(RTX (30[5-9]0|A\d{3,4})|\bA(2|10G?|16|40)\b)", {8, 6}},
        {uR"(\bA(30|[18]00)\b)", {8, 0}},
        {uR"(RTX 20[6-8]0|GTX 16|TITAN RTX|Quadro RTX|\bT4\b)", {7, 5}},
        {uR"(V100|TITAN V\b)", {7, 0}},
        {uR"(\bG?P100\b)", {6, 0}},
        {uR"(GTX 10|TITAN X(p| \(Pascal)|\bP(40?|\d000)\b)", {6, 1}},
        {uR"(GTX (9|TITAN X)|\bM[46]0\b)", {5, 2}},
        {uR"(\bK80\b)", {3, 7}}};
    for (const auto &[pattern, capability] : families) {
        if (name.contains(QRegularExpression(QString::fromUtf16(pattern))))
            return capability;
    }
    return {};
}

bool cudaSupports(const QVersionNumber &cuda, const QVersionNumber &capability)
{
    const int newestGeneration = cuda < QVersionNumber(11, 0)   ? 7
                                 : cuda < QVersionNumber(11, 8) ? 8
                                 : cuda < QVersionNumber(12, 8) ? 9
                                                                : std::numeric_limits<int>::max();
    const QVersionNumber oldest = cuda.majorVersion() >= 13   ? QVersionNumber(7, 5)
                                  : cuda.majorVersion() == 12 ? QVersionNumber(5, 0)
                                                              : QVersionNumber(3, 0);
    return capability >= oldest && capability.majorVersion() <= newestGeneration;
}

std::optional<Error> judgeCapability(const FrameworkBuild &build, const QList<Gpu> &cards,
                                     const QString &server)
{
    const bool isListed = !build.architectures.isEmpty();
    for (const Gpu &card : cards) {
        const auto suits = [&card](const QString &one) { return runsOn(one, card.capability); };
        if (card.capability.isNull() ||
            (isListed ? std::ranges::any_of(build.architectures, suits)
                      : build.cuda.isNull() || cudaSupports(build.cuda, card.capability)))
            continue;
        const QString built = isListed ? build.architectures.join(u' ')
                                       : Tr::tr("CUDA %1").arg(build.cuda.toString());
        const int generation = card.capability.majorVersion();
        const QString cuda = generation >= 10                          ? Tr::tr("12.8 or newer")
                             : card.capability >= QVersionNumber(7, 5) ? Tr::tr("11.8 or newer")
                             : generation >= 5                         ? Tr::tr("12.6 or older")
                                                                       : Tr::tr("11.7 or older");
        return Error{
            ErrorCode::Warning,
            Tr::tr("The %1 of %2 has compute capability %3, and the image's framework was built "
                   "for other cards (%4).")
                .arg(card.name, server, card.capability.toString(), built),
            (isListed
                 ? Tr::tr("The code will fail with “no kernel image is available”.")
                 : Tr::tr("The code will probably fail with “no kernel image is available”.")) +
                u' ' +
                Tr::tr("Use a build of the framework for CUDA %1, or another server.").arg(cuda)}
            .because(Reason::CardMismatch, server + u' ' + built);
    }
    return {};
}

} // namespace td
