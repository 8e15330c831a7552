#include "core/diagnosis/Explain.h"
#include "core/doctor/ServerCheck.h"
#include "core/gpu/GpuQuery.h"
#include "core/launch/Launch.h"
#include "core/run/RunActions.h"
#include "core/run/RunList.h"
#include "tests/support/StepsProject.h"

using namespace td;
using namespace td::test;

/// A server's own environment, on a rented box.
class BoxTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::shared_ptr<Machine> m_box;

    Result<Run> start(const QByteArray &yaml, bool waits = false)
    {
        LaunchRequest request = writeStepsProject(m_folder->path(), yaml);
        request.waitsForGpus = waits;
        return launch(request, *Machine::local(), *m_box, {});
    }

    /// The log of a run that has ended, or the error of its launch.
    QString outcome(const QByteArray &yaml)
    {
        const Result<Run> run = start(yaml);
        if (!run)
            return run.error().toText();
        std::ignore = waitForEnd(*m_box, *run, {});
        return logOf(*m_box, run->record.name);
    }

    static QString onBox(const QString &script) { return lab::onHost("lab-box", script); }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        lab::clearOthers();
        m_folder.emplace();
        m_box = lab::machine("lab-box");
    }

    void theSetupRunsOnlyWhenItsInputsChange()
    {
        const QByteArray yaml = "command: echo done\nsetup: cat requirements.txt";
        writeFile(m_folder->filePath(u"requirements.txt"_s), "first\n");
        VERIFY_HAS(outcome(yaml), u"first\ndone"_s);
        writeFile(m_folder->filePath(u"other.py"_s), "changed");
        QCOMPARE(outcome(yaml), u"done\n");
        writeFile(m_folder->filePath(u"requirements.txt"_s), "second\n");
        VERIFY_HAS(outcome(yaml), u"second\ndone"_s);

        for (int again = 0; again < 2; ++again) {
            QVERIFY(outcome("command: echo done\nsetup: exit 4")
                        .endsWith(u"failed with exit code 4.\n"));
            VERIFY_HAS(outcome("command: cat built\nsetup: sleep 0.05; echo it >built"),
                       u"next time.\nit"_s);
        }
    }

    void aProjectThatInstallsItselfStillRunsItsOwnCode()
    {
        const QByteArray yaml = "command: python -c 'import mine'\nsetup: 'true install -e .'";
        for (const QByteArray version : {"one", "two"}) {
            writeFile(m_folder->filePath(u"src/mine.py"_s), "print('" + version + "')");
            VERIFY_HAS(outcome(yaml), QString::fromLatin1(version));
        }
    }

    void theChosenEnvironmentIsUsedOrRefusedBeforeTheUpload()
    {
        onBox(u"/usr/bin/python3 -m venv --without-pip '/root/autodl-tmp/my env'"_s);
        m_box = lab::machine("lab-box", {}, {{}, u"~/autodl-tmp/my env"_s});
        QCOMPARE(outcome("command: python -c 'import sys; print(sys.prefix)'"),
                 u"/root/autodl-tmp/my env\n");
        const lab::CliResult watched = lab::runCli(
            {u"watch"_s, u"lab-box"_s, u"job-1"_s, u"--environment"_s, u"~/autodl-tmp/my env"_s});
        VERIFY_HAS(watched.err, u"has no TensorBoard. The Curves tab works without it."_s);

        m_box = lab::machine("lab-box", {}, {{}, u"nope"_s});
        VERIFY_FAILS(start({}), "nope is no virtual environment");
        m_box = lab::machine("lab-box", {}, {{}, {}, {u"cuda"_s}});
        VERIFY_FAILS(start({}), "no module command");
        QCOMPARE(onBox(u"ls ~/.traindock/runs | wc -l"_s), u"1");
    }

    void aProjectThatWasMadeForDockerRunsWithoutItsImage()
    {
        writeStepsProject(m_folder->path());
        QFile::remove(m_folder->filePath(u"Dockerfile"_s));
        writeFile(m_folder->filePath(u"traindock.yaml"_s),
                  "name: job\ncommand: python steps.py\ndatasets: [{local: data, at: data}]\nshm: "
                  "1g\nuser: root");
        const lab::CliResult result =
            lab::runCli({u"run"_s, m_folder->path(), u"lab-box"_s, u"--wait"_s});
        QVERIFY2(result.code == 0, qPrintable(result.err + result.out));
        VERIFY_HAS(result.err, u"These settings cannot apply here: shm, user."_s);
        QVERIFY(!QFile::exists(m_folder->filePath(u"Dockerfile"_s)));
        VERIFY_FAILS(start("datasets: [{local: data, at: /data}]"), "nothing can be put at /data");
    }

    void aDatasetHidesTheSnapshotsFolderAndIsNoResult()
    {
        onBox(u"mkdir /root/autodl-tmp/set; echo real >/root/autodl-tmp/set/file"_s);
        writeFile(m_folder->filePath(u"in/set/file"_s), "placeholder");
        QCOMPARE(outcome("outputs: ''\ncommand: cat in/set/file | tee seen\n"
                         "datasets: [{server: /root/autodl-tmp/set, at: in/set}]"),
                 u"real\n");
        const QTemporaryDir home;
        QCOMPARE(lab::runCli({u"fetch"_s, u"lab-box"_s, u"job-1"_s, home.path()}).code, 0);
        QCOMPARE(QDir(home.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList{u"seen"_s});
        VERIFY_OK(deleteRun(*m_box, *findRun(*m_box, u"job-1"_s, {}), {}));
        QCOMPARE(onBox(u"cat /root/autodl-tmp/set/file"_s), u"real");
    }

    void cardsAreChosenAndQueuedAcrossAccounts()
    {
        const auto first = start("gpus: 3\ncommand: echo $CUDA_VISIBLE_DEVICES; sleep 999");
        VERIFY_OK(first);
        QCOMPARE(first->gpus(), (QList{1, 2, 3}));
        const auto status = readGpuStatus(m_box->host(), *m_box->platform({}), {});
        QCOMPARE(status->gpus[2].holders.value(0).run, u"job-1");
        VERIFY_FAILS(start({}), "job-1");

        const auto owner = std::exchange(m_box, lab::machine("lab-box-trainer"));
        QTRY_VERIFY(!logOf(*owner, u"job-1"_s).isEmpty());
        VERIFY_FAILS(start({}), "root (a run)");
        const auto second = start("command: echo $CUDA_VISIBLE_DEVICES", true);
        VERIFY_OK(second);
        QTRY_VERIFY(logOf(*m_box, u"job-1"_s).contains(u"waiting"));
        QTest::qWait(1500);
        QCOMPARE(stateOf(*m_box, u"job-1"_s), u"waiting");
        VERIFY_OK(stopRun(*owner, *first, {}));
        QTRY_COMPARE(stateOf(*m_box, u"job-1"_s), u"finished");
        QVERIFY(
            logOf(*m_box, u"job-1"_s).endsWith(u"\nGPU-00000000-0000-4000-8000-000000000001\n"));
    }

    void aKilledRunIsSeenToHaveEndedAndLeavesNothingRunning()
    {
        const auto run = start("command: setsid sleep 4321 & echo up; wait");
        VERIFY_OK(run);
        QTRY_COMPARE(logOf(*m_box, u"job-1"_s), u"up\n");
        onBox(u"kill -9 %1"_s.arg(findRun(*m_box, u"job-1"_s, {})->training->pid));
        QTRY_COMPARE(stateOf(*m_box, u"job-1"_s), u"failed");
        QCOMPARE(onBox(u"pgrep -cxf 'sleep 4321' || true"_s), u"0");
        const auto explained = diagnosis::explainRun(*m_box, *findRun(*m_box, u"job-1"_s, {}), {});
        QCOMPARE(explained->finding.cause, diagnosis::Cause::Killed);
        QVERIFY(!explained->finding.toText().contains(u"ocker"));

        // As after the box's restart, nothing is left to note the end.
        VERIFY_OK(start("command: echo up; sleep 999"));
        QTRY_COMPARE(logOf(*m_box, u"job-2"_s), u"up\n");
        onBox(u"kill -9 $(cut -d ' ' -f 1 ~/.traindock/runs/.tasks-0/*/*.live)"_s);
        QTRY_COMPARE(stateOf(*m_box, u"job-2"_s), u"failed");
    }

    void aSecretIsInNoFileAndNoArgument()
    {
        qputenv("LAB_BOX_SECRET", "it's-a-$ecret");
        // It is more than a pipe holds, so the rest has to be taken after the start.
        qputenv("LAB_BOX_LONG", QByteArray(100'000, 'k'));
        VERIFY_OK(start("secrets: [LAB_BOX_LONG, LAB_BOX_SECRET]\ncommand: echo ${#LAB_BOX_SECRET} "
                        "$LAB_BOX_SECRET; sleep 999"));
        QTRY_COMPARE(logOf(*m_box, u"job-1"_s), u"13 ***\n");
        QCOMPARE(
            onBox(
                u"grep -rlsD skip -e '-a-.ecre[t]' ~/.traindock /tmp /proc/[0-9]*/cmdline || true"_s),
            QString());
    }

    void theDoctorNamesThePythonAndTheDataDisk()
    {
        onBox(
            u"mkdir -p /root/miniconda3/envs/vision/bin; ln -sf /bin/true /root/miniconda3/envs/vision/bin/python"_s);
        const auto report = doctor::checkServer(*lab::machine("lab-box", u"/dev/shm/runs"_s),
                                                doctor::Depth::Try, {});
        VERIFY_OK(report);
        QString text;
        for (const doctor::Check &check : doctor::checklist(*report)) {
            QVERIFY2(check.state != doctor::State::Failed, qPrintable(check.toText()));
            text += check.toText();
        }
        VERIFY_HAS(text, u"(/opt/python/bin/python). conda also has: vision"_s);
        VERIFY_HAS(text, u"make /root/autodl-tmp/traindock its folder for runs"_s);
    }
};

TD_TEST_CLASS(BoxTest);
#include "BoxTest.moc"
