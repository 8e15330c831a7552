#include "core/results/Keep.h"
#include "core/run/RunCache.h"
#include "core/services/RunMonitor.h"
#include "tests/gui/App.h"
#include "ui/storage/DeleteDialog.h"

#include <QCheckBox>

using namespace td;
using namespace td::test;

/// Which runs an action in the window reaches. The runs are from the caches of two servers that
/// cannot be reached.
class RunActionsPageTest : public QObject
{
    Q_OBJECT

    const SavedServer m_first{u"first"_s, {u"127.0.0.1"_s, u"one"_s, 1}};
    const SavedServer m_second{u"second"_s, {u"127.0.0.1"_s, u"two"_s, 1}};
    std::optional<App> m_app;

    static Run endedRun(const QString &id, int age = 0)
    {
        Run run;
        run.record.id = run.record.name = id;
        run.record.project = u"net"_s;
        run.record.created = QDateTime::fromSecsSinceEpoch(1'700'000'000 - age);
        run.record.spec = {{"command", "python train.py"}};
        run.noted = Ending();
        return run;
    }

    /// The two parts of the run `pair`. The first has failed.
    static std::pair<Run, Run> partsOfPair(const QStringList &servers)
    {
        Run head = endedRun(u"pair"_s);
        head.record.group = {u"pair"_s, 0, servers};
        Run tail = head;
        tail.record.id = u"pair-tail"_s;
        tail.record.group = {u"pair"_s, 1, servers};
        head.noted = Ending{1, {}, {}};
        return {head, tail};
    }

    void open(const QList<Run> &onFirst, const std::optional<QList<Run>> &onSecond = {})
    {
        App::resetSettings(onSecond ? QList{m_first, m_second} : QList{m_first});
        cacheRuns(m_first.address.toText() + u' ' + m_first.runRoot, onFirst);
        cacheRuns(m_second.address.toText() + u' ' + m_second.runRoot,
                  onSecond.value_or(QList<Run>()));
        m_app.emplace(u"/dev/null"_s);
        m_app->trigger("showRuns");
    }

    void openPairWithLivingTail()
    {
        auto [head, tail] = partsOfPair({u"first"_s, u"second"_s});
        tail.noted.reset();
        tail.training.emplace().state = TaskState::Running;
        open({head}, QList{tail});
        m_app->clickRow("runsList", u"pair"_s);
        QTRY_VERIFY(m_app->find("runMember"));
    }

    void act(const char *view, const QString &action)
    {
        const QList<QAction *> actions = m_app->find(view)->actions();
        const auto found = std::ranges::find(actions, action, &QAction::objectName);
        QVERIFY(found != actions.end());
        (*found)->trigger();
    }

    QList<KeepRule> projectRules()
    {
        QList<KeepRule> rules = m_app->workspace().settings().keeps;
        rules.removeIf([](const KeepRule &rule) { return !rule.run.isEmpty(); });
        return rules;
    }

    void openFilesOf(const QString &run)
    {
        m_app->clickRow("runsList", run);
        AWAIT_TEXT(*m_app, "runName", run);
        m_app->clickTab(u"Files"_s);
    }

private slots:
    void cleanup() { m_app.reset(); }

    void aRunWithALivingPartCanBeStoppedButNotDeleted()
    {
        openPairWithLivingTail();
        act("runsList", u"deleteChosenRuns"_s);
        AWAIT_TEXT(*m_app, "windowBanner", u"Of the chosen runs, 1 cannot be deleted."_s);
        QVERIFY(!m_app->find("deleteDialog"));
        act("runsList", u"stopRuns"_s);
        AWAIT_TEXT(*m_app, "stopRunDialog/dialogText", u"It is asked to end"_s);
    }

    /// A server's Storage tab chooses only the part that is on that server.
    void anEndedPartStaysWhileAnotherLives()
    {
        openPairWithLivingTail();
        Workspace &workspace = m_app->workspace();
        const Run head = workspace.monitor(u"first"_s)->runs().first();
        ui::deleteSeveralRuns(&m_app->window(), workspace, {{workspace.machine(u"first"_s), head}});
        AWAIT_TEXT(*m_app, "windowBanner", u"Of the chosen runs, 1 cannot be deleted."_s);
        QVERIFY(!m_app->find("deleteDialog"));
    }

    void endedRunsAreNotStoppedAndSeveralAreNotRenamed()
    {
        open({endedRun(u"new"_s), endedRun(u"old"_s, 10)});
        m_app->clickRow("runsList", u"new"_s);
        m_app->clickRow("runsList", u"old"_s, Qt::ControlModifier);
        act("runsList", u"stopRuns"_s);
        AWAIT_TEXT(*m_app, "listBanner", u"There is nothing to stop."_s);
        m_app->screenshot("nothing-to-stop");
        act("runsList", u"renameRun"_s);
        AWAIT_TEXT(*m_app, "listBanner", u"Only one run can be renamed"_s);
        m_app->screenshot("rename-several");
    }

    void aRowOfSeedsStandsForAllItsRuns()
    {
        QList<Run> seeds{endedRun(u"seed-1"_s, 10), endedRun(u"seed-2"_s)};
        seeds[0].record.spec = {{"command", "python train.py --seed 1"}};
        seeds[1].record.spec = {{"command", "python train.py --seed 2"}};
        open(seeds);
        m_app->clickRow("runsList", u"net"_s);
        AWAIT_TEXT(*m_app, "runTable", u"seed-2"_s);
        m_app->find("groupSeeds")->setProperty("checked", true);
        QTRY_VERIFY(!m_app->text("runTable").contains(u"seed-2"));
        m_app->clickRow("runTable", u"seed-1"_s);
        act("runTable", u"deleteChosenRuns"_s);
        AWAIT_TEXT(*m_app, "deleteDialog/dialogText", u"seed-1, seed-2"_s);
    }

    void aServerThatComesLaterGetsItsTensorBoard()
    {
        open({endedRun(u"here"_s)});
        m_app->clickRow("runsList", u"net"_s);
        AWAIT_TEXT(*m_app, "runTable", u"here"_s);
        cacheRuns(m_second.address.toText() + u' ' + m_second.runRoot, {endedRun(u"there"_s)});
        VERIFY_OK(m_app->workspace().changeSettings([this](Settings &settings) -> Result<> {
            settings.servers.append(m_second);
            return {};
        }));
        AWAIT_TEXT(*m_app, "runTable", u"there"_s);
        m_app->clickTab(u"TensorBoard on first"_s);
        m_app->clickTab(u"TensorBoard on second"_s);
    }

    void aRunsOwnRuleForCopiesLeavesThatOfLaterRunsAlone()
    {
        const Run middle = endedRun(u"middle"_s, 10);
        open({endedRun(u"new"_s), middle, endedRun(u"old"_s, 20)});
        openFilesOf(u"middle"_s);
        m_app->pick("keepWhen", u"At the end"_s);
        qobject_cast<QCheckBox *>(m_app->find("keepForLater"))->click();
        const QList<KeepRule> rules = projectRules();
        QCOMPARE(rules.size(), 1);

        openFilesOf(u"old"_s);
        m_app->pick("keepWhen", u"As they appear"_s);
        QCOMPARE(projectRules(), rules);

        openFilesOf(u"new"_s);
        m_app->pick("keepWhen", u"As they appear"_s);
        QCOMPARE(projectRules().value(0).when, KeepWhen::AsTheyAppear);
        QCOMPARE(projectRules().value(0).since, middle.record.created);
        qobject_cast<QCheckBox *>(m_app->find("keepForLater"))->click();
        QVERIFY(projectRules().isEmpty());
    }

    void aRepeatedRunKeepsThisComputerAmongItsServers()
    {
        open({partsOfPair({u"first"_s, kLocalServerName}).first});
        m_app->clickRow("runsList", u"pair"_s);
        m_app->click("runAgain");
        AWAIT_TEXT(*m_app, "launchOptions", u"On 2 servers"_s);
    }
};

TD_TEST_CLASS(RunActionsPageTest);

#include "RunActionsPageTest.moc"
