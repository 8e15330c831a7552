#pragma once

#include "core/host/LocalHost.h"
#include "core/machine/Machine.h"

#include <QTemporaryDir>

#include <mutex>

namespace td::test {

/// A server for unit tests. Its files are real, in a temporary folder, and its engine is a table of
/// containers that a test can make fail at any call.
class ScriptedServer final : public Host
{
public:
    ScriptedServer() = default;
    static std::shared_ptr<Machine> machineOf(const std::shared_ptr<ScriptedServer> &server);

    /// Called before each docker command with its verb. An Exit is the command's outcome, and an
    /// error is the link's. With nothing, the command works.
    std::function<std::optional<Result<Exit>>(const QString &verb)> intercept;

    [[nodiscard]] QString runRoot() const { return m_root.path(); }
    /// Docker's word for the state of each container.
    [[nodiscard]] QStringList states() const;
    void setStates(const char *state);

    [[nodiscard]] QString name() const override { return QStringLiteral("scripted"); }
    [[nodiscard]] bool isLocal() const override { return false; }
    Result<std::unique_ptr<Process>> start(const Command &command, StreamMode mode,
                                           const Context &context) override;
    Result<std::unique_ptr<TerminalProcess>>
    openTerminal(const std::optional<Command> & /*command*/, QSize /*grid*/,
                 const Context & /*context*/) override
    {
        return Error();
    }
    Result<Fd> openStream(quint16 /*port*/, const Context & /*context*/) override
    {
        return Error();
    }
    Result<std::unique_ptr<Forward>> forward(const ForwardRequest & /*request*/) override
    {
        return Error();
    }

private:
    Exit answer(const QStringList &words);

    QTemporaryDir m_root;
    LocalHost m_local;
    mutable std::mutex m_mutex;
    QMap<QString, Json> m_containers;
};

} // namespace td::test
