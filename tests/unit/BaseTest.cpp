#include "core/base/Job.h"
#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/host/LocalHost.h"
#include "core/ssh/RemoteShell.h"
#include "core/ssh/SshTarget.h"
#include "tests/support/Testing.h"

#include <QSignalSpy>
#include <QThread>

#include <csignal>

using namespace td;
using namespace td::test;
using namespace std::chrono_literals;

class BaseTest : public QObject
{
    Q_OBJECT

private slots:
    void argumentsSurviveQuoting()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 100; ++round) {
            Command command{"printf", "%s\\0"};
            QByteArray expected;
            for (int count = 0; count < 10; ++count) {
                const QString text = awkwardText(random);
                command.add({text});
                expected += text.toUtf8() + '\0';
            }
            const auto exit = LocalHost().run(command, {});
            VERIFY_OK(exit);
            QCOMPARE(exit->output, expected);
        }
    }

    void aMissingProgramExitsWith127()
    {
        QCOMPARE(LocalHost().run({"no-such-program"}, {})->code, 127);
        QCOMPARE(LocalHost().run({"A=b"}, {})->code, 127);
    }

    void noStreamStallsAnother()
    {
        const QByteArray input(5 * kMiB, 'x');
        const auto exit = LocalHost().feed(
            Command::script("head -c 1000000 /dev/zero >&2; cat; exit 3"), input, {});
        VERIFY_OK(exit);
        QCOMPARE(exit->code, 3);
        QCOMPARE(exit->output.size(), input.size());
    }

    void droppingAProcessEndsItsChildren()
    {
        auto process =
            LocalHost().start(Command::script("sleep 500 & echo $!; wait"), StreamMode::Plain, {});
        const QString status = u"/proc/%1/status"_s.arg((*process)->read({})->trimmed().toInt());
        QVERIFY(readFile(status).contains("Pid:"));
        process->reset();
        QTRY_VERIFY(readFile(status) == "(missing)" || readFile(status).contains("zombie"));
    }

    void chatterIsCutWhereverThePiecesBreak()
    {
        const QByteArray stream = "welcome MAR MARKERpay MARKER load";
        for (qsizetype size = 1; size <= stream.size(); ++size) {
            ssh::PreambleFilter filter("MARKER");
            QByteArray passed;
            for (qsizetype start = 0; start < stream.size(); start += size)
                passed += filter.pass(stream.mid(start, size));
            QCOMPARE(passed, "pay MARKER load");
        }
    }

    void sizes()
    {
        for (const QString &text : {u"8g"_s, u"8G"_s, u" 8 GB"_s, u"8GiB"_s, u"8192m"_s, u"8.0g"_s})
            QCOMPARE(parseSize(text), 8 * kGiB);
        QCOMPARE(parseSize(u"1.5g"_s), 1536 * kMiB);
        for (const QString &text : {u""_s, u"g"_s, u"-1g"_s, u"8x"_s, u"1,5g"_s, u"99999999999t"_s})
            QVERIFY2(!parseSize(text), qPrintable(text));
        std::mt19937 random(2);
        for (int round = 0; round < 1000; ++round) {
            const qint64 size = qint64(random() % 100000) << (random() % 35);
            QCOMPARE(parseSize(sizeSpelling(size)), size);
        }
    }

    void rateAndTimeLeft()
    {
        RateMeter meter;
        const auto start = Clock::now();
        meter.add({0, 100'000'000}, start);
        QVERIFY(!meter.bytesPerSecond());
        meter.add({20'000'000, 100'000'000}, start + 2s);
        QCOMPARE(meter.bytesPerSecond(), 1e7);
        VERIFY_HAS(meter.describe(), u"9 s left"_s);
    }

    void addresses()
    {
        QCOMPARE(*parseSshAddress(u" me@gpu_1.lan:2222 "_s),
                 (SshAddress{u"gpu_1.lan"_s, u"me"_s, 2222}));
        QCOMPARE(*parseSshAddress(u"me@corp@[::1]:22"_s), (SshAddress{u"::1"_s, u"me@corp"_s, 22}));
        QCOMPARE(*parseSshAddress(u"fe80::1"_s), SshAddress{u"fe80::1"_s});
        for (const QString &text :
             {u""_s, u"-oProxyCommand=x"_s, u"a b"_s, u"a:0"_s, u"a:70000"_s, u"me@"_s})
            VERIFY_FAILS(parseSshAddress(text), "not a server address");
    }

    void textFromServersIsTamed()
    {
        QCOMPARE(withoutControls(u"\x1b[31mred\x1b[0m\x1b]0;title\a!\n"_s), u"red!\n");
        QCOMPARE(slug(u"  My Net/v2! "_s, {}), u"my-net-v2");
        QCOMPARE(slug(u"训练"_s, u"run"_s), u"run");
        QVERIFY(parseJson(QByteArray(100000, '[') + QByteArray(100000, ']')).is_null());
    }

    void aJobWorksElsewhereAndReportsHere()
    {
        Job job;
        QByteArray output;
        connect(&job, &Job::outputAdded, this, [&](const QByteArray &bytes) { output += bytes; });
        std::optional<bool> ranElsewhere;
        job.start(
            [here = thread()](const Context &context) {
                for (int count = 0; count < 1000; ++count)
                    context.report->output(QByteArray(1000, 'x'));
                return QThread::currentThread() != here;
            },
            [&](bool result) { ranElsewhere = result; });
        QTRY_COMPARE(ranElsewhere, true);
        QCOMPARE(output.size(), 1'000'000);
        QVERIFY(!job.isRunning());
    }

    void aCancelledJobEndsOnceAndAnAbandonedOneNever()
    {
        const auto wait = [](const Context &context) { return sleepFor(1h, context.stop); };
        QStringList ended;
        Job job;
        const QSignalSpy endings(&job, &Job::ended);
        job.start(wait, [&](const Result<> &) { ended << u"first"_s; });
        job.start(wait,
                  [&](const Result<> &result) { ended << errorCodeName(result.error().code); });
        Job().start(wait, [&](const Result<> &) { ended << u"destroyed"_s; });
        job.cancel();
        QVERIFY(Job::waitForAll(std::chrono::minutes(6)));
        QTRY_VERIFY(!job.isRunning());
        QCOMPARE(ended, QStringList{u"cancelled"_s});
        QCOMPARE(endings.size(), 2);
    }
};

TD_TEST_CLASS(BaseTest);
#include "BaseTest.moc"
