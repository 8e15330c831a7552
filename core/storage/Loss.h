#pragma once

#include "core/machine/Machine.h"
#include "core/results/Outputs.h"

namespace td {

/// The outputs of which this computer has no current copy, whatever their names. Each holds only
/// the files that are lacking.
struct Loss
{
    QList<Output> outputs = {};
    std::optional<Error> doubt = {}; ///< Why there may be more.

    [[nodiscard]] bool isNone() const { return outputs.isEmpty() && !doubt; }
};

/// Looks into the run's folder for downloads, and into every other that it was fetched to.
Result<Loss> findLoss(const Settings &settings, const RunRef &subject, const Context &context);
/// The same, for some of the outputs that `server` lists.
Result<QList<Output>> withoutCopies(const Settings &settings, const RunRef &subject,
                                    const Listing &server, QList<Output> outputs,
                                    const Context &context);

} // namespace td
