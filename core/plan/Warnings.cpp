#include "core/plan/Warnings.h"

#include "core/base/Tr.h"

#include <QRegularExpression>

namespace td {

bool holdsLaunch(const Error &warning)
{
    return warning.code == ErrorCode::Warning || warning.code == ErrorCode::GpusBusy;
}

// Sizes and process IDs change from one launch to the next, and the doubt stays the same.
QString OverruledWarnings::keyOf(const Error &warning)
{
    static const QRegularExpression amount(uR"([\d.,]+ (?:[kMGT]i?B|bytes|字节)(?![a-z]))"_s);
    return warning.message.section(u'\n', 0, 0).remove(amount);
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
