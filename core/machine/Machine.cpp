#include "core/machine/Machine.h"

#include "core/host/LocalHost.h"
#include "core/scheduler/DirectScheduler.h"
#include "core/secrets/Keychain.h"
#include "core/ssh/SshHost.h"

#include "core/runtime/script/HostRuntime.h"
#include <future>

namespace td {
namespace {

QString sudoKey(const QString &address)
{
    return u"sudo "_s + address;
}

Platform enginePlatform(const std::shared_ptr<Host> &host, const Docker &docker)
{
    const auto runtime = std::make_shared<const DockerRuntime>(host, docker);
    return {runtime, std::make_shared<const DirectScheduler>(runtime), docker};
}

Platform scriptPlatform(const std::shared_ptr<Host> &host, const Account &account, RuntimeKind kind,
                        const RuntimeChoice &choice)
{
    const HostOffers &offers = account.offers;
    const ScriptSite site{{.version = {},
                           .architecture = imageArchitecture(offers.processor),
                           .cpus = offers.cpus,
                           .kind = kind,
                           .cluster = offers.cluster,
                           .limitsMemory = !offers.cluster.isEmpty()},
                          choice,
                          account.home,
                          account.ownFolder(u"volumes"_s)};
    std::shared_ptr<const ScriptRuntime> runtime;
    if (kind == RuntimeKind::Host)
        runtime = std::make_shared<HostRuntime>(host, site);
    else
        runtime = std::make_shared<ApptainerRuntime>(host, site, offers.apptainer,
                                                     account.ownFolder(u"images"_s));
    const QString tasks = account.ownFolder(u"tasks"_s) + u'/';
    const bool hasSlurm = site.engine.hasSlurm();
    const auto scheduler = std::make_shared<const ScriptScheduler>(
        host, runtime,
        ScriptScheduler::Folders{tasks + account.computerId,
                                 hasSlurm ? tasks + account.hostId : QString()},
        hasSlurm ? std::optional(Slurm(host, offers.variables)) : std::nullopt);
    return {runtime, scheduler, {}, scheduler};
}

} // namespace

const ApptainerRuntime *Platform::apptainer() const
{
    return dynamic_cast<const ApptainerRuntime *>(runtime.get());
}

const Slurm *Platform::slurm() const
{
    return scripts ? scripts->slurm() : nullptr;
}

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
        server.runRoot, server.address.toText(), server.runtime);
}

void Machine::forgetPasswords(const SshAddress &address, const QString &sshConfigFile,
                              const Context &context)
{
    keychain::erase(sudoKey(address.toText()), context.stop);
    if (const auto target = resolveSshTarget(address, sshConfigFile, context))
        keychain::erase(target->passwordKey(), context.stop);
}

Machine::Machine(std::shared_ptr<Host> host, std::shared_ptr<Secrets> secrets, QString runRoot,
                 QString address, RuntimeChoice choice)
    : m_host(std::move(host)),
      m_secrets(std::move(secrets)),
      m_runRoot(std::move(runRoot)),
      m_address(std::move(address)),
      m_choice(std::move(choice))
{}

Result<Account> Machine::account(const Context &context)
{
    return m_accountTurnstile.pass(context.stop, [&]() -> Result<Account> {
        if (!m_account) {
            TD_TRY(found, readAccount(*m_host, m_runRoot, m_choice, context));
            m_account = found;
        }
        return *m_account;
    });
}

Result<Docker> Machine::docker(const Context &context)
{
    TD_TRY(found, platform(context));
    if (found.docker)
        return *found.docker;
    return Error{ErrorCode::InvalidInput,
                 Tr::tr("This takes Docker or Podman, and %1 runs without them.").arg(name()),
                 Tr::tr("Choose another server.")};
}

Result<std::shared_ptr<const Runtime>> Machine::runtime(const Context &context)
{
    TD_TRY(found, platform(context));
    return found.runtime;
}

Result<std::shared_ptr<const Scheduler>> Machine::scheduler(const Context &context)
{
    TD_TRY(found, platform(context));
    return found.scheduler;
}

std::optional<Engine> Machine::knownEngine() const
{
    const std::scoped_lock lock(m_engineMutex);
    return m_engine;
}

Result<> Machine::prepare(const Context &context)
{
    // Only this thread may ask the user, so the other waits for the login.
    TD_CHECK(m_host->connect(context));
    const auto found = std::async(std::launch::async, [&] { return account({context.stop}); });
    TD_CHECK(platform(context));
    found.wait();
    TD_CHECK(account(context));
    m_isPrepared = true;
    return {};
}

// Wherever Docker is installed, it is what is meant, even while it is down or closed to the
// account.
Result<Platform> Machine::discover(const Context &context)
{
    std::optional<RuntimeKind> kind = m_choice.kind;
    if (kind.value_or(RuntimeKind::Docker) == RuntimeKind::Docker) {
        const auto docker = Docker::connect(m_host, *m_secrets, sudoKey(m_address), context);
        if (docker)
            return enginePlatform(m_host, *docker);
        if (kind || docker.error().reason != Reason::ProgramMissing)
            return docker.error();
        TD_TRY(own, account(context));
        kind = runtimeAmong(own.offers);
        if (!kind)
            return docker.error();
    }
    if (kind == RuntimeKind::Podman) {
        TD_TRY(podman, Docker::connectPodman(m_host, context));
        return enginePlatform(m_host, podman);
    }
    TD_TRY(own, account(context));
    return scriptPlatform(m_host, own, kind.value_or(RuntimeKind::Host), m_choice);
}

Result<Platform> Machine::findPlatform(Recall recall, const Context &context)
{
    return m_platformTurnstile.pass(context.stop, [&]() -> Result<Platform> {
        if (m_platform && m_platform->docker && m_platform->docker->hasStalePassword())
            m_secrets->reject(sudoKey(m_address), context);
        else if (m_platform && recall == Recall::Yes)
            return *m_platform;
        // What the host offers instead of Docker may have changed too.
        if (recall == Recall::No && !(m_platform && m_platform->docker)) {
            const auto forget = [this] {
                m_account.reset();
                return Result<>();
            };
            TD_CHECK(m_accountTurnstile.pass(context.stop, forget));
        }
        m_platform.reset();
        // What only the user can mend is not tried again without the user.
        if (m_sudoFailure && !context.prompter)
            return *m_sudoFailure;

        m_sudoFailure.reset();
        TD_CHECK(m_host->connect(context)); // A failed login is the host's own affair.
        Result<Platform> found = discover(context);
        if (found) {
            m_platform = *found;
            const std::scoped_lock lock(m_engineMutex);
            m_engine = found->engine();
        } else if (needsLogin(found.error()) || found.error().code == ErrorCode::SudoRefused) {
            m_sudoFailure = found.error();
        }
        return found;
    });
}

} // namespace td
