#pragma once

#include "core/sync/Listing.h"

/// What a file's name says about it. Names decide what is copied by default and what travels
/// together. They never decide what is safe to delete.
namespace td {

enum class FileRole {
    Other,
    Weights,
    Index,     ///< Says what is in which shard, and is written after them.
    State,     ///< Needed only to train on: the optimizer, the schedule, random numbers.
    Companion, ///< A config, a tokenizer or the like.
};

FileRole roleOf(const FileEntry &file);

/// Whether each save writes such a file anew.
constexpr bool isSaved(FileRole role)
{
    return role == FileRole::Weights || role == FileRole::Index || role == FileRole::State;
}

/// One of the files that a model is split into.
struct Shard
{
    QByteArray family; ///< The path without the shard's number. Its siblings have the same.
    int number = 0;
    int total = 0; ///< 0 if the name does not say.
};

std::optional<Shard> shardOf(const QByteArray &path);

/// Whether a library gives this name to the weights in a model's folder, as in model.safetensors.
bool isStandardWeights(const QByteArray &path);

} // namespace td
