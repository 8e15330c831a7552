#include "core/runtime/Workload.h"

#include <QRegularExpression>

namespace td {

QStringList wrapperEntrypoint(const Image &image)
{
    static const QRegularExpression wrapper(uR"(entrypoint|\b(tini|dumb-init|conda run)\b)"_s);
    static const QRegularExpression program(uR"(\.py\z|\A-c\z)"_s);
    const bool passesOn =
        image.entrypoint.join(u' ').contains(wrapper) && image.entrypoint.filter(program).isEmpty();
    return passesOn ? image.entrypoint : QStringList();
}

Workload commandInImage(const Image &image, const Command &command)
{
    const QStringList wrapper = wrapperEntrypoint(image);
    if (wrapper.isEmpty())
        return {image.id, command};
    return {image.id, Command::script(Script::load("through-entrypoint"),
                                      {Command().addAll(wrapper).toShell()})
                          .addAll(command.arguments())};
}

} // namespace td
