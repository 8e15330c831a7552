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

QString imageArchitecture(const QString &kernel)
{
    static const QHash<QString, QString> names{{u"x86_64"_s, u"amd64"_s},
                                               {u"aarch64"_s, u"arm64"_s},
                                               {u"armv7l"_s, u"arm"_s},
                                               {u"i686"_s, u"386"_s},
                                               {u"loongarch64"_s, u"loong64"_s}};
    return names.value(kernel, kernel);
}

QStringList secretNamesOf(const Workload &workload)
{
    QStringList names;
    for (const QByteArray &line : workload.secrets.split('\n')) {
        if (!line.isEmpty())
            names.append(QString::fromUtf8(line.left(line.indexOf('='))));
    }
    return names;
}

} // namespace td
