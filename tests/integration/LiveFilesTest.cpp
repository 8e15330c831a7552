#include "core/base/ShellWords.h"
#include "core/live/Actions.h"
#include "core/run/RunList.h"
#include "core/run/RunOutputs.h"
#include "tests/support/LiveUser.h"
#include "tests/support/ProjectFolder.h"

#include <QDirIterator>

using namespace td;
using namespace td::test;

/// Keeping a Live's working folder and the project's in step. All tests share one Live, in order.
class LiveFilesTest : public QObject, ProjectFolder
{
    Q_OBJECT

    RunRef m_live;
    std::optional<LiveUser> m_user;

    void here(const QString &script) const
    {
        lab::onDesktop(u"cd %1\n%2"_s.arg(joinShellWords({path()}), script));
    }

    /// It does not go through the session, which would look for changes first.
    [[nodiscard]] QString there(const QString &script) const
    {
        return lab::onServer(Command{"docker", "exec",
                                     m_live.run.containerName(ContainerRole::Training), "sh", "-c",
                                     script + u"\ntrue"_s}
                                 .toShell());
    }

    void reconnect(int mostWatches = live::Following().mostWatches)
    {
        live::Following following = LiveUser::followingOf(path());
        following.mostWatches = mostWatches;
        m_user.emplace(m_live, following);
        m_user->settle();
    }

    void verifyInStep()
    {
        m_user->settle();
        m_user->session().releaseHeld();
        m_user->settle();
        const QString list = u"find . -type f \\( -name '*.py' -o -name '*.ipynb' \\) ! -path "
                             u"'./logs/*' ! -path './ignored/*' "
                             u"-exec md5sum {} + | LC_ALL=C sort"_s;
        QCOMPARE(there(list), lab::onDesktop(u"cd %1; %2"_s.arg(joinShellWords({path()}), list)));
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        startFolder();
        writeLiveProject(path(), "import lib\nprint(lib.WORD)\n");
        put("lib.py", "WORD = 'one'\n");
        put(".dockerignore", "ignored\n");
        put("configs/base.yaml");
        put("scores.json", "mine");
        m_live = LiveUser::open(lab::machine(), path());
        reconnect();
    }

    void cleanupTestCase() { m_user.reset(); }

    void aCommandSeesWhatWasSavedJustBefore()
    {
        // The size stays the same, so Python would trust its byte code within the same second.
        for (const QByteArray word : {"one", "two", "six"}) {
            put("lib.py", "WORD = '" + word + "'\n");
            QCOMPARE(m_user->run(u"python train.py"_s), QString::fromLatin1(word));
        }
    }

    void savesArriveByThemselves()
    {
        here(
            u"echo renamed >lib.py.tmp; mv lib.py lib.py~; mv lib.py.tmp lib.py; rm lib.py~\n"
            u"mkdir -p 'new/子 目录' ignored .ssh; echo deep >'new/子 目录/a.py'; echo 'echo ran' "
            u">go.sh; chmod +x go.sh\n"
            u"ln -s lib.py link; echo key >.ssh/config; echo secret >.env; echo no >ignored/x.py"_s);
        QTRY_COMPARE(there(u"cat link new/*/a.py; ./go.sh"_s), u"renamed\ndeep\nran");
        QCOMPARE(m_user->run(u"ls -d .ssh .env ignored lib.py* 2>/dev/null; true"_s), u"lib.py");
    }

    void aCheckoutArrives()
    {
        here(u"git init -q -b one; git add .; git -c user.name=a -c user.email=a@b commit -qm one; "
             u"git checkout -qb two\n"
             u"git rm -qr new go.sh; echo file >new; mkdir go.sh; for n in $(seq 300); do echo $n "
             u">go.sh/$n.py; done\n"
             u"git add .; git -c user.name=a -c user.email=a@b commit -qm two"_s);
        QTRY_COMPARE(there(u"cat new; ls go.sh | wc -l"_s), u"file\n300");
        here(u"git checkout -q one"_s);
        QTRY_COMPARE(there(u"cat new/*/a.py; ./go.sh"_s), u"deep\nran");
        verifyInStep();
        QCOMPARE(m_user->told<live::Conflict>().size(), 0);
    }

    void foldersBeyondTheLimitOfWatchesAreLookedAt()
    {
        reconnect(1);
        QVERIFY(m_user->told<live::SyncState>().last().isPolling);
        put("new/子 目录/a.py", "unwatched");
        QTRY_COMPARE(there(u"cat new/*/a.py"_s), u"unwatched");
        put("new/子 目录/a.py", "at once!!");
        QCOMPARE(m_user->run(u"cat new/*/a.py"_s), u"at once!!");
        reconnect();
    }

