#include "core/diagnosis/Downloads.h"

#include "core/project/SpecRules.h"

#include <QUrl>

namespace td::diagnosis {
namespace {

/// Nothing if the spec would not be valid, as the log can say anything.
std::optional<Fix> keptFix(const Facts &facts, const QString &change,
                           const std::function<void(Spec &)> &edit)
{
    std::optional<Fix> fix = fixWith(facts, change, edit);
    if (!fix || findProblem(fix->spec))
        return {};
    fix->isKept = true;
    return fix;
}

std::optional<Fix> fixWithDownload(const Facts &facts, const Download &wanted)
{
    static const QRegularExpression home(uR"(\A(/root|/home/[^/]+)/)"_s);
    if (wanted.target.isEmpty())
        return {};
    WebFile file{wanted.url, QString(wanted.target).replace(home, u"~/"_s)};
    if (file.at == WebFile{wanted.url}.place())
        file.at.clear();
    return keptFix(facts, Tr::tr("the download %1").arg(QUrl(wanted.url).fileName()),
                   [&file](Spec &spec) { spec.downloads.append(file); });
}

bool isAboutHub(const Clue &clue, const Download &wanted)
{
    static const QRegularExpression sign(
        uR"(huggingface|hf-mirror|/resolve/|LocalEntryNotFound|OfflineMode)"_s);
    return (wanted.url + clue.line()).contains(sign);
}

QString wayToSupply(const Download &wanted)
{
    const QUrl url(wanted.url);
    if (url.host().contains(u"pypi") || url.path().startsWith(u"/simple/"))
        return Tr::tr("Install packages in the Dockerfile, not when the run starts.");
    if (url.fileName().isEmpty()) {
        return Tr::tr("Add its address to the project's downloads, with the path at which the code "
                      "looks for it. Or download it yourself, and add its folder as a dataset.");
    }
    return Tr::tr("Have this computer fetch it, with this among the project's downloads: {url: %1, "
                  "at: %2}")
        .arg(wanted.url, wanted.target.isEmpty() ? Tr::tr("PATH") : wanted.target);
}

} // namespace

Download findDownload(const Clue &clue)
{
    static const QRegularExpression pool(
        uR"((HTTPS?)ConnectionPool\(host='([^']+)', port=(\d+)\).*with url: (\S+))"_s);
    static const QRegularExpression address(
        uR"re((https?://[^\s'"<>()]*[^\s'"<>().,:;])(?:"? to "?([^\s'"]*[^\s'".]))?)re"_s);
    static const QRegularExpression manual(uR"(/docs?/|//docs\.|/issues)"_s);
    QStringList texts = clue.linesUpTo(kNearbyLines);
    std::ranges::reverse(texts);
    // A line that announces a download says more than the error does.
    const QStringList announced = texts.filter(u"Downloading"_s);
    const bool namesItsOwn = texts.first().contains(pool) || texts.first().contains(address);
    for (const QString &text :
         (namesItsOwn ? texts : announced + texts) + QStringList{clue.facts.command}) {
        if (const auto match = pool.match(text); match.hasMatch()) {
            QUrl url(match.captured(1).toLower() + u"://"_s + match.captured(2) +
                     match.captured(4));
            if (const int port = match.captured(3).toInt(); port != 80 && port != 443)
                url.setPort(port);
            return {url.toString()};
        }
        if (const auto match = address.match(text);
            match.hasMatch() && !match.captured(1).contains(manual)) {
            const QString target = match.captured(2);
            return {match.captured(1),
                    target.contains(u'/') || target.contains(u'.') ? target : QString()};
        }
    }
    return {};
}

std::optional<Fix> fixWithModel(const Clue &clue)
{
    static const QRegularExpression signs[] = {
        QRegularExpression(
            uR"((?:://[^/\s]+|url: )/(?!datasets/|api/)((?:[\w.-]+/)?[\w.-]+)/resolve/([\w.-]+)/)"_s),
        QRegularExpression(
            uR"((?:looks like |Can't load \w+ for '|/api/models/|Access to model )((?:[\w.-]+/)?[\w.-]*\w)(?: is |'|/))"_s),
        QRegularExpression(
            uR"((?:from_pretrained|hf_hub_download|snapshot_download)\((?:\w+=)?["']((?:[\w.-]+/)?[\w.-]+)["'])"_s),
        QRegularExpression(uR"(model\w*[ =]["']?(\w[\w.-]*/[\w.-]+)["']?(?:\s|\z))"_s)};
    QStringList texts = clue.linesUpTo(kNearbyLines);
    std::ranges::reverse(texts);
    for (const QRegularExpression &sign : signs) {
        // The last sign is for options only.
        for (const QString &text : &sign == &signs[3] ? QStringList{clue.facts.command} : texts) {
            const auto match = sign.match(text);
            const HubModel model{match.captured(1),
                                 match.captured(2) == u"main" ? QString() : match.captured(2)};
            if (match.hasMatch() && clue.facts.spec &&
                std::ranges::count(clue.facts.spec->models, model.name, &HubModel::name) == 0) {
                return keptFix(clue.facts, Tr::tr("the model %1").arg(model.toText()),
                               [&model](Spec &spec) { spec.models.append(model); });
            }
        }
    }
    return {};
}

Finding downloadFailed(const Clue &clue, const Download &wanted)
{
    const Facts &facts = clue.facts;
    Finding finding{
        Cause::OfflineDownload, true,
        wanted.url.isEmpty()
            ? Tr::tr("The code tried to download something, and could not connect.")
            : Tr::tr("The code tried to download %1, and could not connect.").arg(wanted.url),
        wayToSupply(wanted)};
    finding.fix = fixWithDownload(facts, wanted);
    if (isAboutHub(clue, wanted)) {
        finding.fix = fixWithModel(clue);
        finding.remedy =
            Tr::tr("Add the model to the project's models, and this computer fetches it "
                   "for the server. For a dataset, download it and add its folder.");
        if (facts.spec && !facts.spec->models.isEmpty()) {
            finding.summary = Tr::tr(
                "The code wants something from Hugging Face that the project's models lack.");
            finding.remedy += u' ' + Tr::tr("A run with models does not ask Hugging Face itself, "
                                            "unless it has HF_HUB_OFFLINE=0.");
        }
    }
    if (facts.spec && facts.spec->network == Network::None) {
        finding.evidence.append(Tr::tr("The run has no network (network: none)."));
        if (!finding.fix) {
            finding.fix = fixWith(facts, u"network: private"_s,
                                  [](Spec &spec) { spec.network = Network::Private; });
        }
    }
    return finding;
}

namespace judge {

OptionalFinding download(const Clue &clue)
{
    // Tools that go through a proxy name its address, or only that of their download.
    if (clue.facts.proxy && clue.line().contains(u"refused", Qt::CaseInsensitive))
        return proxy(clue);
    const Download wanted = findDownload(clue);
    const QString host = QUrl(wanted.url).host();
    if (host == u"localhost" || host.startsWith(u"127."))
        return {};
    return downloadFailed(clue, wanted);
}

} // namespace judge
} // namespace td::diagnosis
