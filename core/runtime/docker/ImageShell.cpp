#include "core/runtime/docker/ImageShell.h"

#include <QRegularExpression>

namespace td {

Command shellInImage(const Image &image, const QString &reference, const QString &script)
{
    static const QRegularExpression wrapper(uR"(entrypoint|\b(tini|dumb-init|conda run)\b)"_s);
    const bool passesOn =
        image.entrypoint.join(u' ').contains(wrapper) &&
        image.entrypoint.filter(QRegularExpression(uR"(\.py\z|\A-c\z)"_s)).isEmpty();
    if (passesOn)
        return {reference, "sh", "-c", script};
    return {"--entrypoint", "sh", reference, "-c", script};
}

} // namespace td
