#include "core/diagnosis/Downloads.h"

#include <QUrl>
#include <QVersionNumber>

namespace td::diagnosis::judge {
namespace {

constexpr qsizetype kLinesSearched = 200;

/// The library that a missing symbol belongs to, or nothing.
QString libraryOfSymbol(const QString &symbol)
{
    static const QList<std::pair<QRegularExpression, QString>> libraries{
        {QRegularExpression(uR"(3c10|\dat\d|NK?2at|5torch|6caffe2|\ATHP)"_s), u"PyTorch"_s},
        {QRegularExpression(u"10tensorflow|3tsl"_s), u"TensorFlow"_s},
        {QRegularExpression(uR"(\Anccl)"_s), u"NCCL"_s},
        {QRegularExpression(uR"(\A_*(?:cu[a-zA-Z]|nv))"_s), u"CUDA"_s},
        {QRegularExpression(uR"(\A_?Py)"_s), u"Python"_s}};
    for (const auto &[shape, name] : libraries) {
        if (symbol.contains(shape))
            return name;
    }
    return {};
}

} // namespace

OptionalFinding numpyVersion(const Clue &clue)
{
    static const QRegularExpression warning(
        uR"(compiled using NumPy (\S+) cannot be run in\s+NumPy (\d[\w.]*\w))"_s);
    const auto versions = warning.match(clue.linesUpTo(kLinesSearched).join(u'\n'));
    return Finding{Cause::VersionMismatch, versions.hasMatch(),
                   versions.hasMatch()
                       ? Tr::tr("A package was built for NumPy %1, and the image has NumPy %2.")
                             .arg(versions.captured(1), versions.captured(2))
                       : Tr::tr("A package was made for another NumPy than the image has."),
                   Tr::tr("Add “numpy<2” to the requirements, or upgrade that package. PyTorch "
                          "works with NumPy 2 from version 2.3 on.")};
}

OptionalFinding undefinedSymbol(const Clue &clue)
{
    static const QRegularExpression package(
        uR"((?:-packages/([^/.]+)[^:]*|([^/\s:]+)): undefined)"_s);
    const QRegularExpressionMatch owner = package.match(clue.line().left(2 * kKiB));
    const QString name = owner.captured(owner.lastCapturedIndex());
    const QString library = libraryOfSymbol(clue.subject);
    return Finding{
        Cause::VersionMismatch, true,
        library.isEmpty()
            ? Tr::tr("%1 was built for another version of a library than the image has.").arg(name)
            : Tr::tr("%1 was built for another version of %2 than the image has.")
                  .arg(name, library),
        Tr::tr("Install the build that suits the image, or build it from its source in the "
               "Dockerfile. Check that no later “pip install” replaces the framework.")};
}

OptionalFinding gatedModel(const Clue &clue)
{
    const QString token = u"HF_TOKEN"_s;
    Finding finding{
        Cause::NoLogin, true,
        Tr::tr("Hugging Face gives this model or dataset only to approved accounts."),
        Tr::tr("Accept its terms on its page. Then add a model to the project's models, "
               "which this computer fetches with its own login, or add HF_TOKEN to the "
               "project's secrets.")};
    finding.fix = fixWithModel(clue);
    if (!finding.fix && clue.facts.spec && !clue.facts.spec->secrets.contains(token)) {
        finding.fix = fixWith(clue.facts, Tr::tr("the secret %1").arg(token),
                              [&token](Spec &spec) { spec.secrets.append(token); });
    }
    return finding;
}

OptionalFinding noThreads(const Clue &clue)
{
    const QString &engine = clue.facts.server.engineVersion;
    const QVersionNumber version = QVersionNumber::fromString(engine);
    if (version >= QVersionNumber(20, 10, 10))
        return {};
    Finding finding{Cause::OldDocker, !version.isNull(),
                    Tr::tr("The code cannot start threads, since Docker before 20.10.10 blocks the "
                           "call that newer images use for it."),
                    Tr::tr("Have Docker upgraded, or use an image that is based on Ubuntu 20.04 or "
                           "Debian 11. “--security-opt seccomp=unconfined” under extra also helps, "
                           "and takes away one of the container's protections.")};
    if (!version.isNull())
        finding.evidence.append(Tr::tr("The server has Docker %1.").arg(engine));
    return finding;
}

OptionalFinding proxy(const Clue &clue)
{
    const Facts &facts = clue.facts;
    Finding finding{Cause::Proxy, true, Tr::tr("The code could not connect to its proxy."),
                    Tr::tr("Correct or remove http_proxy and https_proxy, which may come from the "
                           "project, the image or the server's ~/.docker/config.json. In a "
                           "container, 127.0.0.1 is the container itself, so a proxy at that "
                           "address takes “network: host”.")};
    if (!facts.proxy)
        return finding;
    const auto &[name, address] = *facts.proxy;
    const QUrl url = QUrl::fromUserInput(address);
    finding.summary = Tr::tr("The code could not connect to the proxy %1.")
                          .arg(url.toString(QUrl::RemoveUserInfo));
    const bool isProjects = facts.spec && (facts.spec->env.contains(*facts.proxy) ||
                                           facts.spec->secrets.contains(name));
    if (isProjects || !facts.server.proxyConfig.isEmpty()) {
        finding.evidence.append(
            Tr::tr("%1 comes from %2.")
                .arg(name, isProjects ? u"traindock.yaml"_s : facts.server.proxyConfig));
    }
    const bool isLoopback = url.host() == u"localhost" || url.host().startsWith(u"127.");
    if (isLoopback && facts.spec && facts.spec->network == Network::Private) {
        finding.fix =
            fixWith(facts, u"network: host"_s, [](Spec &spec) { spec.network = Network::Host; });
    }
    return finding;
}

} // namespace td::diagnosis::judge
