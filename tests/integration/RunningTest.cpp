#include "core/run/RunList.h"
#include "tests/support/Lab.h"
#include "tests/support/SimulatedGpus.h"

#include <csignal>

using namespace td;
using namespace td::test;

/// What can happen to a run between its launch and its deletion, through the command line.
class RunningTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    static lab::CliResult cli(const QString &line) { return lab::runCli(line.split(u' ')); }

    QString launchLine(const QByteArray &yaml, const QByteArray &buildSteps = {})
    {
        lab::writeProject(m_folder.path(), "name: job\n" + yaml, buildSteps);
        return u"run %1 lab-server --trust"_s.arg(m_folder.path());
    }

    /// The log of a run that has finished, and otherwise all that was printed.
    QString outputOf(const QByteArray &yaml, const QByteArray &buildSteps = {})
    {
        const lab::CliResult result = cli(launchLine(yaml, buildSteps) + u" --wait"_s);
        return result.code == 0 ? result.out.trimmed() : result.out + result.err;
    }

    static Run job(const char *alias = "lab-server")
    {
        return findRun(*lab::machine(alias), u"job-1"_s, {}).value_or(Run());
    }
    static QString logOf(const QString &alias = u"lab-server"_s)
    {
        return cli(u"logs %1 job-1"_s.arg(alias)).out;
    }

    /// Reads a process's output until it holds the fragment.
    static bool awaitOutput(QProcess &process, const QByteArray &fragment)
    {
        while (!process.peek(1 << 20).contains(fragment) && process.waitForReadyRead(60'000)) {
        }
        return process.peek(1 << 20).contains(fragment);
    }

    /// Puts a `docker` before the account's real one. It pauses at this verb until it is ended.
    static auto holdDockerAt(const QString &verb)
    {
        lab::onServer(u"cd /home/trainer; mkdir fake; touch .bashrc; cp .bashrc .bashrc.kept\n"
                      u"printf '#!/bin/sh\\n[ $1 = %1 ] && exec sleep 986\\nexec %s \"$@\"' "
                      u"$(command -v docker) >fake/docker\n"
                      u"chmod +x fake/docker; echo 'PATH=~/fake:$PATH' >.bashrc"_s.arg(verb));
        return qScopeGuard(
            [] { lab::onServer(u"cd /home/trainer; rm -r fake; mv .bashrc.kept .bashrc"_s); });
    }

    void killALaunchBeforeItsStart()
    {
        const auto held = holdDockerAt(u"start"_s);
        QProcess launch;
        lab::startCli(launch,
                      launchLine("gpus: 3\ncommand: echo got $NVIDIA_VISIBLE_DEVICES").split(u' '));
        QTRY_COMPARE(lab::serverProcesses(u"^sleep 986"_s), 1);
        launch.kill();
        launch.waitForFinished();
        QTRY_VERIFY(job().launch == LaunchState::Abandoned);
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }
    void cleanup() { lab::clearRuns(); }

    void theCommandRunsWhateverTheEntrypointDoes()
    {
        const auto through = [this](const QByteArray &ending) {
            writeFile(m_folder.filePath(u"entrypoint.sh"_s),
                      "#!/bin/sh\nexport SET=up\n" + ending + '\n');
            return outputOf("command: echo \"it's  $SET\"",
                            "COPY entrypoint.sh /\nRUN chmod 755 /entrypoint.sh\nENTRYPOINT "
                            "[\"/entrypoint.sh\"]");
        };
        QCOMPARE(through("exec $@"), u"it's  up");
        QCOMPARE(through("exec sh -c \"$*\""), u"it's  up");
        QVERIFY(through("echo welcome").endsWith(u"\nit's"));
        const QString failed = through("false && exec $@");
        VERIFY_HAS(failed, u"entrypoint ended with code 1 before the command began"_s);
        VERIFY_HAS(failed, u"Failed, exit code 1"_s);
    }

    void stopSavesBehindAPipe()
    {
        writeFile(m_folder.filePath(u"t.sh"_s),
                  "trap 'echo saving; sleep 1; echo more; echo whole >runs/last.pt; exit' "
                  "TERM\necho ready; sleep 999 & wait");
        QCOMPARE(cli(launchLine("command: sh t.sh 2>&1 | tee runs/log", "COPY t.sh .")).code, 0);
        QTRY_VERIFY(logOf().contains(u"ready"));
        QCOMPARE(cli(u"stop lab-server job-1"_s).out, u"job-1 stopped\n");
        QCOMPARE(lab::onServer(u"cd %1; cat last.pt; tail -n 1 log"_s.arg(job().outputsFolder())),
                 u"whole\nmore");
    }

    void aRunSurvivesTermDuringTheDashboardStep()
    {
        const QString line =
            launchLine("command: echo weights >runs/last.pt; sleep 999\ndashboard: tensorboard");
        QProcess launch;
        launch.setReadChannel(QProcess::StandardError);
        lab::startCli(launch, line.split(u' '));
        QVERIFY(awaitOutput(launch, "==> Dashboard"));
        launch.terminate();
        QCOMPARE(lab::finishCli(launch).out, u"job-1\n");
        QCOMPARE(job().state(), RunState::Running);
        QTRY_COMPARE(lab::onServer(u"cat %1/last.pt || true"_s.arg(job().outputsFolder())),
                     u"weights");
    }

    void launchesAtOnceGetNamesOfTheirOwn()
    {
        const QString line = launchLine("command: 'true'");
        QCOMPARE(cli(line).code, 0);
        std::array<QProcess, 6> launches;
        for (size_t index = 0; index < launches.size(); ++index)
            lab::startCli(launches[index],
                          (line + (index < 3 ? u" --name same"_s : QString())).split(u' '));
        QStringList names;
        for (QProcess &launch : launches)
            names.append(lab::finishCli(launch).out.trimmed());
        names.sort();
        QCOMPARE(names.join(u','), u",,job-2,job-3,job-4,same");
    }

    void whatAKilledLaunchLeavesIsClearedByStopOrTheNextLaunch()
    {
        killALaunchBeforeItsStart();
        QCOMPARE(cli(u"keep lab-server job-1 "_s + m_folder.filePath(u"home"_s)).code, 0);
        QCOMPARE(cli(u"stop lab-server job-1"_s).out, u"job-1 stopped\n");
        QCOMPARE(lab::onServer(u"docker ps -aq"_s), QString());
        QCOMPARE(cli(u"delete lab-server job-1 --yes"_s).code, 0);

        killALaunchBeforeItsStart();
        QCOMPARE(outputOf("gpus: 3\ncommand: echo got $NVIDIA_VISIBLE_DEVICES"), u"got 1,2,3");
        QCOMPARE(listRuns(*lab::machine(), {})->size(), 1);
    }

    void aBarIsLiveForTheOwnerAndAColleagueWithNoLogDriver()
    {
        qputenv("LAB_SECRET", "hunter2");
        QCOMPARE(cli(launchLine("secrets: [LAB_SECRET]\nextra: [--log-driver, none]\n"
                                "command: printf '\\r 5%% %s|' $LAB_SECRET; until [ -e runs/go ]; "
                                "do sleep 0.1; done; seq 20000"))
                     .code,
                 0);
        std::array<QProcess, 2> followers;
        lab::startCli(followers[0], {u"logs"_s, u"-f"_s, u"lab-server"_s, u"job-1"_s});
        lab::startCli(followers[1], {u"logs"_s, u"-f"_s, u"lab-sudo-docker"_s, u"job-1"_s});
        for (QProcess &follower : followers)
            QVERIFY(awaitOutput(follower, "\r 5% ***|"));
        lab::onServer(u"touch %1/go"_s.arg(job().outputsFolder()));
        for (QProcess &follower : followers) {
            const lab::CliResult result = lab::finishCli(follower);
            QVERIFY2(result.code == 0, qPrintable(result.err));
            QCOMPARE(result.out.count(u'\n'), 20000);
        }
        QCOMPARE(logOf(u"lab-plain"_s), logOf());
        QTRY_COMPARE(lab::onServer(u"docker ps -aq | wc -l"_s), u"1");
    }

    void aHugeLogLeavesRoomForTheCheckpointAndAFullDiskForTheEnding()
    {
        lab::onServer(
            u"cd /home/trainer; install -d -o trainer .traindock .traindock/runs; mount -t tmpfs -o size=40m,uid=$(id -u trainer) none .traindock/runs"_s);
        const auto unmount = qScopeGuard([] {
            lab::onServer(
                u"docker ps -aq | xargs -r docker rm -f; umount -l /home/trainer/.traindock/runs"_s);
        });
        QCOMPARE(cli(launchLine("command: |\n  echo first; yes 'epoch 1 loss 0.5' | head -c "
                                "200000000; echo last\n"
                                "  head -c 30000000 /dev/zero >runs/last.pt || exit 1\n  cat "
                                "/dev/zero >runs/fill; seq 2000; exit 4"))
                     .code,
                 0);
        QCOMPARE(waitForEnd(*lab::machine(), job(), {})->exitCode(), 4);
        QVERIFY(lab::onServer(u"cat %1/ended"_s.arg(job().stateFolder())).startsWith(u"1 4 "));
        const QString log = logOf();
        QVERIFY(log.startsWith(u"first\n") && log.contains(u"of the log is left out here") &&
                log.contains(u"last\n"));
        QVERIFY(log.endsWith(u"1999\n2000\n"));
        QVERIFY(lab::onServer(u"stat -c %s $(docker inspect -f {{.LogPath}} $(docker ps -lq))"_s)
                    .toInt() < 500'000);
    }

    void followingGoesOnWhileDockerRestarts()
    {
        lab::restartDocker(
            u"cp /etc/docker/daemon.json /run/daemon.kept; sed -i '1a \"live-restore\": true,' /etc/docker/daemon.json"_s);
        const auto undo = qScopeGuard(
            [] { lab::restartDocker(u"mv /run/daemon.kept /etc/docker/daemon.json"_s); });
        std::array<QProcess, 2> followers;
        lab::startCli(
            followers[0],
            (launchLine(
                 "command: echo before; until [ -e runs/go ]; do sleep 0.1; done; echo after") +
             u" --wait"_s)
                .split(u' '));
        QVERIFY(awaitOutput(followers[0], "before"));
        lab::startCli(followers[1], {u"logs"_s, u"-f"_s, u"lab-server"_s, u"job-1"_s});
        QVERIFY(awaitOutput(followers[1], "before"));
        // The run even ends while the engine is away.
        lab::restartDocker(u"sleep 3; touch %1/go; sleep 2"_s.arg(job().outputsFolder()));
        for (QProcess &follower : followers) {
            const lab::CliResult result = lab::finishCli(follower);
            QVERIFY2(result.code == 0, qPrintable(result.err));
            QCOMPARE(result.out, u"before\nafter\n");
        }
    }

    void rootsOutputsCanAlwaysBeFetchedAndDeleted()
    {
        const QByteArray save = "user: root\ncommand: umask 077; mkdir runs/w; echo weights "
                                ">runs/w/last.pt; echo ready; exec ";
        QCOMPARE(outputOf(save + "true"), u"ready");
        QCOMPARE(lab::onServer(u"stat -c %U %1/w/last.pt"_s.arg(job().outputsFolder())),
                 u"trainer");
        QCOMPARE(cli(u"delete lab-server job-1 --yes"_s).code, 0);

        QCOMPARE(cli(launchLine(save + "sleep 999")).code, 0);
        QTRY_VERIFY(logOf().contains(u"ready"));
        lab::onServer(u"docker rm -f $(docker ps -q); docker image prune -af"_s);
        const lab::CliResult fetched =
            cli(u"fetch lab-server job-1 "_s + m_folder.filePath(u"home"_s));
        QVERIFY2(fetched.code == 0, qPrintable(fetched.err));
        QCOMPARE(readFile(m_folder.filePath(u"home/w/last.pt"_s)), "weights\n");

        lab::onServer(u"chown -R root %1/w"_s.arg(job().outputsFolder()));
        QCOMPARE(cli(u"delete lab-server job-1 --yes"_s).code, 0);
        QCOMPARE(lab::onServer(u"ls -A /home/trainer/.traindock/runs; docker images -q"_s),
                 QString());
    }

    void aColleagueSeesARunWaitAndItsWaitIsNoTimeTrained()
    {
        const SimulatedGpus gpus;
        gpus.setCards("b");
        QCOMPARE(cli(launchLine("gpus: 1\ncommand: sleep 999") + u" --when-free"_s).code, 0);
        VERIFY_HAS(cli(u"runs lab-plain"_s).out.simplified(), u"job-1 waiting"_s);
        QVERIFY(!job().startTime().isValid() && !job("lab-plain").startTime().isValid());
        gpus.setCards("i");
        QTRY_VERIFY(job().startTime().isValid());
        QCOMPARE(job("lab-plain").state(), RunState::Running);
        QCOMPARE(job("lab-plain").startTime(), job().startTime());
        QVERIFY(job().startTime() > job().training->started);
    }

    void aRunThatFailsAtOnceKeepsNoDashboard()
    {
        lab::writeCurvesProject(
            m_folder.path(),
            "name: job\ncommand: until [ -e runs/go ]; do sleep 0.1; done; exit 1");
        QCOMPARE(cli(u"run %1 lab-server"_s.arg(m_folder.path())).code, 0);
        QCOMPARE(job().dashboard.value_or(Task()).state, TaskState::Running);
        lab::onServer(u"touch %1/go"_s.arg(job().outputsFolder()));
        QTRY_COMPARE(lab::onServer(u"docker ps -q"_s), QString());
        lab::Viewer asked(u"lab-server"_s, u"job-1"_s);
        QVERIFY(asked.url().isValid());
    }

    void aRunThatCannotWriteItsFolderSaysSo()
    {
        VERIFY_HAS(outputOf("command: 'true'\nextra: [--user, '1234']"),
                   u"cannot write to its folder"_s);
    }

    void aReadOnlyRootWorks()
    {
        lab::onServer(u"docker volume rm -f traindock-gpus"_s);
        QCOMPARE(
            outputOf(
                "gpus: 1\nextra: [--read-only]\ncommand: whoami; mkdir ~/.cache; touch runs/x; "
                "ls /traindock/gpus | grep -c started; touch /tmp/x 2>/dev/null || echo read-only"),
            u"trainer\n1\nread-only");
        QCOMPARE(lab::onServer(u"docker ps -aq | wc -l"_s), u"1");
    }

    void anImageThatLacksAShellIsRefusedBeforeTheShip()
    {
        const QString refused = outputOf("command: a", "RUN rm /bin/sh");
        VERIFY_HAS(refused, u"The image has no sh,"_s);
        QVERIFY(!refused.contains(u"==> Ship"));
        VERIFY_HAS(outputOf("command: a",
                            "FROM " + lab::image("python").toUtf8() + "\nRUN rm /usr/bin/mkfifo"),
                   u"The image has no mkfifo,"_s);
    }

    void stepsAreToldAndCommandsShownOnRequest()
    {
        const QString plain = cli(launchLine("command: 'true'")).err;
        VERIFY_HAS(plain, u"Built the image traindock/job:"_s);
        VERIFY_HAS(plain, u"Started job-1 on lab-server. ["_s);
        QVERIFY(!plain.contains(u"$ docker"));
        const QString verbose = cli(launchLine("command: 'true'") + u" --verbose"_s).err;
        VERIFY_HAS(verbose, u"[lab-server] $ docker create --name traindock-job-2-"_s);
        VERIFY_HAS(verbose, u"[lab-server] $ sh run-reserve.sh /home/trainer/"_s);
    }

    void deleteAsksAndAFullStdoutFails()
    {
        QCOMPARE(outputOf("command: echo model | tee runs/model.onnx"), u"model");
        for (const char *line : {"logs lab-server job-1", "runs lab-server --json", "--help"}) {
            const QString command =
                Command{lab::cliPath(), "--ssh-config", lab::value("sshConfig")}.toShell() + u' ' +
                QLatin1StringView(line);
            VERIFY_HAS(lab::onDesktop(command + u" 2>&1 >/dev/full || echo exit $?"_s),
                       u"elsewhere.\nexit 1"_s);
        }

        const lab::CliResult refused = cli(u"delete lab-server job-1"_s);
        QCOMPARE(refused.code, 1);
        VERIFY_HAS(refused.err, u"model.onnx (6 bytes)"_s);
        VERIFY_HAS(cli(u"delete lab-plain job-1 --yes"_s).err, u"read-only"_s);
        QCOMPARE(job().state(), RunState::Finished);
        VERIFY_HAS(cli(u"delete lab-server job-1 --yes --json"_s).out, u"\"deleted\": true"_s);
        QCOMPARE(lab::onServer(u"docker ps -aq; ls -A /home/trainer/.traindock/runs"_s), QString());
    }
};

TD_TEST_CLASS(RunningTest);
#include "RunningTest.moc"
