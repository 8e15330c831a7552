#include "core/machine/Machine.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/host/LocalHost.h"
#include "core/scheduler/DirectScheduler.h"
#include "core/secrets/Keychain.h"
#include "core/ssh/SshHost.h"

#include <QDir>

#include <future>

namespace td {
namespace {

QString sudoKey(const QString &address)
{
    return u"sudo "_s + address;
}

Result<Account> readAccount(Host &host, const QString &runRoot, const Context &context)
{
    const Command command = Command::script(
        R"sh(printf '%s\0' "$(id -un)" "$(id -u)" "$(id -g)" "$HOME" \
    "$(uname -n) $(cat /etc/machine-id 2>/dev/null)" "$(id -G)")sh");
    TD_TRY(exit, host.run(command, context));
    const QStringList fields = QString::fromUtf8(exit.output).split(QChar::Null);
    if (fields.size() != 7 || fields[1].isEmpty() || !fields[3].startsWith(u'/')) {
        return commandFailed(command, exit,
                             Tr::tr("Cannot find out about your account on %1.").arg(host.name()),
                             Tr::tr("It needs a home folder and the usual tools (coreutils)."));
    }
    const auto absolute = [&](const QString &path) {
        return QDir::cleanPath(expandHome(path, fields[3]));
    };
    // A chosen folder for runs is where the user has room, and it may be shared with others.
    const bool isChosen = !runRoot.isEmpty();
    QList<uint> groups;
    for (const QString &group : fields[5].split(u' ', Qt::SkipEmptyParts)) {
        if (group != fields[2])
            groups.append(group.toUInt());
    }
    return Account{
        fields[0],
        fields[1].toUInt(),
        fields[2].toUInt(),
        fields[3],
        sha256Hex("traindock " + fields[4].toUtf8()).left(16),
        absolute(isChosen ? runRoot : u"~/.traindock/runs"_s),
        absolute(isChosen ? runRoot + u"/.layers-"_s + fields[1] : u"~/.traindock/layers"_s),
        groups};
}

} // namespace

std::shared_ptr<Machine> Machine::local()
{
    return std::make_shared<Machine>(std::make_shared<LocalHost>(), std::make_shared<Secrets>(),
                                     QString());
}

std::shared_ptr<Machine> Machine::remote(const SavedServer &server, const QString &sshConfigFile)
{
    const auto secrets = std::make_shared<Secrets>();
    return std::make_shared<Machine>(
        std::make_shared<SshHost>(server.name, server.address, sshConfigFile, secrets), secrets,
        server.runRoot, server.address.toText());
}

Result<std::shared_ptr<Machine>> Machine::named(const QString &text, const Settings &settings,
                                                const QString &sshConfigFile)
{
    if (text == kLocalServerName)
        return local();
    TD_TRY(server, settings.resolve(text));
    return remote(server, sshConfigFile);
}

void Machine::forgetPasswords(const SshAddress &address, const QString &sshConfigFile,
                              const Context &context)
{
    keychain::erase(sudoKey(address.toText()), context.stop);
    if (const auto target = resolveSshTarget(address, sshConfigFile, context))
        keychain::erase(target->passwordKey(), context.stop);
}

Machine::Machine(std::shared_ptr<Host> host, std::shared_ptr<Secrets> secrets, QString runRoot,
                 QString address)
    : m_host(std::move(host)),
      m_secrets(std::move(secrets)),
      m_runRoot(std::move(runRoot)),
      m_address(std::move(address))
{}

Result<Account> Machine::account(const Context &context)
{
    return m_accountTurnstile.pass(context.stop, [&]() -> Result<Account> {
        if (!m_account) {
            TD_TRY(found, readAccount(*m_host, m_runRoot, context));
            m_account = found;
        }
        return *m_account;
    });
}

Result<std::shared_ptr<const Runtime>> Machine::runtime(const Context &context)
{
    TD_TRY(found, docker(context));
    return std::make_shared<const DockerRuntime>(m_host, found);
}

Result<std::shared_ptr<const Scheduler>> Machine::scheduler(const Context &context)
{
    TD_TRY(found, docker(context));
    return std::make_shared<const DirectScheduler>(
        std::make_shared<const DockerRuntime>(m_host, found));
}

Result<> Machine::prepare(const Context &context)
{
    // Only this thread may ask the user, so the other waits for the login.
    TD_CHECK(m_host->connect(context));
    const auto found = std::async(std::launch::async, [&] { return account({context.stop}); });
    TD_CHECK(docker(context));
    found.wait();
    TD_CHECK(account(context));
    m_isPrepared = true;
    return {};
}

Result<Docker> Machine::findDocker(Recall recall, const Context &context)
{
    return m_dockerTurnstile.pass(context.stop, [&]() -> Result<Docker> {
        if (m_docker && m_docker->hasStalePassword())
            m_secrets->reject(sudoKey(m_address), context);
        else if (m_docker && recall == Recall::Yes)
            return *m_docker;
        m_docker.reset();
        // What only the user can mend is not tried again without the user.
        if (m_sudoFailure && !context.prompter)
            return *m_sudoFailure;

        m_sudoFailure.reset();
        TD_CHECK(m_host->connect(context)); // A failed login is the host's own affair.
        auto docker = Docker::connect(m_host, *m_secrets, sudoKey(m_address), context);
        if (docker)
            m_docker = *docker;
        else if (needsLogin(docker.error()) || docker.error().code == ErrorCode::SudoRefused)
            m_sudoFailure = docker.error();
        return docker;
    });
}

} // namespace td
