#pragma once

#include "core/base/Context.h"
#include "core/base/Fd.h"

#include <QUrl>

/// Blocking HTTP, for a worker. An answer of 401 or 403 fails with LoginRejected, one of 404 with
/// NotFound, and a network that gives none with Unreachable.
namespace td {

struct WebSource
{
    QUrl url;
    QByteArray token = {}; ///< It is not passed on to another host that the first one redirects to.
};

struct WebPage
{
    QByteArray body;
    QUrl next; ///< Of a listing that has more pages.
};

Result<WebPage> fetchPage(const WebSource &source, const Context &context);

/// Whether the address always gives the same bytes. If not, a part is resumed only if the server
/// says that the file has not changed.
enum class WebContents { Fixed, MayChange };

/// Appends to the file `part` what it still lacks, and takes up again after a lost link.
/// `progress` is told of the whole file.
Result<> fetchInto(const QString &part, const WebSource &source, WebContents contents,
                   const std::function<void(ByteProgress)> &progress, const Context &context);

/// Waits until no other program holds the lock, and holds it until the result is closed. Hugging
/// Face's own clients take the same kind.
Result<Fd> lockFile(const QString &path, const Context &context);

} // namespace td
