#include "core/project/ValueShape.h"

namespace td {

Json extendedSchema(Json schema, const Json &more)
{
    schema.update(more);
    return schema;
}

Json anyOfSchema(const QList<Json> &alternatives)
{
    return {{"anyOf", alternatives}};
}

Json listSchema(const Json &item)
{
    return {{"type", "array"}, {"items", item}};
}

Json mapSchema(const Json &value)
{
    return nullableSchema({{"type", "object"}, {"additionalProperties", value}});
}

Json nullableSchema(Json schema)
{
    if (schema.contains("anyOf")) {
        schema["anyOf"].push_back({{"type", "null"}});
        return schema;
    }
    Json &types = schema["type"];
    if (!types.is_array())
        types = Json::array({types});
    if (types.back() != "null")
        types.push_back("null");
    return schema;
}

Json spellingSchema(const QString &pattern)
{
    // The patterns of a schema have no flag that ignores case.
    QString eitherCase;
    for (const QChar letter : pattern) {
        const bool isPlain = letter.isLower() && !eitherCase.endsWith(u'\\');
        eitherCase += isPlain ? u"[%1%2]"_s.arg(letter, letter.toUpper()) : QString(letter);
    }
    return {{"type", "string"}, {"pattern", uR"(^\s*(%1)\s*$)"_s.arg(eitherCase)}};
}

Json integerSchema(const QString &pattern, int least, int most)
{
    return extendedSchema(
        spellingSchema(pattern),
        {{"type", Json::array({"integer", "string"})}, {"minimum", least}, {"maximum", most}});
}

Json numberSchema(const QString &pattern)
{
    return extendedSchema(spellingSchema(pattern), {{"type", Json::array({"number", "string"})}});
}

Json choiceSchema(const QStringList &names)
{
    // Editors offer the first alternative. The second lets the other spellings pass.
    return anyOfSchema(
        {Json{{"enum", names}}, spellingSchema(names.join(u'|').replace(u'.', u"\\."_s))});
}

ValueShape<QString> textShape()
{
    return {valueOf, {{"type", Json::array({"string", "number", "boolean", "null"})}}};
}

ValueShape<bool> switchShape()
{
    return {switchOf, extendedSchema(spellingSchema(u"true|false|yes|no|y|n|on|off"_s),
                                     {{"type", Json::array({"boolean", "string"})}})};
}

} // namespace td
