#pragma once

#include "core/base/Bytes.h"
#include "core/host/Filesystem.h"
#include "core/host/Runner.h"
#include "core/runtime/Image.h"

namespace td {

/// An image as Apptainer gets it: squashfs files, each of one or more layers, from the bottom up.
struct SquashedImage
{
    Image image;
    QStringList parts;
};

/// The account's images on a server that has Apptainer.
class ApptainerImages
{
public:
    struct Contents
    {
        std::optional<Filesystem> disk;
        QHash<QString, qint64> files; ///< Their sizes, by their names.
        QList<SquashedImage> images;  ///< The newest first.

        /// The files that only the images with these names need.
        [[nodiscard]] QStringList filesOnlyOf(const QStringList &names) const;
    };

    ApptainerImages(std::shared_ptr<Runner> host, QString folder)
        : m_host(std::move(host)), m_folder(std::move(folder))
    {}

    /// The same on every server, since it comes from the fingerprint.
    static QString idOf(const Image &image);
    /// The script that tells apptainer-start.sh about the image with this ID.
    [[nodiscard]] QString scriptOf(const QString &id) const;

    /// By a name or an ID. Nothing if one of its parts has gone.
    Result<std::optional<Image>> find(const QString &reference, const Context &context) const;
    Result<Contents> list(const Context &context) const;
    /// Starts a command that takes a part's bytes from `offset` on, and keeps them in `partial`
    /// until it has `size` of them.
    Result<std::unique_ptr<Process>> startReceiving(const QString &part, const QString &partial,
                                                    qint64 offset, qint64 size,
                                                    const Context &context) const;
    /// Makes an image of parts that have arrived, under its ID and its tags.
    Result<> add(const SquashedImage &image, const Context &context) const;
    /// Removes the images with these names, and the parts that no other has.
    Result<> remove(const QStringList &names, const Context &context) const;

    [[nodiscard]] Error cannotWrite(const Exit &exit) const;

private:
    [[nodiscard]] Command command(Command::Arguments arguments) const;

    std::shared_ptr<Runner> m_host;
    QString m_folder;
};

} // namespace td
