#include "tests/bench/Race.h"
#include "tests/gui/App.h"
#include "tests/support/FolderTrials.h"

#include <QAbstractItemView>
#include <QDir>

using namespace td;
using namespace td::test;

class CheckpointsBench : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString succeed(const QStringList &arguments)
    {
        const auto result = lab::runCli(arguments);
        QTest::qVerify(result.code == 0, "the exit code", qPrintable(result.err + result.out),
                       __FILE__, __LINE__);
        return result.out + result.err;
    }

    /// A run in which one file in twenty is in a checkpoint of five files, and the rest are
    /// samples.
    void makeRun(int files)
    {
        lab::clear();
        lab::writeProject(m_folder.filePath(u"many"_s), "name: many\ncommand: 'true'");
        succeed({u"run"_s, m_folder.filePath(u"many"_s), u"lab-server"_s, u"--wait"_s});
        lab::onServer(
            u"cd /home/trainer/.traindock/runs/many-1*/outputs; for n in $(seq %1); do "
            "mkdir checkpoint-$n samples-$n; seq 95 | split -l1 --additional-suffix=.txt - "
            "samples-$n/; "
            "for f in config.json vocab.json pytorch_model.bin optimizer.pt scheduler.pt; do "
            "echo $n >checkpoint-$n/$f; done; done; chown -R trainer ."_s.arg(files / 100));
    }

    static double residentPeakMb()
    {
        const QString status = QString::fromLatin1(readFile(u"/proc/self/status"_s));
        return status.section(u"VmHWM:"_s, 1).simplified().section(u' ', 0, 0).toDouble() / 1000;
    }

    /// Gives the laps of the Files tab and the Storage tab. Their memory is what the process gains.
    static QList<bench::Lap> openTabs(int files)
    {
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        App app;
        app.click("runsPageButton");
        app.clickRow("runsList", u"many-1"_s);
        QTest::qWait(1000);
        const auto time = [&app](const QString &tab, const std::function<bool()> &isDone) {
            writeFile(u"/proc/self/clear_refs"_s, "5");
            const double before = residentPeakMb();
            QElapsedTimer timer;
            timer.start();
            app.clickTab(tab);
            QTest::qVerify(QTest::qWaitFor(isDone, kPatienceMs), qPrintable(tab), "", __FILE__,
                           __LINE__);
            return bench::Lap{double(timer.elapsed()) / 1000, 0, residentPeakMb() - before};
        };
        const bench::Lap filesTab = time(u"Files"_s, [&] {
            const auto *table = qobject_cast<QAbstractItemView *>(app.find("filesTable"));
            return table && table->model()->rowCount() >= files;
        });
        app.click("serversPageButton");
        app.clickRow("serversList", u"gpu"_s);
        QTest::qWait(1000);
        return {filesTab,
                time(u"Storage"_s, [&] { return app.text("storageTable").contains(u"Docker's"); })};
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void tenTimesTheFiles()
    {
        const QString home = m_folder.filePath(u"home"_s);
        const auto empty = [&home] { QDir(home).removeRecursively(); };
        const QString keep = u"$cli keep lab-server many-1 %1 >/dev/null 2>&1"_s.arg(home);
        bench::shape(bench::Link::Fast);
        QList<QList<bench::Lap>> laps;
        for (const int files : {10'000, 100'000}) {
            makeRun(files);
            laps.append(bench::race({{empty, keep}}) +
                        bench::race({{empty, keep + u" --pattern '*.txt' --pattern '*.bin'"_s}}) +
                        bench::race({{[] {}, u"$cli storage lab-server >/dev/null"_s}}) +
                        openTabs(files));
        }
        lab::link({u"unshape"_s});
        const QStringList titles{u"`keep`"_s, u"`keep --pattern`"_s, u"`storage`"_s,
                                 u"The Files tab"_s, u"The Storage tab"_s};
        for (qsizetype index = 0; index < titles.size(); ++index) {
            const QString work = titles[index] + u", 100,000 files"_s;
            bench::printRatio(work, bench::Link::Fast, laps[1][index], u"10,000 files"_s,
                              laps[0][index], 12);
            bench::print({work + u": memory"_s,
                          bench::Link::Fast,
                          u"%1 MB"_s.arg(qRound(laps[1][index].peakMb)),
                          {},
                          u"under 200 MB"_s,
                          laps[1][index].peakMb < 200});
        }
    }

    void theTrainersCheckpointsComeHomeAndResume()
    {
        lab::clear();
        const QString project = m_folder.filePath(u"trainer"_s);
        const QString home = m_folder.filePath(u"kept"_s);
        const QString image = lab::addedImage("transformers");
        const auto write = [&](int steps) {
            writeFile(
                project + u"/traindock.yaml"_s,
                u"name: lm\nimage: {use: %1}\ncode: .\noutputs: runs\ndashboard: none\n"
                "command: python train.py --output_dir runs --max_steps %2 --save_steps 10 "
                "--save_total_limit 2 "
                "--eval_strategy steps --eval_steps 10 --report_to tensorboard --disable_tqdm true\n"_s
                    .arg(image, QString::number(steps))
                    .toUtf8());
        };
        write(60);
        writeFile(project + u"/train.py"_s,
                  readFile(QFINDTESTDATA("../workloads/transformers/train.py")));
        succeed({u"run"_s, project, u"lab-server"_s});
        succeed({u"keep"_s, u"lab-server"_s, u"lm-1"_s, home, u"--every"_s, u"0.2"_s, u"--newest"_s,
                 u"2"_s, u"--highest"_s, u"eval/loss"_s});
        // The loss only falls, so its highest is at a checkpoint that the server has rotated away.
        const QStringList kept = QDir(home).entryList({u"checkpoint-*"_s, u"final"_s}, QDir::Dirs);
        QVERIFY2(kept.size() == 4, qPrintable(kept.join(u' ')));
        QCOMPARE(kept.mid(1).join(u' '), u"checkpoint-50 checkpoint-60 final");
        QVERIFY(QDir(home + u"/final"_s).entryList({u"*.safetensors"_s}).size() > 1);
        VERIFY_HAS(
            lab::onDesktop(
                u"docker run --rm --network none -v %1:/code:ro -v %2:/kept:ro -w /kept %3 "
                "python /code/train.py --verify %4"_s.arg(project, home, image, kept.join(u' '))),
            u"loaded 4"_s);

        write(70);
        VERIFY_HAS(succeed({u"run"_s, project, u"lab-server"_s, u"--wait"_s, u"--resume"_s,
                            u"checkpoint-60"_s, u"--from"_s, u"lm-1"_s}),
                   u"ended at step 70"_s);
        QCOMPARE(
            lab::onServer(u"cd /home/trainer/.traindock/runs/lm-2*/outputs; echo checkpoint-*"_s),
            u"checkpoint-60 checkpoint-70");
    }

    void twoHundredTrialsOfKeepingFolders()
    {
        lab::clear();
        runFolderTrials(bench::isQuick() ? 20 : 200);
    }
};

TD_TEST_CLASS(CheckpointsBench);

#include "CheckpointsBench.moc"
