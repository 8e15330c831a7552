#pragma once

#include "core/project/ValueShape.h"

namespace td {

/// The keys of one map in traindock.yaml, which fill in an `Owner`. The reader and the JSON Schema
/// are both made from these rows, so neither can have a key that the other lacks.
template <typename Owner>
struct KeyTable
{
    struct Row
    {
        /// `target` is a member of Owner, or a function that takes the Owner and the value.
        template <typename Target, typename T>
        Row(QString key, Target target, const ValueShape<T> &shape, const QString &description)
            : name(std::move(key)),
              schema(extendedSchema({{"description", description}}, shape.schema))
        {
            read = [target, readValue = shape.read](const Field &entry, Owner &owner) -> Result<> {
                TD_TRY(value, readValue(entry));
                if constexpr (std::is_member_pointer_v<Target>)
                    owner.*target = value;
                else
                    target(owner, value);
                return {};
            };
        }

        QString name;
        Json schema;
        std::function<Result<>(const Field &, Owner &)> read;
    };

    QString example; ///< Shown to someone who has written something else than a map.
    std::vector<Row> rows;

    /// Refuses a key that has no row.
    Result<std::vector<Field>> entries(const Field &map) const
    {
        QStringList names;
        for (const Row &row : rows)
            names.append(row.name);
        return entriesOf(map, names, example);
    }

    /// Takes one of entries().
    Result<> readEntry(const Field &entry, Owner &owner) const
    {
        return std::ranges::find(rows, entry.key, &Row::name)->read(entry, owner);
    }

    Result<Owner> read(const Field &map, Owner owner = {}) const
    {
        TD_TRY(all, entries(map));
        for (const Field &entry : all)
            TD_CHECK(readEntry(entry, owner));
        return owner;
    }

    /// `rules` says which keys go together.
    [[nodiscard]] Json schema(const Json &rules = Json::object()) const
    {
        Json properties = Json::object();
        for (const Row &row : rows)
            properties[row.name.toStdString()] = row.schema;
        return extendedSchema(
            {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}},
            rules);
    }
};

/// A rule for KeyTable::schema().
inline Json requiredKey(const QString &name)
{
    return {{"required", Json::array({name})}};
}

/// A rule for KeyTable::schema(), by which a map has exactly one of two keys.
inline Json eitherKey(const QString &one, const QString &other)
{
    return {{"oneOf", Json::array({requiredKey(one), requiredKey(other)})}};
}

} // namespace td
