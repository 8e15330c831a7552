#include "tests/support/FolderTrials.h"

#include "core/base/Fd.h"
#include "tests/support/Lab.h"

#include <QDir>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

namespace td::test {
namespace {

/// The number of the one save that the folder's files are from, or 0 if they are not. Nothing if
/// the folder was replaced while it was read, since its files are then removed.
std::optional<int> saveIn(const QString &path)
{
    const QByteArray name = QFile::encodeName(path);
    const Fd folder(::open(name.constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!folder)
        return {};
    QByteArrayList files{"config.json", "model.safetensors.index.json"};
    for (const char shard : {'1', '2', '3', '4'})
        files.append("model-0000"_ba + shard + "-of-00004.safetensors");
    QSet<int> saves;
    struct stat status = {};
    for (const QByteArray &file : std::as_const(files)) {
        const Fd opened(::openat(folder.get(), file.constData(), O_RDONLY | O_CLOEXEC));
        QByteArray tag(8, '\0');
        const bool isRead = opened && ::fstat(opened.get(), &status) == 0 &&
                            ::pread(opened.get(), tag.data(), 8, status.st_size - 8) == 8;
        saves.insert(isRead ? tag.toInt() : 0);
    }
    struct stat now = {};
    if (::fstat(folder.get(), &status) != 0 || ::stat(name.constData(), &now) != 0 ||
        now.st_ino != status.st_ino)
        return {};
    return saves.size() == 1 ? *saves.cbegin() : 0;
}

class ShardTrials
{
public:
    void setUp()
    {
        lab::writeProject(m_folder.filePath(u"project"_s), "name: shards\ncommand: sleep 99999");
        QCOMPARE(lab::runCli({u"run"_s, m_folder.filePath(u"project"_s), u"lab-server"_s}).code, 0);
        m_there = lab::onServer(u"ls -d /home/trainer/.traindock/runs/shards-1*/outputs"_s);
        m_watcher = std::jthread([this](const std::stop_token &stop) { watch(stop); });
        startApp();
        catchUp(1);
    }

    void play(int seed)
    {
        std::mt19937 random(seed);
        const auto pause = [&random](unsigned most) { QTest::qSleep(int(random() % most)); };
        QProcess writer;
        startWriter(writer, seed, 10 * seed);
        pause(1200);
        if (random() % 4 == 0) {
            lab::onServer(u"pkill -u trainer -x sshd || true"_s);
            pause(300);
        }
        lab::killAfterCut(m_app);
        pause(200);
        startApp();
        QVERIFY(writer.waitForFinished());
        QTest::qSleep(1200); // Time to be tempted by what the writer has left.
        if (seed % 3 == 0)
            catchUp(10 * seed + 5);
        QVERIFY2(!m_app.waitForFinished(0), m_app.readAllStandardError().constData());
        const std::scoped_lock lock(m_mutex);
        QVERIFY2(m_broken.isEmpty(), qPrintable(u"seed %1: %2"_s.arg(seed).arg(m_broken)));
    }

    void finish(int trials)
    {
        m_app.terminate();
        lab::finishCli(m_app);
        m_watcher = {};
        lab::onServer(u"pkill -u trainer -x sshd || true"_s);
        qInfo("%d trials; %d readings of folders from %d saves", trials, m_readings,
              int(m_saves.size()));
        QVERIFY(m_readings > 0);
    }

private:
    [[nodiscard]] QString here() const { return m_folder.filePath(u"home"_s); }

    void startWriter(QProcess &writer, int seed, int first) const
    {
        const Command write{"python3", "-", m_there, QString::number(seed), QString::number(first)};
        writer.setStandardInputFile(QFINDTESTDATA("shards.py"));
        writer.start(u"ssh"_s, {u"-F"_s, lab::value("sshConfig"), u"lab-root"_s, write.toShell()});
    }

    /// A finished save has to arrive, whatever went before.
    void catchUp(int number)
    {
        QProcess writer;
        startWriter(writer, 0, number);
        QVERIFY(writer.waitForFinished());
        QVERIFY2(writer.exitCode() == 0, writer.readAllStandardError().constData());
        for (const QString &name : {u"/best"_s, u"/checkpoint-%1"_s.arg(number)})
            QTRY_COMPARE_WITH_TIMEOUT(saveIn(here() + name).value_or(-1), number, 30'000);
    }

    void startApp()
    {
        lab::startCli(m_app, {u"keep"_s, u"lab-server"_s, u"shards-1"_s, here(), u"--every"_s,
                              u"0.1"_s, u"--newest"_s, u"3"_s});
        QVERIFY(m_app.waitForStarted());
    }

    void watch(const std::stop_token &stop)
    {
        bool hadBest = false;
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
            const std::scoped_lock lock(m_mutex);
            const bool hasBest = QFileInfo::exists(here() + u"/best"_s);
            if (std::exchange(hadBest, hasBest) && !hasBest)
                m_broken = u"best is gone"_s;
            for (const QString &name : QDir(here()).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
                const std::optional<int> save = saveIn(here() + u'/' + name);
                m_readings += save ? 1 : 0;
                if (save == 0)
                    m_broken = name;
                else if (save)
                    m_saves.insert(*save);
            }
        }
    }

    QTemporaryDir m_folder;
    QString m_there;
    QProcess m_app;
    std::mutex m_mutex; ///< Guards the next three.
    int m_readings = 0;
    QString m_broken;
    QSet<int> m_saves;
    std::jthread m_watcher;
};

} // namespace

void runFolderTrials(int trials)
{
    ShardTrials series;
    series.setUp();
    int played = 0;
    while (played < trials && !QTest::currentTestFailed())
        series.play(++played);
    series.finish(played);
}

} // namespace td::test
