#include "core/project/Trials.h"
#include "core/host/LocalHost.h"
#include "core/launch/Placement.h"
#include "core/project/Parameters.h"
#include "core/project/Project.h"
#include "core/project/SpecReader.h"
#include "core/project/SpecRules.h"
#include "core/run/RunFolder.h"
#include "core/run/SweepRecord.h"
#include "core/run/Workers.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

/// Parameters, sweeps and their keys in traindock.yaml.
class TrialsTest : public QObject
{
    Q_OBJECT

    static Result<Spec> specOf(const char *yaml)
    {
        return parseSpec(u"command: train {a} {b} {c}\n"_s + QString::fromUtf8(yaml), u"net"_s);
    }

    static Result<QString> trials(const char *yaml)
    {
        TD_TRY(spec, specOf(yaml));
        TD_TRY(all, trialsOf(spec));
        QStringList lines;
        for (const Parameters &trial : std::as_const(all))
            lines.append(fillIn(spec.command, wordsOfMarks(trial)).mid(6).remove(u" {c}"_s));
        return lines.join(u'|');
    }

private slots:
    void aGridAndAListGiveTheirTrialsInOrder()
    {
        QCOMPARE(*trials("sweep: {a: [1e-3, 0.10], b: [x, null]}"),
                 u"1e-3 x|1e-3 null|0.10 x|0.10 null");
        QCOMPARE(*trials("params: {b: 7}\nsweep: [{a: 1}, {a: 2, b: 3}]"), u"1 7|2 3");
        QCOMPARE(*trials("sweep: {a: {log: [1e-4, 0.01], steps: 3}, b: 1}"),
                 u"0.0001 1|0.001 1|0.01 1");
        QCOMPARE(*trials("sweep: {a: {linear: [-1, 1], steps: 5, whole: true}, b: 1}"),
                 u"-1 1|0 1|1 1");
    }

    void drawsAreSeededAndTakenTogether()
    {
        const char *yaml =
            "sweep: {a: {log: [1e-5, 0.1], draws: 200}, b: {linear: [0, 1], draws: 2}}";
        const QStringList drawn = trials(yaml)->split(u'|');
        QCOMPARE(drawn.size(), 200);
        QCOMPARE(trials(yaml)->split(u'|'), drawn);
        const auto isLow = [](const QString &trial) {
            return trial.section(u' ', 0, 0).toDouble() < 1e-3;
        };
        QVERIFY(std::abs(std::ranges::count_if(drawn, isLow) - 100) < 25);
        Range range{0, 1, Scale::Linear, 3, true};
        const QStringList first = valuesOfRange(range, u"a"_s);
        range.count = 9;
        QCOMPARE(valuesOfRange(range, u"a"_s).first(3), first);
        range.seed = 1;
        QVERIFY(valuesOfRange(range, u"a"_s).first(3) != first);
    }

    void aBadSweepNamesItsFault()
    {
        VERIFY_FAILS(trials("sweep: {lr: [1, 2]}"), "does not use “lr”");
        VERIFY_FAILS(trials("sweep: {a: []}"), "no values for “a”");
        VERIFY_FAILS(trials("sweep: {a: {log: [0, 1], steps: 3}}"), "above 0");
        VERIFY_FAILS(trials("sweep: {a: {log: [1, 2]}}"), "line 2: The range of “a” needs");
        VERIFY_FAILS(trials("sweep: [{a: 1}, {b: 2}]"), "Not every trial");
        VERIFY_FAILS(
            trials("sweep: {a: {linear: [0, 1], steps: 4000}, b: {linear: [0, 1], steps: 4000}}"),
            "more than 5000");
        VERIFY_FAILS(trials("params: {checkpoint: 1}"), "cannot be the name");
        VERIFY_FAILS(trials("goal: {max: a, min: b}"), "either");
        VERIFY_FAILS(trials("time: 8"), "with its unit");
        VERIFY_FAILS(trials("retries: -1"), "not a number of retries");
        VERIFY_FAILS(trials(""), "has no sweep");
    }

    void theKeysSurviveBeingWritten()
    {
        const Spec spec =
            *specOf("params: {a: '-1', b: 'x, y'}\ngoal: {min: val/loss}\nretries: 2\ntime: 1.5H\n"
                    "sweep: {a: {log: [1e-4, 0.1], draws: 8, seed: 3}, b: ['[1, 2]', 'null']}");
        QCOMPARE(spec.time, 5400);
        QVERIFY(parseSpec(freshSpecText(spec), {}) == spec);
        QVERIFY(goalOf(specToJson(spec)) == spec.goal &&
                parametersOf(specToJson(spec)) == spec.params);
        QVERIFY(!freshSpecText(*specOf("")).contains(u"sweep"));
    }

