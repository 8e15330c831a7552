#pragma once

#include "core/live/LocalCode.h"

namespace td::live {

struct Arrival
{
    Version version;
    /// If the file was saved here at that very moment, the name that this version has got.
    QByteArray displaced = {};
};

/// Puts a file from Live into the desktop's folder, in the place of the version `base`. It removes
/// nothing but that version, and fails with Reason::SourceChanged if something else has the name.
Result<Arrival> receiveFile(const QByteArray &root, const QByteArray &path, const Version &base,
                            const QByteArray &contents, const Context &context);

} // namespace td::live
