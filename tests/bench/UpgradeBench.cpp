#include "tests/support/Lab.h"
#include "tests/support/Upgrade.h"

#include <QDir>

using namespace td;
using namespace td::test;

/// Builds the first release from git, launches with it, and goes on with this build.
class UpgradeBench : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void runsOfTheFirstReleaseStayInHand()
    {
        // It is kept beside this build, so that it is compiled only once.
        const QString release = QCoreApplication::applicationDirPath() + u"/../release-f53cdce"_s;
        const char *script = "mkdir -p \"$2\" && git -C \"$1/../..\" archive f53cdce | tar -x -C "
                             "\"$2\" && cd \"$2\" &&\n"
                             "cmake -B build -G Ninja -DTRAINDOCK_TESTS=OFF && cmake --build build "
                             "--target traindock-cli";
        if (!QFileInfo::exists(release + u"/build/bin/traindock-cli"_s))
            QCOMPARE(QProcess::execute(
                         u"sh"_s,
                         Command::script(
                             script, {QFileInfo(QFINDTESTDATA("UpgradeBench.cpp")).path(), release})
                             .arguments()
                             .mid(1)),
                     0);

        const QTemporaryDir folder;
        writeUpgradeProjects(folder.path());
        const QString cli = Command{release + u"/build/bin/traindock-cli"_s, "--ssh-config",
                                    lab::value("sshConfig"), "run"}
                                .toShell();
        lab::onDesktop(
            u"cd %1; %2 training lab-server; %2 waiting lab-server --when-free; %2 ended lab-server --wait"_s
                .arg(folder.path(), cli));
        useRunsOfVersion1(folder.path());
    }
};

TD_TEST_CLASS(UpgradeBench);
#include "UpgradeBench.moc"
