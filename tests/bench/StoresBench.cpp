#include "core/base/Text.h"
#include "core/ship/Ship.h"
#include "tests/support/Lab.h"

using namespace td;
using namespace td::test;

/// Shipping between Docker's two image stores. It times nothing, but needs the full lab.
class StoresBench : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    Recorder m_recorder;

    static QString on(const QString &server, const QString &script)
    {
        const QString alias = server == u"lab-modern" ? u"lab-modern-root"_s : u"lab-root"_s;
        return lab::onDesktop(
            Command{"ssh", "-F", lab::value("sshConfig"), alias, script}.toShell());
    }

    Result<Shipment> ship(const QString &image, const QString &server)
    {
        return shipImage(*Machine::local(), *lab::machine(qPrintable(server)), image,
                         {{}, &m_recorder});
    }

    QString edit(const QString &base)
    {
        const QString code = randomHex(1000);
        writeFile(m_folder.filePath(u"train.py"_s), code.toLatin1());
        lab::buildOn(base, m_folder.path(), u"app"_s);
        return code;
    }

    /// BusyBox with a layer of 30 MB.
    void buildBase()
    {
        lab::onDesktop(u"head -c 30MB /dev/urandom >"_s + m_folder.filePath(u"weights"_s));
        lab::buildOn(lab::image("busybox"), m_folder.path(), u"base"_s);
        QFile::remove(m_folder.filePath(u"weights"_s));
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        QVERIFY2(!lab::value("modernDockerHost").isEmpty(),
                 "This needs a lab started with --full.");
        lab::onDesktop(u"docker save %1 | docker -H %2 load"_s.arg(lab::image("busybox"),
                                                                   lab::value("modernDockerHost")));
    }

    void init()
    {
        lab::clear();
        lab::clearRuns("lab-modern-root");
        on(u"lab-modern"_s, u"docker system prune -af"_s);
        m_recorder = {};
    }

    void cleanup() { qputenv("DOCKER_HOST", lab::value("dockerHost").toUtf8()); }

    void onlyChangesTravel_data()
    {
        QTest::addColumn<QString>("desktop");
        QTest::addColumn<QString>("server");
        const QString modern = lab::value("modernDockerHost");
        QTest::newRow("classic to containerd") << lab::value("dockerHost") << u"lab-modern"_s;
        QTest::newRow("containerd to classic") << modern << u"lab-server"_s;
        QTest::newRow("containerd to containerd") << modern << u"lab-modern"_s;
    }

    void onlyChangesTravel()
    {
        QFETCH(QString, desktop);
        QFETCH(QString, server);
        qputenv("DOCKER_HOST", desktop.toUtf8());
        const auto sendsAtMost = [&](const QString &code, qint64 bytes) {
            const auto shipment = ship(u"app"_s, server);
            VERIFY_OK(shipment);
            QCOMPARE_LE(shipment->bytesSent, bytes);
            QCOMPARE(on(server, u"docker run --rm --network none app cat /app/train.py"_s), code);
            VERIFY_HAS(on(server, u"docker images app"_s), u"latest"_s);
            QCOMPARE_GT(on(server, u"docker save app | wc -c"_s).toLongLong(), 30'000'000);
        };
        buildBase();
        lab::onDesktop(
            u"docker save base | ssh -F %1 %2 docker load"_s.arg(lab::value("sshConfig"), server));
        const QString code = edit(u"base"_s);
        sendsAtMost(code, 1'000'000);
        sendsAtMost(code, 0);

        lab::onDesktop(u"head -c 20MB /dev/urandom >"_s + m_folder.filePath(u"weights"_s));
        sendsAtMost(edit(u"base"_s), 21'000'000);
        sendsAtMost(edit(u"base"_s), 500'000);
        // What the later images need outlasts the image that brought it.
        on(server, u"docker rmi base; docker image prune -f"_s);
        sendsAtMost(edit(u"base"_s), 500'000);
        QVERIFY2(!m_recorder.text.contains("docker save"), m_recorder.text);

        const QString file = m_folder.filePath(u"saved.tar"_s);
        lab::onDesktop(u"docker save -o %1 base app"_s.arg(file));
        on(server, u"docker image prune -af"_s);
        const auto shipments = shipFile(file, *lab::machine(qPrintable(server)), {});
        QFile::remove(file);
        VERIFY_OK(shipments);
        QCOMPARE(shipments->size(), 2);
    }

    void aSnapshotIsLaidOverTheContainerdStore()
    {
        const QTemporaryDir project;
        lab::writeProject(project.path(), "name: job\ncode: .\ncommand: cat word; echo x >made");
        for (const QByteArray &word : {"one\n"_ba, "two\n"_ba}) {
            writeFile(project.filePath(u"word"_s), word);
            const auto run = lab::runCli({u"run"_s, project.path(), u"lab-modern"_s, u"--wait"_s});
            QVERIFY2(run.code == 0, qPrintable(run.err));
            VERIFY_HAS(run.out, QString::fromUtf8(word));
        }
        QCOMPARE(on(u"lab-modern"_s, u"cat $(find /home -path '*/project/made')"_s), u"x\nx");
    }

    void buildingTheSameAgainLeavesNoUntaggedImage()
    {
        const QTemporaryDir project;
        lab::writeProject(project.path(), "name: same\ncommand: 'true'", "RUN echo 1 >/built");
        writeFile(
            project.filePath(u"traindock.yaml"_s),
            "name: same\nimage: {build: ., builder: server}\ndashboard: none\ncommand: 'true'");
        const auto images = [] { return on(u"lab-modern"_s, u"docker images -aq | sort"_s); };
        QStringList after;
        while (after.size() < 3) {
            const auto run = lab::runCli(
                {u"run"_s, project.path(), u"lab-modern"_s, u"--wait"_s, u"--rebuild"_s});
            QVERIFY2(run.code == 0, qPrintable(run.err));
            after.append(images());
        }
        QCOMPARE(after.last(), after.first());
    }

    void anImageThatOnlyLooksWholeIsMended()
    {
        const QString server = u"lab-modern"_s;
        buildBase();
        const QString code = edit(u"base"_s);
        // An archive without its lower layers leaves the name, with all layers listed.
        lab::onDesktop(
            u"cd %1; docker save app | docker -H %2 load; mkdir x; docker -H %2 save app | tar -xC "
            u"x; "
            u"find x -size +10M -delete; tar -cC x . | ssh -F %3 %4 docker load || true; rm -rf x"_s
                .arg(m_folder.path(), lab::value("modernDockerHost"), lab::value("sshConfig"),
                     server));
        VERIFY_HAS(on(server, u"docker image inspect app"_s), u"Layers"_s);
        VERIFY_OK(ship(u"app"_s, server));
        QCOMPARE(on(server, u"docker run --rm --network none app cat /app/train.py"_s), code);
    }

    void aDamagedCacheIsNoticedByTheContainerdStore()
    {
        const QString server = u"lab-modern"_s;
        lab::onDesktop(u"head -c 20MB /dev/urandom >"_s + m_folder.filePath(u"weights"_s));
        edit(lab::image("busybox"));
        VERIFY_OK(ship(u"app"_s, server));
        on(server,
           u"dd if=/dev/zero of=$(find /home/trainer -size +10M) bs=1k seek=9000 count=1 conv=notrunc"_s);
        edit(lab::image("busybox"));
        VERIFY_OK(ship(u"app"_s, server));
        QCOMPARE(on(server, u"docker run --rm --network none app md5sum /app/weights"_s).left(32),
                 lab::onDesktop(u"md5sum "_s + m_folder.filePath(u"weights"_s)).left(32));
    }
};

TD_TEST_CLASS(StoresBench);
#include "StoresBench.moc"
