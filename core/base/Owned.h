#pragma once

#include <memory>

namespace td {

template <auto Free>
struct FreeWith
{
    template <typename T>
    void operator()(T *handle) const
    {
        Free(handle);
    }
};

/// Owns a handle of a C library: `Owned<ssh_key_struct, ssh_key_free>`.
template <typename T, auto Free>
using Owned = std::unique_ptr<T, FreeWith<Free>>;

} // namespace td
