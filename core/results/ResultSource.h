#pragma once

#include "core/run/RunOutputs.h"

namespace td {

/// Where a run's results are read from: its folder for the owner, and its link for a teammate.
class ResultSource
{
public:
    ResultSource() = default;
    virtual ~ResultSource() = default;
    Q_DISABLE_COPY_MOVE(ResultSource)

    /// Whether the run may still write.
    [[nodiscard]] virtual bool mayChange() const = 0;
    virtual Result<ResultListing> list(const Context &context) = 0;
    /// File by file. downloadOutputs() is what keeps a checkpoint together.
    virtual Result<SyncReport> copy(const SyncRequest &request, const Context &context) = 0;
    /// Gives fewer bytes where the file ends.
    virtual Result<QByteArray> read(const QByteArray &path, qint64 offset, qint64 size,
                                    const Context &context) = 0;
};

/// The results of one of the account's own runs.
class RunResults : public ResultSource
{
public:
    explicit RunResults(RunRef subject) : m_subject(std::move(subject)) {}

    [[nodiscard]] bool mayChange() const override { return m_subject.run.mayGoOn(); }
    Result<ResultListing> list(const Context &context) override;
    Result<SyncReport> copy(const SyncRequest &request, const Context &context) override;
    Result<QByteArray> read(const QByteArray &path, qint64 offset, qint64 size,
                            const Context &context) override;

private:
    RunRef m_subject;
};

} // namespace td
