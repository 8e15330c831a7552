#pragma once

#include "core/base/Context.h"
#include "core/project/Spec.h"

/// Fetches models into the user's own Hugging Face cache, in the layout that its clients use.
namespace td {

struct HubFile
{
    QString path;
    QString blob = {}; ///< Its name in the cache: its SHA-256, or for a small file git's hash.
    qint64 size = 0;
};

/// One revision of a model, and those of its files that are wanted.
struct HubListing
{
    HubModel model;
    QString commit;
    QList<HubFile> files;

    /// Where this computer has the file, once it is fetched.
    [[nodiscard]] QString pathOf(const HubFile &file) const;
};

/// Such as `models--timm--resnet18.a1_in1k`.
QString hubFolderName(const QString &model);

/// Asks Hugging Face only about a revision that the cache does not know yet. If it gives no answer,
/// whatever the cache has of the model will do, with a warning.
Result<HubListing> listModel(const HubModel &model, const Context &context);
/// Downloads the files that the cache lacks, and checks them.
Result<> fetchModel(const HubListing &listing, const Context &context);

} // namespace td
