#include "tests/support/Testing.h"

#include <QDir>
#include <QLoggingCategory>

#include <map>

namespace td::test {
namespace {

std::map<QString, QObject *(*)()> &testClasses()
{
    static std::map<QString, QObject *(*)()> classes;
    return classes;
}

} // namespace

PrivateHome::PrivateHome()
{
    // X11 finds its cookie through the home folder.
    if (!qEnvironmentVariableIsSet("XAUTHORITY"))
        qputenv("XAUTHORITY", QFile::encodeName(QDir::home().filePath(u".Xauthority"_s)));
    qputenv("HOME", QFile::encodeName(m_folder.path()));
    for (const char *name :
         {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "SSH_AUTH_SOCK",
          "SSH_ASKPASS", "DOCKER_CONTEXT", "DOCKER_CONFIG", "WSL_DISTRO_NAME"})
        qunsetenv(name);
    // Tests read English, from the programs that they start too, whatever the desktop speaks.
    qputenv("LANGUAGE", "en");
    // Only a keychain that a test has started may be reached.
    qputenv("XDG_RUNTIME_DIR", QFile::encodeName(m_folder.path()));
    if (!qEnvironmentVariableIsSet("TRAINDOCK_TEST_KEYCHAIN"))
        qunsetenv("DBUS_SESSION_BUS_ADDRESS");
    // Outside the two programs there is no log file, and the app's log would fill the tests'
    // output.
    QLoggingCategory::setFilterRules(u"traindock.*=false"_s);
    // The slow tier outlasts Qt Test's own limit; ctest has the last word.
    qputenv("QTEST_FUNCTION_TIMEOUT", "3000000");
}

bool registerTestClass(const char *name, QObject *(*make)())
{
    return testClasses().emplace(QString::fromLatin1(name), make).second;
}

int runTestClasses()
{
    QStringList arguments = QCoreApplication::arguments();
    const QString wanted =
        testClasses().contains(arguments.value(1)) ? arguments.takeAt(1) : QString();
    int failures = 0;
    for (const auto &[name, make] : testClasses()) {
        if (wanted.isEmpty() || name == wanted)
            failures += QTest::qExec(std::unique_ptr<QObject>(make()).get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}

void Recorder::step(Step step)
{
    steps.append(step);
    onChange();
}

void Recorder::command(const QString & /*machine*/, const Command &command)
{
    output("$ " + command.toShell().toUtf8() + '\n');
}

void Recorder::output(const QByteArray &bytes)
{
    text += bytes;
    onChange();
}

void Recorder::bytes(ByteProgress now)
{
    progress = now;
    onChange();
}

void writeFile(const QString &path, const QByteArray &contents)
{
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        qFatal("Cannot write %s", qPrintable(path));
}

QByteArray readFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray("(missing)");
}

QString awkwardText(std::mt19937 &random)
{
    static const QStringList pieces = u"a§Z§7§ §  §'§\"§\\§$§$(x)§`§!§*§?§~§#§ "
                                      u"#§;§&§|§<§>§(§)§[§]§{§}§,§:§: §-§--§=§%§%1§@§\n§\t§"
                                      u"训练§é§😀§null§true§/§."_s.split(u'§');
    QString text;
    for (auto count = random() % 8; count > 0; --count)
        text += pieces[qsizetype(random() % size_t(pieces.size()))];
    return text;
}

} // namespace td::test
