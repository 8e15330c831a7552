#pragma once

#include <QStringList>

#include <optional>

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
    QString user = {};        ///< Its USER; empty means root.

    /// The value that it gives a variable, if it gives one.
    [[nodiscard]] std::optional<QString> variable(const QString &name) const
    {
        for (const QString &line : environment) {
            if (line.startsWith(name + u'='))
                return line.mid(name.size() + 1);
        }
        return {};
    }
};

} // namespace td
