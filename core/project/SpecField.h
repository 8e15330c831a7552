#pragma once

#include "core/base/Result.h"

#include <yaml-cpp/yaml.h>

/// The pieces of traindock.yaml, for its readers.
namespace td {

/// Aliases can make a small file stand for a huge one, so both count and length have limits.
constexpr size_t kMaxEntries = 256;

Error errorAtLine(int lineIndex, const Error &error);

/// A value with what is needed to complain about it.
struct Field
{
    QString key;
    YAML::Node node;
    int line = 0;

    [[nodiscard]] Error problem(const QString &message, const QString &remedy) const
    {
        return errorAtLine(line, {ErrorCode::InvalidInput, message, remedy});
    }

    template <typename T>
    Result<T> located(const Result<T> &result) const
    {
        return result ? result : errorAtLine(line, result.error());
    }
};

Result<QString> rawValueOf(const Field &field);
/// Without the spaces around it.
Result<QString> valueOf(const Field &field);
Result<bool> switchOf(const Field &field);
/// The entries of a map. If `allowed` is not empty, only those keys may occur.
Result<std::vector<Field>> entriesOf(const Field &field, const QStringList &allowed,
                                     const QString &example);
/// The items of a list. A lone value counts as a list of one.
Result<std::vector<Field>> itemsOf(const Field &field, size_t most = kMaxEntries);
Result<QStringList> valuesOf(const Field &field);

template <typename T>
Result<> assign(T &target, Result<T> value)
{
    if (!value)
        return value.error();
    target = std::move(*value);
    return {};
}

} // namespace td
