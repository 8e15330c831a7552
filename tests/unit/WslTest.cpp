#include "core/host/Windows.h"
#include "core/machine/Machine.h"
#include "core/runtime/docker/Failures.h"
#include "core/secrets/Keychain.h"
#include "core/snapshot/Scan.h"
#include "core/ssh/SshConfig.h"
#include "core/sync/Sync.h"
#include "tests/support/Shell.h"

#include <QDir>
#include <QScopeGuard>

using namespace td;
using namespace td::test;

namespace {

const char *const kWindowsCmd =
    R"(printf 'USERPROFILE=C:\\Users\\李 Ming\r\n' | iconv -f UTF-8 -t UTF-16LE)";

// The paths have the forms that OpenSSH for Windows prints.
const char *const kWindowsSsh = R"(sed 's/$/\r/' <<'END'
hostname gpu.example
user ming
port 2222
identityfile ~/.ssh/id_ed25519
identityfile ~\.ssh\lab
identityfile D:\my keys\lab
userknownhostsfile C:\Users\李 Ming/.ssh/known_hosts C:\Users\李 Ming/.ssh/known_hosts2
globalknownhostsfile __PROGRAMDATA__\ssh/ssh_known_hosts
proxycommand connect -i "C:\it's $a key" -W %h:%p
END)";

const char *const kPrintArguments = R"(printf '%s|' "${0##*/}" "$@")";

} // namespace

/// Stand-ins play Windows' programs, and a folder plays its drives.
class WslTest : public QObject
{
    Q_OBJECT

    std::optional<Shell> m_shell;

    [[nodiscard]] QString windowsHome() const { return m_shell->path("c/Users/李 Ming"); }

    static QString outputOf(const std::optional<Command> &command)
    {
        return command ? QString::fromUtf8(LocalHost().run(*command, {})->output) : u"none"_s;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("shell");
        QTest::newRow("dash") << u"dash"_s;
    }

    void init()
    {
        m_shell.emplace(Shell::Tools::Server);
        qputenv("WSL_DISTRO_NAME", "Ubuntu");
        QDir().mkpath(windowsHome());
        QDir(QDir::home().filePath(u".ssh"_s)).removeRecursively();
        m_shell->addProgram("cmd.exe", kWindowsCmd);
        m_shell->addProgram("wslpath", "case $1 in -u) echo '" + windowsHome().toUtf8() +
                                           "' ;; -w) echo \"W:${2##*/}\" ;; esac");
    }

    void cleanup()
    {
        qunsetenv("WSL_DISTRO_NAME");
        m_shell.reset();
    }

    void windowsIsAskedForItsUserOnce()
    {
        const WindowsUser expected{windowsHome(), m_shell->path() + u'/'};
        QVERIFY(findWindowsUser({}) == expected);
        m_shell->addProgram("cmd.exe", "exit 1");
        QVERIFY(findWindowsUser({}) == expected);
        qputenv("WSL_DISTRO_NAME", "Debian");
        QVERIFY(!findWindowsUser({}));
    }

    void hostsComeFromWindowsToo()
    {
        const QString ssh = windowsHome() + u"/.ssh/"_s;
        writeFile(QDir::home().filePath(u".ssh/config"_s), "Host both\n");
        writeFile(ssh + u"config"_s, "Include more\\* D:\\hosts\r\nHost gpu both\r\n");
        writeFile(ssh + u"more/1"_s, "Host near\r\n");
        writeFile(m_shell->path("d/hosts"), "Host far\r\n");
        QCOMPARE(sshConfigAliases({}).join(u' '), u"both near far gpu");
        QVERIFY(sshConfigAliases(u"/nonexistent"_s).isEmpty());

        VERIFY_FAILS(resolveSshTarget({u"gpu"_s}, {}, {}), "ssh.exe is not on the PATH");
        m_shell->addProgram("ssh.exe", kWindowsSsh);
        QCOMPARE(resolveSshTarget({u"both"_s}, {}, {})->hostName, u"both");
        const Result<SshTarget> target = resolveSshTarget({u"gpu"_s}, {}, {});
        VERIFY_OK(target);
        QCOMPARE(target->passwordKey(), u"ssh ming@gpu.example:2222");
        QCOMPARE(target->identityFiles, (QStringList{ssh + u"id_ed25519"_s, ssh + u"lab"_s,
                                                     m_shell->path("d/my keys/lab")}));
        QCOMPARE(target->userKnownHosts,
                 (QStringList{ssh + u"known_hosts"_s, ssh + u"known_hosts2"_s}));
        QCOMPARE(target->globalKnownHosts,
                 QStringList{m_shell->path("c/ProgramData/ssh/ssh_known_hosts")});
        m_shell->addProgram("connect.exe", kPrintArguments);
        QCOMPARE(outputOf(Command{"sh", "-c", target->proxyCommand}),
                 u"connect.exe|-i|C:\\it's $a key|-W|gpu.example:2222|");

        m_shell->addProgram("ssh.exe", "echo userknownhostsfile NUL");
        QCOMPARE(resolveSshTarget({u"gpu"_s}, {}, {})->userKnownHosts, QStringList{u"/dev/null"_s});
    }

