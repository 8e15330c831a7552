#pragma once

#include "core/base/Job.h"
#include "core/machine/Machine.h"

#include <list>

namespace td {

/// Keeps the tunnels that the user has saved for one server open.
class TunnelKeeper : public QObject
{
    Q_OBJECT

public:
    explicit TunnelKeeper(std::shared_ptr<Machine> machine) : m_machine(std::move(machine)) {}

    /// Those that are open already stay untouched.
    void keep(const QList<ForwardRequest> &requests);

signals:
    void failed(const td::Error &error);

private:
    struct Kept
    {
        ForwardRequest request;
        Job job;
    };

    std::shared_ptr<Machine> m_machine;
    std::list<Kept> m_kept;
};

} // namespace td
