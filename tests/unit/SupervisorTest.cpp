#include "core/run/RunFolder.h"
#include "core/run/RunLog.h"
#include "core/usage/Monitor.h"
#include "tests/support/Samples.h"
#include "tests/support/Shell.h"

#include <QDir>
#include <QProcess>

using namespace td;
using namespace td::test;

/// supervisor.sh and the reader of its log, with no engine at all.
class SupervisorTest : public QObject
{
    Q_OBJECT

    std::optional<Shell> m_shell;
    std::optional<QProcess> m_supervisor;

    void start(const QString &command, const QStringList &options = {})
    {
        const QString script = m_shell->path("supervisor.sh");
        writeFile(script, Script::load("supervisor").text.toUtf8());
        m_supervisor.emplace();
        m_supervisor->setWorkingDirectory(m_shell->path());
        m_supervisor->start(u"sh"_s, QStringList{script, u"--state"_s, m_shell->path("state"),
                                                 u"--outputs"_s, m_shell->path()} +
                                         options + QStringList{u"--"_s, command});
    }

    int finish() { return m_supervisor->waitForFinished(120'000) ? m_supervisor->exitCode() : -1; }

    int stop()
    {
        m_supervisor->terminate();
        return finish();
    }

    [[nodiscard]] Run run() const
    {
        Run made{{}, m_shell->path()};
        made.noted = parseEnding(file("state/ended"));
        return made;
    }

    [[nodiscard]] QByteArray file(const char *name) const { return readFile(m_shell->path(name)); }

    [[nodiscard]] QByteArray log() const
    {
        Recorder recorder;
        std::ignore = readLog(*Machine::local(), run(), {}, {{}, &recorder});
        return recorder.text;
    }

    QStringList through(const QByteArray &entrypoint)
    {
        m_shell->addProgram("entrypoint.sh", "export PREPARED=yes\n" + entrypoint);
        return {u"--through"_s, u"entrypoint.sh"_s};
    }

private slots:
    void initTestCase_data() { Shell::addRows(); }

    void init()
    {
        m_shell.emplace(Shell::Tools::Image);
        writeFile(m_shell->path("state/log"), {});
    }

    void cleanup()
    {
        if (m_supervisor && m_supervisor->state() != QProcess::NotRunning)
            stop();
        m_shell.reset();
    }

    void itNotesTheBeginningTheLogAndTheEnding()
    {
        start(u"echo out; echo err >&2; exec sh -c 'exit 3'"_s);
        QCOMPARE(finish(), 3);
        QCOMPARE(log(), "out\nerr\n");
        const Ending ending = run().noted.value_or(Ending());
        QCOMPARE(ending.exitCode, 3);
        QVERIFY(ending.started.isValid() && ending.started <= ending.finished);
        QCOMPARE(parseStartTime(file("state/began")), ending.started);
    }

    void aSecondStartClearsTheEndingAndAddsToTheLog()
    {
        start(u"echo one"_s);
        QCOMPARE(finish(), 0);
        start(u"echo two; sleep 999"_s);
        QTRY_COMPARE(log(), "one\ntwo\n");
        QVERIFY(!run().noted);
    }

    void theCommandGetsTheUsualSignalsWithAnOldCoreutils()
    {
        m_shell.emplace(Shell::Tools::Server);
        writeFile(m_shell->path("state/log"), {});
        m_shell->addProgram("env", "exit 125");
        start(u"kill -INT $$; exit 3"_s);
        QCOMPARE(finish(), 130);
    }

    void whatTheCommandLeavesBehindIsEnded()
    {
        start(u"sleep 999 & echo $! >pid"_s);
        QCOMPARE(finish(), 0);
        QTRY_VERIFY(!QFileInfo::exists(u"/proc/%1/cwd"_s.arg(file("pid").trimmed().toInt())));
    }

    void theCommandRunsWhateverTheEntrypointDoes_data()
    {
        QTest::addColumn<QByteArray>("entrypoint");
        QTest::addColumn<QByteArray>("printed");
        const QByteArray prepared = "it's  * yes\n";
        QTest::newRow("quoted") << QByteArray("exec \"$@\"") << prepared;
        QTest::newRow("unquoted") << QByteArray("exec $@") << prepared;
        QTest::newRow("joined") << QByteArray("exec sh -c \"$*\"") << prepared;
        QTest::newRow("hides the code") << QByteArray("\"$@\"; true") << prepared;
        QTest::newRow("background")
            << QByteArray("\"$@\" &\nuntil [ -e began ]; do sleep 0.1; done") << prepared;
        QTest::newRow("own session") << QByteArray("setsid \"$@\"") << prepared;
        QTest::newRow("ignores them")
            << QByteArray(". /dev/null\nexec sleep 999") << QByteArray("left out.\nit's  * \n");
        QTest::newRow("only looks") << QByteArray("[ \"$1\" != serve ] || sleep 999")
                                    << QByteArray("without it.\nit's  * \n");
    }

    void theCommandRunsWhateverTheEntrypointDoes()
    {
        QFETCH(QByteArray, entrypoint);
        QFETCH(QByteArray, printed);
        start(u"touch began; sleep 0.3; echo \"it's  * $PREPARED\"; exit 7"_s, through(entrypoint));
        QCOMPARE(finish(), 7);
        QVERIFY2(log().endsWith(printed), log().constData());
    }

    void anEntrypointThatFailsFailsTheRunAndSaysSo()
    {
        start(u"echo ran"_s, through("exit 9; exec $@"));
        QCOMPARE(finish(), 9);
        QCOMPARE(log(),
                 "Traindock: the image's entrypoint ended with code 9 before the command began.\n");
    }

    void stopLetsTheCodeSave_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("entrypoint");
        QTest::newRow("behind tee") << u"sh t.sh 2>&1 | tee copy"_s << QByteArray();
        QTest::newRow("behind two filters") << u"sh t.sh | cat | tee copy"_s << QByteArray();
        QTest::newRow("fed by a pipe") << u"yes | sh t.sh"_s << QByteArray();
        QTest::newRow("in a script that dies at once")
            << u"sh -c 'sh t.sh; true'"_s << QByteArray();
        QTest::newRow("behind a loop that stamps lines")
            << u"sh t.sh | while read -r line; do echo $(date) $line; done"_s << QByteArray();
        QTest::newRow("under timeout") << u"timeout 999 sh t.sh | tee copy"_s << QByteArray();
        QTest::newRow("in a group of its own") << u"sh t.sh"_s << QByteArray("setsid $@");
    }

    void stopLetsTheCodeSave()
    {
        QFETCH(QString, command);
        QFETCH(QByteArray, entrypoint);
        // The handler prints before it saves, and goes on for longer than an unfed filter is
        // spared.
        writeFile(
            m_shell->path("t.sh"),
            "trap 'trap \"\" TERM; echo saving; sleep 2.5; echo still; echo whole >last.pt; exit' "
            "TERM\nsleep 999 >/dev/null 2>&1 &\necho ready; wait");
        start(u"trap 'exit 143' TERM\n"_s + command,
              entrypoint.isEmpty() ? QStringList() : through(entrypoint));
        QTRY_VERIFY(log().contains("ready"));
        QCOMPARE(stop(), 143);
        QCOMPARE(file("last.pt"), "whole\n");
        VERIFY_HAS(log(), u"still"_s);
        QCOMPARE(run().exitCode(), 143);
    }

    void aLoopOverAPipeStartsNothingMoreAfterStop()
    {
        writeFile(m_shell->path("t.sh"),
                  "trap 'echo saved $1; exit 0' TERM; sleep 999 & echo start $1; wait");
        start(u"trap 'exit 143' TERM; seq 3 | while read -r seed; do sh t.sh $seed; done"_s);
        QTRY_COMPARE(log(), "start 1\n");
        QCOMPARE(stop(), 143);
        QVERIFY(log().contains("saved 1") && !log().contains("start 2"));
    }

    void codeThatReadsAPipeAndHasNoHandlerIsStoppedToo()
    {
        start(u"echo y | sh -c 'echo ready; exec sleep 999'"_s, {u"--grace"_s, u"100"_s});
        QTRY_VERIFY(log().contains("ready"));
        QCOMPARE(stop(), 143);
    }

    void afterTheGraceTheCommandIsKilledAndTheEndingWritten()
    {
        start(u"trap '' TERM; echo ready; while :; do sleep 1; done"_s, {u"--grace"_s, u"1"_s});
        QTRY_VERIFY(log().contains("ready"));
        QCOMPARE(stop(), 137);
        QCOMPARE(run().exitCode(), 137);
        VERIFY_HAS(log(), u"did not end within 1 s"_s);
    }

    void aBarIsLiveAndStillMasked()
    {
        qputenv("BAR_TOKEN", "s3cret");
        const QString bar = u"printf '\\r 10%% s3c'; sleep 0.3; printf 'ret|\\r 20%%'; sleep 999"_s;
        start(bar, {u"--secrets"_s, u"BAR_TOKEN"_s});
        QTRY_COMPARE(log(), "\r 10% ***|\r 20%");
        stop();
        writeFile(m_shell->path("state/log"), {});
        start(bar);
        QTRY_COMPARE(log(), "\r 10% s3cret|\r 20%");
    }

    void secretsAreMaskedWhereverTheOutputIsCut()
    {
        const QByteArrayList secrets{"a.b*[c]\\^$(d|e)+?{2}/&", "密钥 'x'", "xyxy", "xyxy-longer"};
        QStringList names;
        for (const QByteArray &secret : secrets) {
            names.append(u"MASKED_%1"_s.arg(names.size()));
            qputenv(qPrintable(names.last()), secret);
        }
        const QByteArrayList fillers{" ", "\n", "\r", " xy ", " a.b ", " 密 ", "%s\\n"};
        std::mt19937 random(14);
        QByteArray text;
        QByteArray expected;
        while (text.size() < 300'000) {
            const QByteArray filler =
                fillers[random() % fillers.size()] + QByteArray(random() % 200, '_');
            text += filler + secrets[random() % secrets.size()];
            expected += filler + "***";
        }
        writeFile(m_shell->path("text"), text + " xyx");
        // The first kilobytes come seven bytes at a time, so that each secret is cut somewhere.
        start(
            u"for n in $(seq 0 299); do dd bs=7 skip=$n count=1 <text 2>/dev/null; done; tail -c +2101 text"_s,
            {u"--secrets"_s, names.join(u' ')});
        QCOMPARE(finish(), 0);
        QCOMPARE(log(), expected + " xyx");
    }

    void aLongLogKeepsItsHeadAndTailAndMarksTheGap()
    {
        start(u"seq 1000000"_s, {u"--log-limit"_s, u"1000000"_s});
        QCOMPARE(finish(), 0);
        qint64 kept = 0;
        for (const QFileInfo &part : QDir(m_shell->path("state")).entryInfoList({u"log*"_s}))
            kept += part.size();
        QVERIFY2(kept > 500'000 && kept <= 1'000'000, QByteArray::number(kept).constData());
        const QByteArray all = log();
        QVERIFY(all.startsWith("1\n2\n3\n") && all.endsWith("999999\n1000000\n"));
        QCOMPARE(all.count("of the log is left out here"), 1);
        QCOMPARE(*readLogEnding(*Machine::local(), run(), 400'000, {}), all.right(400'000));
        VERIFY_HAS(*searchLog(*Machine::local(), run(), u"999990"_s, 1000, {}),
                   u"999990\n999991"_s);
        QVERIFY(m_supervisor->readAllStandardOutput().size() < 64 * 1024);
    }

    void aLinkInPlaceOfTheLogIsNotFollowed()
    {
        writeFile(m_shell->path("key"), "private");
        QFile::link(m_shell->path("key"), m_shell->path("state/log.5"));
        QVERIFY(!log().contains("private"));
        QVERIFY(!searchLog(*Machine::local(), run(), u"private"_s, 100, {})->contains("private"));
    }

    void itWaitsForGpusAndSamplesThem()
    {
        m_shell->addProgram(
            "nvidia-smi",
            "case $1 in *total*) echo 'GPU-a, 1, 9, 0'; echo 'GPU-b, 300, 1000, 55';;\n"
            "--query-gpu*) echo 'GPU-a, 9000, 99'; [ -e free ] && echo 'GPU-b, 0, 0';; esac");
        QDir().mkpath(m_shell->path("marks"));
        start(u"echo $CUDA_VISIBLE_DEVICES; sleep 999"_s,
              {u"--marks"_s, m_shell->path("marks"), u"--claim"_s, u"wait 1"_s, u"--cards"_s,
               u"2=GPU-a 5=GPU-b"_s});
        QTRY_VERIFY(log().contains("waiting"));
        QVERIFY(!parseStartTime(file("state/began")).isValid());
        writeFile(m_shell->path("free"), {});
        QTRY_VERIFY(log().endsWith("starting on GPU 5.\nGPU-b\n"));
        QTRY_VERIFY(file("state/resources").endsWith('\n'));
        stop();

        const usage::Reading first =
            usage::readHistory(Machine::local()->host(), run(), {})->value(0);
        QCOMPARE(first.gpus.size(), 1);
        QVERIFY(first.gpus[0].index == 5 && first.gpus[0].load == 55 && first.outputs);
        QCOMPARE(first.gpus[0].memoryUsed, 300 << 20);
    }

    void theQueueIsInOrderAndABigRequestIsNotStarved()
    {
        m_shell->addProgram("nvidia-smi", "case $1 in --query-gpu*) echo 'GPU-a, 0, 0'; [ -e free "
                                          "] && echo 'GPU-b, 0, 0';; esac");
        QDir().mkpath(m_shell->path("marks"));
        writeFile(m_shell->path("supervisor.sh"), Script::load("supervisor").text.toUtf8());
        std::array<QProcess, 4> waiters;
        const auto placeOf = [this](int number) {
            return file(QByteArray::number(number).append("/place").constData()).trimmed().toInt();
        };
        for (int number = 0; QProcess & waiter : waiters) {
            const QString state = m_shell->path() + u'/' + QString::number(number);
            writeFile(state + u"/log"_s, {});
            waiter.setWorkingDirectory(m_shell->path());
            waiter.start(u"sh"_s, {m_shell->path("supervisor.sh"), u"--state"_s, state,
                                   u"--marks"_s, m_shell->path("marks"), u"--claim"_s,
                                   number == 0 ? u"wait 2"_s : u"wait 1"_s, u"--cards"_s,
                                   u"0=GPU-a 1=GPU-b"_s, u"--"_s,
                                   u"echo %1 >>order; rm -f free"_s.arg(number)});
            QTRY_COMPARE(placeOf(number), number + 1);
            ++number;
        }
        waiters[1].terminate();
        const QByteArray earlier = file("2/ticket");
        writeFile(m_shell->path("2/ticket"), file("3/ticket"));
        writeFile(m_shell->path("3/ticket"), earlier);
        QTRY_VERIFY(placeOf(3) == 2 && placeOf(2) == 3);
        QCOMPARE(file("order"), "(missing)");
        writeFile(m_shell->path("free"), {});
        for (QProcess &waiter : waiters)
            waiter.waitForFinished();
        QCOMPARE(file("order"), "0\n3\n2\n");
    }

    void theTimeLimitLetsTheCodeSave()
    {
        start(u"trap 'echo whole >last.pt; exit 0' TERM; sleep 999 & wait"_s,
              {u"--time"_s, u"2"_s, u"--retries"_s, u"1"_s});
        QCOMPARE(finish(), 0);
        QCOMPARE(file("last.pt"), "whole\n");
        QCOMPARE(run().state(), RunState::Stopped);
        VERIFY_HAS(log(), u"time limit"_s);
    }

    void aRetryGoesOnFromTheNewestWholeCheckpoint_data()
    {
        QTest::addColumn<QString>("saving");
        QTest::addColumn<QString>("chosen");
        QTest::newRow("a torn zip")
            << u"cp whole 'a 1.pt'; sleep 0.1; head -c 50 whole >'a 2.pt'; cp whole best.pt"_s
            << u"a 1.pt"_s;
        QTest::newRow("half a folder") << u"mkdir checkpoint-9 checkpoint-10; seq 9 | tee "
                                          u"checkpoint-9/state >checkpoint-9/model.safetensors\n"
                                          u"sleep 0.1; seq 9 >checkpoint-10/model.safetensors"_s
                                       << u"checkpoint-9"_s;
        QTest::newRow("only the code's own")
            << u"cp whole old.pt; touch -d 2020-01-01 old.pt"_s << u"(missing)"_s;
    }

    void aRetryGoesOnFromTheNewestWholeCheckpoint()
    {
        QFETCH(QString, saving);
        QFETCH(QString, chosen);
        writeFile(m_shell->path("whole"), zipOf("weights"));
        start(
            u"[ ! -e tried ] || exit 0; touch tried\n%1\necho 'RuntimeError: NCCL error: remote process exited'; exit 1"_s
                .arg(saving),
            {u"--retries"_s, u"2"_s, u"--results"_s, u"."_s, u"--resume"_s,
             u"printf %s \"${TRAINDOCK_CHECKPOINT#./}\" >chosen"_s});
        QCOMPARE(finish(), 0);
        QCOMPARE(QString::fromUtf8(file("chosen")), chosen);
        QCOMPARE(log().count("Traindock: retry"), 1);
    }

    void aBugIsNeverRetriedAndACrashOnlySoOften()
    {
        for (const char *output :
             {"[rank1]: KeyError: 3\\n[rank0]: RuntimeError: Connection reset by peer",
              "torch.OutOfMemoryError: CUDA out of memory", "usage: train.py"}) {
            start(u"printf '%1\\n'; exit 1"_s.arg(QLatin1StringView(output)),
                  {u"--retries"_s, u"2"_s});
            QCOMPARE(finish(), 1);
            QVERIFY2(!log().contains("retry"), output);
            writeFile(m_shell->path("state/log"), {});
        }
        start(u"echo try; kill -9 $$"_s, {u"--retries"_s, u"1"_s});
        QCOMPARE(finish(), 137);
        QCOMPARE(log().count("\ntry") + log().startsWith("try"), 2);
    }

    void aCardWithNoMemoryOfItsOwnIsFreeOnceItsProcessesEnd()
    {
        m_shell->addProgram("nvidia-smi", "case $1 in --query-gpu*) echo 'GPU-a, [N/A], 0';;\n"
                                          "*) [ -e free ] || echo GPU-a;; esac");
        QDir().mkpath(m_shell->path("marks"));
        start(u"sleep 999"_s, {u"--marks"_s, m_shell->path("marks"), u"--claim"_s, u"wait 1"_s,
                               u"--cards"_s, u"0=GPU-a"_s});
        QTRY_VERIFY(log().contains("waiting"));
        QVERIFY(!log().contains("starting"));
        writeFile(m_shell->path("free"), {});
        QTRY_VERIFY(log().endsWith("starting on GPU 0.\n"));
        stop();
    }
};

TD_TEST_CLASS(SupervisorTest);
#include "SupervisorTest.moc"
