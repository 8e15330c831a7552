#include "core/launch/LocalFiles.h"
#include "core/snapshot/CodeFolder.h"
#include "core/snapshot/Restore.h"
#include "core/snapshot/WritableDataset.h"
#include "core/sync/Sync.h"
#include "tests/support/Shell.h"

#include <QFileInfo>

#include <filesystem>

using namespace td;
using namespace td::test;

/// The store of snapshots and its scripts, with this computer as the server.
class SnapshotTest : public QObject
{
    Q_OBJECT

    std::optional<Shell> m_shell;
    LocalHost m_host;

    [[nodiscard]] QString at(const char *name) const { return m_shell->path(name); }

    QByteArray sh(const char *script, Command::Arguments arguments = {})
    {
        const Command command =
            Command::script(Script(script).after(u"cd \"$1\" || exit; shift\n"_s),
                            {m_shell->path()})
                .add(arguments);
        const Exit exit = *m_host.run(command, {});
        return (exit.output + exit.errors).trimmed();
    }

    /// Names, types, modes, link targets and contents.
    QByteArray describeFolder(const QString &folder)
    {
        return sh("cd \"$1\" && find . -mindepth 1 -printf '%p %y %m %l\\0' | sort -z; find . "
                  "-type f -print0 | sort -z | xargs -0r md5sum",
                  {folder});
    }

    [[nodiscard]] Account account() const { return {u"me"_s, 1, 1, {}, u"host"_s, at("runs")}; }
    [[nodiscard]] QString storePath() const { return snapshotStoreOf(account()); }
    [[nodiscard]] LocalSnapshot read() const { return *snapshotDataset(at("here"), {}); }
    [[nodiscard]] QString treeOf(const LocalSnapshot &files) const
    {
        return snapshotTree(storePath(), files.snapshot.id());
    }

    Result<SnapshotReport> send(const LocalSnapshot &files,
                                const SnapshotOrigin &origin = {u"here"_s})
    {
        return SnapshotStore(m_host, account()).send(files, origin, {});
    }

    QString mirror(bool isInUse = false)
    {
        const auto report = mirrorWritableDataset(m_host, read(), {at("there"), isInUse}, {});
        return report ? describeChanges(*report->changes) : report.error().toText();
    }

    void changeAtRandom(std::mt19937 &random)
    {
        namespace fs = std::filesystem;
        const std::array names{"a", "b", "-c", "d e", "f\ng", "中文", "%41", "*", "\xff"};
        const auto somePath = [&] {
            fs::path path = QFile::encodeName(at("here")).constData();
            for (auto depth = random() % 3 + 1; depth > 0; --depth) {
                std::error_code ignored;
                if (!fs::is_directory(fs::symlink_status(path))) {
                    fs::remove(path, ignored);
                    fs::create_directory(path, ignored);
                }
                path /= names.at(random() % names.size());
            }
            return path;
        };
        const fs::path path = somePath();
        std::error_code ignored;
        const auto action = random() % 8;
        if (action == 0) {
            fs::remove_all(path, ignored);
        } else if (action == 1) {
            fs::rename(path, somePath(), ignored);
        } else if (action == 2 && !fs::is_symlink(path)) {
            fs::permissions(path, fs::perms(0700 | random() % 64), ignored);
        } else if (action == 3) {
            fs::remove_all(path, ignored);
            fs::create_symlink(names.at(random() % names.size()), path, ignored);
        } else {
            if (!fs::is_regular_file(fs::symlink_status(path)))
                fs::remove_all(path, ignored);
            std::FILE *file = std::fopen(path.c_str(), "w");
            std::fputs(
                QByteArray::number(int(random() % 4)).repeated(int(random() % 2)).constData(),
                file);
            std::fclose(file);
        }
    }

private slots:
    void initTestCase_data() { Shell::addRows(); }

    void init()
    {
        m_shell.emplace(Shell::Tools::Server);
        sh("mkdir here runs");
    }

    void cleanup() { m_shell.reset(); }

