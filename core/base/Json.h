#pragma once

#include <QByteArray>
#include <QStringList>

#include <nlohmann/json.hpp>

template <>
struct nlohmann::adl_serializer<QString>
{
    // NOLINTNEXTLINE(readability-identifier-naming): the library looks for this name.
    static void to_json(ordered_json &json, const QString &text) { json = text.toStdString(); }
};

namespace td {

using Json = nlohmann::ordered_json;

/// Null if `text` is not JSON, or nests deeper than 64 levels.
Json parseJson(const QByteArray &text);
QByteArray jsonText(const Json &json);

// Readers for JSON that others wrote. A missing or mistyped value reads as empty; none throws.
const Json &member(const Json &object, const char *key);
QString textOf(const Json &value);
QStringList textsOf(const Json &array);
qint64 numberOf(const Json &value);
bool isTrue(const Json &value);

} // namespace td
