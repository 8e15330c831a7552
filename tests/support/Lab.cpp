#include "tests/support/Lab.h"

#include <csignal>

namespace td::test::lab {
namespace {

constexpr int kTimeoutMs = 300'000;
constexpr QLatin1StringView kRemoveContainers("docker ps -aq | xargs -r docker rm -fv\n");

const Json &manifest()
{
    static const Json json = parseJson(readFile(qEnvironmentVariable("TRAINDOCK_LAB")));
    return json;
}

QString runScript(const QString &program, const QStringList &arguments, const QString &script)
{
    QProcess process;
    process.start(program, arguments);
    process.write("{\nset -e\n" + script.toUtf8() + "\n} </dev/null\n");
    process.closeWriteChannel();
    if (!process.waitForFinished(kTimeoutMs) || process.exitCode() != 0) {
        const QByteArray message = script.toUtf8() + '\n' + process.readAllStandardError();
        QTest::qFail(message.constData(), __FILE__, __LINE__);
    }
    return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
}

/// A server tidies its snapshots for a while after a launch, and may add files meanwhile.
QString removalOf(const QString &patterns)
{
    return u"for try in $(seq 50); do rm -rf %1 && break; sleep 0.1; done; rm -rf %1\n"_s.arg(
        patterns);
}

} // namespace

QByteArray problem()
{
    if (manifest().is_object())
        return {};
    const QByteArray reason = qgetenv("TRAINDOCK_LAB_PROBLEM");
    return "The lab is not running: " + (reason.isEmpty() ? "use tests/run.sh" : reason);
}

QString value(const char *key)
{
    return textOf(member(manifest(), key));
}

QStringList arguments(const char *key)
{
    return textsOf(member(manifest(), key));
}

QString serverAddress(const char *key)
{
    return textOf(manifest()["hosts"]["server"][key]);
}

QString image(const char *name)
{
    return textOf(manifest()["images"][name]);
}

QString onServer(const QString &script)
{
    return onHost("lab-root", script);
}

QString onSecond(const QString &script)
{
    return onHost("lab-second-root", script);
}

QString onHost(const char *alias, const QString &script)
{
    // Tests call this thousands of times, and OpenSSH's first choice of key exchange is slow.
    return runScript(u"ssh"_s,
                     {u"-F"_s, value("sshConfig"), u"-oKexAlgorithms=curve25519-sha256"_s,
                      QString::fromLatin1(alias), u"sh"_s},
                     script);
}

QString serveMirror(const char *name)
{
    return onDesktop(uR"sh(id=$(docker run -d %1 busybox httpd -f -h /srv)
until docker exec "$id" busybox nc -w 1 127.0.0.1 80 </dev/null; do sleep 0.1; done
docker inspect --format 'http://{{.NetworkSettings.IPAddress}}' "$id")sh"_s.arg(addedImage(name)));
}

QString addedImage(const char *name)
{
    QString image = u"traindock-lab/%1:latest"_s.arg(QLatin1StringView(name));
    onDesktop(
        u"docker image inspect %1 >/dev/null # Add it with: tests/lab/lab image NAME"_s.arg(image));
    return image;
}

QString onDesktop(const QString &script)
{
    return runScript(u"sh"_s, {}, script);
}

QString pageAt(int port)
{
    const char *get =
        R"(exec 3<>/dev/tcp/127.0.0.1/$0; printf 'GET / HTTP/1.0\r\n\r\n' >&3; cat <&3)";
    return onDesktop(Command{"bash", "-c", get, QString::number(port)}.toShell() +
                     u" | tail -n 1"_s);
}

int serverProcesses(const QString &pattern)
{
    return onServer(Command{"pgrep", "-cf", pattern}.toShell() + u" || true"_s).toInt();
}

void link(const QStringList &command)
{
    onDesktop(Command().addAll(arguments("control") + command).toShell());
}

qint64 linkBytes()
{
    const QByteArray table = readFile(u"/proc/self/net/dev"_s);
    const QByteArrayList counts = table.mid(table.indexOf(" eth0:") + 6).simplified().split(' ');
    return counts.value(0).toLongLong() + counts.value(8).toLongLong();
}

void dropConnections()
{
    onServer(u"kill $(pgrep -u trainer -x sshd)"_s);
}

void restartDocker(const QString &whileDown)
{
    onServer(u"pid=$(cat /var/run/docker.pid); xargs -0 </proc/$pid/cmdline >/run/dockerd.line\n"
             u"kill $pid; while [ -e /var/run/docker.pid ]; do sleep 0.1; done\n%1\n"
             u"setsid -f sh /run/dockerd.line >>/var/log/dockerd.log 2>&1\n"
             u"until docker version >/dev/null 2>&1; do sleep 0.1; done"_s.arg(whileDown));
}

void clearRuns(const char *alias)
{
    onHost(alias, kRemoveContainers + removalOf(u"/home/*/.traindock"_s));
}

void clear()
{
    onServer(kRemoveContainers + removalOf(u"/home/*/.traindock /data"_s) +
             u"docker image prune -af"_s);
    onDesktop(kRemoveContainers);
}

std::shared_ptr<Machine> machine(const char *alias, const QString &runRoot,
                                 const RuntimeChoice &runtime)
{
    const QString name = QString::fromLatin1(alias);
    return Machine::remote({name, {name}, runRoot, {}, runtime}, value("sshConfig"));
}

bool hasApptainer()
{
    return isTrue(member(manifest(), "hasApptainer"));
}

void clearOthers()
{
    const QString runs =
        removalOf(u"/home/*/.traindock/runs/[a-z]* /home/*/.traindock/runs/.[nst]*"_s);
    const QString tasks =
        u"for pid in $(grep -lsz ^TRAINDOCK_TASK= /proc/[0-9]*/environ | cut -d/ -f3); do\n"
        u"kill -9 $pid || true; done\n"_s;
    onHost("lab-podman", u"podman rm --all --force --time 0"_s);
    onHost("lab-podman-root", runs);
    onHost("lab-box", tasks + runs + removalOf(u"/root/.traindock /root/autodl-tmp/*"_s));
    onHost("lab-cluster-root", u"scancel --signal=KILL --user=trainer; scancel --user=visitor\n"
                               u"while squeue -h | grep -q .; do sleep 0.2; done\n"_s +
                                   tasks + runs);
}

void writeProject(const QString &folder, const QByteArray &yaml, const QByteArray &buildSteps)
{
    writeFile(folder + u"/Dockerfile"_s,
              "FROM " + image("busybox").toUtf8() + "\nWORKDIR /work\n" + buildSteps + '\n');
    writeFile(folder + u"/traindock.yaml"_s,
              yaml + (yaml.contains("dashboard:") ? "\n" : "\ndashboard: none\n"));
}

void writeCurvesProject(const QString &folder, const QByteArray &yaml)
{
    writeFile(folder + u"/curves.py"_s, readFile(QFINDTESTDATA("support/curves.py")));
    writeFile(folder + u"/Dockerfile"_s,
              "FROM " + image("python").toUtf8() + "\nWORKDIR /work\nCOPY curves.py .\n");
    writeFile(folder + u"/traindock.yaml"_s, yaml + '\n');
}

void buildOn(const QString &base, const QString &folder, const QString &name)
{
    writeFile(folder + u"/Dockerfile"_s, "FROM " + base.toUtf8() + "\nCOPY . /app\n");
    onDesktop(Command{"docker", "build", "--quiet", "--tag", name, folder}.toShell());
}

void makeBigImage(const QString &name, int megabytes)
{
    const QTemporaryDir folder;
    onDesktop(
        u"cd %1; head -c %2MB /dev/urandom >weights; tar -c weights | docker import - %3"_s.arg(
            folder.path(), QString::number(megabytes), name));
}

QString cliPath()
{
    return QString::fromUtf8(TRAINDOCK_CLI);
}

void startCli(QProcess &process, const QStringList &arguments)
{
    const bool needsConfig = problem().isEmpty() && !arguments.contains(u"--ssh-config");
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(cliPath(), needsConfig
                                 ? QStringList{u"--ssh-config"_s, value("sshConfig")} + arguments
                                 : arguments);
}

CliResult finishCli(QProcess &process)
{
    const bool exited =
        process.waitForFinished(kTimeoutMs) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

void killAfterCut(QProcess &process)
{
    // It must not get further while the cut is being made.
    ::kill(pid_t(process.processId()), SIGSTOP);
    link({u"cut"_s});
    process.kill();
    process.waitForFinished();
    link({u"restore"_s});
}

Viewer::Viewer(const QString &server, const QString &runOrLink)
{
    startCli(m_process, {u"watch"_s, server, runOrLink});
}

QUrl Viewer::url()
{
    if (m_url.isEmpty() && (m_process.canReadLine() || m_process.waitForReadyRead(kTimeoutMs)))
        m_url = QString::fromUtf8(m_process.readLine().trimmed());
    if (m_url.isEmpty() && !QTest::currentTestFailed())
        QTest::qFail(m_process.readAllStandardError().constData(), __FILE__, __LINE__);
    return m_url;
}

CliResult Viewer::leave()
{
    m_process.terminate();
    return finishCli(m_process);
}

CliResult runCli(const QStringList &arguments)
{
    QProcess process;
    startCli(process, arguments);
    return finishCli(process);
}

} // namespace td::test::lab
