#include "core/launch/Launch.h"
#include "core/dashboard/Dashboard.h"
#include "core/host/LocalHost.h"
#include "core/project/Trust.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "core/run/RunLog.h"
#include "core/ship/Ship.h"
#include "core/sync/Sync.h"
#include "tests/support/Lab.h"

#include <thread>

using namespace td;
using namespace td::test;

class LaunchTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::shared_ptr<Machine> m_server;
    std::stop_source m_stop;
    Recorder m_recorder;

    Result<Run> start(const QByteArray &yaml, const QByteArray &buildSteps = {})
    {
        lab::writeProject(m_folder->path(), "name: job\n" + yaml, buildSteps);
        TD_TRY(project, loadProject(m_folder->path()));
        return launch({project, {}, privilegesOf(project).digest}, *Machine::local(), *m_server,
                      {m_stop.get_token(), &m_recorder});
    }

    QString logOf(const Result<Run> &run, bool follow = true)
    {
        Recorder log;
        const Result<> read = run ? readLog(*m_server, *run, {follow}, {{}, &log}) : run.error();
        return read ? QString::fromUtf8(log.text).trimmed() : read.error().toText();
    }

    RunState stateOf(const Run &run) { return findRun(*m_server, run.record.id, {})->state(); }

    static QString leftovers()
    {
        return lab::onServer(
            u"docker ps -aq; ls -A /home/trainer/.traindock/runs 2>/dev/null || true"_s);
    }

    void cancelWhen(const std::function<bool()> &condition)
    {
        m_recorder.onChange = [this, condition] {
            if (condition())
                m_stop.request_stop();
        };
    }

    void withoutDesktopDocker(const std::function<void()> &test)
    {
        const QByteArray host = qgetenv("DOCKER_HOST");
        qputenv("DOCKER_HOST", "unix://" + m_folder->filePath(u"none.sock"_s).toUtf8());
        test();
        qputenv("DOCKER_HOST", host);
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        lab::clear();
        m_folder.emplace();
        m_server = lab::machine();
        m_stop = {};
        m_recorder = {};
    }

    void theContainerGetsWhatWasChosen()
    {
        lab::onServer(u"mkdir -p '/data/数 据,$x'; echo remote >'/data/数 据,$x/file'"_s);
        writeFile(m_folder->filePath(u"extra/file"_s), "local\n");
        qputenv("LAB_SECRET", "hunter2 'x'");
        const auto run = start(
            "gpus: [2, 3]\n"
            "shm: 512m\n"
            "env: {GREETING: \"it's $HOME\"}\n"
            "secrets: [LAB_SECRET]\n"
            "datasets: [{server: \"/data/数 据,$x\", at: a}, {local: extra, at: /b}]\n"
            "command: |\n"
            "  echo \"$NVIDIA_VISIBLE_DEVICES $GREETING $LAB_SECRET\"; cat a/file /b/file\n"
            "  echo \"$LAB_SECRET\" | tr a-z A-Z\n"
            "  touch a/new 2>/dev/null || echo read-only\n"
            "  head -c 256000000 /dev/zero >/dev/shm/x && df -m /dev/shm | awk 'END {print $2}'\n"
            "  whoami; mkdir ~/.cache && touch here && umask 077 && echo weights >runs/last.pt");
        QCOMPARE(logOf(run),
                 u"2,3 it's $HOME ***\nremote\nlocal\nHUNTER2 'X'\nread-only\n512\ntrainer");
        QTRY_COMPARE(stateOf(*run), RunState::Finished);
        QCOMPARE(m_recorder.steps,
                 (QList{Step::Check, Step::Build, Step::Ship, Step::Data, Step::Launch}));
        VERIFY_HAS(m_recorder.text, u"$ docker create "_s);
        QVERIFY(!m_recorder.text.contains("hunter2"));
        QCOMPARE(lab::onServer(u"grep -rl hunter2 /home/trainer || true"_s), QString());
        VERIFY_HAS(lab::onServer(u"cat %1/log"_s.arg(run->stateFolder())), u"$HOME ***\nremote"_s);

        const QTemporaryDir home;
        QCOMPARE(syncFolders(m_server->host(),
                             {Direction::Down, home.path(), run->outputsFolder().toUtf8()}, {})
                     ->copied,
                 1);
        QCOMPARE(readFile(home.filePath(u"last.pt"_s)), "weights\n");
        VERIFY_OK(deleteRun(*m_server, *run, {}));
        QCOMPARE(leftovers(), u".snapshots-2001.1");
    }

    void aCountTakesIdleGpus()
    {
        QCOMPARE(logOf(start("gpus: 3\ncommand: echo $NVIDIA_VISIBLE_DEVICES")), u"1,2,3");
    }

    void codeUnderRootWorksAndRootHandsItsOutputsOver()
    {
        const QByteArray steps =
            "RUN mkdir -p /root/app && echo code >/root/app/f && chmod 700 /root\n"
            "WORKDIR /root/app";
        QCOMPARE(logOf(start("command: cat f", steps)), u"code");
        const auto run = start("user: root\ncommand: whoami; touch runs/x; exit 3", steps);
        QCOMPARE(logOf(run), u"root");
        QTRY_COMPARE(stateOf(*run), RunState::Failed);
        QCOMPARE(run->record.name, u"job-2");
        QCOMPARE(findRun(*m_server, u"job-2"_s, {})->exitCode(), 3);
        QCOMPARE(lab::onServer(u"stat -c %U "_s + run->outputsFolder() + u"/x"_s), u"trainer");
    }

    void stopLetsTheCodeSave()
    {
        // Longer than the 10 s that Docker allows by default.
        writeFile(
            m_folder->filePath(u"t.sh"_s),
            "trap 'sleep 12; echo whole >runs/last.pt; exit' TERM; echo ready; sleep 999 & wait");
        const auto run = start("command: cd /work && sh t.sh", "COPY t.sh .");
        QTRY_COMPARE(logOf(run, false), u"ready");
        VERIFY_OK(stopRun(*m_server, *run, {}));
        QCOMPARE(stateOf(*run), RunState::Stopped);
        QCOMPARE(lab::onServer(u"cat %1/last.pt"_s.arg(run->outputsFolder())), u"whole");
    }

    void aRunIsFoundAfterItsContainerWasPruned()
    {
        // Neither `exec` nor a process that is left behind may lose the end of the log.
        const auto run =
            start("command: echo first; sleep 999 & exec sh -c 'echo last >&2; exit 3'");
        QCOMPARE(logOf(run), u"first\nlast");
        const auto killed = start("command: echo ready; sleep 999");
        QTRY_COMPARE(logOf(killed, false), u"ready");
        lab::onServer(u"docker rm "_s + run->training->id + u"; docker kill "_s +
                      killed->training->id);
        QTRY_COMPARE(stateOf(*killed), RunState::Failed);
        lab::onServer(u"docker container prune -f"_s);
        m_server = lab::machine();
        const auto found = findRun(*m_server, run->record.id, {});
        QVERIFY(!found->training && found->elapsed({}));
        QCOMPARE(found->exitCode(), 3);
        QCOMPARE(logOf(found), u"first\nlast");
        QCOMPARE(findRun(*m_server, killed->record.id, {})->exitCode(), 137);
        QVERIFY(listRuns(*lab::machine("lab-noforward"), {})->isEmpty());
    }

    void thisComputerIsAServerToo()
    {
        m_server = Machine::local();
        const auto run = start("command: echo here | tee runs/out");
        QCOMPARE(logOf(run), u"here");
        QCOMPARE(readFile(run->outputsFolder() + u"/out"_s), "here\n");
        VERIFY_OK(deleteRun(*m_server, *run, {}));
    }

    void usesAnImageOfTheDesktop()
    {
        const QByteArray yaml =
            "image: {use: " + lab::image("busybox").toUtf8() + "}\ncommand: echo ok";
        QCOMPARE(logOf(start(yaml)), u"ok");
        VERIFY_HAS(m_recorder.text, u"docker load"_s);
        m_recorder = {};
        QCOMPARE(logOf(start(yaml)), u"ok");
        QVERIFY(!m_recorder.text.contains("docker load"));
    }

    void usesAnImageOnlyOnTheServerEvenWithNoDockerHere()
    {
        VERIFY_OK(shipImage(*Machine::local(), *m_server, lab::image("busybox"), {}));
        lab::onServer(u"docker tag %1 only-there:1"_s.arg(lab::image("busybox")));
        const QByteArray yaml = "image: {use: 'only-there:1'}\ncommand: echo ok";
        QCOMPARE(logOf(start(yaml)), u"ok");
        withoutDesktopDocker([&] { QCOMPARE(logOf(start(yaml)), u"ok"); });
        QVERIFY(!m_recorder.text.contains("docker pull") &&
                !m_recorder.text.contains("docker load"));
    }

    void usesAnImageThatTheDesktopPullsForAnOfflineServer()
    {
        const QString name = lab::value("registry") + u"/team/pulled:1"_s;
        lab::onDesktop(u"printf 'FROM %1\\nRUN echo pulled >/mark' | docker build -t %2 -\n"
                       u"docker push %2; docker rmi %2"_s.arg(lab::image("busybox"), name));
        QCOMPARE(lab::onServer(u"docker pull %1 >/dev/null 2>&1 || echo offline"_s.arg(name)),
                 u"offline");
        QCOMPARE(logOf(start("image: {use: '" + name.toUtf8() + "'}\ncommand: cat /mark")),
                 u"pulled");
        VERIFY_HAS(m_recorder.text, u"docker pull"_s);
        VERIFY_FAILS(start("image: {use: '" + name.toUtf8() + "x'}\ncommand: a"),
                     "cannot be pulled");
    }

    void someoneElsesImageKeepsItsName()
    {
        const QString name = lab::image("busybox");
        const QString theirs =
            lab::onServer(u"tar -c -C /etc hostname | docker import - "_s + name);
        QCOMPARE(logOf(start("image: {use: " + name.toUtf8() + "}\ncommand: echo mine")), u"mine");
        QCOMPARE(lab::onServer(u"docker inspect -f {{.Id}} "_s + name), theirs);
    }

    void whatIsSureToFailIsSaidBeforeTheBuild()
    {
        VERIFY_FAILS(start("datasets: {server: /data/none, at: d}"),
                     "/data/none does not exist on lab-server");
        VERIFY_FAILS(start("datasets: {local: none, at: d}"), "does not exist on this computer");
        VERIFY_FAILS(start("gpus: 10"), "asks for 10 GPUs, but lab-server has 4");
        VERIFY_FAILS(start("secrets: [LAB_UNSET]"), "LAB_UNSET is not set");
        VERIFY_FAILS(start("image: {build: ., dockerfile: Other}"), "no Dockerfile");
        withoutDesktopDocker(
            [&] { VERIFY_FAILS(start({}), "Docker is not running on this computer"); });
        m_server = lab::machine("lab-server", u"/opt/runs"_s);
        VERIFY_FAILS(start({}), "Cannot write to the run folder /opt/runs");
        m_server = lab::machine("lab-bare");
        VERIFY_FAILS(start({}), "Docker is not installed on lab-bare");
        m_server = lab::machine("lab-visitor");
        VERIFY_FAILS(start({}), "may not use Docker");
        QVERIFY(!m_recorder.steps.contains(Step::Build));
        QCOMPARE(leftovers(), QString());
    }

    void aFailingBuildShowsItsEnd()
    {
        VERIFY_FAILS(start("command: a", "RUN echo no $((6 * 7)) here; false"), "no 42 here");
        QCOMPARE(m_recorder.steps.last(), Step::Build);
    }

    void aContainerThatCannotStartLeavesNothing()
    {
        VERIFY_FAILS(start("command: a\noutputs: file", "RUN touch file"),
                     "Docker on lab-server cannot");
        QCOMPARE(leftovers(), QString());
    }

    void anImageWithoutTensorBoardStillTrains()
    {
        // The lab's desktop has no internet, and so cannot build the bundled image.
        const auto run = start("dashboard: tensorboard\ncommand: echo ok");
        VERIFY_HAS(m_recorder.warnings.value(0).message, u"no TensorBoard"_s);
        QCOMPARE(logOf(run), u"ok");
        VERIFY_FAILS(
            watchDashboard(*m_server, *run, [](const QUrl &) { QFAIL("It answered."); }, {}),
            "pip install tensorboard");
    }

    void anEntrypointThatNeverReturnsCanBeCancelled()
    {
        writeFile(m_folder->filePath(u"entrypoint.sh"_s), "sleep 999; exec $@");
        const std::jthread canceller([this](const std::stop_token &stop) {
            const Command probes{"docker", "ps", "-qf", "label=traindock.probe"};
            while (sleepFor(Milliseconds(100), stop) &&
                   LocalHost().run(probes, {})->output.isEmpty()) {
            }
            m_stop.request_stop();
        });
        const auto run = start("command: a\ndashboard: tensorboard",
                               "COPY entrypoint.sh /\nENTRYPOINT [\"sh\", \"/entrypoint.sh\"]");
        QCOMPARE(run.error().code, ErrorCode::Cancelled);
        QCOMPARE(lab::onDesktop(u"docker ps -aq"_s), QString());
    }

    void cancellingABuildEndsIt()
    {
        cancelWhen([this] { return m_recorder.text.contains("at 42"); });
        QCOMPARE(start("command: a", "RUN echo at $((6 * 7)); sleep 999").error().code,
                 ErrorCode::Cancelled);
        QTRY_COMPARE_WITH_TIMEOUT(lab::onDesktop(u"docker ps -q"_s), QString(), 30000);
    }

    void cancellingAShipEndsItOnTheServer()
    {
        lab::onDesktop(
            u"printf 'FROM %1\\nRUN head -c 60000000 /dev/urandom >/weights' | docker build -t big:1 -"_s
                .arg(lab::image("busybox")));
        cancelWhen([this] { return m_recorder.progress.done > 10'000'000; });
        QCOMPARE(start("image: {use: 'big:1'}\ncommand: a").error().code, ErrorCode::Cancelled);
        QVERIFY(m_recorder.progress.total >= 60'000'000);
        QTRY_COMPARE(lab::onServer(u"grep -lsaP '^docker\\x00load' /proc/[0-9]*/cmdline || true"_s),
                     QString());
        QCOMPARE(lab::onServer(u"docker images -q"_s) + leftovers(), QString());
    }

    void cancellingAtTheLastMomentLeavesNothing()
    {
        cancelWhen([this] { return m_recorder.text.contains("$ docker start"); });
        QCOMPARE(start("command: sleep 999").error().code, ErrorCode::Cancelled);
        QCOMPARE(leftovers(), QString());
    }

    void aLoadThatOnlyClaimsSuccessFailsTheShip()
    {
        lab::onServer(u"cd /home/trainer; mkdir fake; touch .bashrc; cp .bashrc .bashrc.kept\n"
                      u"printf '#!/bin/sh\\n[ $1 = load ] && exec cat >/dev/null\\nexec %s \"$@\"' "
                      u"$(command -v docker) >fake/docker\n"
                      u"chmod +x fake/docker; echo 'PATH=~/fake:$PATH' >.bashrc"_s);
        const auto run = start("command: a");
        lab::onServer(u"cd /home/trainer; rm -r fake; mv .bashrc.kept .bashrc"_s);
        VERIFY_FAILS(run, "is not usable on lab-server");
        QCOMPARE(leftovers(), QString());
    }
};

TD_TEST_CLASS(LaunchTest);
#include "LaunchTest.moc"
