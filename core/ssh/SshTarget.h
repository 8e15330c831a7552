#pragma once

#include "core/base/Context.h"
#include "core/base/EnumNames.h"

namespace td {

enum class LoginMethod { Automatic, Agent, Key, Password };
constexpr EnumNames<LoginMethod, 4> kLoginMethodNames{{"automatic", "agent", "key", "password"}};

/// A server as the user gave it. What is left empty comes from ssh_config.
struct SshAddress
{
    QString host; ///< A name, an address or an ssh_config alias.
    QString user = {};
    std::optional<quint16> port = {};
    LoginMethod login = LoginMethod::Automatic;
    QString keyFile = {};
    QString jump = {}; ///< As for `ssh -J`.

    bool operator==(const SshAddress &) const = default;
    /// `user@host:port`, without the parts that are not set.
    [[nodiscard]] QString toText() const;
    /// What tells `ssh` to go there.
    [[nodiscard]] QStringList sshArguments(const QString &configFile) const;
};

Result<quint16> parsePort(const QString &text);

/// Reads `[user@]host[:port]`; an IPv6 address with a port goes in brackets.
Result<SshAddress> parseSshAddress(const QString &text);

/// Everything needed to connect, as OpenSSH would resolve it.
struct SshTarget
{
    QString hostName;
    QString user;
    quint16 port = 22;
    LoginMethod login = LoginMethod::Automatic;
    QStringList methods; ///< The ways to log in that ssh_config allows, by their names there.
    QStringList identityFiles;
    bool identitiesOnly = false;
    QString identityAgent;  ///< Empty for SSH_AUTH_SOCK; `none` for no agent.
    QString knownHostsName; ///< `host` or `[host]:port`
    QStringList userKnownHosts;
    QStringList globalKnownHosts;
    bool acceptsNewHostKeys = false;
    QStringList certificateFiles;
    QString smartCardLibrary;
    QString proxyJump;
    QString proxyCommand; ///< Shell code, with its tokens filled in.
    QString remoteCommand;
    // The algorithms that ssh_config allows, each as a list with commas.
    QString hostKeyAlgorithms;
    QString keyAlgorithms;
    QString keyExchanges;
    QString ciphers;
    QString macs;

    /// The name of the account's password among the Secrets.
    [[nodiscard]] QString passwordKey() const;
};

/// Asks `ssh -G`, since libssh's own reading of ssh_config differs from OpenSSH's in many ways.
/// An empty `configFile` means the user's and the system's.
Result<SshTarget> resolveSshTarget(const SshAddress &address, const QString &configFile,
                                   const Context &context);

} // namespace td
