#include "tests/support/Upgrade.h"
#include "core/ship/Ship.h"
#include "tests/support/Lab.h"

using namespace td;
using namespace td::test;

/// Runs of the first release, made again from what it stored and what it asked of Docker.
/// UpgradeBench does the same with that release itself.
class UpgradeTest : public QObject
{
    Q_OBJECT

    static QByteArray sample(const QString &name)
    {
        return readFile(QFINDTESTDATA("version1") + u'/' + name);
    }

    static void replay(const QString &name, const Account &account, const QString &imageId)
    {
        QByteArray text = sample(name + u".json"_s);
        const Json stored = parseJson(
            text.replace("HOST_ID", account.hostId.toUtf8()).replace("IMAGE_ID", imageId.toUtf8()));
        const QString id = textOf(stored["record"]["id"]);
        const Command makeFolder =
            Command::script("mkdir -p $1/outputs $1/state; touch $1/state/log $1/state/ended; "
                            "printf %s \"$2\" >$1/run.json",
                            {account.runRoot + u'/' + id, jsonText(stored["record"]).constData()});
        const Command copyFiles =
            Command::script("cd $(mktemp -d); mkdir -p traindock/gpus; chmod 777 traindock/gpus; "
                            "printf %s \"$2\" >traindock/gpus.sh\n"
                            "tar -c traindock/* | docker cp - traindock-$1:/",
                            {id, sample(u"gpus.txt"_s).constData()});
        lab::onServer(u"runuser -u trainer -- %1\n%2\n%3\ndocker start traindock-%4"_s.arg(
            makeFolder.toShell(), Command().addAll(textsOf(stored["create"])).toShell(),
            copyFiles.toShell(), id));
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void runsOfVersion1StayInHand()
    {
        const QTemporaryDir folder;
        writeUpgradeProjects(folder.path());
        const auto server = lab::machine();
        const auto shipped = shipImage(*Machine::local(), *server, lab::image("python"), {});
        VERIFY_OK(shipped);
        replay(u"training"_s, *server->account({}), shipped->image.id);
        QTRY_COMPARE(lab::onServer(u"docker logs $(docker ps -q)"_s), u"ready");
        for (const QString &name : {u"waiting"_s, u"ended"_s})
            replay(name, *server->account({}), shipped->image.id);
        useRunsOfVersion1(folder.path());
    }
};

TD_TEST_CLASS(UpgradeTest);
#include "UpgradeTest.moc"
