#pragma once

#include "core/runtime/docker/Docker.h"

/// Everything that an engine holds, Traindock's or not, for people to look at and tidy.
/// Sizes and ages are in Docker's own words.
namespace td {

struct ImageSummary
{
    QString reference; ///< The ID if the image has no name.
    QString id;
    QString size;
    QString age;
};

struct ContainerSummary
{
    QString id;
    QString name;
    QString image;
    QString status;
    QString size;  ///< Of what it has written.
    QString owner; ///< Empty unless Traindock started it.
    bool running = false;
};

struct DiskUse
{
    QString size;
    QString reclaimable;
};

template <typename Item>
struct Inventory
{
    QList<Item> items;
    DiskUse disk;
};

struct ImageSizes
{
    qint64 total = 0;
    qint64 unused = 0; ///< At least this much belongs only to images that no container uses.
    QHash<QString, qint64> own = {}; ///< What each image shares with no other, by its full ID.
};

Result<ImageSizes> measureImages(const Docker &docker, const Context &context);
Result<Inventory<ImageSummary>> listImages(const Docker &docker, const Context &context);
Result<Inventory<ContainerSummary>> listContainers(const Docker &docker, const Context &context);

/// Full IDs, by `REPOSITORY:TAG`.
Result<QHash<QString, QString>> imageIdsByName(const Docker &docker, const Context &context);

enum class ObjectKind { Image, Container };

/// What `docker inspect` prints, with the values of variables that look like secrets hidden.
Result<QString> inspectText(const Docker &docker, ObjectKind kind, const QString &name,
                            const Context &context);

/// Never by force: Docker refuses a running container, or an image that a container uses.
/// A container's volumes stay.
Result<> removeGently(const Docker &docker, ObjectKind kind, const QString &name,
                      const Context &context);

} // namespace td
