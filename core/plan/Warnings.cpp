#include "core/plan/Warnings.h"

#include "core/base/Tr.h"

namespace td {

bool holdsLaunch(const Error &warning)
{
    return warning.code == ErrorCode::Warning || warning.code == ErrorCode::GpusBusy;
}

void WarningCollector::warning(const Error &warning)
{
    if (m_overruled && holdsLaunch(warning) && !m_overruled->covers(warning))
        m_open.append(warning.message);
    m_inner.warning(warning);
}

Result<> WarningCollector::hold() const
{
    if (m_open.isEmpty())
        return {};
    return Error{ErrorCode::Warning, Tr::tr("The checks have warnings, so nothing was sent."),
                 Tr::tr("Put right what they name, or run without --strict."), m_open.join(u'\n')};
}

} // namespace td
