#pragma once

#include <QStringList>

namespace td {

struct Image
{
    QString id; ///< Differs between Docker's image stores; compare fingerprints instead.
    /// A hash of the layers and the settings, the same on every engine.
    QString fingerprint;
    QStringList tags;
    QString architecture;
    qint64 size = 0;
    QString workDir;
    QStringList entrypoint;
    QStringList command;
    QStringList environment;
    /// The SHA-256 of each layer's plain tar, in hex, from the bottom up.
    QStringList layers = {};
    /// Where the overlay2 driver keeps the files of each; empty with any other.
    QStringList layerFolders = {};
    QStringList digests = {}; ///< NAME@DIGEST, by which a registry has it.
};

} // namespace td