    void afterAnyChangesTheTreeAndItsCopiesEqualTheFolder()
    {
        std::mt19937 random(15);
        SnapshotStore store(m_host, account());
        for (int round = 0; round < 30; ++round) {
            for (auto count = random() % 8; count > 0; --count)
                changeAtRandom(random);
            const LocalSnapshot files = *snapshotCode(newProject(at("here")), {});
            VERIFY_OK(store.send(files, {u"here"_s}, {}));
            const QByteArray expected = describeFolder(at("here"));
            QCOMPARE(describeFolder(treeOf(files)), expected);
            QCOMPARE(readSnapshot(m_host, storePath(), files.snapshot.id(), {})->manifest(),
                     files.snapshot.manifest());
            if (round % 5 != 4)
                continue;
            sh("rm -rf run back; mkdir -p run/project");
            QVERIFY(m_shell->run("run-code", {at("run"), treeOf(files)}).ok());
            QCOMPARE(describeFolder(at("run/project")), expected);
            VERIFY_OK(restoreSnapshot(m_host, storePath(), files.snapshot, at("back"), {}));
            QCOMPARE(describeFolder(at("back")), expected);
        }
    }

    void onlyNewContentsTravel()
    {
        sh("cd here; mkdir train val; head -c 3000000 /dev/urandom >train/big; ln train/big "
           "train/twin; truncate -s 50M holes");
        QCOMPARE(send(read())->bytesSent, 3'000'000 + 50 * kMiB);
        QVERIFY(sh("du -sk runs | cut -f1").toInt() < 3500);
        sh("cd here; mv train/big val; echo 1 >label");
        const auto report = send(read());
        QCOMPARE(report->bytesSent, 2);
        QCOMPARE(describeChanges(*report->changes), u"2 added, 1 removed");
        QVERIFY(sh("du -sk runs | cut -f1").toInt() < 3500);
    }

    void anEditOfTheSameSizeAndTimeIsSeen()
    {
        sh("echo 1 >here/a; touch -d @1000000000 here/a; sleep 0.1");
        const QString before = read().snapshot.id();
        sh("echo 2 >here/a; touch -d @1000000000 here/a");
        QVERIFY(read().snapshot.id() != before);
    }

    void aPushSeesAnEditSoonAfterAWholeSecond()
    {
        const SyncRequest push{Direction::Up, at("here"), at("there").toUtf8()};
        sh("echo 1 >here/a; touch -d @1000000000 here/a");
        VERIFY_OK(syncFolders(m_host, push, {}));
        sh("echo 2 >here/a; touch -d @1000000001.5 here/a");
        QCOMPARE(syncFolders(m_host, push, {})->copied, 1);
        QCOMPARE(sh("ls -A there; cat there/a"), "a\n2");
    }

    void aFileThatHasChangedSinceItWasReadIsNotStored()
    {
        for (const char *size : {"10", "2000000"}) {
            sh("head -c $1 /dev/urandom >here/a", {size});
            const LocalSnapshot stale = read();
            sh("head -c $1 /dev/urandom >here/a", {size});
            QVERIFY(send(stale).error().reason == Reason::SourceChanged);
            QVERIFY(!QFileInfo::exists(treeOf(stale)));
            VERIFY_OK(send(read()));
            QCOMPARE(describeFolder(treeOf(read())), describeFolder(at("here")));
        }
    }

    void aStoreThatHasLostFilesIsMended()
    {
        sh("echo 1 >here/a; echo 2 >here/b");
        VERIFY_OK(send(read()));
        for (const char *loss :
             {"rm runs/.snap*/trees/*/a", "rm -r runs/.snap*/objects/* runs/.snap*/trees/*/b",
              "rm -r runs"}) {
            sh(loss);
            VERIFY_OK(send(read()));
            QCOMPARE(describeFolder(treeOf(read())), describeFolder(at("here")));
        }
        sh("for file in runs/.snap*/objects/*; do echo 3 >$file; done");
        VERIFY_FAILS(restoreSnapshot(m_host, storePath(), read().snapshot, at("back"), {}),
                     "no longer whole");
        QCOMPARE(sh("ls -A back"), "");
        VERIFY_FAILS(restoreSnapshot(m_host, storePath(), read().snapshot, at("here"), {}),
                     "not empty");
    }

