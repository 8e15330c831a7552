#include "tests/support/Upgrade.h"

#include "core/run/RunList.h"
#include "tests/support/Lab.h"

namespace td::test {
namespace {

QString printedBy(const QString &line)
{
    const lab::CliResult result = lab::runCli(line.split(u' '));
    return result.code == 0 ? result.out.trimmed() : u"failed: "_s + result.err;
}

QString statesSeenBy(const char *alias)
{
    QStringList states;
    for (const Run &run :
         listRuns(*lab::machine(alias), {}, Whose::Everyone).value_or(QList<Run>()))
        states.append(run.record.name + u' ' + kRunStateNames.name(run.state()));
    states.sort();
    return states.join(u", ");
}

} // namespace

void writeUpgradeProjects(const QString &folder)
{
    const auto write = [&folder](const QString &name, const QByteArray &yaml) {
        writeFile(u"%1/%2/traindock.yaml"_s.arg(folder, name),
                  "image: {use: " + lab::image("python").toUtf8() +
                      "}\noutputs: /runs\nresume: cat {checkpoint}\n" + yaml);
    };
    write(u"training"_s, "gpus: 1\ncommand: trap 'echo saved >/runs/last.pt; echo stopping; exit' "
                         "TERM; echo ready; sleep 999 & wait\n");
    write(u"waiting"_s,
          "gpus: [1]\ndashboard: none\ncommand: echo got $NVIDIA_VISIBLE_DEVICES; sleep 999\n");
    write(u"ended"_s, "dashboard: none\ncommand: echo weights | tee /runs/last.pt\n");
}

void useRunsOfVersion1(const QString &folder)
{
    QTRY_COMPARE(statesSeenBy("lab-server"),
                 u"ended-1 finished, training-1 running, waiting-1 waiting");
    QCOMPARE(statesSeenBy("lab-plain"), statesSeenBy("lab-server"));
    QCOMPARE(printedBy(u"logs lab-server ended-1"_s), u"weights");
    QTRY_COMPARE(printedBy(u"logs lab-plain training-1"_s), u"ready");
    QProcess follower;
    lab::startCli(follower, {u"logs"_s, u"-f"_s, u"lab-server"_s, u"training-1"_s});

    const QString link = printedBy(u"share lab-server training-1"_s).section(u'\n', 0, 0);
    QVERIFY(lab::Viewer(u"lab-visitor"_s, link).url().isValid());

    // GPU 0 is busy and the old run has GPU 1. A new run neither picks that one nor stops waiting.
    const QString fresh = folder + u"/fresh"_s;
    lab::writeProject(fresh, "gpus: 3\ncommand: sleep 999");
    VERIFY_HAS(printedBy(u"run %1 lab-server"_s.arg(fresh)), u"GPU 1: trainer (run training-1)"_s);
    QCOMPARE(printedBy(u"run %1/waiting lab-server --when-free"_s.arg(folder)), u"waiting-2");
    QTest::qSleep(5000); // Both look at the card at least once in that time.
    QVERIFY(statesSeenBy("lab-server").endsWith(u"waiting-1 waiting, waiting-2 waiting"));

    QCOMPARE(printedBy(u"stop lab-server training-1"_s), u"training-1 stopped");
    QCOMPARE(lab::finishCli(follower).out, u"ready\nstopping\n");
    QTRY_VERIFY(statesSeenBy("lab-server").contains(u" running"));
    QTest::qSleep(5000);
    QCOMPARE(statesSeenBy("lab-server").count(u" running"), 1);
    for (const QString &name : {u"waiting-2"_s, u"waiting-1"_s})
        QCOMPARE(printedBy(u"stop lab-server "_s + name), name + u" stopped"_s);

    QVERIFY(!printedBy(u"fetch lab-server training-1 %1/home"_s.arg(folder)).startsWith(u"failed"));
    QCOMPARE(readFile(folder + u"/home/last.pt"_s), "saved\n");
    lab::onServer(u"docker container prune -f"_s);
    QCOMPARE(printedBy(u"logs lab-server ended-1"_s), u"weights");
    QCOMPARE(printedBy(u"run %1/ended lab-server --wait --resume last.pt --from training-1"_s.arg(
                 folder)),
             u"saved");

    for (const char *name : {"training-1", "waiting-1", "waiting-2", "ended-1", "ended-2"})
        VERIFY_HAS(printedBy(u"delete lab-server --yes "_s + QLatin1StringView(name)),
                   u"Deleted"_s);
    QCOMPARE(lab::onServer(u"docker ps -aq; ls -A /home/trainer/.traindock/runs"_s), QString());
}

} // namespace td::test