    void sourceComesBackAndTheRestAreResults()
    {
        std::ignore = there(
            u"echo changed >lib.py; mkdir -p made logs ignored; echo '{}' >made/book.ipynb; echo a "
            u">configs/new.yaml\n"
            u"for name in logs/train.py ignored/y.py model.pt scores.json hparams.yaml traindock.yaml; do echo result >$name; done"_s);
        QTRY_COMPARE(readFile(path("made/book.ipynb")) + readFile(path("lib.py")) +
                         readFile(path("configs/new.yaml")),
                     "{}\nchanged\na\n");
        m_user->settle();
        QCOMPARE(readFile(path("scores.json")), "mine");
        QVERIFY(!QFile::exists(path("logs")) && !QFile::exists(path("model.pt")) &&
                !QFile::exists(path("ignored/y.py")));
        VERIFY_OK(loadProject(path()));

        const auto results = listResults(m_live.machine->host(), m_live.run, {});
        VERIFY_OK(results);
        QStringList files;
        for (const FileEntry &entry : results->entries) {
            if (entry.type != FileEntry::Type::Folder)
                files.append(entry.displayPath());
        }
        QCOMPARE(files.join(u' '),
                 u"hparams.yaml ignored/y.py logs/train.py model.pt scores.json traindock.yaml");
    }

    void nothingHereIsDeletedFromThere()
    {
        std::ignore = there(u"rm -r lib.py new"_s);
        QTRY_COMPARE(m_user->told<live::SyncState>().last().held,
                     (QStringList{u"lib.py"_s, u"new/子 目录/a.py"_s}));
        QCOMPARE(readFile(path("lib.py")), "changed\n");
        verifyInStep();
    }

    void aNameIsUsedAgainAfterARename()
    {
        std::ignore = there(u"echo first >Untitled.ipynb"_s);
        QTRY_COMPARE(readFile(path("Untitled.ipynb")), "first\n");
        std::ignore = there(u"mv Untitled.ipynb named.ipynb; rm .dockerignore"_s);
        QTRY_COMPARE(readFile(path("named.ipynb")), "first\n");
        reconnect();
        QCOMPARE(m_user->told<live::SyncState>().last().held,
                 (QStringList{u".dockerignore"_s, u"Untitled.ipynb"_s}));
        put(".dockerignore", "ignored\n");
        QCOMPARE(m_user->run(u"cat .dockerignore; ls *.ipynb; echo second >Untitled.ipynb"_s),
                 u"ignored\nnamed.ipynb");
        QTRY_COMPARE(readFile(path("Untitled.ipynb")), "second\n");
        QCOMPARE(m_user->told<live::Conflict>().size(), 0);
    }

    void aLinkThatBecomesAFileStaysThere()
    {
        here(u"ln -s lib.py alias.py"_s);
        std::ignore = m_user->run(u"sed -i s/a/b/ alias.py"_s);
        m_user->settle();
        VERIFY_HAS(m_user->told<live::Warning>().value(0).error.message, u"alias.py"_s);
        here(u"test -L alias.py; rm alias.py"_s);
        verifyInStep();
    }

    void aFolderThatIsReplacedIsFollowed()
    {
        const QString folder = joinShellWords({QDir::cleanPath(path())});
        lab::onDesktop(
            u"cp -a %1 %1.new; mv %1 %1.old; mv %1.new %1; echo cloned >%1/lib.py"_s.arg(folder));
        QTRY_COMPARE(there(u"cat lib.py"_s), u"cloned");
    }

    void bothVersionsAreKept()
    {
        m_user.reset();
        put("lib.py", "from here");
        QVERIFY(QFile::remove(path("made/book.ipynb")));
        std::ignore = there(u"echo from there >lib.py; echo edited >made/book.ipynb"_s);
        reconnect();
        const QList<live::Conflict> conflicts = m_user->told<live::Conflict>();
        QCOMPARE(conflicts.size(), 1);
        QCOMPARE(conflicts.first().path, u"lib.py");
        QCOMPARE(readFile(path("lib.py")), "from here");
        QCOMPARE(readFile(path() + conflicts.first().copy), "from there\n");
        QCOMPARE(readFile(path("made/book.ipynb")), "edited\n");
        verifyInStep();
    }

