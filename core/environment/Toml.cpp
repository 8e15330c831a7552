#include "core/environment/Toml.h"

#include <toml++/toml.h>

#include <sstream>

namespace td {

Json parseToml(const QString &text)
{
    try {
        std::ostringstream json;
        json << toml::json_formatter(toml::parse(text.toStdString()));
        return parseJson(QByteArray::fromStdString(json.str()));
    } catch (const toml::parse_error &) {
        return {};
    }
}

} // namespace td
