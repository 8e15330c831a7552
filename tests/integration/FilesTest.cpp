#include "core/sync/Sync.h"
#include "tests/support/Lab.h"

#include <QDir>

using namespace td;
using namespace td::test;

Q_DECLARE_METATYPE(td::Direction)

namespace {

constexpr qint64 kCheckpoint = 100'000'000;

constexpr const char *kTreeDigest = R"sh(cd %1; { find . -mindepth 1 -printf '%P %y %m %T@ %l\0' |
    sort -z; find . -type f -print0 | sort -z | xargs -0 cat; } | md5sum)sh";

constexpr const char *kMixedTree = R"sh(mkdir -p a/shut empty; seq 999999 >a/train.log
head -c 300000 /dev/urandom | split -b 1000 - a/shut/; ln -s a link
echo x >"$(printf './-gbk\321\n\\n')"; chmod 444 a/shut/aa; chmod 555 a/shut)sh";

QString treeDigest(const QString &folder)
{
    return u"export LC_ALL=C; "_s + QString::fromUtf8(kTreeDigest).arg(folder);
}

} // namespace

/// Transfers over real SSH, by accounts that are not root.
class FilesTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_here;

    Result<SyncReport> copy(Direction direction, const Context &context = {})
    {
        return syncFolders(lab::machine()->host(), {direction, m_here->path(), "/data/set"},
                           context);
    }

    QString here(const QString &script)
    {
        return lab::onDesktop(u"cd %1\n"_s.arg(m_here->path()) + script);
    }

    static QString there(const QString &script)
    {
        return lab::onServer(u"cd /data/set\n"_s + script + u"\nchown -R trainer /data"_s);
    }

    void verifySame() { QCOMPARE(there(treeDigest(u"."_s)), here(treeDigest(u"."_s))); }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void init()
    {
        m_here.emplace();
        lab::onServer(u"rm -rf /data; mkdir -p /data/set; chown -R trainer /data"_s);
    }

    void cleanup()
    {
        lab::link({u"unshape"_s});
        here(u"chmod -R u+rwx .; rm -rf ./*"_s);
        lab::onServer(u"umount -l /data/set 2>/dev/null || true; rm -rf /home/*/pushed"_s);
    }

    void pushNeedsOnlyTheBaseTools()
    {
        here(QString::fromUtf8(kMixedTree));
        const auto push = [this](const QString &path, const QStringList &options = {}) {
            const auto result = lab::runCli(
                QStringList{u"push"_s, u"--json"_s, m_here->path(), u"lab-plain"_s, path} +
                options);
            return parseJson(result.out.toUtf8());
        };
        const Json first = push(u"~/pushed/a b"_s);
        QCOMPARE(textOf(member(first, "destination")), u"/home/plain/pushed/a b");
        QCOMPARE(numberOf(member(first, "copied")), 302);
        QCOMPARE(numberOf(member(push(u"pushed/a b"_s), "unchanged")), 302);

        here(u"chmod 755 a/shut; rm -f a/shut/aa; echo new >a/shut/new; chmod 555 a/shut; "
             u"echo more >>a/train.log"_s);
        const Json second = push(u"/home/plain/pushed/a b"_s, {u"--delete"_s});
        QCOMPARE(numberOf(member(second, "bytesMoved")), 9);
        QCOMPARE(numberOf(member(second, "deleted")), 1);
        const QString digest = here(treeDigest(u"."_s));
        QCOMPARE(lab::onServer(treeDigest(u"'/home/plain/pushed/a b'"_s)), digest);

        VERIFY_OK(syncFolders(lab::machine("lab-plain")->host(),
                              {Direction::Down, m_here->filePath(u"back"_s), "pushed/a b"}, {}));
        QCOMPARE(here(treeDigest(u"back"_s)), digest);
    }

    void aLostLinkCostsLittle_data()
    {
        QTest::addColumn<Direction>("direction");
        QTest::newRow("up") << Direction::Up;
        QTest::newRow("down") << Direction::Down;
    }

    void aLostLinkCostsLittle()
    {
        QFETCH(Direction, direction);
        const QString make = u"head -c %1 /dev/urandom >last.bin"_s.arg(kCheckpoint);
        direction == Direction::Up ? here(make) : there(make);
        const qint64 before = lab::linkBytes();
        bool dropped = false;
        Recorder recorder;
        recorder.onChange = [&] {
            if (recorder.progress.done > kCheckpoint * 8 / 10 && !std::exchange(dropped, true))
                lab::dropConnections();
        };
        const auto report = copy(direction, {{}, &recorder});
        VERIFY_OK(report);
        QVERIFY(dropped && report->copied == 1);
        const qint64 crossed = lab::linkBytes() - before;
        QVERIFY2(crossed < kCheckpoint * 115 / 100, QByteArray::number(crossed).constData());
        verifySame();
    }

    void aKilledPushIsResumed()
    {
        here(u"head -c %1 /dev/urandom >last.bin"_s.arg(kCheckpoint));
        lab::link({u"shape"_s, u"200"_s, u"0"_s});
        QProcess push;
        lab::startCli(push, {u"push"_s, m_here->path(), u"lab-server"_s, u"/data/set"_s});
        QTRY_VERIFY_WITH_TIMEOUT(
            !lab::onServer(u"find /data/set -size +15M 2>/dev/null || true"_s).isEmpty(), 60'000);
        push.kill();
        push.waitForFinished();
        lab::link({u"unshape"_s});
        QCOMPARE(there(u"ls"_s), QString());

        const auto report = copy(Direction::Up);
        VERIFY_OK(report);
        QVERIFY(report->bytesMoved < kCheckpoint - 15'000'000);
        QTRY_COMPARE(lab::onServer(u"ls -A /data/set"_s), u"last.bin");
        verifySame();
    }

    void aFullDiskBelowTheDestinationKeepsWhatWasThere()
    {
        there(
            u"mkdir sub; mount -t tmpfs -o size=1m tmpfs sub; echo good >sub/a; echo good >sub/b"_s);
        here(
            u"mkdir sub; head -c 2MB /dev/urandom >sub/a; head -c 5MB /dev/urandom >sub/b; echo fits >sub/c"_s);
        const auto report = copy(Direction::Up);
        const QString left = there(u"cd sub; cat *; ls -A; cd ..; umount sub"_s);
        VERIFY_FAILS(report, "is full");
        QCOMPARE(left, u"good\ngood\nfits\na\nb\nc");
    }

    void aFullDiskKeepsWhatWasThere_data()
    {
        QTest::addColumn<QString>("make");
        QTest::newRow("one file") << u"head -c 9MB /dev/urandom >last.bin"_s;
        QTest::newRow("batches") << u"head -c 9MB /dev/urandom | split -b 1MB; mv xaa last.bin"_s;
    }

    void aFullDiskKeepsWhatWasThere()
    {
        QFETCH(QString, make);
        lab::onServer(u"mount -t tmpfs -o size=12m tmpfs /data/set"_s);
        there(u"echo good >last.bin; head -c 6MB /dev/zero >filler"_s);
        here(make);
        VERIFY_FAILS(copy(Direction::Up), "has only");

        // Someone else fills it after the check.
        struct Filler : Reporter
        {
            void status(const QString &text) override
            {
                if (text.startsWith(u"Uploading"))
                    lab::onServer(u"head -c 12MB /dev/zero >/data/set/filler"_s);
            }
        } filler;
        there(u"rm filler"_s);
        VERIFY_FAILS(copy(Direction::Up, {{}, &filler}), "is full");
        QCOMPARE(there(u"cat last.bin; ls -A"_s), u"good\nfiller\nlast.bin");
    }

    void whatCannotBeReadOrWrittenIsNamed()
    {
        there(u"echo a >fine; echo b >secret; head -c 5MB /dev/zero >huge; chmod 0 secret huge"_s);
        const auto down = copy(Direction::Down);
        VERIFY_OK(down);
        QCOMPARE(down->skipped.size(), 2);
        VERIFY_HAS(down->problem()->detail, u"huge cannot be read"_s);
        VERIFY_HAS(down->problem()->detail, u"secret cannot be read"_s);
        QCOMPARE(here(u"ls -A"_s), u"fine");

        here(u"mkdir theirs; echo c >theirs/file; echo d >other"_s);
        lab::onServer(u"mkdir /data/set/theirs"_s);
        const auto up = copy(Direction::Up);
        VERIFY_OK(up);
        QCOMPARE(up->copied, 1);
        VERIFY_HAS(up->problem()->message, u"Cannot write theirs/file"_s);
        VERIFY_FAILS(
            syncFolders(lab::machine()->host(), {Direction::Up, m_here->path(), "/etc/x"}, {}),
            "Cannot write into");
    }
};

TD_TEST_CLASS(FilesTest);
#include "FilesTest.moc"
