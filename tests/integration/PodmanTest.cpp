#include "core/base/Units.h"
#include "core/diagnosis/Explain.h"
#include "core/diagnosis/Rescue.h"
#include "core/gpu/GpuQuery.h"
#include "core/launch/Launch.h"
#include "core/project/Trust.h"
#include "core/run/RunList.h"
#include "core/runtime/docker/Inventory.h"
#include "core/ship/Ship.h"
#include "tests/support/StepsProject.h"

using namespace td;
using namespace td::test;

/// Where rootless Podman differs from Docker.
class PodmanTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    std::shared_ptr<Machine> m_server;

    Result<Run> start(const QByteArray &yaml, Machine &desktop, Machine &server,
                      const QByteArray &steps = {})
    {
        lab::writeProject(m_folder.path(), "name: job\n" + yaml, steps);
        TD_TRY(project, loadProject(m_folder.path()));
        return launch({project, {}, privilegesOf(project).digest}, desktop, server, {});
    }

    static QString doctor() { return lab::runCli({u"doctor"_s, u"lab-podman"_s}).out; }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        lab::clearOthers();
        m_server = lab::machine("lab-podman");
    }

    void whatItsBuildHasLeftStaysUnderTheSnapshot()
    {
        VERIFY_OK(start("code: .\nimage: {builder: server}\ncommand: cat built/file",
                        *Machine::local(), *m_server,
                        "RUN mkdir built && echo compiled >built/file"));
        QTRY_COMPARE(logOf(*m_server, u"job-1"_s), u"compiled\n");
    }

    void itsCardsComeThroughCdiAndAreSeenAsHeld()
    {
        VERIFY_OK(start("gpus: 2\ncommand: ls /dev/simulated-gpus/cards; sleep 999",
                        *Machine::local(), *m_server));
        QTRY_COMPARE(logOf(*m_server, u"job-1"_s), u"1\n2\n");
        const auto status = readGpuStatus(m_server->host(), *m_server->platform({}), {});
        VERIFY_OK(status);
        QCOMPARE(status->gpus[2].holders.value(0).run, u"job-1");
        QCOMPARE(status->gpus[3].state(), GpuState::Idle);

        const Docker podman = *m_server->docker({});
        const auto containers = listContainers(podman, {});
        VERIFY_OK(containers);
        QVERIFY(containers->items.value(0).running);
        QCOMPARE(containers->items.value(0).owner, u"trainer");
        QVERIFY(listImages(podman, {})->items.value(0).reference.startsWith(u"traindock/job:"));
        QVERIFY(measureImages(podman, {})->total > kMiB);
    }

    void aFailureIsExplainedAndItsStrayFilesAreFound()
    {
        const auto run = start("command: dd if=/dev/zero of=model.pt bs=1M count=2; nope",
                               *Machine::local(), *m_server);
        VERIFY_OK(run);
        const auto ended = waitForEnd(*m_server, *run, {});
        VERIFY_OK(ended);
        const auto explained = diagnosis::explainRun(*m_server, *ended, {});
        VERIFY_OK(explained);
        QCOMPARE(explained->finding.cause, diagnosis::Cause::CommandNotFound);
        const auto strays = diagnosis::findStrays(*m_server, *ended, {});
        VERIFY_OK(strays);
        QCOMPARE(strays->items.value(0).path, u"/work/model.pt");
    }

    void itBuildsAndShipsAsTheDesktopsEngine()
    {
        const QString base = lab::image("busybox");
        VERIFY_OK(shipImage(*Machine::local(), *m_server, base, {}));
        // The image is built by Podman either way, and then goes on to Docker.
        const auto built = start("code: .\nimage: {build: ., builder: server}\ncommand: cat /made",
                                 *Machine::local(), *m_server,
                                 "SHELL [\"/bin/sh\", \"-ec\"]\nRUN echo by podman >/made");
        VERIFY_OK(built);
        QTRY_COMPARE(logOf(*m_server, u"job-1"_s), u"by podman\n");
        const auto shipped =
            shipImage(*m_server, *lab::machine(), built->record.imageReference, {});
        VERIFY_OK(shipped);
        QCOMPARE(shipped->image.fingerprint, built->record.imageFingerprint);
        QCOMPARE(lab::onServer(u"docker run --rm %1 cat /made"_s.arg(built->record.imageReference)),
                 u"by podman");
    }

    void theDoctorSaysWhenALogoutWouldEndRuns()
    {
        const QString healthy = doctor();
        for (const char *line : {"Podman: Version 4", "rootless", "It got its GPU", "Runs go on"})
            VERIFY_HAS(healthy, QString::fromLatin1(line));
        const auto undo = qScopeGuard([] {
            lab::onHost("lab-podman-root",
                        u"rm -rf /run/systemd; mv /etc/cdi/off /etc/cdi/nvidia.yaml"_s);
        });
        lab::onHost("lab-podman-root",
                    u"mkdir -p /run/systemd/system; mv /etc/cdi/nvidia.yaml /etc/cdi/off"_s);
        const QString ill = doctor();
        VERIFY_HAS(ill, u"loginctl enable-linger trainer"_s);
        VERIFY_HAS(ill, u"nvidia-ctk cdi generate"_s);
        lab::writeProject(m_folder.path(), "command: 'true'");
        VERIFY_HAS(lab::runCli({u"run"_s, m_folder.path(), u"lab-podman"_s, u"--strict"_s}).err,
                   u"ends your runs when your last connection"_s);
        VERIFY_FAILS(start("gpus: 1\ncommand: 'true'", *Machine::local(), *m_server),
                     "no list of CDI devices");
    }
};

TD_TEST_CLASS(PodmanTest);
#include "PodmanTest.moc"