    void otherHostsUseWindowsKeysWhereLinuxHasNone()
    {
        const QDir own(QDir::home().filePath(u".ssh"_s));
        const QString ssh = windowsHome() + u"/.ssh/"_s;
        for (const QString &key : {own.filePath(u"a"_s), ssh + u"a"_s, ssh + u"b"_s})
            writeFile(key, "key");
        const QString config = m_shell->path("config");
        writeFile(config, "IdentityFile ~/.ssh/a\r\nIdentityFile ~/.ssh/b\r\nIdentityFile D:\\c\r\n"
                          "UserKnownHostsFile " +
                              own.filePath(u"known_hosts"_s).toUtf8() + "\r\n");
        const Result<SshTarget> target = resolveSshTarget({u"lab"_s}, config, {});
        VERIFY_OK(target);
        QCOMPARE(target->identityFiles,
                 (QStringList{own.filePath(u"a"_s), ssh + u"b"_s, m_shell->path("d/c")}));
        QCOMPARE(target->userKnownHosts, QStringList{own.filePath(u"known_hosts"_s)});
        QVERIFY(target->globalKnownHosts.contains(ssh + u"known_hosts"_s));

        const SshAddress chosen{.host = u"lab"_s, .login = LoginMethod::Key, .keyFile = u"D:\\e"_s};
        QCOMPARE(resolveSshTarget(chosen, config, {})->identityFiles,
                 QStringList{m_shell->path("d/e")});

        const QString open = m_shell->path("c/config");
        writeFile(open, "Host lab\r\n");
        QFile::setPermissions(open, QFile::Permissions::fromInt(0x7777));
        writeFile(config, "Include " + open.toUtf8());
        VERIFY_FAILS(resolveSshTarget({u"lab"_s}, config, {}), "finds Windows' ssh_config");
    }

    void filesDoNotBecomeWritableByEverybodyOnTheServer()
    {
        const QString folder = m_shell->path("c/project");
        writeFile(folder + u"/sub/train.sh"_s, "true\n");
        QVERIFY(LocalHost().run({"chmod", "-R", "777", folder}, {})->ok());
        QCOMPARE(scanFolderContents(folder, {}, {})->items.back().entry.mode, 0755U);

        LocalHost server;
        const QString copy = m_shell->path("copy");
        VERIFY_OK(syncFolders(server, {Direction::Up, folder, copy.toUtf8()}, {}));
        QCOMPARE(outputOf(Command{"find", copy, "-mindepth", "1", "-printf", "%m "}), u"755 755 ");

        qunsetenv("WSL_DISTRO_NAME");
        QCOMPARE(scanFolderContents(folder, {}, {})->items.back().entry.mode, 0777U);
    }