    void twoProgramsShareTheFiles()
    {
        {
            LiveUser other(m_live, LiveUser::followingOf(path()));
            put("lib.py", "for the second");
            QCOMPARE(other.run(u"cat lib.py"_s), u"for the second");
            put("lib.py", "for the first");
            QCOMPARE(m_user->run(u"cat lib.py"_s), u"for the first");
            for (int round = 0; round < 3; ++round) {
                const QString word = u"at once %1"_s.arg(round);
                put("lib.py", word.toUtf8());
                other.start(word, u"cat lib.py"_s, true);
                QCOMPARE(m_user->run(u"cat lib.py"_s), word);
                QTRY_COMPARE(other.screens[word], word);
            }
            other.settle();
        }
        put("lib.py", "after the second has left");
        QTRY_COMPARE(there(u"cat lib.py"_s), u"after the second has left");
    }

    void aFolderThatIsTooBigOrGoneChangesNothing()
    {
        here(u"truncate -s 5G huge.bin"_s);
        QTRY_VERIFY(m_user->told<live::SyncState>().last().problemText().contains(u"huge.bin"));
        here(u"rm huge.bin"_s);
        QTRY_VERIFY(!m_user->told<live::SyncState>().last().problem);

        const QString folder = QDir::cleanPath(path());
        const live::Following following = LiveUser::followingOf(folder);
        QVERIFY(QDir().rename(folder, folder + u".away"_s));
        m_user.emplace(m_live, following);
        QCOMPARE(m_user->run(u"ls lib.py"_s), u"lib.py");
        VERIFY_HAS(m_user->told<live::SyncState>().last().problemText(), u"does not exist"_s);
        QVERIFY(QDir().rename(folder + u".away"_s, folder));
        verifyInStep();
    }

    void editsOnBothSidesWithCutsLoseNoVersion()
    {
        const int seed = qEnvironmentVariableIntValue("TRAINDOCK_TEST_SEED");
        const QString editor = QFINDTESTDATA("../support/edit_at_random.py");
        put("editor", readFile(editor));
        m_user->start(u"edits"_s, u"python -u editor . there %1 8"_s.arg(seed), true);
        QTRY_VERIFY(m_user->states[u"edits"_s].isRunning);
        QProcess own;
        own.start(u"python3"_s, {editor, path(), u"here"_s, QString::number(seed), u"8"_s});
        std::mt19937 random(seed); // NOLINT(cert-msc*): the test is to be repeatable.
        for (int cut = 0; cut < 4; ++cut) {
            const qsizetype connections = m_user->told<live::Connected>().size();
            QTest::qWait(int(500 + random() % 700));
            // What is sent in between is lost, although both sides have seen it leave.
            lab::link({u"cut"_s});
            QTest::qWait(int(random() % 300));
            lab::dropConnections();
            lab::link({u"restore"_s});
            QTRY_VERIFY(m_user->told<live::Connected>().size() > connections);
        }
        QTRY_COMPARE(m_user->states[u"edits"_s].exitCode, 0);
        QTRY_COMPARE(own.state(), QProcess::NotRunning);
        QCOMPARE(own.exitCode(), 0);
        verifyInStep();

        const QString log =
            m_user->screens[u"edits"_s] + QString::fromUtf8(own.readAllStandardOutput());
        QSet<QString> owed;
        for (const auto &saved : QRegularExpression(uR"(saved (\w+))"_s).globalMatch(log))
            owed.insert(saved.captured(1));
        QVERIFY(owed.size() > 100 && m_user->told<live::Conflict>().size() > 3);
        for (const auto &dropped : QRegularExpression(uR"(dropped (\w+))"_s).globalMatch(log))
            owed.remove(dropped.captured(1));
        for (QDirIterator files(path(), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();)
            owed.remove(QString::fromUtf8(readFile(files.next())).trimmed());
        QCOMPARE(owed.values(), QStringList());
    }

    void itsEndBringsTheLastEditAndKeepsResults()
    {
        std::ignore = there(u"echo last >lib.py"_s);
        const Result<live::Remains> remains = live::end(m_live, &m_user->session(), {});
        VERIFY_OK(remains);
        QCOMPARE(*remains, live::Remains::Results);
        QCOMPARE(readFile(path("lib.py")), "last\n");
        QTRY_VERIFY(m_user->outcome);
        VERIFY_OK(m_user->outcome.value_or(Error()));
        const QTemporaryDir home;
        QCOMPARE(lab::runCli({u"fetch"_s, u"lab-server"_s, u"job-live-1"_s, home.path()}).code, 0);
        QCOMPARE(readFile(home.filePath(u"model.pt"_s)), "result\n");
        QVERIFY(!QFile::exists(home.filePath(u"lib.py"_s)));
    }
};

TD_TEST_CLASS(LiveFilesTest);
#include "LiveFilesTest.moc"
