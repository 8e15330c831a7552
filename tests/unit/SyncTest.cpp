#include "core/sync/Sync.h"
#include "core/base/Compressor.h"
#include "core/host/LocalHost.h"
#include "core/sync/OpenFolder.h"
#include "tests/support/Samples.h"
#include "tests/support/Testing.h"

#include <QDir>

#include <future>

using namespace td;
using namespace td::test;

Q_DECLARE_METATYPE(td::Direction)

namespace {

const QByteArray kWholeZip = zipOf("weights");

constexpr const char *kSameTrees = R"sh(diff -r --no-dereference from to || exit
for side in from to; do
    find $side -mindepth 1 -printf '%P %y %m %T@ %l\0' | sort -z >$side.list
done; cmp from.list to.list)sh";

constexpr const char *kOddTree = R"sh(cd from; mkdir empty; ln -s nowhere link
echo x >"$(printf 'gbk\321\265')"; echo y >-C; ln ./-C hard; echo z >"$(printf %0200d 1)"
ln -s "$(printf '%0150d\321' 2)" "$(printf '%0120d\321' 3)"; : >'\0101'; echo n >'line
'; head -c 5000000 /dev/urandom >"$(printf 'big \\n\n\321%%s')"
mkdir -p shut/in; echo r >shut/in/file; chmod 444 shut/in/file; chmod 555 shut/in shut
chmod 751 hard; touch -d 2001-02-03T04:05:06.123456789 empty hard)sh";

QByteArray randomBytes(std::mt19937 &random, const QByteArray &alphabet, uint longest)
{
    QByteArray bytes(qsizetype(random() % (longest + 1)), '\0');
    for (char &byte : bytes)
        byte =
            alphabet.isEmpty() ? char(random()) : alphabet[qsizetype(random() % alphabet.size())];
    return bytes;
}

QByteArray listingRecord(const QByteArray &facts, const QByteArray &path)
{
    return facts + '\0' + path + '\0' + '\0';
}

} // namespace

class SyncTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_root;
    LocalHost m_host;
    Direction m_direction = Direction::Down;

    [[nodiscard]] QString path(const QString &name) const { return m_root->filePath(name); }

    Result<SyncReport> copy(const Context &context = {}, const QByteArrayList &selection = {},
                            Extras extras = Extras::Keep)
    {
        const bool up = m_direction == Direction::Up;
        return syncFolders(m_host,
                           {m_direction, path(up ? u"from"_s : u"to"_s),
                            path(up ? u"to"_s : u"from"_s).toUtf8(), selection, extras},
                           context);
    }

    int shell(const char *script)
    {
        const auto exit =
            m_host.run(Command::script(R"(cd "$1" && eval "$2")", {m_root->path(), script}), {});
        if (!exit->ok())
            qWarning().noquote() << exit->output << exit->errors;
        return exit->code;
    }

    /// Leaves some of `from/big` in a part.
    void cancelHalfway()
    {
        QCOMPARE(shell("mkdir -p from; head -c 60000000 /dev/urandom >from/big"), 0);
        std::stop_source stop;
        Recorder recorder;
        recorder.onChange = [&] {
            if (recorder.progress.done > 45'000'000)
                stop.request_stop();
        };
        QCOMPARE(copy({stop.get_token(), &recorder}).error().code, ErrorCode::Cancelled);
        QTRY_COMPARE(QDir(path(u"to/.traindock-partial"_s)).count(), 3);
        QVERIFY(!QFile::exists(path(u"to/big"_s)));
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<Direction>("direction");
        QTest::newRow("up") << Direction::Up;
        QTest::newRow("down") << Direction::Down;
    }

    void init()
    {
        QFETCH_GLOBAL(Direction, direction);
        m_direction = direction;
        m_root.emplace();
    }

    void cleanup() { shell("chmod -R u+rwx .; rm -rf ./*"); }

    void anyNameGoesOverAndOnlyOnce()
    {
        std::mt19937 random(5);
        for (int index = 0; index < 60; ++index) {
            const auto name = [&] {
                return awkwardText(random).remove(u'/') + QString::number(index);
            };
            writeFile(path(u"from/d"_s + name() + u'/' + name()),
                      QByteArray(index * 999, char(index)));
        }
        QCOMPARE(shell(kOddTree), 0);
        const auto first = copy();
        VERIFY_OK(first);
        QVERIFY(!first->problem());
        QCOMPARE(first->copied, 68);
        QCOMPARE(first->bytesMoved, first->bytes);
        QCOMPARE(shell(kSameTrees), 0);
        QCOMPARE(copy()->copied, 0);
        QCOMPARE(copy()->unchanged, 68);

        QCOMPARE(shell("cd from; chmod 600 hard; chmod u+w shut/in; echo new >shut/in/more; "
                       "chmod 550 shut/in; ln -sfn elsewhere link"),
                 0);
        QCOMPARE(copy()->bytesMoved, 4);
        QCOMPARE(shell(kSameTrees), 0);
    }

    void theLastGoodCheckpointIsNotDeletedForABrokenOne()
    {
        m_direction = Direction::Down;
        writeFile(path(u"to/100.pt"_s), kWholeZip);
        writeFile(path(u"to/results.csv"_s), "good");
        writeFile(path(u"from/200.pt"_s), kWholeZip.left(9));
        writeFile(path(u"from/results.csv"_s), {});
        writeFile(path(u"from/data.zip.001"_s), kWholeZip.left(9));
        const auto report = copy({}, {}, Extras::Delete);
        QCOMPARE(report->skipped.size(), 2);
        QCOMPARE(report->copied, 1);
        QCOMPARE(readFile(path(u"to/100.pt"_s)), kWholeZip);
        QCOMPARE(readFile(path(u"to/results.csv"_s)), "good");

        writeFile(path(u"from/200.pt"_s), kWholeZip);
        writeFile(path(u"from/results.csv"_s), "better");
        QCOMPARE(copy({}, {}, Extras::Delete)->deleted, 1);
        QCOMPARE(shell(kSameTrees), 0);
    }

    void addsAndUpdatesButDeletesOnlyIfAsked()
    {
        for (const char *name : {"from/a/last.pt", "from/ab", "from/a/x/y", "to/a/mine", "to/b/c"})
            writeFile(path(QString::fromUtf8(name)), "new");
        writeFile(path(u"to/a/last.pt"_s), "older");
        writeFile(path(u"to/a/x"_s), "in the way");
        const auto kept = copy({}, {"a"});
        QCOMPARE(kept->copied, 1);
        VERIFY_HAS(kept->problem()->message, u"a/x is in the way"_s);
        QCOMPARE(readFile(path(u"to/a/last.pt"_s)), "new");
        QCOMPARE(shell("[ -f to/a/mine ] && [ -f to/a/x ] && [ ! -e to/ab ]"), 0);

        QCOMPARE(copy({}, {"a"}, Extras::Delete)->deleted, 2);
        QCOMPARE(shell("diff -r from/a to/a && [ -f to/b/c ]"), 0);
        // What is missing from the listing through a fault is not deleted.
        QVERIFY(copy({}, {"b"}, Extras::Delete)->problem());
        QCOMPARE(copy({}, {}, Extras::Delete)->deleted, 2);
        QCOMPARE(shell(kSameTrees), 0);
    }

    void aGoodCopyOutlastsABrokenOne()
    {
        if (m_direction == Direction::Up)
            return;
        writeFile(path(u"to/last.pt"_s), kWholeZip);
        for (const QByteArray &broken : {kWholeZip.left(9), QByteArray()}) {
            writeFile(path(u"from/last.pt"_s), broken);
            VERIFY_HAS(copy()->skipped.values().value(0).message, u"last.pt is incomplete"_s);
            QCOMPARE(readFile(path(u"to/last.pt"_s)), kWholeZip);
        }
    }

    void aFileThatKeepsChangingIsLeftButALogIsTaken()
    {
        struct Writer : Reporter
        {
            void status(const QString & /*text*/) override
            {
                contents += '1';
                writeFile(folder + u"/last.bin"_s, contents);
                writeFile(folder + u"/events.out.tfevents.1"_s, contents);
            }
            QString folder;
            QByteArray contents;
        } writer;
        writer.folder = path(u"from"_s);
        writeFile(path(u"to/last.bin"_s), "good");
        const auto report = copy({{}, &writer});
        VERIFY_OK(report);
        VERIFY_HAS(report->problem()->message, u"last.bin keeps changing"_s);
        QCOMPARE(readFile(path(u"to/last.bin"_s)), "good");
        QCOMPARE(report->copied, 1);
    }

    void logsAreAppendedToInPlace()
    {
        QCOMPARE(shell("mkdir from; seq 99999 >from/big.log; echo 1 >from/small.csv"), 0);
        VERIFY_OK(copy());
        QCOMPARE(shell("ls -i to >inodes; echo 2 | tee -a from/big.log from/small.csv"), 0);
        QVERIFY(copy()->bytesMoved <= 6);
        QCOMPARE(shell("ls -i to | cmp - inodes"), 0);
        QCOMPARE(shell(kSameTrees), 0);

        QCOMPARE(shell("seq 2 199999 >from/big.log; echo begun anew >from/small.csv"), 0);
        QCOMPARE(copy()->copied, 2);
        QCOMPARE(shell(kSameTrees), 0);
    }

    void aCancelledFileIsResumed()
    {
        cancelHalfway();
        const qint64 kept =
            QDir(path(u"to/.traindock-partial"_s)).entryInfoList(QDir::Files).value(0).size();
        QVERIFY(kept > 0);
        QCOMPARE(copy()->bytesMoved, 60'000'000 - kept);
        QCOMPARE(shell(kSameTrees), 0);
    }

    void aDamagedPartIsReplaced()
    {
        cancelHalfway();
        QCOMPARE(shell("echo damage 1<>\"$(echo to/.traindock-partial/*.part)\""), 0);
        const auto report = copy();
        QVERIFY(report->bytesMoved > 60'000'000 && !report->problem());
        QCOMPARE(shell(kSameTrees), 0);
    }

    void noByteGetsPastADamagedBlock()
    {
        const Codec codec = m_direction == Direction::Up ? Codec::Zstd : Codec::Gzip;
        std::mt19937 random(3);
        QByteArray packed;
        Compressor compressor(codec, Compressor::Effort::KeepUp, [&](const QByteArray &block) {
            packed += block;
            return Result<>();
        });
        QByteArray batch;
        while (batch.size() < 5000)
            batch += randomBytes(random, {}, 5000);
        QVERIFY(compressor.write(batch) && compressor.endBlock() && compressor.write("keep") &&
                compressor.flush());
        packed[2000] = char(packed[2000] ^ 1);
        const Command unpack{kCodecNames.name(codec), "-dc"};
        const auto exit = m_host.feed(unpack, packed, {});
        QVERIFY(!exit->ok() && !exit->output.endsWith("keep"));
    }

    void twoAtOnceDoNotCollide()
    {
        QCOMPARE(shell("mkdir -p from/a/b; head -c 20000000 /dev/urandom >from/big; "
                       "head -c 3000000 /dev/urandom | split -b 9000 - from/a/b/"),
                 0);
        auto other = std::async(std::launch::async, [this] { return copy(); });
        for (const auto &report : {copy(), other.get()}) {
            VERIFY_OK(report);
            QVERIFY(!report->problem());
        }
        QCOMPARE(shell("diff -r from to"), 0);
    }

    void nothingIsWrittenThroughALink()
    {
        QCOMPARE(shell("mkdir from outside; ln -s ../outside from/d"), 0);
        VERIFY_OK(copy());
        QCOMPARE(shell("rm from/d; mkdir from/d; echo x >from/d/file"), 0);
        QVERIFY(copy()->problem());
        if (m_direction == Direction::Down)
            QVERIFY(copy({}, {"d/file"})->problem());
        QVERIFY(QDir(path(u"outside"_s)).isEmpty());
    }

    void aMissingSourceIsNamed() { VERIFY_FAILS(copy(), "/from"); }

    void aFileTooBigForTheDiskIsRefused()
    {
        if (shell("mkdir from; truncate -s 15T from/sparse") != 0)
            QSKIP("This filesystem has no such files.");
        VERIFY_FAILS(copy(), "has only");
    }

    void aCoarseClockIsNoChange()
    {
        const auto copies = [](qint64 there) {
            return planSync({{"a", {}, 1, 3'123'456'789}}, {{"a", {}, 1, there}}, Extras::Keep)
                .copies.size();
        };
        QCOMPARE(copies(3'123'456'700) + copies(3'000'000'000) + copies(2'000'000'000), 0);
        QCOMPARE(copies(3'123'456'788) + copies(4'000'000'000), 2);
    }

    void noListingLeadsOutside()
    {
        QByteArray text;
        for (const char *name :
             {"./../up", "/abs", ".//abs", "./a/../../b", ".", "./.traindock-partial/x", "./fine"})
            text += listingRecord("f 644 1 1.5", name);
        QCOMPARE(parseListing(text), (Listing{{"fine", {}, 1, 1'500'000'000, 0644}}));

        std::mt19937 random(7);
        for (int index = 0; index < 5000; ++index) {
            text += listingRecord(index % 2 ? "f 644 1 1.5" : randomBytes(random, "fdl 09.-", 30),
                                  "./" + randomBytes(random, "a../", 8));
        }
        for (const QByteArray &listing : {text, text.chopped(2), randomBytes(random, {}, 99999)}) {
            QByteArray previous;
            for (const FileEntry &entry : parseListing(listing)) {
                const QString inside = u"/to/"_s + entry.displayPath();
                QCOMPARE(QDir::cleanPath(inside), inside);
                QVERIFY(std::exchange(previous, entry.path) < entry.path && entry.size >= 0);
            }
        }
    }

    void anyBytesSurviveTheShell()
    {
        std::mt19937 random(11);
        const QByteArray bytes = randomBytes(random, {}, 9000) + randomBytes(random, "\\01c%", 900);
        const QString escaped = QString::fromLatin1(escapeBytes(bytes));
        QCOMPARE(m_host.run(Command::script("printf %b \"$1\"", {escaped}), {})->output, bytes);
    }

    void framesSurviveAnySplitting()
    {
        std::mt19937 random(13);
        QByteArrayList frames;
        for (int index = 0; index < 500; ++index)
            frames.append(randomBytes(random, "<e>", 12));
        QByteArray stream = frames.join("<end>") + "<end>";
        FrameReader reader(
            [&]() -> Result<QByteArray> {
                const QByteArray piece = stream.left(qsizetype(random() % 9) + 1);
                stream.remove(0, piece.size());
                return piece;
            },
            "<end>");
        for (const QByteArray &frame : frames)
            QCOMPARE(reader.readAll().value_or("failed"), frame);
        VERIFY_FAILS(reader.read(), "broke off");
    }
};

TD_TEST_CLASS(SyncTest);
#include "SyncTest.moc"
