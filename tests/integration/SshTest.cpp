#include "core/base/Units.h"
#include "core/host/Tcp.h"
#include "core/ssh/SshHost.h"
#include "tests/support/Lab.h"
#include "tests/support/ScriptedUser.h"

#include <QDir>
#include <QTcpSocket>

#include <future>

using namespace td;
using namespace td::test;
using namespace std::chrono_literals;

namespace {

qsizetype countOf(const char *procFolder)
{
    return QDir(QString::fromLatin1(procFolder)).entryList(QDir::AllEntries | QDir::System).size();
}

int sleepers()
{
    return lab::serverProcesses(u"^sleep 4321"_s);
}

} // namespace

class SshTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    ScriptedUser m_user;

    [[nodiscard]] QString knownHosts() const { return m_folder->filePath(u"known hosts"_s); }

    /// The lab's server with none of the lab's ssh_config: no key, and an empty known_hosts.
    std::unique_ptr<SshHost> stranger(LoginMethod login, const QString &key = {},
                                      const QByteArray &moreConfig = {})
    {
        const QString config = m_folder->filePath(u"config"_s);
        writeFile(config, "UserKnownHostsFile \"" + knownHosts().toUtf8() +
                              "\"\nIdentityFile /nonexistent\n" + moreConfig);
        return std::make_unique<SshHost>(
            u"server"_s, SshAddress{lab::serverAddress(), u"trainer"_s, {}, login, key}, config);
    }

    Result<QByteArray> whoAmI(Host &host)
    {
        TD_TRY(exit, host.run({"id", "-un"}, {.prompter = &m_user}));
        return exit.output.trimmed();
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        m_folder.emplace();
        m_user = {};
    }

    void anUnknownHostKeyIsShownAndAskedAboutOnce()
    {
        m_user.trusts = false;
        VERIFY_FAILS(whoAmI(*stranger(LoginMethod::Password)), "not trusted");
        QVERIFY(m_user.prompts.isEmpty());
        QVERIFY(!QFile::exists(knownHosts()));

        m_user = {};
        for (int round = 0; round < 2; ++round)
            QCOMPARE(whoAmI(*stranger(LoginMethod::Key, lab::value("key"))), "trainer");
        QCOMPARE(m_user.fingerprints.size(), 1);
        VERIFY_HAS(lab::onServer(u"ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub"_s),
                   m_user.fingerprints[0]);
        // OpenSSH reads what was recorded.
        VERIFY_HAS(
            lab::onDesktop(u"ssh-keygen -lF %1 -f '%2'"_s.arg(lab::serverAddress(), knownHosts())),
            m_user.fingerprints[0]);
    }

    void aChangedHostKeyIsRefusedBeforeAnySecret()
    {
        const QString other = lab::onDesktop(u"ssh-keygen -yf "_s + lab::value("key"));
        writeFile(knownHosts(), u"# mine\n%1 %2\n"_s.arg(lab::serverAddress(), other).toUtf8());
        const auto result = whoAmI(*stranger(LoginMethod::Password));
        VERIFY_FAILS(result, "has changed");
        VERIFY_HAS(result.error().detail, u"line 2 of "_s + knownHosts());
        QCOMPARE(result.error().detail.count(u"SHA256:"), 2);
        QVERIFY(m_user.prompts.isEmpty() && m_user.fingerprints.isEmpty());
    }

    void aHashedRsaEntryVouchesAndARevokedOneDoesNot()
    {
        const QString entry = lab::serverAddress() + u' ' +
                              lab::onServer(u"cat /etc/ssh/ssh_host_rsa_key.pub"_s) + u'\n';
        writeFile(knownHosts(), entry.toUtf8());
        lab::onDesktop(u"ssh-keygen -Hf '%1'"_s.arg(knownHosts()));
        QCOMPARE(whoAmI(*stranger(LoginMethod::Key, lab::value("key"))), "trainer");
        QVERIFY(m_user.fingerprints.isEmpty());

        writeFile(knownHosts(), (entry + u"@revoked "_s + entry).toUtf8());
        VERIFY_FAILS(whoAmI(*stranger(LoginMethod::Key, lab::value("key"))), "revoked by line 2");
    }

    void aPasswordIsAskedOnceAndAWrongOneIsNotRepeated()
    {
        const auto host = stranger(LoginMethod::Automatic);
        m_user.secret = u"wrong"_s;
        VERIFY_FAILS(whoAmI(*host), "rejected the password for trainer@");

        m_user.secret = lab::value("password");
        QCOMPARE(whoAmI(*host), "trainer");
        lab::dropConnections();
        QTRY_COMPARE(whoAmI(*host), "trainer");
        QCOMPARE(m_user.prompts.size(), 2);
    }

    void aKeyWithAPassphrase()
    {
        const auto host = stranger(LoginMethod::Key, lab::value("encryptedKey"));
        m_user.secret = u"wrong"_s;
        VERIFY_FAILS(whoAmI(*host), "passphrase does not open");
        m_user.secret = lab::value("passphrase");
        QCOMPARE(whoAmI(*host), "trainer");
        VERIFY_FAILS(whoAmI(*stranger(LoginMethod::Key, u"/no/key"_s)), "does not exist");
    }

    void theAgent()
    {
        const QString socket = m_folder->filePath(u"agent"_s);
        QProcess agent;
        agent.start(u"ssh-agent"_s, {u"-Da"_s, socket});
        const auto stopAgent = qScopeGuard([&agent] {
            qunsetenv("SSH_AUTH_SOCK");
            agent.terminate();
            agent.waitForFinished();
        });
        QVERIFY(agent.waitForReadyRead());
        qputenv("SSH_AUTH_SOCK", socket.toUtf8());
        VERIFY_FAILS(whoAmI(*stranger(LoginMethod::Agent)), "No key in your SSH agent");
        lab::onDesktop(u"ssh-add "_s + lab::value("key"));
        QCOMPARE(whoAmI(*stranger(LoginMethod::Agent)), "trainer");
        QVERIFY(m_user.prompts.isEmpty());

        // sshd allows six tries. Three wrong keys are both files and in the agent, before the right
        // one.
        const auto load = [this](int count) {
            lab::onDesktop(u"cd '%1'; ssh-add -D; for n in $(seq %2); do [ -e k$n ] || ssh-keygen "
                           u"-qt ed25519 -N '' -f k$n; "
                           "ssh-add k$n; done; ssh-add %3"_s.arg(m_folder->path())
                               .arg(count)
                               .arg(lab::value("key")));
        };
        QByteArray files;
        for (const char *name : {"k1", "k2", "k3"})
            files += "IdentityFile " + m_folder->path().toUtf8() + '/' + name + '\n';
        load(3);
        QCOMPARE(whoAmI(*stranger(LoginMethod::Automatic, {}, files)), "trainer");
        load(7);
        VERIFY_FAILS(whoAmI(*stranger(LoginMethod::Automatic)), "your keys have used them up");
        lab::onDesktop(
            u"ssh-keygen -yf %1 >'%2'"_s.arg(lab::value("key"), m_folder->filePath(u"only.pub"_s)));
        QCOMPARE(whoAmI(*stranger(LoginMethod::Automatic, {},
                                  "IdentitiesOnly yes\nIdentityFile " + m_folder->path().toUtf8() +
                                      "/only.pub\n")),
                 "trainer");
    }

    void whatSshTakesFromItsConfigIsTakenToo()
    {
        lab::onServer(
            u"/usr/sbin/sshd -p 2222 -o PidFile=/run/old-sshd.pid -o HostKeyAlgorithms=ssh-rsa -o Ciphers=aes128-cbc"_s);
        const auto stopIt = qScopeGuard([] { lab::onServer(u"kill $(cat /run/old-sshd.pid)"_s); });
        VERIFY_FAILS(whoAmI(*stranger(LoginMethod::Automatic, {}, "Port 2222\n")),
                     "HostKeyAlgorithms +ssh-rsa");

        lab::onDesktop(u"cp %1 \"%2/$(id -un)-%3\"; cp %1 \"%2/$(id -un)-%4\""_s.arg(
            lab::value("key"), m_folder->path(), lab::serverAddress(), u"hop"_s));
        qputenv("KEYS", m_folder->path().toUtf8());
        const auto host = stranger(
            LoginMethod::Automatic, {},
            "IdentityFile ${KEYS}/%u-%n\nHost hop\nHostName " + lab::serverAddress().toUtf8() +
                "\nHost * !hop\nPort 2222\nHostKeyAlgorithms +ssh-rsa\nCiphers +aes128-cbc\n"
                "ProxyJump %r@hop\nRemoteCommand ssh inner\n");
        QCOMPARE(whoAmI(*host), "trainer");
        QVERIFY(m_user.prompts.isEmpty());
        VERIFY_HAS(host->doubtOfRoute().value_or(Error()).remedy, u"ProxyJump"_s);
    }

    void aHostThatCannotBeReachedIsNamed()
    {
        const auto reach = [this](const SshAddress &address) {
            SshHost host(u"server"_s, address, lab::value("sshConfig"));
            return whoAmI(host);
        };
        VERIFY_FAILS(reach({lab::value("unusedAddress")}), "Cannot reach");
        VERIFY_FAILS(reach({lab::serverAddress(), {}, 23}), "on port 23: Connection refused");
        VERIFY_FAILS(whoAmI(*stranger(LoginMethod::Password, {}, "Nonsense 1\n")), "nonsense");
    }

    void bytesStayExactBehindAChattyShell()
    {
        lab::onServer(u"cd /home/trainer; touch .bashrc; cp .bashrc .bashrc.kept\n"
                      u"echo 'echo hello; echo oops >&2; read -t 0.1 eaten' >.bashrc"_s);
        const auto restore =
            qScopeGuard([] { lab::onServer(u"cd /home/trainer; mv .bashrc.kept .bashrc"_s); });
        std::mt19937 random(6);
        Command command = Command::script(R"(printf '%s\0' "$@"; cat; echo said >&2; exit 7)");
        QByteArray expected;
        for (int count = 0; count < 300; ++count) {
            const QString text = awkwardText(random);
            command.add({text});
            expected += text.toUtf8() + '\0';
        }
        QByteArray input(30 * kMiB, Qt::Uninitialized);
        std::ranges::generate(input, [&random] { return char(random()); });
        const auto exit = lab::machine()->host().feed(command, input, {});
        VERIFY_OK(exit);
        QCOMPARE(exit->code, 7);
        QCOMPARE(exit->errors, "said\n");
        QVERIFY(exit->output == expected + input);
    }

    void moreCommandsThanSessionSlotsAllRun()
    {
        const auto machine = lab::machine();
        std::vector<std::future<Result<Exit>>> results;
        for (int index = 0; index < 25; ++index) {
            results.push_back(std::async(std::launch::async, [&machine, index] {
                return machine->host().run(
                    Command::script("sleep 0.5; echo $1", {QString::number(index)}), {});
            }));
        }
        for (int index = 0; auto &future : results) {
            const auto exit = future.get();
            VERIFY_OK(exit);
            QCOMPARE(exit->output.trimmed().toInt(), index++);
        }
    }

    void anUnreadCommandHoldsUpNoOther()
    {
        const auto machine = lab::machine();
        const auto flood = machine->host().start({"cat", "/dev/zero"}, StreamMode::Plain, {});
        VERIFY_OK(flood);
        for (int round = 0; round < 20; ++round)
            QCOMPARE(whoAmI(machine->host()), "trainer");
    }

    void anUploadOnASlowLinkStarvesNoOther()
    {
        lab::link({u"shape"_s, u"20"_s, u"10"_s});
        const auto unshape = qScopeGuard([] { lab::link({u"unshape"_s}); });
        const auto machine = lab::machine();
        const auto echo = machine->host().start({"cat"}, StreamMode::Piped, {});
        const auto sink = machine->host().start({"sha256sum"}, StreamMode::Piped, {});
        (*sink)->send(QByteArray(200 * kMiB, 'x'));
        std::atomic<bool> uploaded = false;
        const std::jthread uploader(
            [&](const std::stop_token &stop) { uploaded = (*sink)->flush(stop).has_value(); });
        for (int round = 0; round < 30; ++round) {
            (*echo)->send("x");
            QCOMPARE((*echo)->read({}), "x");
        }
        QVERIFY(!uploaded);
    }

    void remoteWorkEndsWithItsCallerOrItsLink()
    {
        const auto machine = lab::machine();
        const Command command = Command::script("sleep 4321 & wait");
        auto process = machine->host().start(command, StreamMode::Plain, {});
        QTRY_COMPARE(sleepers(), 1);
        process->reset();
        QTRY_COMPARE(sleepers(), 0);

        process = machine->host().start(command, StreamMode::Plain, {});
        QTRY_COMPARE(sleepers(), 1);
        lab::dropConnections();
        QCOMPARE((*process)->finish({}).error().code, ErrorCode::ConnectionLost);
        QTRY_COMPARE(sleepers(), 0);
    }

    void aSilentServerIsNoticed()
    {
        const auto machine = lab::machine();
        const auto process =
            machine->host().start(Command::script("echo $PPID; sleep 100"), StreamMode::Plain, {});
        const QString sshd = QString::fromUtf8((*process)->read({})->trimmed());
        lab::onServer(u"kill -STOP "_s + sshd);
        const auto exit = (*process)->finish({});
        lab::onServer(u"kill -KILL "_s + sshd);
        VERIFY_FAILS(exit, "stopped answering");
    }

    void aTunnelTakesAFreePortAndKeepsItAcrossALostLink()
    {
        const auto machine = lab::machine();
        const auto taken = listenOnLoopback(16006);
        const auto forward = machine->host().forward({{}, 22, taken->port});
        VERIFY_OK(forward);
        QVERIFY((*forward)->localPort() != taken->port);
        const auto greeting = [port = (*forward)->localPort()] {
            QTcpSocket socket;
            socket.connectToHost(QHostAddress::LocalHost, port);
            socket.waitForReadyRead();
            return socket.read(8);
        };
        QCOMPARE(greeting(), "SSH-2.0-");
        VERIFY_HAS(lab::onDesktop(u"ss -Hltn sport = %1"_s.arg((*forward)->localPort())),
                   u" 127.0.0.1:"_s);
        lab::dropConnections();
        QTRY_COMPARE(greeting(), "SSH-2.0-");
    }

    void forbiddenForwardingIsNamed()
    {
        VERIFY_FAILS(checkForwarding(lab::machine("lab-noforward")->host(), 22, {}),
                     "AllowTcpForwarding");
        VERIFY_FAILS(lab::machine()->host().openStream(9, {}), "Nothing listens on port 9");
    }

    void connectionsLeakNothing()
    {
        const auto cycle = [this] {
            const auto machine = lab::machine();
            QCOMPARE(whoAmI(machine->host()), "trainer");
            VERIFY_OK(machine->host().forward({{}, 22}));
            QVERIFY(!whoAmI(*stranger(LoginMethod::Agent)));
        };
        cycle();
        const qsizetype descriptors = countOf("/proc/self/fd");
        const qsizetype threads = countOf("/proc/self/task");
        for (int round = 0; round < 5; ++round)
            cycle();
        QCOMPARE(countOf("/proc/self/fd"), descriptors);
        QTRY_VERIFY(countOf("/proc/self/task") <= threads);
    }
};

TD_TEST_CLASS(SshTest);
#include "SshTest.moc"
