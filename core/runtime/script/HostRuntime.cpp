#include "core/runtime/script/HostRuntime.h"

#include "core/base/Files.h"
#include "core/base/KeyedLines.h"
#include "core/base/Text.h"
#include "core/runtime/script/ScriptLines.h"

namespace td {

Result<HostEnvironment> HostRuntime::describe(const Context &context) const
{
    const Command look = Command::script(Script::load("host-facts"));
    TD_TRY(exit, host().run(render({kHostImage, look}), context));
    if (exit.ok()) {
        const KeyedLines said(exit.output);
        return HostEnvironment{said.first("python"), said.all("environment")};
    }
    TD_TRY(others, host().run(look, context));
    const QStringList names = KeyedLines(others.output).all("environment");
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("The environment on %1 cannot be entered: %2")
                     .arg(host().name(), lastLines(exit.errors, 1).remove(u"Traindock: "_s)),
                 Tr::tr("Edit the server, and correct its environment or its modules.") +
                     (names.isEmpty()
                          ? QString()
                          : u' ' + Tr::tr("conda has these: %1.").arg(names.join(u", "))),
                 lastLines(exit.errors, 10)};
}

Result<> HostRuntime::checkUsable(const Context &context) const
{
    if (!choice().environment.isEmpty() || !choice().modules.isEmpty())
        TD_CHECK(describe(context));
    return {};
}

Result<std::optional<Image>> HostRuntime::findImage(const QString & /*reference*/,
                                                    const Context & /*context*/) const
{
    Image image;
    image.id = kHostImage;
    return image;
}

QString HostRuntime::environmentLines() const
{
    return Script::load("host-environment").text + ScriptLines::modules(choice()) +
           Command{"enter_environment", expandHome(choice().environment, site().home)}.toShell() +
           u'\n';
}

QString HostRuntime::startLines(const Workload &workload) const
{
    return ScriptLines(workload, site()).withoutContainer();
}

} // namespace td
