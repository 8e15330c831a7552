#include "core/dashboard/Dashboard.h"
#include "core/launch/Launch.h"
#include "core/project/Trust.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "core/run/RunLog.h"
#include "core/ssh/SshHost.h"
#include "core/sync/Sync.h"
#include "tests/support/Lab.h"
#include "tests/support/ScriptedUser.h"

#include <future>

using namespace td;
using namespace td::test;

/// The accounts that people really have: each way in, each shell, each way to Docker.
class AccountsTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    ScriptedUser m_user;
    Recorder m_recorder;

    Context context() { return {{}, &m_recorder, &m_user}; }

    Result<QString> say(Host &host, const char *script)
    {
        TD_TRY(exit, host.run(Command::script(script), context()));
        return QString::fromUtf8(exit.output).trimmed();
    }

    Result<QString> sayAs(const SshAddress &address, const QByteArray &config,
                          const char *script = "id -un")
    {
        const QString file = m_folder->filePath(u"config"_s);
        writeFile(file, config + "\nHost *\nUserKnownHostsFile " +
                            lab::value("knownHosts").toUtf8() + "\nInclude " +
                            lab::value("sshConfig").toUtf8() + '\n');
        SshHost host(u"server"_s, address, file);
        return say(host, script);
    }

    /// Ships, launches with a secret, reads the log, fetches and deletes. Gives what came home.
    Result<QByteArray> wholeJob(Machine &server)
    {
        const QString folder = m_folder->filePath(u"项目 'a' $b"_s);
        lab::writeProject(folder,
                          "code: .\noutputs: runs\nsecrets: [LAB_SECRET]\ncommand: umask 077; test "
                          "-s built -a -s Dockerfile && echo $LAB_SECRET | tee runs/重 量",
                          "RUN echo >built " + m_folder->path().toUtf8());
        qputenv("LAB_SECRET", "s3cret");
        TD_TRY(project, loadProject(folder));
        TD_TRY(run, launch({project, {}, privilegesOf(project).digest}, *Machine::local(), server,
                           context()));
        Recorder log;
        TD_CHECK(readLog(server, run, {true}, {{}, &log}));
        TD_CHECK(syncFolders(
            server.host(),
            {Direction::Down, m_folder->filePath(u"home"_s), run.outputsFolder().toUtf8()},
            context()));
        TD_CHECK(deleteRun(server, run, context()));
        return log.text + readFile(m_folder->filePath(u"home/重"_s));
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        m_folder.emplace();
        m_user = {};
        m_recorder = {};
    }

    void everyLoginShell_data()
    {
        QTest::addColumn<QByteArray>("shell");
        for (const char *shell : {"bash", "zsh", "tcsh", "fish"})
            QTest::newRow(shell) << QByteArray(shell);
    }

    void everyLoginShell()
    {
        QFETCH(QByteArray, shell);
        const QString home = u"/home/"_s + QString::fromLatin1(shell);
        const auto machine = lab::machine(("lab-" + shell).constData(), u"~/运行 'x' \"y\" $z"_s);
        std::mt19937 random(10);
        for (int round = 0; round < 12; ++round) {
            Command command = Command::script("printf '%s\\0' \"$@\"; cat");
            QByteArray expected;
            for (auto count = 1 + random() % 600; count > 0; --count) {
                const QString text = awkwardText(random);
                command.add({text});
                expected += text.toUtf8() + '\0';
            }
            const auto exit = machine->host().feed(command, expected, {});
            VERIFY_OK(exit);
            QCOMPARE(exit->output, expected + expected);
            QCOMPARE(exit->errors, QByteArray());
        }

        const QString listing = u"ls -A %1 | grep -v 运行"_s.arg(home);
        const QString before = lab::onServer(listing);
        const auto result = wholeJob(*machine);
        VERIFY_OK(result);
        QCOMPARE(*result, "***\ns3cret\n");
        QCOMPARE(lab::onServer(listing), before);
    }

    void everyWayToDocker_data()
    {
        QTest::addColumn<QByteArray>("account");
        QTest::addColumn<AccessKind>("kind");
        const auto row = [](const char *account, AccessKind kind) {
            QTest::newRow(account) << QByteArray(account) << kind;
        };
        row("sudo-free", AccessKind::Sudo);
        row("sudo-docker", AccessKind::Sudo);
        row("sudo-password", AccessKind::SudoWithPassword);
        row("sudo-docker-password", AccessKind::SudoWithPassword);
        row("rootless", AccessKind::Rootless);
    }

    void everyWayToDocker()
    {
        QFETCH(QByteArray, account);
        QFETCH(AccessKind, kind);
        if (kind == AccessKind::Rootless)
            lab::onServer(u"/usr/local/sbin/start-rootless-docker"_s);
        m_user.secret = lab::value("password");
        const auto machine = lab::machine(("lab-" + account).constData());
        const auto result = wholeJob(*machine);
        VERIFY_OK(result);
        QCOMPARE(*result, "***\ns3cret\n");
        const auto docker = machine->docker({});
        QCOMPARE(docker->access(), kind);
        QCOMPARE(docker->engine().rootless, kind == AccessKind::Rootless);
        QCOMPARE(m_user.prompts.size(), kind == AccessKind::SudoWithPassword ? 1 : 0);
        QVERIFY(!m_recorder.text.contains(m_user.secret->toUtf8()));

        // The password is in no process's arguments or environment, and the process can be ended.
        auto events = docker->startEvents(u"marker"_s, {});
        QTRY_VERIFY(lab::serverProcesses(u"label=marker"_s) > 0);
        QCOMPARE(lab::onServer(u"cat /proc/[0-9]*/cmdline /proc/[0-9]*/environ 2>/dev/null | "
                               u"grep -acF -f /dev/fd/4 4<<E || true\n%1\nE"_s.arg(*m_user.secret)),
                 u"0");
        events->reset();
        QTRY_COMPARE(lab::serverProcesses(u"label=marker"_s), 0);
    }

    void aWrongSudoPasswordFailsOnce()
    {
        const auto machine = lab::machine("lab-sudo-password");
        QCOMPARE(machine->docker({}).error().code, ErrorCode::LoginNeeded);
        m_user.secret = u"wrong"_s;
        VERIFY_FAILS(machine->docker(context()), "sudo on lab-sudo-password rejected the password");
        QCOMPARE(machine->docker({}).error().code, ErrorCode::SudoRefused);
        QCOMPARE(m_user.prompts.size(), 1);

        m_user.secret = lab::value("password");
        VERIFY_OK(machine->docker(context()));
        VERIFY_FAILS(lab::machine("lab-visitor")->docker(context()), "with sudo or without");
        VERIFY_FAILS(lab::machine("lab-sudo-tty")->docker(context()), "requiretty");
    }

    void aSudoPasswordThatWasChangedIsAskedForAgain()
    {
        const auto machine = lab::machine("lab-sudo-password");
        const auto change = [](const QString &to) {
            lab::onServer(u"echo sudo-password:%1 | chpasswd"_s.arg(to));
        };
        const auto undo = qScopeGuard([&] { change(lab::value("password")); });
        m_user.secret = lab::value("password");
        VERIFY_OK(listRuns(*machine, context()));
        m_user.secret = u"changed"_s;
        change(*m_user.secret);
        VERIFY_FAILS(listRuns(*machine, {}), "rejected the password");
        QCOMPARE(listRuns(*machine, {}).error().code, ErrorCode::LoginNeeded);
        VERIFY_OK(listRuns(*machine, context()));
    }

    void factorsComeInTheServersOrder()
    {
        const QString reload = u"\nkill -HUP $(pgrep -f '^sshd: .*listener')"_s;
        lab::onServer(
            u"cd /etc/ssh; cp sshd_config kept\n"
            u"printf 'Match User trainer\\nAuthenticationMethods password,publickey\\n' >>sshd_config"_s +
            reload);
        const auto undo = qScopeGuard([&] {
            lab::onServer(u"cd /etc/ssh; mv kept sshd_config"_s + reload);
            m_user.secret.reset();
            QTRY_VERIFY(sayAs({u"lab-server"_s}, {}));
        });
        m_user.secret = lab::value("password");
        QTRY_VERIFY(sayAs({u"lab-server"_s}, {}) && !m_user.prompts.isEmpty());
    }

    void sshConfigCanRuleOutKeys()
    {
        m_user.secret = lab::value("password");
        QCOMPARE(sayAs({u"lab-server"_s}, "PubkeyAuthentication no"), u"trainer");
        QCOMPARE(m_user.prompts.size(), 1);
    }

    void thePasswordStaysOutOfTheStreamWhenSudoDoesNotAsk()
    {
        const std::shared_ptr<Machine> machine = lab::machine("lab-sudo-free");
        DockerAccess access({machine, &machine->host()}, AccessKind::SudoWithPassword, "password");
        QCOMPARE(access.feed({"cat"}, "payload", {})->output, "payload");

        const std::shared_ptr<Machine> asking = lab::machine("lab-sudo-password");
        DockerAccess wrong({asking, &asking->host()}, AccessKind::SudoWithPassword, "wrong");
        const auto exit = wrong.feed({"cat"}, lab::value("password").toUtf8() + "\npayload", {});
        QVERIFY(!exit->ok() && exit->output.isEmpty());
    }

    void sudoOnTheDesktopsSide()
    {
        // The lab's server stands in as a desktop whose user needs sudo.
        lab::onDesktop(u"ssh -F %1 lab-root 'cat >/tmp/cli; chmod 755 /tmp/cli' <%2"_s.arg(
            lab::value("sshConfig"), lab::cliPath()));
        const QString output = lab::onServer(
            u"cd /home/sudo-password; printf '#!/bin/sh\\necho %1' >ask; chmod 755 ask\n"
            u"runuser -u sudo-password -- env LANG=C.UTF-8 HOME=$PWD SUDO_ASKPASS=$PWD/ask "
            u"/tmp/cli runs local\n"
            u"rm ask /tmp/cli"_s.arg(lab::value("password")));
        VERIFY_HAS(output, u"NAME"_s);
    }

    void oneCodeServesAllTheWork()
    {
        const auto machine = lab::machine("lab-otp");
        m_user.secret = lab::onServer(u"/usr/local/sbin/next-code"_s);
        const Spec spec{u"otp"_s, {ImageSource::Kind::Use, lab::image("python")}, u"true"_s};
        const auto run = launch({{m_folder->path(), spec}}, *Machine::local(), *machine, context());
        VERIFY_OK(run);
        std::stop_source answered;
        const auto watched =
            watchDashboard(*machine, *run, [&answered](const QUrl &) { answered.request_stop(); },
                           {answered.get_token(), &m_recorder, &m_user});
        QVERIFY2(answered.stop_requested(), describe(watched).constData());
        VERIFY_OK(deleteRun(*machine, *run, context()));
        std::vector<std::future<Result<Exit>>> results;
        for (int index = 0; index < 15; ++index) {
            results.push_back(std::async(std::launch::async, [&] {
                return machine->host().run({"sleep", "1"}, {.prompter = &m_user});
            }));
        }
        for (auto &future : results)
            VERIFY_OK(future.get());
        QCOMPARE(m_user.prompts.size(), 1);
        QVERIFY(machine->secrets().isEmpty());
        VERIFY_FAILS(say(lab::machine("lab-otp")->host(), "true"), "rejected the code");
    }

    void shippingLogsAndDownloadsNeedNoForwarding()
    {
        QCOMPARE(wholeJob(*lab::machine("lab-noforward")), "***\ns3cret\n");
    }

    void keyboardInteractiveAndCertificates()
    {
        m_user.secret = lab::value("password");
        QCOMPARE(say(lab::machine("lab-interactive")->host(), "id -un"), u"interactive");
        QCOMPARE(say(lab::machine("lab-certified")->host(), "id -un"), u"certified");
        QCOMPARE(m_user.prompts.size(), 1);
    }

    void severalIdentitiesAndIpv6()
    {
        const QString other = m_folder->filePath(u"other"_s);
        lab::onDesktop(
            u"ssh-keygen -qN '' -t ecdsa -f %1; ssh-keygen -qN locked -t ed25519 -f %1-2"_s.arg(
                other));
        const QString config =
            u"IdentityFile %1-2\nIdentityFile %1\nIdentityFile %2"_s.arg(other, lab::value("key"));
        const auto address =
            parseSshAddress(u"trainer@[%1]:22"_s.arg(lab::serverAddress("address6")));
        QCOMPARE(sayAs(*address, config.toUtf8(), "echo ${SSH_CONNECTION% *} | cut -d' ' -f3"),
                 lab::serverAddress("address6"));
        QVERIFY(m_user.prompts.isEmpty() && m_user.fingerprints.isEmpty());
    }

    void aHardwareKeyIsNamed()
    {
        const QString key = m_folder->filePath(u"id_ed25519_sk"_s);
        writeFile(key, "handle");
        writeFile(key + u".pub"_s, "sk-ssh-ed25519@openssh.com AAAA");
        VERIFY_FAILS(sayAs({u"lab-server"_s, {}, {}, LoginMethod::Key, key}, {}),
                     "is a hardware key. Traindock can use it only through an SSH agent");
    }

    void anIncludedAliasBehindTwoJumpHosts()
    {
        const char *route = "echo $SSH_CONNECTION | cut -d' ' -f1,3";
        const QString expected =
            lab::onDesktop(u"ssh -F %1 lab-behind 'echo $SSH_CONNECTION' | cut -d' ' -f1,3"_s.arg(
                lab::value("sshConfig")));
        const auto machine = lab::machine("lab-behind");
        QCOMPARE(say(machine->host(), route), expected);
        VERIFY_OK(wholeJob(*machine));

        VERIFY_FAILS(sayAs({.host = u"lab-behind"_s, .jump = u"lab-jump1"_s}, {}),
                     "The jump host lab-jump1 cannot reach");
        VERIFY_FAILS(sayAs({u"lab-server"_s},
                           "Host lab-server\nProxyJump " + lab::value("unusedAddress").toUtf8()),
                     "Cannot reach");
        VERIFY_FAILS(sayAs({u"a"_s}, "Host a\nProxyJump b\nHost b\nProxyJump a"), "loop");
    }

    void aProxyCommand()
    {
        const QByteArray config =
            "Host lab-behind\nProxyCommand ssh -F " + lab::value("sshConfig").toUtf8();
        QCOMPARE(sayAs({u"lab-behind"_s}, config + " -J lab-jump1 -W %h:%p lab-jump2"), u"trainer");
        VERIFY_FAILS(sayAs({u"lab-server"_s}, "ProxyCommand no-such-proxy %h"),
                     "no-such-proxy: not found");
    }

    void longLivedCommandsBeyondTheChannelLimit()
    {
        const auto machine = lab::machine();
        std::vector<std::unique_ptr<Process>> processes;
        for (int index = 0; index < 25; ++index) {
            auto process = machine->host().start({"cat"}, StreamMode::Piped, {});
            VERIFY_OK(process);
            processes.push_back(std::move(*process));
        }
        for (const auto &process : processes) {
            process->send("alive");
            QCOMPARE(process->read({}), "alive");
        }
    }

    void backgroundWorkNeverRepeatsAFailedLogin()
    {
        const auto machine = lab::machine("lab-newcomer");
        m_user.secret = u"wrong"_s;
        VERIFY_FAILS(say(machine->host(), "true"), "rejected the password");
        lab::link({u"cut"_s}); // Any new attempt would now fail in another way.
        const auto again = machine->host().run({"true"}, {});
        lab::link({u"restore"_s});
        VERIFY_FAILS(again, "rejected the password");
    }
};

TD_TEST_CLASS(AccountsTest);
#include "AccountsTest.moc"
