#include "tests/gui/Scenes.h"

#include "core/project/Project.h"

#include <QDir>
#include <QElapsedTimer>
#include <QPointer>
#include <QWebEngineView>

namespace td::test {
Holdings holdings()
{
    const QDir tasks(u"/proc/self/task"_s);
    qsizetype threads = 0;
    // The web engine's pools grow and shrink by themselves.
    for (const QString &task : tasks.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        threads += readFile(tasks.filePath(task + u"/comm"_s)).startsWith("ThreadPool") ? 0 : 1;
    // So does the number of its files of shared memory.
    const auto descriptors = std::ranges::count_if(
        QDir(u"/proc/self/fd"_s).entryInfoList(QDir::AllEntries | QDir::System),
        [](const QFileInfo &link) { return !link.symLinkTarget().contains(u"org.chromium"); });
    return {descriptors, threads, lab::onServer(u"ps -o pid= -u trainer | wc -l"_s).toInt()};
}

namespace {

/// After a cut, each follower takes up again in its own time, and brief commands come and go.
Holdings usualHoldings()
{
    QList<Holdings> readings;
    for (int reading = 0; reading < 9; ++reading) {
        QTest::qWait(700);
        readings.append(holdings());
    }
    const auto median = [&readings](auto member) {
        std::ranges::sort(readings, {}, member);
        return readings[readings.size() / 2].*member;
    };
    return {median(&Holdings::descriptors), median(&Holdings::threads),
            median(&Holdings::remoteProcesses)};
}

} // namespace

QVariant evaluate(App &app, const QString &script)
{
    auto *view = qobject_cast<QWebEngineView *>(app.find("webView"));
    if (!view)
        return {};
    const auto answer = std::make_shared<std::optional<QVariant>>();
    view->page()->runJavaScript(script, [answer](const QVariant &value) { *answer = value; });
    (void)QTest::qWaitFor([answer] { return answer->has_value(); });
    return answer->value_or(QVariant());
}

int curveLength(App &app)
{
    QTest::qWait(200); // Asked without pause, the page would never get round to drawing.
    return evaluate(app, uR"js((function longest(root) {
        let most = 0;
        for (const element of root.querySelectorAll('*')) {
            if (element.shadowRoot)
                most = Math.max(most, longest(element.shadowRoot));
            if (element.tagName === 'path' && element.closest('line-chart') && element.getBBox().width > 100)
                most = Math.max(most, (element.getAttribute('d') || '').split('L').length);
        }
        return most;
    })(document))js"_s)
        .toInt();
}

void cutTheLinkDuringARun(int cuts)
{
    const auto mend = qScopeGuard([] { lab::link({u"restore"_s}); });
    const QTemporaryDir folder;
    VERIFY_OK(installExample(folder.path()));
    const auto example = loadProject(folder.path());
    Spec spec = example->spec;
    spec.image.arguments = {{u"BASE"_s, lab::image("python")}};
    spec.command = u"python train.py --epochs 6 >/dev/null; i=0\n"
                   u"until [ -e runs/end ]; do echo line $((i += 1)); sleep 0.2; done"_s;
    VERIFY_OK(saveProject(*example, spec));

    App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
    App app;
    app.openFolder(folder.path());
    app.click("run");
    AWAIT_TEXT(app, "dashboardUrl", u"http://"_s);
    const QString url = app.text("dashboardUrl");
    QTRY_VERIFY_WITH_TIMEOUT(curveLength(app) >= 6, kPatienceMs);
    const QPointer<QLabel> address = qobject_cast<QLabel *>(app.find("dashboardUrl"));
    evaluate(app, u"window.isOld = true"_s);
    app.clickTab(u"Log"_s);
    AWAIT_TEXT(app, "runLog", u"line 1\n"_s);

    std::optional<Holdings> first;
    qint64 slowestNoticeMs = 0;
    for (int cut = 0; cut < cuts; ++cut) {
        lab::link({u"cut"_s});
        QElapsedTimer clock;
        clock.start();
        AWAIT_TEXT(app, "runState", u"Reconnecting"_s);
        slowestNoticeMs = std::max(slowestNoticeMs, clock.elapsed());
        QTRY_VERIFY_WITH_TIMEOUT(address->text().contains(u"Reconnecting"), kPatienceMs);
        app.screenshot("reconnecting");
        const qsizetype shown = app.text("runLog").size();
        lab::link({u"restore"_s});
        AWAIT_TEXT(app, "runState", u"Running"_s);
        QTRY_VERIFY_WITH_TIMEOUT(app.text("runLog").size() > shown, kPatienceMs);
        QTRY_COMPARE_WITH_TIMEOUT(address->text(), url, kPatienceMs);
        if (!first) {
            QTRY_COMPARE_WITH_TIMEOUT(lab::serverProcesses(u"^sshd: trainer@"_s), 1, kPatienceMs);
            first = usualHoldings();
        }
    }

    // Counts move a little while a page loads; a leak would add at least one for each cut. One
    // follower, with its thread and two descriptors, may not have been back for the first count.
    Holdings last = holdings();
    const auto settled = [&] {
        last = holdings();
        return last.descriptors <= first->descriptors + 2 && last.threads <= first->threads + 1 &&
               last.remoteProcesses <= first->remoteProcesses;
    };
    // sshd learns that an old connection is dead when it next retransmits, at most 120 s later.
    const bool leakFree = QTest::qWaitFor(settled, 180'000);
    qInfo("%d cuts, each noticed within %.1f s; descriptors %lld to %lld, threads %lld to %lld, "
          "remote processes %d to %d",
          cuts, double(slowestNoticeMs) / 1000, first->descriptors, last.descriptors,
          first->threads, last.threads, first->remoteProcesses, last.remoteProcesses);
    QVERIFY2(leakFree,
             qPrintable(lab::onServer(u"ss -tno; ps -o pid,ppid,etime,comm -u trainer"_s)));

    lab::onServer(u"cd /home/trainer/.traindock/runs/*/outputs; touch end"_s);
    AWAIT_TEXT(app, "runState", u"Finished"_s);
    const QString log =
        lab::onServer(u"docker logs $(docker ps -aqf label=traindock.role=training)"_s);
    QTRY_COMPARE(app.text("runLog").trimmed(), log);
    qInfo("%lld log lines, none lost or repeated", log.count(u'\n') + 1);
    app.clickTab(u"Dashboard"_s);
    QTRY_VERIFY_WITH_TIMEOUT(curveLength(app) >= 6, kPatienceMs);
    QVERIFY(!evaluate(app, u"window.isOld"_s).toBool());
}

} // namespace td::test
