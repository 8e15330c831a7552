#include "core/base/Text.h"
#include "tests/gui/App.h"
#include "tests/gui/Scenes.h"
#include "tests/support/Samples.h"

#include <QDBusConnection>

using namespace td;
using namespace td::test;

/// Stands where the desktop's notification service would, on a bus of its own.
class NotificationDesk : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    QString heard;

public slots:
    // NOLINTNEXTLINE(readability-identifier-naming): the interface has this name.
    uint Notify(const QString &, uint, const QString &, const QString &title, const QString &text,
                const QStringList &, const QVariantMap &, int)
    {
        heard += title + u": "_s + text + u'\n';
        return 1;
    }
};

class ResultsPageTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    QProcess m_bus;
    NotificationDesk m_desk;
    std::optional<App> m_app;

    void launch(const QString &server, const QString &name, const QByteArray &command)
    {
        lab::writeCurvesProject(m_folder.path(), "name: net\ncommand: " + command);
        const auto result = lab::runCli({u"run"_s, m_folder.path(), server, u"--name"_s, name});
        QVERIFY2(result.code == 0, qPrintable(result.err));
    }

    static QString outputsOf(const char *run)
    {
        return lab::onServer(
            u"ls -d /home/trainer/.traindock/runs/%1*/outputs"_s.arg(QLatin1StringView(run)));
    }

    QString listed()
    {
        QStringList names;
        for (const QString &row : m_app->text("runsList").split(u'\n', Qt::SkipEmptyParts))
            names.append(row.endsWith(u" Table") ? QString() : row.section(u' ', 0, 0));
        names.removeAll(QString());
        return names.join(u' ');
    }

    void restart()
    {
        m_app.emplace();
        m_app->click("runsPageButton");
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        m_bus.start(u"dbus-daemon"_s, {u"--session"_s, u"--nofork"_s, u"--print-address"_s});
        QVERIFY(m_bus.waitForReadyRead());
        const QByteArray address = m_bus.readLine().trimmed();
        qputenv("DBUS_SESSION_BUS_ADDRESS", address);
        QDBusConnection bus = QDBusConnection::connectToBus(QString::fromUtf8(address), u"desk"_s);
        QVERIFY(bus.registerService(u"org.freedesktop.Notifications"_s));
        QVERIFY(bus.registerObject(u"/org/freedesktop/Notifications"_s, &m_desk,
                                   QDBusConnection::ExportAllSlots));

        launch(u"lab-server"_s, u"fast"_s, "python curves.py 0.8 runs/end");
        launch(u"lab-server"_s, u"slow"_s,
               "python curves.py 0.95 runs/end; python -c 'import yolo'");
        launch(u"local"_s, u"here"_s, "python curves.py 0.9");
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        restart();
    }

    void theListHasMetricsNotesSearchAndOrder()
    {
        AWAIT_TEXT(*m_app, "runsList", u"loss 0.0001662  ·  accuracy 0.9998"_s);
        AWAIT_TEXT(*m_app, "runsList", u"loss 0.1353"_s);
        AWAIT_TEXT(*m_app, "runsList", u"loss 0.01642"_s);
        QCOMPARE(listed(), u"here slow fast");
        m_app->clickRow("runsList", u"slow"_s);
        m_app->enter("runNote", u"<b>学习率</b> too low"_s);
        AWAIT_TEXT(*m_app, "runsList", u"<b>学习率</b> too low"_s);
        m_app->pick("sortRuns", u"Best"_s);
        QCOMPARE(listed(), u"fast here slow");
        m_app->screenshot("runs");
        m_app->type("searchRuns", u"学习率 GPU"_s);
        QCOMPARE(listed(), u"slow");
        m_app->type("searchRuns", u"nothing"_s);
        QCOMPARE(listed(), u"");
        m_app->type("searchRuns", {});
    }

    void severalAreCompared()
    {
        m_app->clickRow("runsList", u"fast"_s);
        m_app->clickRow("runsList", u"slow"_s, Qt::ShiftModifier);
        AWAIT_TEXT(
            *m_app, "compared0",
            u"loss\nfast on gpu  0.0001662\nhere on this computer  0.01642\nslow on gpu  0.1353"_s);
        m_app->screenshot("compare");
        m_app->clickTab(u"Differences"_s);
        VERIFY_HAS(m_app->text("differences"),
                   u"Command python curves.py 0.8 runs/end python curves.py 0.9 python"_s);
        QVERIFY(!m_app->text("differences").contains(u"outputs"));
        m_app->screenshot("differences");
        m_app->clickTab(u"TensorBoard on gpu"_s);
        QTRY_VERIFY_WITH_TIMEOUT(curveLength(*m_app) >= 40, kPatienceMs);
        const QByteArray runs =
            httpGet(QUrl(m_app->text("dashboardUrl") + u"data/runs"_s)).value_or(QByteArray());
        QVERIFY2(runs.contains("fast") && runs.contains("slow"), runs.constData());
    }

    void theLogIsSearchedAndSaved()
    {
        m_app->clickRow("runsList", u"fast"_s);
        m_app->clickTab(u"Log"_s);
        AWAIT_TEXT(*m_app, "runLog", u"written"_s);
        m_app->type("findInLog", u"TEN"_s);
        QCOMPARE(m_app->text("matchCount"), u"1 of 1");
        m_app->click("saveLog");
        m_app->choosePath(m_folder.filePath(u"saved.log"_s));
        AWAIT_TEXT(*m_app, "logBanner", u"Saved the log"_s);
        QCOMPARE(readFile(m_folder.filePath(u"saved.log"_s)), "\033[32mwritten\033[0m\n");
        m_app->screenshot("log-search");
    }

    void copiesComeHomeAndCatchUp()
    {
        m_app->clickTab(u"Files"_s);
        m_app->click("onlyCheckpoints");
        AWAIT_TEXT(*m_app, "filesTable", u" No "_s);
        QVERIFY(!m_app->text("filesTable").contains(u"tfevents"));
        m_app->pick("keepWhen", u"As they appear"_s);
        AWAIT_TEXT(*m_app, "filesTable", u" Yes "_s);
        QTRY_VERIFY(m_desk.heard.contains(u"A checkpoint of fast has arrived: best.pt"));
        m_app->screenshot("keep");

        m_app.reset();
        lab::onServer(u"cd %1; cp best.pt last.pt; touch end; cd %2; touch end\n"
                      u"docker wait $(docker ps -aqf label=traindock.role=training)"_s.arg(
                          outputsOf("fast"), outputsOf("slow")));
        // The two clocks never quite agree, so an end may be dated after the window's opening.
        lab::onServer(uR"sh(cd %1/../state; read -r version code began finished _ <ended
                          echo "$version $code $began $((finished + 60))" >ended)sh"_s.arg(
            outputsOf("fast")));
        restart();
        for (const auto *news :
             {u"fast has arrived: last.pt", u"fast has finished", u"slow has failed"})
            QTRY_VERIFY2_WITH_TIMEOUT(m_desk.heard.contains(QStringView(news)),
                                      qPrintable(m_desk.heard), kPatienceMs);
        VERIFY_HAS(m_desk.heard, u"yolo"_s);
        for (const auto *news :
             {u"fast has arrived: last.pt", u"fast has finished", u"slow has failed"})
            VERIFY_HAS(m_app->text("newsBanner"), QString::fromUtf16(news));
        m_app->screenshot("news");
        const QDir downloads(QStandardPaths::writableLocation(QStandardPaths::DownloadLocation));
        const QByteArray copy =
            readFile(downloads.filePath(outputsOf("fast").section(u'/', -2, -2) + u"/last.pt"_s));
        VERIFY_HAS(lab::onServer(u"sha256sum %1/last.pt"_s.arg(outputsOf("fast"))),
                   sha256Hex(copy));
    }

    void theLastKnownStateIsReadableOffline()
    {
        m_app.reset();
        lab::link({u"cut"_s});
        const auto mend = qScopeGuard([] { lab::link({u"restore"_s}); });
        restart();
        AWAIT_TEXT(*m_app, "runsList", u"Failed loss 0.1353  ·  accuracy 0.8647 <b>学习率"_s);
        m_app->clickRow("runsList", u"slow"_s);
        AWAIT_TEXT(*m_app, "runSummary", u"last known state: Failed"_s);
        m_app->screenshot("offline");
        m_app.reset();
    }

    void aPrunedRunIsExplainedAndDeletingItWarns()
    {
        lab::onServer(u"docker container prune -f"_s);
        restart();
        m_app->clickRow("runsList", u"slow"_s);
        AWAIT_TEXT(*m_app, "runState", u"Failed"_s);
        AWAIT_TEXT(*m_app, "runLog", u"No module named 'yolo'"_s);
        QTRY_VERIFY(m_app->find("verdict"));
        m_app->click("deleteRun");
        AWAIT_TEXT(*m_app, "lossNotice", u"best.pt"_s);
        AWAIT_TEXT(*m_app, "deleteDialog/accept", u"Delete anyway"_s);
        m_app->screenshot("delete-warns");
        m_app->click("deleteDialog/cancel");
        m_app->clickTab(u"Files"_s);
        m_app->click("downloadNewest");
        AWAIT_TEXT(*m_app, "filesTable", u" Yes "_s);
        m_app->click("deleteRun");
        AWAIT_TEXT(*m_app, "lossNotice", u"tfevents"_s);
        QVERIFY(!m_app->text("lossNotice").contains(u"best.pt"));
    }

    void cleanupTestCase()
    {
        m_app.reset();
        m_bus.terminate();
        m_bus.waitForFinished();
    }
};

TD_TEST_CLASS(ResultsPageTest);

#include "ResultsPageTest.moc"
