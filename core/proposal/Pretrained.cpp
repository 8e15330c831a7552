#include "core/project/PythonText.h"
#include "core/proposal/ProposalDraft.h"

#include <QRegularExpression>

namespace td {
namespace {

/// A constant of that name, or else the default of the argument that has it.
QString valueOfName(const QString &dotted, const ProposalDraft &draft)
{
    static const QRegularExpression form(uR"(\A[\w.]+\z)"_s);
    const QString name = dotted.section(u'.', -1);
    if (!dotted.contains(form))
        return {};
    for (const QString &key : {dotted.section(u'.', 1), name}) {
        if (draft.defaults.contains(key))
            return draft.defaults[key];
    }
    const QRegularExpression constant(uR"(^%1\h*(?::[^=\n]*)?=(.*))"_s.arg(name),
                                      QRegularExpression::MultilineOption);
    return stringLiteral(constant.match(draft.code).captured(1)).value_or(QString());
}

/// Empty unless the expression is a text that can be known without running the code.
QString textOfExpression(const QString &expression, const ProposalDraft &draft)
{
    static const QRegularExpression field(uR"(\{([^{}]*)\})"_s);
    const auto literal = stringLiteral(expression);
    if (!literal)
        return valueOfName(expression, draft);
    QString text = *literal;
    for (const auto &match : field.globalMatch(*literal)) {
        const QString value = valueOfName(match.captured(1), draft);
        if (value.isEmpty())
            return {};
        text.replace(match.captured(), value);
    }
    return text;
}

std::optional<HubModel> modelOfCall(const PythonCall &call, const ProposalDraft &draft)
{
    QString expression =
        call.name == u"pipeline" ? call.argument(u"model"_s, 1) : call.positional.value(0);
    for (const QString &key : {u"pretrained_model_name_or_path"_s, u"repo_id"_s, u"model_name"_s})
        expression = call.named.value(key, expression);
    QString name = textOfExpression(expression, draft);
    if (call.name == u"create_model") {
        if (call.named[u"pretrained"_s] != u"True")
            return {};
        // Without its tag, timm chooses among several repositories.
        name = name.contains(u':')   ? name.section(u':', 1)
               : name.contains(u'.') ? u"timm/"_s + name
                                     : QString();
    } else if (call.name == u"SentenceTransformer" && !name.isEmpty() && !name.contains(u'/')) {
        name.prepend(u"sentence-transformers/"_s);
    }
    if (!looksLikeHubName(name) || draft.scan.has(name) || call.named.contains(u"repo_type"_s))
        return {};
    HubModel model{name, textOfExpression(call.named[u"revision"_s], draft)};
    if (model.revision == u"main")
        model.revision.clear();
    if (const QString file = textOfExpression(call.argument(u"filename"_s, 1), draft);
        call.name == u"hf_hub_download" && !file.isEmpty())
        model.files = {file};
    return model;
}

std::optional<WebFile> downloadOfCall(const PythonCall &call, const ProposalDraft &draft)
{
    static const QRegularExpression repository(uR"(\A([\w-]+)/([\w.-]+)(?::([\w.-]+))?\z)"_s);
    if (call.name != u"hub.load") {
        const QString url = textOfExpression(call.argument(u"url"_s, 0), draft);
        const bool isInCache =
            !call.named.contains(u"model_dir"_s) && !call.named.contains(u"file_name"_s);
        return url.startsWith(u"http") && isInCache ? std::optional(WebFile{url}) : std::nullopt;
    }
    const auto match =
        repository.match(textOfExpression(call.argument(u"repo_or_dir"_s, 0), draft));
    if (!match.hasMatch() || call.named[u"source"_s].contains(u"local"))
        return {};
    // With no network and no branch named, torch.hub takes the folder for main.
    const QString branch = match.captured(3);
    return WebFile{u"https://github.com/%1/%2/archive/%3.zip"_s.arg(
                       match.captured(1), match.captured(2), branch.isEmpty() ? u"HEAD"_s : branch),
                   u"~/.cache/torch/hub/%1_%2_%3"_s.arg(match.captured(1), match.captured(2),
                                                        branch.isEmpty() ? u"main"_s : branch),
                   true};
}

} // namespace

bool looksLikeHubName(const QString &text)
{
    // A name with no owner is far more often a folder, unless it is one of the old models.
    static const QRegularExpression onHub(
        uR"(\A((?!(outputs?|checkpoints?|models?|weights|pretrained|results|runs|path)/)[\w-][\w.-]*/[\w.-]+)"
        uR"(|(distil)?(bert|roberta|gpt2)(-[\w-]+)?|(t5|xlm|xlnet|albert)-[\w-]+)\z)"_s);
    return text.contains(onHub);
}

void proposePretrained(ProposalDraft &draft)
{
    constexpr qsizetype kMost = 4;
    // A library in the project may name dozens of models, of which a run uses one or none.
    const auto callsOf = [&draft](const QString &pattern) {
        const QList<PythonCall> all = findCalls(draft.code, pattern);
        return all.size() > 2 * kMost
                   ? findCalls(draft.imports.code.value(draft.proposal.script), pattern)
                   : all;
    };
    QStringList names;
    for (const PythonCall &call : callsOf(u"from_pretrained|hf_hub_download|snapshot_download|"
                                          u"SentenceTransformer|create_model|pipeline"_s)) {
        const auto model = modelOfCall(call, draft);
        if (model && !draft.spec().models.contains(*model) && names.size() < kMost &&
            draft.tryChange([&](Spec &spec) { spec.models.append(*model); }))
            names.append(model->toText());
    }
    for (const PythonCall &call : callsOf(uR"(load_state_dict_from_url|load_url|hub\.load)"_s)) {
        const auto file = downloadOfCall(call, draft);
        if (file && names.size() < kMost &&
            draft.tryChange([&](Spec &spec) { spec.downloads.append(*file); }))
            names.append(file->url);
    }
    names.removeDuplicates();
    if (!names.isEmpty()) {
        draft.explain(Tr::tr("The code seems to load %1. This computer fetches that once, so the "
                             "server needs no internet for it.")
                          .arg(names.join(u", ")));
    }
}

} // namespace td
