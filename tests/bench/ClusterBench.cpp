#include "core/base/ShellWords.h"
#include "core/diagnosis/Explain.h"
#include "core/run/RunList.h"
#include "tests/bench/Race.h"
#include "tests/support/Samples.h"
#include "tests/support/StepsProject.h"

using namespace td;
using namespace td::test;
using namespace td::test::bench;

/// From an edit to the first line of the log on a box and on a cluster, and the cluster's long
/// trials.
class ClusterBench : public QObject
{
    Q_OBJECT

    static constexpr int kRounds = 21;

    std::optional<QTemporaryDir> m_folder;
    int m_edits = 0;

    [[nodiscard]] QString project() const { return m_folder->path(); }

    lab::CliResult submit(const QString &options) const
    {
        return lab::runCli(QStringList{u"run"_s, project(), u"lab-cluster"_s} +
                           options.split(u' '));
    }

    /// Slurm looks at its queue once a second. So both contenders of a round start at the same
    /// point of a second, and the rounds spread those points evenly.
    void editOnceIdle()
    {
        const int point = m_edits / 2 % kRounds * 1000 / kRounds;
        QTest::qWait(2000 + (1000 + point - QTime::currentTime().msec()) % 1000);
        writeFile(project() + u"/train.py"_s,
                  "print('edit " + QByteArray::number(++m_edits) + "')\n");
    }

    /// `peer` runs the code that rsync has brought to ~/peer, and prints its output.
    void raceAgainst(const QString &alias, const QString &peerName, const QString &peer)
    {
        for (int index = 0; index < 200; ++index) {
            writeFile(u"%1/part%2/file%3.py"_s.arg(project()).arg(index / 40).arg(index),
                      "# " + QByteArray::number(index) + '\n' + readFile(u":/example/train.py"_s));
        }
        writeStepsProject(project(), "command: python train.py\ndatasets: []");
        const auto edit = [this] { editOnceIdle(); };
        // The clock stops at the first line, and the rest goes on behind it.
        const QString untilTheLine = u"pipe=$(mktemp -u); mkfifo $pipe; %1 >$pipe 2>/dev/null &\n"
                                     u"grep -qm 1 ^edit $pipe; rm $pipe"_s;
        const QTemporaryDir login;
        const QList<Contender> contenders{
            {edit, untilTheLine.arg(u"$cli run %1 %2 --wait"_s.arg(project(), alias))},
            {edit, shareLogin(login.path()) +
                       u"rsync -a -e \"$ssh\" %1/ %2:peer/; "_s.arg(project(), alias) +
                       untilTheLine.arg(u"$ssh %1 %2"_s.arg(alias, joinShellWords({peer})))}};
        race(contenders, 1);
        const QList<Lap> laps = race(contenders, kRounds);
        printRatio(u"Edit to first log line on the %1"_s.arg(alias.mid(4)), Link::Unshaped, laps[0],
                   peerName, laps[1], 1.25);
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        lab::clearOthers();
        m_folder.emplace();
    }

    void anEditOnTheBox()
    {
        raceAgainst(u"lab-box"_s, u"rsync and ssh"_s,
                    u"bash -lc 'cd peer && python -u train.py'"_s);
    }

    void anEditOnTheCluster()
    {
        REQUIRE_APPTAINER();
        raceAgainst(
            u"lab-cluster"_s, u"rsync and sbatch"_s,
            u"cd peer; : >out; image=$(ls -S ~/.traindock/runs/.images-*/*.sqfs | head -n 1)\n"
            u"sbatch -Q --gres=gpu:1 -o out --wrap \"apptainer exec --nv $image python -u "
            u"train.py\"\n"
            u"until grep ^edit out; do sleep 0.01; done"_s);
    }

    void pyTorchTrainsAcrossBothNodes()
    {
        REQUIRE_APPTAINER();
        writeFile(project() + u"/Dockerfile"_s, "FROM " + lab::addedImage("torch-cpu").toUtf8() +
                                                    kWithoutLibuv + "WORKDIR /work\n");
        writeFile(project() + u"/train.py"_s, readFile(QFINDTESTDATA("distributed/train.py")));
        writeFile(project() + u"/traindock.yaml"_s,
                  "name: ddp\ncode: .\noutputs: runs\ngpus: 2\nmemory: 4g\nlauncher: "
                  "torchrun\ncommand: python train.py");
        const lab::CliResult result = submit(u"--nodes 2 --wait"_s);
        QVERIFY2(result.code == 0, qPrintable(result.err + result.out));
        for (int rank = 0; rank < 4; ++rank)
            VERIFY_HAS(result.out, u"trainer %1/4 local=None from=0.0 weight=2.5"_s.arg(rank));
    }

    void slurmsOwnWarningGivesTimeToSave()
    {
        REQUIRE_APPTAINER();
        writeStepsProject(project(), "command: python steps.py --steps 9999\ngrace: 5\nretries: 1");
        const lab::CliResult result = submit(u"--partition short --wait"_s);
        const QRegularExpression resumed(u"saved at (\\d+)\n.*\nfrom \\1 with"_s,
                                         QRegularExpression::DotMatchesEverythingOption);
        QVERIFY2(result.out.contains(resumed), qPrintable(result.err + result.out));
    }

    void aPreemptedContainerSavesAndAFailedNodeIsNamed()
    {
        REQUIRE_APPTAINER();
        const auto cluster = lab::machine("lab-cluster");
        writeStepsProject(project(), "command: python steps.py --steps 9999\nretries: 1");
        QCOMPARE(submit(u"--name one"_s).code, 0);
        QTRY_VERIFY(logOf(*cluster, u"one"_s).contains(u"step 1\n"));
        lab::onHost("lab-cluster-visitor", u"srun -p urgent -N2 --gres=gpu:2 true"_s);
        QTRY_VERIFY2_WITH_TIMEOUT(
            logOf(*cluster, u"one"_s).contains(QRegularExpression(u"goes on from \\S+last.pt"_s)),
            qPrintable(logOf(*cluster, u"one"_s)), 90'000);

        writeStepsProject(project(), "command: python steps.py --steps 9999");
        QCOMPARE(submit(u"--name two"_s).code, 0);
        QTRY_VERIFY(logOf(*cluster, u"two"_s).contains(u"step 1\n"));
        const QString node = findRun(*cluster, u"two"_s, {})->job()->nodes;
        // The node may have come back by itself, and Slurm then refuses to resume it.
        lab::onHost(
            "lab-cluster-root",
            u"scontrol update node=%1 state=down reason=test; sleep 5\n"
            u"scontrol update node=%1 state=resume || ! sinfo -h -n %1 -t down -o %N | grep ."_s
                .arg(node));
        QTRY_COMPARE(stateOf(*cluster, u"two"_s), u"failed");
        QCOMPARE(
            diagnosis::explainRun(*cluster, *findRun(*cluster, u"two"_s, {}), {})->finding.cause,
            diagnosis::Cause::NodeFailure);
    }
};

TD_TEST_CLASS(ClusterBench);
#include "ClusterBench.moc"