    void aDownloadOverwritesNoFileOfAnotherName()
    {
        for (const char *name : {"from/A.txt", "from/a.txt", "from/Logs/1", "from/b", "to/logs/2"})
            writeFile(m_shell->path(name), name);
        // With this link, the folder answers like one on a disk that ignores case.
        QVERIFY(QFile::link(u".traindock-partial"_s, m_shell->path("to/.TRAINDOCK-PARTIAL")));
        LocalHost server;
        const SyncRequest request{Direction::Down, m_shell->path("to"),
                                  m_shell->path("from").toUtf8()};
        const Result<SyncReport> report = syncFolders(server, request, {});
        VERIFY_OK(report);
        QCOMPARE(report->skipped.keys(), (QByteArrayList{"Logs", "Logs/1", "a.txt"}));
        VERIFY_HAS(report->skipped.last().message, u"mixed up with A.txt"_s);
        QCOMPARE(QDir(m_shell->path("to")).entryList(QDir::Files),
                 (QStringList{u"A.txt"_s, u"b"_s}));

        QFile::remove(m_shell->path("to/.TRAINDOCK-PARTIAL"));
        QVERIFY(syncFolders(server, request, {})->skipped.isEmpty());
    }

    void aSessionBusAloneIsNoKeychain()
    {
        const QString bus = qEnvironmentVariable("XDG_RUNTIME_DIR") + u"/bus"_s;
        const QByteArray formerFolders = qgetenv("XDG_DATA_DIRS");
        const auto cleanUp = qScopeGuard([&] {
            QFile::remove(bus);
            qputenv("XDG_DATA_DIRS", formerFolders);
        });
        writeFile(bus, {});
        qputenv("XDG_DATA_DIRS", m_shell->path().toUtf8());
        QVERIFY(!keychain::mayExist());
        writeFile(m_shell->path("dbus-1/services/org.freedesktop.secrets.service"), {});
        QVERIFY(keychain::mayExist());
    }

    void dockerDesktopsFailuresNameTheirRemedy()
    {
        m_shell->addProgram(
            "docker",
            "echo \"The command 'docker' could not be found in this WSL 2 distro.\"; exit 1");
        const Result<Docker> stub = Machine::local()->docker({});
        VERIFY_FAILS(stub, "WSL integration is off");
        // On this code, a launch leaves the build to the server.
        QCOMPARE(stub.error().code, ErrorCode::DockerUnavailable);

        m_shell->addProgram("docker", "echo Cannot connect to the Docker daemon >&2; exit 1");
        VERIFY_FAILS(Machine::local()->docker({}), "Start Docker Desktop in Windows");

        const Exit build{1,
                         {},
                         "failed to resolve source metadata for docker.io/library/python:3: "
                         "error getting credentials - err: exit status 1, out: ``"};
        const Error error = dockerFailed(LocalHost(), {"docker", "build"}, build, u"No."_s);
        VERIFY_HAS(error.remedy, u"credsStore"_s);
        QCOMPARE(error.reason, Reason::Unspecified);
    }

    void windowsOpensThingsWithoutRunningThem()
    {
        const QUrl address(u"http://127.0.0.1:6006/?a=\"1 2\"&b=3"_s);
        QCOMPARE(outputOf(windowsOpenCommand(address)), u"none");
        m_shell->addProgram("explorer.exe", "echo \"${PWD##*/}|$1\"");
        m_shell->addProgram("rundll32.exe", kPrintArguments);
        m_shell->addProgram("notepad.exe", kPrintArguments);
        QCOMPARE(
            outputOf(windowsOpenCommand(address)),
            u"rundll32.exe|url.dll,FileProtocolHandler|http://127.0.0.1:6006/?a=%221%202%22&b=3|");

        const QString file = m_shell->path("a,b/$x & y.bat");
        writeFile(file, {});
        QCOMPARE(outputOf(windowsOpenCommand(QUrl::fromLocalFile(file))),
                 u"notepad.exe|W:$x & y.bat|");
        QCOMPARE(outputOf(windowsOpenCommand(QUrl::fromLocalFile(m_shell->path("a,b")))),
                 u"a,b|.\n");
        QCOMPARE(outputOf(windowsOpenCommand(QUrl(u"ms-settings:display"_s))), u"none");
        qunsetenv("WSL_DISTRO_NAME");
        QCOMPARE(outputOf(windowsOpenCommand(address)), u"none");
    }
};

TD_TEST_CLASS(WslTest);
#include "WslTest.moc"
