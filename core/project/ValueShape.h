#pragma once

#include "core/base/EnumNames.h"
#include "core/base/Json.h"
#include "core/project/SpecField.h"

#include <functional>

/// The forms that values have in traindock.yaml.
namespace td {

/// How a value is read, and the JSON Schema that tells editors the same. The reader has the last
/// word, so a schema may let through a value that the reader refuses.
template <typename T>
struct ValueShape
{
    std::function<Result<T>(const Field &)> read;
    Json schema;
};

/// `schema` with the keywords of `more`.
Json extendedSchema(Json schema, const Json &more);
Json anyOfSchema(const QList<Json> &alternatives);
Json listSchema(const Json &item);
/// For a map whose keys the user chooses.
Json mapSchema(const Json &value);
/// The same schema for a value that may also be left empty.
Json nullableSchema(Json schema);
/// For a text that fits `pattern` as a whole, in upper or lower case and with any spaces around it.
/// Letters must not stand between brackets in the pattern.
Json spellingSchema(const QString &pattern);
/// The reader takes a number in quotes too, so `pattern` is for that and for other spellings.
Json integerSchema(const QString &pattern, int least, int most);
Json numberSchema(const QString &pattern = uR"([-+\d.]+(e[-+]?\d+)?)"_s);
Json choiceSchema(const QStringList &names);

ValueShape<QString> textShape();
ValueShape<bool> switchShape();

/// A single value that one of the functions in SpecRules.h reads.
template <typename T>
ValueShape<T> parsedShape(Result<T> (*parse)(const QString &), const Json &schema)
{
    return {[parse](const Field &field) -> Result<T> {
                TD_TRY(text, valueOf(field));
                return field.located(parse(text));
            },
            schema};
}

template <typename Enum, size_t Count>
ValueShape<Enum> choiceShape(const EnumNames<Enum, Count> &names)
{
    return {[names](const Field &field) -> Result<Enum> {
                TD_TRY(text, valueOf(field));
                if (const auto value = names.find(text))
                    return *value;
                return field.problem(Tr::tr("“%1” is not a value of “%2”.").arg(text, field.key),
                                     Tr::tr("Use one of: %1.").arg(names.all().join(u", ")));
            },
            choiceSchema(names.all())};
}

/// A lone value counts as a list of one.
template <typename T>
ValueShape<QList<T>> listShape(const ValueShape<T> &shape, size_t most = kMaxEntries)
{
    return {[read = shape.read, most](const Field &field) -> Result<QList<T>> {
                TD_TRY(items, itemsOf(field, most));
                QList<T> values;
                for (const Field &item : items) {
                    TD_TRY(value, read(item));
                    values.append(value);
                }
                return values;
            },
            anyOfSchema({listSchema(shape.schema), shape.schema})};
}

} // namespace td
