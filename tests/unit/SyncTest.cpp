#include "core/host/LocalHost.h"
#include "core/sync/Download.h"
#include "core/sync/Upload.h"
#include "tests/support/Testing.h"

#include <QDir>

using namespace td;
using namespace td::test;

namespace {

const QByteArray kWholeZip = "PK\x03\x04 weights PK\x05\x06" + QByteArray(18, '\0');

} // namespace

class SyncTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_root;
    LocalHost m_host;

    [[nodiscard]] QString path(const QString &name) const { return m_root->filePath(name); }

    Result<DownloadReport> fetch(const QByteArrayList &selection = {}, const Context &context = {})
    {
        return download(m_host, path(u"from"_s), path(u"to"_s), selection, context);
    }

    int shell(const char *script)
    {
        return m_host.run(Command::script(R"(cd "$1" && eval "$2")", {m_root->path(), script}), {})
            ->code;
    }

private slots:
    void init() { m_root.emplace(); }

    void anyNameGoesBothWaysAndOnlyOnce()
    {
        std::mt19937 random(5);
        for (int index = 0; index < 60; ++index) {
            const auto name = [&] {
                return awkwardText(random).remove(u'/') + QString::number(index);
            };
            writeFile(path(u"from/d"_s + name() + u'/' + name()),
                      QByteArray(index * 999, char(index)));
        }
        QCOMPARE(
            shell(R"sh(cd from; mkdir empty; ln -s nowhere link; echo x >"$(printf 'gbk\321\265')"
            echo y >-C; ln ./-C hard; echo z >"$(printf %0200d 1)")sh"),
            0);
        const auto first = fetch();
        VERIFY_OK(first);
        QCOMPARE(first->copied, 64);
        QCOMPARE(shell("diff -r --no-dereference from to"), 0);
        QCOMPARE(fetch()->copied, 0);
        QCOMPARE(fetch()->unchanged, 64);

        QCOMPARE(*upload(path(u"from"_s), m_host, path(u"up"_s), {}), first->bytes);
        QCOMPARE(shell("diff -r --no-dereference from up && ! ls -d up.*"), 0);
        QCOMPARE(*upload(path(u"from"_s), m_host, path(u"up"_s), {}), 0);
        writeFile(path(u"from/hard"_s), "new");
        QCOMPARE(*upload(path(u"from"_s), m_host, path(u"up"_s), {}), 6);
        QCOMPARE(shell("diff -r --no-dereference from up"), 0);
    }

    void addsAndUpdatesButNeverDeletes()
    {
        writeFile(path(u"from/a/last.pt"_s), "new");
        writeFile(path(u"from/ab"_s), "not chosen");
        writeFile(path(u"to/a/last.pt"_s), "older");
        writeFile(path(u"to/a/mine"_s), "mine");
        QCOMPARE(fetch({"a"})->copied, 1);
        QCOMPARE(readFile(path(u"to/a/last.pt"_s)), "new");
        QCOMPARE(readFile(path(u"to/a/mine"_s)), "mine");
        QCOMPARE(QDir(path(u"to"_s)).entryList(QDir::Files | QDir::Hidden), QStringList());
    }

    void aGoodCopyOutlastsABrokenOne()
    {
        writeFile(path(u"to/last.pt"_s), kWholeZip);
        for (const QByteArray &broken : {kWholeZip.left(9), QByteArray()}) {
            writeFile(path(u"from/last.pt"_s), broken);
            VERIFY_HAS(fetch()->skipped.value(0).message, u"last.pt is incomplete"_s);
            QCOMPARE(readFile(path(u"to/last.pt"_s)), kWholeZip);
        }
    }

    void aFileThatKeepsChangingIsLeftButALogIsTaken()
    {
        QByteArray contents = "1";
        Recorder recorder;
        recorder.onChange = [&] {
            contents += '1';
            writeFile(path(u"from/last.bin"_s), contents);
            writeFile(path(u"from/events.out.tfevents.1"_s), contents);
        };
        recorder.onChange();
        writeFile(path(u"to/last.bin"_s), "good");
        const auto report = fetch({}, {{}, &recorder});
        VERIFY_OK(report);
        VERIFY_HAS(report->skipped.value(0).message, u"last.bin keeps changing"_s);
        QCOMPARE(readFile(path(u"to/last.bin"_s)), "good");
        QCOMPARE(report->copied, 1);
    }

    void cancellingLeavesNoPartialFile()
    {
        writeFile(path(u"from/big"_s), QByteArray(20'000'000, 'x'));
        std::stop_source stop;
        Recorder recorder;
        recorder.onChange = [&] {
            if (recorder.progress.done > 0)
                stop.request_stop();
        };
        QCOMPARE(fetch({}, {stop.get_token(), &recorder}).error().code, ErrorCode::Cancelled);
        QCOMPARE(QDir(path(u"to"_s)).entryList(QDir::Files | QDir::Hidden), QStringList());
    }

    void nothingIsWrittenOutsideTheDestination()
    {
        QCOMPARE(shell("mkdir from outside; ln -s ../outside from/d"), 0);
        VERIFY_OK(fetch());
        QCOMPARE(shell("rm from/d; mkdir from/d; echo x >from/d/file"), 0);
        QVERIFY(fetch()->problem());
        QVERIFY(QDir(path(u"outside"_s)).isEmpty());

        QByteArray listing;
        for (const char *name : {"../up", "/abs", "a/../../b", "", "fine"})
            listing += QByteArray("f 644 1 1.5") + '\0' + name + '\0' + '\0';
        QCOMPARE(parseListing(listing), (QList<FileEntry>{{"fine", {}, 1, 1'500'000'000, 0644}}));
    }

    void aMissingSourceIsNamed() { VERIFY_FAILS(fetch(), "Cannot read the folder"); }
};

TD_TEST_CLASS(SyncTest);
#include "SyncTest.moc"
