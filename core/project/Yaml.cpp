#include "core/project/Yaml.h"

#include <yaml-cpp/yaml.h>

namespace td {
namespace {

/// `budget` counts the nodes that may still be read, and a long text as many. An alias can lead to
/// itself.
// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it.
Json jsonOfNode(const YAML::Node &node, int depth, qint64 &budget)
{
    constexpr int kDeepest = 16;
    budget -= 1 + (node.IsScalar() ? qint64(node.Scalar().size()) / 100 : 0);
    if (budget < 0 || depth > kDeepest || node.IsNull())
        return {};
    if (node.IsScalar())
        return node.Scalar();
    Json json = node.IsSequence() ? Json::array() : Json::object();
    for (const auto &item : node) {
        if (node.IsSequence()) {
            json.push_back(jsonOfNode(item, depth + 1, budget));
            continue;
        }
        const Json value = jsonOfNode(item.second, depth + 1, budget);
        if (item.first.Scalar() != "<<") {
            json[item.first.Scalar()] = value;
            continue;
        }
        for (const Json &merged : value.is_array() ? value : Json::array({value})) {
            for (const auto &entry : merged.items())
                json.emplace(entry.key(), Json(entry.value()));
        }
    }
    return json;
}

} // namespace

Json parseYaml(const QString &text)
{
    qint64 budget = 20'000;
    try {
        Json json = jsonOfNode(YAML::Load(text.toStdString()), 0, budget);
        return budget < 0 ? Json() : json;
    } catch (const YAML::Exception &) {
        return {};
    }
}

} // namespace td