    void whatNoRunNeedsGoes()
    {
        QList<LocalSnapshot> versions;
        for (const char *run : {"live", "ended", "data", "newest"}) {
            sh("echo $1 >here/a", {run});
            versions.append(read());
            sh("mkdir -p runs/$1/state; echo $2 $3 >runs/$1/snapshots",
               {run, run == "ended"_ba ? "code" : "tree", versions.last().snapshot.id()});
            VERIFY_OK(send(versions.last()));
        }
        sh("for run in ended data newest; do echo 1 0 1 2 >runs/$run/state/ended; done");
        const auto stored = [this] {
            std::ignore = tidySnapshots(m_host, storePath(), {});
            return sh("cat runs/.snap*/trees/*/a | sort | xargs; cat runs/.snap*/objects/* | sort "
                      "| xargs");
        };
        QTRY_COMPARE(stored(), "live newest\nended live newest");
        sh("rm -r runs/ended runs/live");
        SnapshotStore launch(m_host, account());
        VERIFY_OK(launch.system({}));
        QCOMPARE(stored(), "live newest\nended live newest");
    }

    void whatTheFirstReleaseUploadedIsNotSentAgain()
    {
        sh("head -c 2000000 /dev/urandom >here/a; mkdir runs/.datasets; cp -a here "
           "runs/.datasets/set");
        const QString former = at("runs/.datasets/set");
        QCOMPARE(send(read(), {former, [&former] { return former; }})->bytesSent, 0);
        // A run that may write there must not be able to change the stored version.
        VERIFY_OK(mirrorWritableDataset(m_host, read(), {former}, {}));
        sh("echo changed >runs/.datasets/set/a");
        QCOMPARE(describeFolder(treeOf(read())), describeFolder(at("here")));
    }

    void aWritableDatasetKeepsWhatRunsWrite()
    {
        sh("cd here; mkdir train val; echo 1 >train/a; echo 2 >labels; echo 3 >both");
        QCOMPARE(mirror(), u"3 added");
        sh("cd there; echo run >train/cache; echo run >labels; echo run >both; cd ../here; mv "
           "train/a val; rmdir train; echo 4 >both");
        QCOMPARE(mirror(), u"1 added, 1 changed, 1 removed");
        QCOMPARE(sh("cd there; grep -r . | sort; cat ../there.replaced-*/both"),
                 "both:4\nlabels:run\ntrain/cache:run\nval/a:1\nrun");
        QCOMPARE(mirror(), u"");
    }

    void aWritableDatasetOfTheFirstReleaseKeepsWhatRunsWrote()
    {
        sh("echo 1 >here/a; touch -d @1000000000 here/a; cp -a here there; echo run >there/a; echo "
           "run >there/cache");
        Recorder recorder;
        VERIFY_OK(mirrorWritableDataset(m_host, read(), {at("there")}, {.report = &recorder}));
        VERIFY_HAS(recorder.warnings.value(0).message, u"such as cache"_s);
        QCOMPARE(mirror(), u"");
        QCOMPARE(sh("cd there; grep -r . | sort"), "a:run\ncache:run");
    }

    void aLiveRunKeepsItsWritableDataset()
    {
        sh("echo 1 >here/a; echo 1 >here/b");
        QCOMPARE(mirror(), u"2 added");
        const QByteArray mounted =
            sh("stat -c %i there; echo early >there/early; echo 2 >here/a; rm here/b");
        QCOMPARE(mirror(true), u"1 changed, 1 removed");
        QCOMPARE(sh("cd there.fork-*/files; stat -c %i .; cat a b; echo late >late"),
                 mounted + "\n1\n1");
        QCOMPARE(mirror(), u"");
        QCOMPARE(sh("ls -d there*; cd there; grep -r . | sort"),
                 "there\nthere.sent\na:2\nearly:early\nlate:late");
    }
};

TD_TEST_CLASS(SnapshotTest);
#include "SnapshotTest.moc"