    void setFixesAParameterAndRefusesOthers()
    {
        Spec spec = *specOf("params: {b: 1, unused: 1}\nsweep: {a: [1, 2], c: [3, 4]}");
        VERIFY_OK(setParameter(spec, u"a=x=y"_s));
        QCOMPARE(trialsOf(spec)->size(), 2);
        QCOMPARE(fillIn(spec.command, wordsOfMarks(withoutSweep(spec).params)), u"train x=y 1 3");
        VERIFY_FAILS(setParameter(spec, u"d=1"_s), "one of: a, c, b, unused");
        VERIFY_FAILS(setParameter(spec, u"unused=2"_s), "would change nothing");
    }

    void aValueIsOneWordWhereverItsMarkStands()
    {
        const QString command =
            u"a=sh # it's {a}\nprintf '%s\\0' {a} \"<{b}>\" '<{a}>' \"$(printf %s {b}.)\" ${a} '{other}'"_s;
        std::mt19937 random(18);
        for (int round = 0; round < 60; ++round) {
            const QString a = awkwardText(random) + u"{b}"_s;
            const QString b = awkwardText(random);
            const QString filled = fillIn(command, wordsOfMarks({{u"a"_s, a}, {u"b"_s, b}}));
            QCOMPARE(
                QString::fromUtf8(LocalHost().run({"sh", "-c", filled}, {})->output)
                    .split(QChar::Null),
                (QStringList{
                    a, u'<' + b + u'>', u'<' + a + u'>', b + u'.', u"sh"_s, u"{other}"_s, {}}));
        }
    }

    void optionsAreFoundInEachSpelling()
    {
        QStringList found;
        for (const CommandOption &option :
             optionsOf(u"LR=1 python -m train --amp --wd -0.1 --name='a --b c' -b 64 \\\n"
                       u" +optim.lr={lr} data.yaml 2>&1 --fast | tee log # --not 1"_s))
            found.append(option.name + u'=' + option.value);
        QCOMPARE(found.join(u'|'),
                 u"LR=1|amp=true|wd=-0.1|name=a --b c|b=64|optim.lr={lr}|fast=true");
    }

    void trialsGoWhereCardsAreFree()
    {
        QCOMPARE(shareOut({{1, 4}, {0, 8}, {2, 2}}, 6), (QList<qsizetype>{2, 0, 2, 2, 0, 2}));
        QCOMPARE(shareOut({{0, 4, 9}, {0, 2, 0}}, 1), QList<qsizetype>{1});
        QCOMPARE(shareOut({{}, {}}, 3), QList<qsizetype>());
    }

    void aTrialThatEndsDuringAListingIsNotYetFinished()
    {
        RunFolders folders;
        for (const QString &id : {u"quick"_s, u"cancelled"_s}) {
            folders.byId[id].record.trial = TrialOf{u"s"_s, u"s"_s, 1};
            folders.byId[id].noted = Ending();
            folders.sweeps[u"s"_s].waiting.insert(u"1."_s + id, id);
        }
        folders.byId[u"quick"_s].began = QDateTime::currentDateTime();
        attachQueues(folders, {});
        QVERIFY(folders.byId[u"quick"_s].mayGoOn());
        QVERIFY(!folders.byId[u"cancelled"_s].mayGoOn());
    }

    void version1OfTheStoredFormatsOpensWhole()
    {
        const auto sweep = sweepRecordFromJson(
            parseJson("{\"version\": 1, \"command\": \"train {lr}\", \"resume\": \"again {lr}\", "
                      "\"run\": {\"version\": 2, "
                      "\"id\": \"net-sweep-1-0a0b0c-part1\", \"name\": \"net-sweep-1\", "
                      "\"command\": \"train {lr}\", \"spec\": {}}}"));
        QVERIFY(sweep && sweep->scripts.resume == u"again {lr}");
        const Run trial = trialOf(*sweep, u"/runs/s"_s, {7, {{u"lr"_s, u"a b"_s}}}, 1);
        const RunRecord record = recordFromJson(recordToJson(trial.record)).value_or(RunRecord());
        QCOMPARE(record.name + u' ' + record.command, u"net-sweep-1-7 train 'a b'");
        QCOMPARE(record.trial->wholeSweep(), u"net-sweep-1-0a0b0c");
        const RunLabels labels = labelsFromJson(
            parseJson("{\"version\": 1, \"name\": \"n\", \"starred\": true, \"tags\": [\"t\"]}"));
        QVERIFY(labels.name == u"n" && labels.isStarred && labels.tags == QStringList{u"t"_s});
        QVERIFY(parseEnding("1 0 5 9  time")->timedOut &&
                parseEnding("1 0 5 9 oom time")->oomKilled);
    }
};

TD_TEST_CLASS(TrialsTest);
#include "TrialsTest.moc"
