#include "core/project/Project.h"
#include "tests/support/Lab.h"

using namespace td;
using namespace td::test;

namespace {

lab::CliResult cli(const QString &line)
{
    return lab::runCli(QProcess::splitCommand(line));
}

} // namespace

#define VERIFY_EXIT(result, expected)                                                              \
    QVERIFY2((result).code == (expected), qPrintable((result).err))

class CliTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString project(const char *name, const QByteArray &yaml)
    {
        QString folder = m_folder.filePath(QString::fromUtf8(name));
        lab::writeProject(folder, yaml);
        return folder;
    }

    static QString lossesFrom(const QString &url)
    {
        return lab::onDesktop(u"python3 -c \"import json, urllib.request as r; o = r.build_opener("
                              u"r.ProxyHandler({})); print(len(json.load(o.open('%1data/plugin/"
                              u"scalars/scalars?run=.&tag=metrics/loss'))))\" || true"_s.arg(url));
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void badUsageExitsWith2()
    {
        for (const char *line :
             {"", "fly", "runs", "runs a b", "runs a --wait", "run . a --name"}) {
            const auto result = cli(QString::fromUtf8(line));
            VERIFY_EXIT(result, 2);
            QCOMPARE(result.out, QString());
        }
        VERIFY_HAS(cli(u"--help"_s).out, u"fetch SERVER RUN DEST"_s);
        VERIFY_HAS(cli(u"run --help"_s).out, u"--wait"_s);
    }

    void checkNormalisesOrNamesTheLine()
    {
        const auto good = cli(u"check --json "_s + project("检查", "shm: 8192M"));
        VERIFY_EXIT(good, 0);
        QCOMPARE(textOf(member(parseJson(good.out.toUtf8()), "shm")), u"8g");
        QCOMPARE(textOf(member(parseJson(good.out.toUtf8()), "name")), u"检查");

        const auto bad = cli(u"check --json "_s + project("bad", "name: a\ngpus: many"));
        VERIFY_EXIT(bad, 1);
        VERIFY_HAS(bad.err, u"line 2"_s);
        QCOMPARE(textOf(member(member(parseJson(bad.out.toUtf8()), "error"), "code")),
                 u"invalid-input");
    }

    void theExampleFromRunToFetch()
    {
        const QString folder = m_folder.filePath(u"example"_s);
        VERIFY_OK(installExample(folder));
        const auto example = loadProject(folder);
        Spec spec = example->spec;
        spec.image.arguments = {{u"BASE"_s, lab::image("python")}};
        spec.command += u" --epochs 3"_s;
        VERIFY_OK(saveProject(*example, spec));

        const auto run = cli(u"run %1 lab-server --name first --wait"_s.arg(folder));
        VERIFY_EXIT(run, 0);
        QVERIFY2(run.out.startsWith(u"epoch 1/3"), qPrintable(run.out));
        QCOMPARE(cli(u"logs lab-server first"_s).out, run.out);
        const Json listed = parseJson(cli(u"runs lab-server --json"_s).out.toUtf8()).at(0);
        QCOMPARE(textOf(listed["state"]), u"finished");
        VERIFY_HAS(lab::onServer(u"docker ps --format {{.Ports}}"_s), u"127.0.0.1:"_s);

        // Two people watch, the side container is started again for them, and the first leaves.
        lab::onServer(u"docker ps -q | xargs docker rm -f"_s);
        std::array<QProcess, 2> watchers;
        QStringList urls;
        for (QProcess &watcher : watchers)
            lab::startCli(watcher, {u"watch"_s, u"lab-server"_s, u"first"_s});
        for (QProcess &watcher : watchers) {
            QVERIFY2(watcher.waitForReadyRead(120'000),
                     watcher.readAllStandardError().right(600).constData());
            urls.append(QString::fromUtf8(watcher.readLine()).trimmed());
        }
        QVERIFY(urls.contains(u"http://127.0.0.1:16006/") && urls[0] != urls[1]);
        for (size_t index = 0; index < watchers.size(); ++index) {
            QTRY_COMPARE_WITH_TIMEOUT(lossesFrom(urls[qsizetype(index)]), u"3", 60'000);
            watchers[index].terminate();
            QCOMPARE(lab::finishCli(watchers[index]).code, 0);
        }

        const QString home = m_folder.filePath(u"home"_s);
        VERIFY_EXIT(cli(u"fetch lab-server first "_s + home), 0);
        const QString hashes = u"cd %1; find . -type f | sort | xargs sha256sum"_s;
        QCOMPARE(lab::onDesktop(hashes.arg(home)),
                 lab::onServer(hashes.arg(textOf(listed["folder"]) + u"/outputs"_s)));
        VERIFY_HAS(cli(u"fetch --json lab-server first "_s + home).out, u"\"copied\": 0"_s);
        VERIFY_HAS(cli(u"run %1 lab-server --name first"_s.arg(folder)).err,
                   u"already have a run"_s);
    }

    void waitFailsWithTheRun()
    {
        const auto result =
            cli(u"run --wait --json %1 lab-server"_s.arg(project("f", "command: echo a; exit 5")));
        VERIFY_EXIT(result, 1);
        QCOMPARE(numberOf(member(parseJson(result.out.toUtf8()), "exitCode")), 5);
        QCOMPARE(cli(u"logs --json lab-server f-1"_s).out, u"{\"line\":\"a\"}\n");
    }

    void everythingButWatchWorksWithoutForwarding()
    {
        const auto run = cli(u"run %1 lab-noforward"_s.arg(project("s", "command: sleep 999")));
        QCOMPARE(run.out, u"s-1\n");
        VERIFY_HAS(cli(u"runs lab-noforward"_s).out, u"running"_s);
        QCOMPARE(cli(u"stop lab-noforward s-1"_s).out, u"s-1 stopped\n");
        const auto missing = cli(u"stop lab-noforward other"_s);
        VERIFY_EXIT(missing, 1);
        VERIFY_HAS(missing.err, u"newest runs there are: s-1"_s);
    }

    void shipSendsOnce()
    {
        lab::makeBigImage(u"cli-ship"_s, 5);
        const auto sent = [] {
            return numberOf(member(
                parseJson(cli(u"ship cli-ship lab-server --json"_s).out.toUtf8()), "bytesSent"));
        };
        QVERIFY(sent() > 5'000'000);
        VERIFY_HAS(lab::onServer(u"docker images"_s), u"cli-ship"_s);
        QCOMPARE(sent(), 0);
        VERIFY_HAS(cli(u"ship nothing lab-server"_s).err, u"There is no image nothing"_s);

        const QTemporaryDir disk;
        const QString file = disk.filePath(u"image.tgz"_s);
        QCOMPARE(cli(u"save cli-ship "_s + file).code, 0);
        VERIFY_HAS(cli(u"ship %1 lab-server"_s.arg(file)).err, u"traindock-cli load"_s);
        lab::onServer(u"docker rmi cli-ship"_s);
        VERIFY_HAS(cli(u"load %1 lab-server --json"_s.arg(file)).out, u"cli-ship:latest"_s);
        VERIFY_HAS(lab::onServer(u"docker images"_s), u"cli-ship"_s);
    }

    void trustIsAskedOnceAndAgainAfterAChange()
    {
        const QString folder = project("t", "command: 'true'\ndatasets: {server: /etc, at: e}");
        const QString line = u"run %1 lab-server"_s.arg(folder);
        VERIFY_HAS(cli(line).err, u"--trust"_s);
        QCOMPARE(cli(line + u" --trust"_s).code, 0);
        QCOMPARE(cli(line).code, 0);
        project("t", "command: 'true'\ndatasets: {server: /usr, at: e}");
        VERIFY_HAS(cli(line).err, u"/usr"_s);
    }

    void secretsComeFromAskpass()
    {
        const QString askpass = m_folder.filePath(u"askpass"_s);
        const QString config = m_folder.filePath(u"config"_s);
        writeFile(askpass,
                  "#!/bin/sh\ncase $1 in *yes/no*) echo yes;; *) echo \"$ANSWER\";; esac\n");
        QFile::setPermissions(askpass, QFile::ReadOwner | QFile::ExeOwner);
        writeFile(config, "IdentityFile /none\nUserKnownHostsFile " + config.toUtf8() + ".hosts\n");
        const QString line =
            u"--ssh-config %1 runs trainer@%2:22"_s.arg(config, lab::serverAddress());
        qputenv("SSH_ASKPASS", askpass.toUtf8());
        qputenv("ANSWER", "wrong");
        const auto refused = cli(line);
        qputenv("ANSWER", lab::value("password").toUtf8());
        const auto admitted = cli(line);
        qunsetenv("SSH_ASKPASS");
        VERIFY_HAS(refused.err, u"rejected the password"_s);
        VERIFY_EXIT(admitted, 0);
        QVERIFY(!admitted.err.contains(lab::value("password")));
    }
};

TD_TEST_CLASS(CliTest);
#include "CliTest.moc"
