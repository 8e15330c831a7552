#include "core/base/Context.h"

namespace td {

QString stepTitle(Step step)
{
    switch (step) {
    case Step::Check:
        return Tr::tr("Check");
    case Step::Build:
        return Tr::tr("Build");
    case Step::Ship:
        return Tr::tr("Ship");
    case Step::Data:
        return Tr::tr("Data");
    case Step::Launch:
        return Tr::tr("Launch");
    case Step::Dashboard:
        return Tr::tr("Dashboard");
    }
    return {};
}

void Reporter::interrupted(const Error &cause)
{
    status(Tr::tr("%1 Reconnecting…").arg(cause.message));
}

Reporter &Reporter::silent()
{
    static Reporter reporter;
    return reporter;
}

Result<> Context::checkStop() const
{
    if (stop.stop_requested())
        return Error::cancelled();
    return {};
}

} // namespace td
