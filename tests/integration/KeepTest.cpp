#include "tests/support/FolderTrials.h"
#include "tests/support/KeepTrials.h"
#include "tests/support/Lab.h"

#include <QDir>

using namespace td;
using namespace td::test;

class KeepTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void theLocalFileIsAlwaysWhole() { runKeepTrials(4); }

    void eachLocalFolderIsAlwaysFromOneSave() { runFolderTrials(4); }

    void eventFilesGrowInPlaceAndTheEndBringsTheRest()
    {
        const QTemporaryDir folder;
        lab::writeProject(
            folder.path(),
            "name: grow\ncommand: cd runs; echo a >x.tfevents; echo b >skipped.pt\n"
            "  ; until [ -e end ]; do sleep 0.1; done; echo c >>x.tfevents; printf PK >torn.pth");
        QCOMPARE(lab::runCli({u"run"_s, folder.path(), u"lab-server"_s}).code, 0);
        const auto start = [&](QProcess &process, const QString &into, const QString &options) {
            lab::startCli(process, QStringList{u"keep"_s, u"lab-server"_s, u"grow-1"_s,
                                               folder.filePath(into)} +
                                       options.split(u' '));
        };
        QProcess live;
        QProcess late;
        start(live, u"live"_s, u"--every 0.1 --pattern *tfevents*"_s);
        start(late, u"late"_s, u"--every 0.1 --at-end"_s);
        QFile reader(folder.filePath(u"live/x.tfevents"_s));
        QTRY_VERIFY_WITH_TIMEOUT(reader.exists(), 30'000);
        QVERIFY(reader.open(QIODevice::ReadOnly | QIODevice::Unbuffered));
        QCOMPARE(reader.readAll(), "a\n");
        QVERIFY(!QFile::exists(folder.filePath(u"late"_s)));

        lab::onServer(u"cd /home/trainer/.traindock/runs/grow-1*/outputs; touch end"_s);
        QCOMPARE(lab::finishCli(live).code, 0);
        QCOMPARE(reader.readAll(), "c\n");
        QCOMPARE(QDir(folder.filePath(u"live"_s)).entryList(QDir::Files),
                 QStringList{u"x.tfevents"_s});
        const auto ended = lab::finishCli(late);
        QCOMPARE(ended.out, u"skipped.pt\n");
        VERIFY_HAS(ended.err, u"torn.pth is incomplete"_s);
    }
};

TD_TEST_CLASS(KeepTest);

#include "KeepTest.moc"
