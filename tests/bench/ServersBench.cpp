#include "core/base/Text.h"
#include "core/launch/Launch.h"
#include "core/run/RunLog.h"
#include "tests/support/Lab.h"
#include "tests/support/ScriptedUser.h"

using namespace td;
using namespace td::test;

/// Servers that are set up unlike the usual one. It times nothing, but needs the full lab.
class ServersBench : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    static QString said(const QStringList &arguments)
    {
        const lab::CliResult result = lab::runCli(arguments);
        return u"%1%2exit %3"_s.arg(result.err, result.out, QString::number(result.code));
    }

    /// Ships an image, code and a dataset, runs, and fetches. It gives what the run wrote, or else
    /// why not.
    QString workOn(const QString &server, const QByteArray &command = "true")
    {
        const QString name = randomHex(8);
        const QByteArray data = randomHex(3'000'000).replace(u'0', u'\n').toLatin1();
        const QTemporaryDir fetched;
        writeFile(m_folder->filePath(u"data/a"_s), data);
        writeFile(m_folder->filePath(u"layer"_s), data);
        lab::writeProject(m_folder->path(),
                          "code: .\ndatasets: [{local: data, at: data}]\ncommand: touch ~/mine && "
                          "cmp data/a /layer && "
                          "cp data/a copy && " +
                              command + " >said",
                          "COPY layer /layer");
        const QString run =
            said({u"run"_s, m_folder->path(), server, u"--name"_s, name, u"--wait"_s});
        const QString fetch = said({u"fetch"_s, server, name, fetched.path()});
        return readFile(fetched.filePath(u"copy"_s)) == data
                   ? u"fetched "_s +
                         QString::fromUtf8(readFile(fetched.filePath(u"said"_s))).trimmed()
                   : run + fetch;
    }

    /// Shell code that each of the account's commands runs first.
    static void setRc(const char *root, const QString &code)
    {
        lab::onHost(root, u"echo '%1' >/home/trainer/.bashrc"_s.arg(code));
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        QVERIFY2(!lab::value("modernDockerHost").isEmpty(),
                 "This needs a lab started with --full.");
    }

    void init() { m_folder.emplace(); }

    void cleanup()
    {
        for (const char *root : {"lab-modern-root", "lab-newest-root"}) {
            lab::clearRuns(root);
            lab::onHost(root, u"rm -f /home/trainer/.bashrc"_s);
        }
    }

    void dockerOfDebianTestingRunsWithMoreOpenFiles()
    {
        QCOMPARE_GE(lab::onHost("lab-newest", u"docker version --format '{{.Server.Version}}'"_s)
                        .left(2)
                        .toInt(),
                    28);
        QCOMPARE(workOn(u"lab-newest"_s, "test $(ulimit -Sn) -gt 1024"), u"fetched ");
        QCOMPARE(workOn(u"lab-newest"_s, "echo again"), u"fetched again");
    }

    void aFullContainerdStoreIsNamed()
    {
        lab::onHost("lab-newest-root", u"mount -t tmpfs -o size=100m tmpfs /var/lib/containerd"_s);
        const QString report = said({u"doctor"_s, u"lab-newest"_s});
        lab::onHost("lab-newest-root", u"umount /var/lib/containerd"_s);
        VERIFY_HAS(report, u"have /var/lib/containerd moved"_s);
    }

    void aContainersOwnFolderIsAdoptedOnTheContainerdStore()
    {
        lab::onDesktop(u"docker save %1 | ssh -F %2 lab-newest docker load"_s.arg(
            lab::image("python"), lab::value("sshConfig")));
        lab::onHost("lab-newest",
                    u"docker run -d --name mine %1 sh -c 'mkdir /logs; sleep 600'; sleep 1"_s.arg(
                        lab::image("python")));
        VERIFY_HAS(said({u"adopt"_s, u"lab-newest"_s, u"mine"_s, u"/logs"_s}), u"exit 0"_s);
        lab::Viewer viewer(u"lab-newest"_s, u"mine"_s);
        QVERIFY(viewer.url().isValid());
    }

    void remappedUsersGetTheirOwnFiles()
    {
        lab::onHost("lab-modern-root", uR"(id remapped || useradd remapped
echo remapped:300000:65536 | tee /etc/subuid >/etc/subgid; echo {} >/run/remap.json
ip link add name remap0 up type bridge; ip address add 172.30.0.1/16 dev remap0
dockerd --config-file /run/remap.json --exec-opt native.cgroupdriver=cgroupfs --userns-remap remapped \
    --data-root /var/lib/remap --exec-root /run/remap \
    --pidfile /run/remap.pid --host unix:///run/remap.sock --bridge remap0 --iptables=false >/var/log/remap.log 2>&1 &
for _ in $(seq 100); do docker -H unix:///run/remap.sock info >/dev/null 2>&1 && break; sleep 0.2; done)"_s);
        const auto stopIt = qScopeGuard([] {
            lab::onHost(
                "lab-modern-root",
                u"pid=$(cat /run/remap.pid); kill $pid; tail --pid $pid -f /dev/null; ip link delete remap0"_s);
        });
        setRc("lab-modern-root", u"export DOCKER_HOST=unix:///run/remap.sock"_s);
        VERIFY_HAS(said({u"doctor"_s, u"lab-modern"_s}), u"--userns=host"_s);
        QCOMPARE(workOn(u"lab-modern"_s), u"fetched ");
    }

    // A FUSE mount of the account's own is closed to root, as NFS with root_squash is.
    void aDiskThatRootMayNotEnterIsToldFirst()
    {
        lab::onHost("lab-modern-root",
                    uR"(install -d -o trainer /home/trainer/.traindock /var/tmp/behind
setpriv --reuid trainer --regid trainer --clear-groups --inh-caps +sys_admin,+dac_override \
    --ambient-caps +sys_admin,+dac_override bindfs --no-allow-other /var/tmp/behind /home/trainer/.traindock)"_s);
        const auto unmount = qScopeGuard(
            [] { lab::onHost("lab-modern-root", u"umount -l /home/trainer/.traindock"_s); });
        VERIFY_HAS(said({u"doctor"_s, u"lab-modern"_s}), u"root_squash"_s);
        const QString refusal = workOn(u"lab-modern"_s);
        VERIFY_HAS(refusal, u"choose a folder for runs on a disk of its own"_s);
        QVERIFY2(!refusal.contains(u"Built the image"), qPrintable(refusal));
    }

    void uutilsWorkAndBusyBoxIsNamed()
    {
        setRc("lab-modern-root", u"PATH=/usr/lib/cargo/bin/coreutils:$PATH"_s);
        VERIFY_HAS(lab::onHost("lab-modern", u"dd --version"_s), u"0.0."_s);
        QCOMPARE(workOn(u"lab-modern"_s), u"fetched ");
        QVERIFY(!said({u"doctor"_s, u"lab-modern"_s}).contains(u"BusyBox"));

        lab::onHost("lab-modern-root",
                    u"mkdir -p /opt/busybox; busybox --install -s /opt/busybox"_s);
        setRc("lab-modern-root", u"PATH=/opt/busybox:$PATH"_s);
        VERIFY_HAS(said({u"doctor"_s, u"lab-modern"_s}), u"BusyBox's smaller versions"_s);
    }

    void sudoRsServesWithAPasswordAndWithout()
    {
        const auto undo =
            qScopeGuard([] { lab::onHost("lab-modern-root", u"gpasswd -a trainer docker"_s); });
        lab::onHost("lab-modern-root",
                    u"gpasswd -d trainer docker; ln -sf $(command -v sudo-rs) /usr/local/bin/sudo\n"
                    "echo 'trainer ALL=(ALL) NOPASSWD: ALL' | tee /etc/sudoers >/etc/sudoers-rs"_s);
        QCOMPARE(workOn(u"lab-modern"_s), u"fetched ");

        lab::onHost("lab-modern-root", u"sed -i s/NOPASSWD:// /etc/sudoers /etc/sudoers-rs"_s);
        ScriptedUser user;
        user.secret = lab::value("password");
        const auto server = lab::machine("lab-modern");
        const Context context{.prompter = &user};
        lab::writeProject(m_folder->path(), "command: echo through sudo",
                          "RUN echo " + randomHex(8).toLatin1() + " >/new");
        const auto run =
            launch({*loadProject(m_folder->path())}, *Machine::local(), *server, context);
        VERIFY_OK(run);
        Recorder log;
        VERIFY_OK(readLog(*server, *run, {true}, {{}, &log}));
        QCOMPARE(log.text.trimmed(), "through sudo");
    }
};

TD_TEST_CLASS(ServersBench);
#include "ServersBench.moc"
