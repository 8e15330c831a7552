#include "core/project/SpecField.h"

#include <QSet>

namespace td {
namespace {

constexpr size_t kMaxValueBytes = size_t(16) * 1024;

Result<> checkCount(const Field &field, size_t most)
{
    if (field.node.size() <= most)
        return {};
    return field.problem(
        Tr::tr("“%1” has more than %2 entries.").arg(field.key, QString::number(most)),
        Tr::tr("Use fewer."));
}

} // namespace

Error errorAtLine(int lineIndex, const Error &error)
{
    return {ErrorCode::InvalidInput,
            Tr::tr("traindock.yaml, line %1: %2")
                .arg(QString::number(std::max(lineIndex, 0) + 1), error.message),
            error.remedy};
}

Result<QString> rawValueOf(const Field &field)
{
    if (field.node.IsNull())
        return QString();
    if (!field.node.IsScalar()) {
        return field.problem(Tr::tr("“%1” must be a single value.").arg(field.key),
                             Tr::tr("Put it on one line, in quotes if it has brackets or colons."));
    }
    const std::string &scalar = field.node.Scalar();
    if (scalar.size() > kMaxValueBytes || scalar.find('\0') != std::string::npos) {
        return field.problem(
            Tr::tr("The value of “%1” is longer than 16 KiB or is not text.").arg(field.key),
            Tr::tr("Move it into a file in the image."));
    }
    return QString::fromStdString(scalar);
}

Result<QString> valueOf(const Field &field)
{
    TD_TRY(text, rawValueOf(field));
    return text.trimmed();
}

Result<std::vector<Field>> entriesOf(const Field &field, const QStringList &allowed,
                                     const QString &example)
{
    std::vector<Field> entries;
    if (field.node.IsNull())
        return entries;
    if (!field.node.IsMap()) {
        return field.problem(Tr::tr("“%1” must hold keys with values.").arg(field.key),
                             Tr::tr("Write it like this: %1").arg(example));
    }
    TD_CHECK(checkCount(field, kMaxEntries));
    QSet<QString> seen;
    for (const auto &pair : field.node) {
        const int line = pair.first.Mark().line;
        TD_TRY(key, valueOf({field.key, pair.first, line}));
        const Field entry{key, pair.second, line};
        if (!allowed.isEmpty() && !allowed.contains(key)) {
            return entry.problem(Tr::tr("There is no key “%1”.").arg(key.left(80)),
                                 Tr::tr("The keys here are: %1.").arg(allowed.join(u", ")));
        }
        if (seen.contains(key))
            return entry.problem(Tr::tr("“%1” is given twice.").arg(key), Tr::tr("Remove one."));
        seen.insert(key);
        entries.push_back(entry);
    }
    return entries;
}

Result<std::vector<Field>> itemsOf(const Field &field, size_t most)
{
    std::vector<Field> items;
    if (!field.node.IsSequence()) {
        if (!field.node.IsNull())
            items.push_back(field);
        return items;
    }
    TD_CHECK(checkCount(field, most));
    for (const YAML::Node &item : field.node)
        items.push_back({field.key, item, item.IsNull() ? field.line : item.Mark().line});
    return items;
}

Result<QStringList> valuesOf(const Field &field)
{
    TD_TRY(items, itemsOf(field));
    QStringList texts;
    for (const Field &item : items) {
        TD_TRY(text, valueOf(item));
        texts.append(text);
    }
    return texts;
}

Result<bool> switchOf(const Field &field)
{
    TD_TRY(text, valueOf(field));
    if (bool value = false; YAML::convert<bool>::decode(field.node, value))
        return value;
    return field.problem(Tr::tr("“%1” is not a value of “%2”.").arg(text, field.key),
                         Tr::tr("Write true or false."));
}

} // namespace td
