#pragma once

#include "core/base/Json.h"
#include "core/machine/Machine.h"
#include "tests/support/Testing.h"

#include <QProcess>
#include <QUrl>

/// The lab that tests/run.sh has started; see docs/lab.md. What it sets up and verifies goes
/// through OpenSSH and QProcess, not through the code under test.
namespace td::test::lab {

/// Empty if the lab is there.
QByteArray problem();
QString value(const char *key);
QStringList arguments(const char *key);
QString serverAddress(const char *key = "address");
QString image(const char *name);
/// One that `lab image NAME` has added. Fails the test if it is not there.
QString addedImage(const char *name);

/// Runs a script as root on the server, or as the user on the desktop, and gives its stdout,
/// trimmed. A failure fails the test.
QString onServer(const QString &script);
QString onSecond(const QString &script);
QString onDesktop(const QString &script);
/// The same on any host, by an alias of the lab's ssh_config.
QString onHost(const char *alias, const QString &script);
/// Serves /srv of an image that `lab image NAME` has added, and gives an address at which both the
/// desktop and its builds reach it.
QString serveMirror(const char *name);
/// The last line of the page at a port of the desktop's loopback; empty if nothing answers.
QString pageAt(int port);
/// How many processes on the server have a command line that matches.
int serverProcesses(const QString &pattern);
/// `cut`, `restore`, `shape RATE RTT` or `unshape`.
void link(const QStringList &command);
/// A count of the bytes that have entered and left the desktop.
qint64 linkBytes();
/// Ends the connections of `trainer` from the server's side.
void dropConnections();
/// Runs the script on the server while its engine is down.
void restartDocker(const QString &whileDown = {});
/// Removes all containers and runs from a host with Docker, given its alias for root.
void clearRuns(const char *alias = "lab-root");
/// Removes all containers, images and runs from the server, and all containers from the desktop.
void clear();

std::shared_ptr<Machine> machine(const char *alias = "lab-server", const QString &runRoot = {},
                                 const RuntimeChoice &runtime = {});
/// Whether the cluster has Apptainer, which takes a conda client to install.
bool hasApptainer();
/// Cancels all jobs, and removes the runs of the hosts without Docker. Their images stay.
void clearOthers();

/// Writes a project on the BusyBox image, with no dashboard unless `yaml` names one.
void writeProject(const QString &folder, const QByteArray &yaml, const QByteArray &buildSteps = {});
/// Writes a project on the Python image, with tests/support/curves.py in its working folder.
void writeCurvesProject(const QString &folder, const QByteArray &yaml);

/// Builds an image of the folder's files, in /app, on top of `base`.
void buildOn(const QString &base, const QString &folder, const QString &name);
/// Imports an image of incompressible bytes on the desktop.
void makeBigImage(const QString &name, int megabytes);

struct CliResult
{
    int code = -1;
    QString out;
    QString err;
};

QString cliPath();
void startCli(QProcess &process, const QStringList &arguments);
CliResult finishCli(QProcess &process);
/// Cuts the link, kills the process, and restores the link.
void killAfterCut(QProcess &process);
CliResult runCli(const QStringList &arguments);

/// A `traindock-cli watch` of its own.
class Viewer
{
public:
    Viewer(const QString &server, const QString &runOrLink);
    ~Viewer() { leave(); }
    Q_DISABLE_COPY_MOVE(Viewer)

    /// Waits for it, and fails the test without one.
    QUrl url();
    CliResult leave();

private:
    QProcess m_process;
    QUrl m_url;
};

} // namespace td::test::lab

/// For a test that needs Apptainer.
#define REQUIRE_APPTAINER()                                                                        \
    do {                                                                                           \
        const char *lack = "The lab's cluster has no Apptainer, as micromamba is not installed";   \
        QVERIFY2(td::test::lab::hasApptainer() || qgetenv("CI") != "true", lack);                  \
        if (!td::test::lab::hasApptainer())                                                        \
            QSKIP(lack);                                                                           \
    } while (false)

/// For initTestCase().
#define REQUIRE_LAB()                                                                              \
    do {                                                                                           \
        const QByteArray labProblem = td::test::lab::problem();                                    \
        QVERIFY2(labProblem.isEmpty() || qgetenv("CI") != "true", labProblem.constData());         \
        if (!labProblem.isEmpty())                                                                 \
            QSKIP(labProblem.constData());                                                         \
        td::test::lab::clear();                                                                    \
    } while (false)
