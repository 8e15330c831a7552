#include "core/base/Json.h"

namespace td {

Json parseJson(const QByteArray &text)
{
    constexpr int kMaxDepth = 64;
    bool tooDeep = false;
    const auto watchDepth = [&tooDeep](int depth, Json::parse_event_t, Json &) {
        tooDeep = tooDeep || depth > kMaxDepth;
        return !tooDeep;
    };
    Json json = Json::parse(text.begin(), text.end(), watchDepth, false);
    return tooDeep || json.is_discarded() ? Json() : json;
}

QByteArray jsonText(const Json &json)
{
    return QByteArray::fromStdString(json.dump(2, ' ', false, Json::error_handler_t::replace)) +
           '\n';
}

const Json &member(const Json &object, const char *key)
{
    static const Json nothing;
    const auto found = object.find(key);
    return found == object.end() ? nothing : *found;
}

QString textOf(const Json &value)
{
    return value.is_string() ? QString::fromStdString(value.get<std::string>()) : QString();
}

QStringList textsOf(const Json &array)
{
    QStringList texts;
    for (const Json &value : array)
        texts.append(textOf(value));
    return texts;
}

qint64 numberOf(const Json &value)
{
    return value.is_number_integer() ? value.get<qint64>() : 0;
}

bool isTrue(const Json &value)
{
    return value.is_boolean() && value.get<bool>();
}

} // namespace td
