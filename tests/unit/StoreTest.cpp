#include "core/base/Text.h"
#include "core/results/CopyRecord.h"
#include "core/run/Run.h"
#include "core/settings/Settings.h"
#include "core/snapshot/Snapshot.h"
#include "tests/support/Testing.h"

#include <QDir>
#include <QStandardPaths>

using namespace td;
using namespace td::test;

namespace {

// Version 1 of each stored format, as a release wrote it. Every later release has to read these.
const QByteArray kSettingsV1 = R"({"version": 1,
  "servers": [{"name": "显卡", "host": "gpu1", "user": "me", "port": 2222, "login": "key",
               "keyFile": "~/.ssh/k", "jump": "a,b", "runRoot": "/scratch/me",
               "tunnels": [{"name": "Jupyter", "port": 8888, "localPort": 18888}]}],
  "projects": [{"folder": "/p", "server": "显卡", "trusted": "abc"}],
  "keeps": [{"folder": "/k", "when": "at-the-end", "patterns": ["*.pt"], "run": "net-1-0a1b2c", "done": true},
            {"folder": "/k", "when": "as-they-appear", "project": "net", "since": "1970-01-01T00:00:01.000Z"}],
  "preferences": {"theme": "dark", "language": "zh_CN", "notifications": false, "closeToTray": true,
                  "downloads": "/d"}})";

const QByteArray kRunV1 = R"({"version": 1, "id": "net-1-0a1b2c", "name": "net-1", "project": "net",
  "owner": "me", "hostId": "0123", "created": "2026-01-02T03:04:05.678Z",
  "image": {"reference": "traindock/net:abc", "id": "sha256:1", "fingerprint": "abc"},
  "git": {"commit": "f00", "dirty": true}, "gpus": [2, 3], "command": "python train.py",
  "containerUser": "1000:1000", "dashboard": "tensorboard", "spec": {"name": "net"}})";

const QByteArray kRunV2 =
    R"({"version": 2, "id": "net-2-0a1b2c", "name": "net-2", "outputsAt": "/app",
  "datasetSources": ["/runs/.snapshots-1000.1/trees/0123456789abcdef0123456789abcdef"],
  "datasetVersions": ["0123456789abcdef0123456789abcdef"],
  "code": {"snapshot": "fedcba9876543210fedcba9876543210", "at": "/app", "holdsResults": true,
           "isOverlay": true, "mountPoints": ["data"]}})";

const QByteArray kManifestV1 = "d 755 0  a%20b\n"
                               "f 644 2 4355a46b19d348dc2f57c046f8ef63d4-644 a%20b/%E4%B8%AD\n"
                               "l 777 0 a%20b link\n";

const QByteArray kRetentionV1 = R"({"version": 1, "keeps": [{"folder": "/k", "when": "at-the-end",
  "newest": 2, "metric": "val/acc", "highestIsBest": true}]})";

const QByteArray kMirrorsV1 =
    "{\"version\": 1, \"preferences\": {\"mirrors\": {\"python\": \"https://p.test\", "
    "\"conda\": \"https://c.test\", \"registry\": \"https://r.test\", "
    "\"huggingFace\": \"https://h.test\"}}}";

const QByteArray kCopiesV1 = R"({"version": 1, "folders": [{"path": "/k",
  "kept": [{"path": "step%201/%E4%B8%AD.pt", "size": 5, "modifiedNs": 1700000000123456789}]}]})";

auto adding(const QString &name)
{
    return [name](Settings &settings) { return settings.putServer({name, {u"host"_s}}); };
}

} // namespace

class StoreTest : public QObject
{
    Q_OBJECT

private slots:
    void version1OfTheSettingsOpensWhole()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"settings.json"_s);
        writeFile(path, kSettingsV1);
        Settings expected{{{u"显卡"_s,
                            {u"gpu1"_s, u"me"_s, 2222, LoginMethod::Key, u"~/.ssh/k"_s, u"a,b"_s},
                            u"/scratch/me"_s,
                            {{u"Jupyter"_s, 8888, 18888}}}},
                          {{u"/p"_s, u"显卡"_s, u"abc"_s}}};
        expected.keeps = {
            {u"/k"_s, KeepWhen::AtTheEnd, {u"*.pt"_s}, u"net-1-0a1b2c"_s, {}, {}, true},
            {u"/k"_s, KeepWhen::AsTheyAppear, {}, {}, u"net"_s, QDateTime::fromSecsSinceEpoch(1)}};
        expected.preferences = {ThemeChoice::Dark, Language::Chinese, false, true, u"/d"_s};
        QCOMPARE(*SettingsStore(path).load(Reporter::silent()), expected);

        VERIFY_OK(SettingsStore(path).update(adding(u"b"_s), Reporter::silent()));
        expected.servers.append({u"b"_s, {u"host"_s}});
        QCOMPARE(*SettingsStore(path).load(Reporter::silent()), expected);
    }

    void version1OfTheMirrorsOpensWhole()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"settings.json"_s);
        writeFile(path, kMirrorsV1);
        VERIFY_OK(SettingsStore(path).update(adding(u"b"_s), Reporter::silent()));
        QCOMPARE(SettingsStore(path).load(Reporter::silent())->preferences.mirrors,
                 (Mirrors{u"https://p.test"_s, u"https://c.test"_s, u"https://r.test"_s,
                          u"https://h.test"_s}));
    }

    void version1OfARuleThatKeepsSomeOpensWhole()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"settings.json"_s);
        writeFile(path, kRetentionV1);
        VERIFY_OK(SettingsStore(path).update(adding(u"b"_s), Reporter::silent()));
        QCOMPARE(SettingsStore(path).load(Reporter::silent())->keeps.value(0).retention,
                 (Retention{2, u"val/acc"_s, false}));
    }

    void version1OfTheRecordOfCopiesOpensWhole()
    {
        Run run;
        run.record = *recordFromJson(parseJson(kRunV1));
        writeFile(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                      u"/traindock/copies/%1.json"_s.arg(sha256Hex("0123 net-1-0a1b2c").left(32)),
                  kCopiesV1);
        VERIFY_OK(noteCopies(run, u"/other"_s));
        const CopyRecord record = readCopyRecord(run);
        QCOMPARE(record.folders.keys(), (QStringList{u"/k"_s, u"/other"_s}));
        const FileEntry kept = record.folders[u"/k"_s].value(0);
        QCOMPARE(kept.path, "step 1/中.pt");
        QCOMPARE(kept.size, 5);
        QCOMPARE(kept.modifiedNs, 1700000000123456789);
    }

    void version1OfRunJsonOpensWhole()
    {
        const auto record = recordFromJson(parseJson(kRunV1));
        QVERIFY(record);
        const Json stored = parseJson(kRunV1);
        for (const auto &item : stored.items())
            QCOMPARE(jsonText(recordToJson(*record)[item.key()]), jsonText(item.value()));
        QVERIFY(record->purpose == Purpose::Train && !record->group && !record->waitsForGpus);
        QVERIFY(!recordFromJson(parseJson(R"({"version": "x", "id": [], "gpus": 3})")));
    }

    void version2OfRunJsonOpensWhole()
    {
        const Json stored = parseJson(kRunV2);
        const Json again = recordToJson(*recordFromJson(stored));
        for (const auto &item : stored.items())
            QCOMPARE(jsonText(again[item.key()]), jsonText(item.value()));
    }

    void version1OfAManifestOpensWhole()
    {
        const Snapshot snapshot = *Snapshot::fromManifest(kManifestV1);
        QCOMPARE(snapshot.manifest(), kManifestV1);
        QCOMPARE(snapshot.entries()[1].path, "a b/中");
        QCOMPARE(snapshot.id(), u"6c2b0538797be5923a6c638dfdf36cae");
    }

    void anUnreadableFileIsKeptAside()
    {
        for (const QByteArray &damaged : {kSettingsV1.left(60), QByteArray(), QByteArray("[]"),
                                          QByteArray(kSettingsV1).replace("2222", "\"x\"")}) {
            const QTemporaryDir folder;
            const QString path = folder.filePath(u"settings.json"_s);
            writeFile(path, damaged);
            Recorder recorder;
            QCOMPARE(SettingsStore(path).update(adding(u"b"_s), recorder)->servers.size(), 1);
            const auto kept = QDir(folder.path()).entryInfoList({u"*.unreadable-*"_s});
            QCOMPARE(kept.size(), 1);
            QCOMPARE(readFile(kept[0].filePath()), damaged);
            VERIFY_HAS(recorder.warnings.value(0).remedy, kept[0].filePath());
        }
    }

    void aNewerFileIsLeftAlone()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"settings.json"_s);
        writeFile(path, R"({"version": 99})");
        VERIFY_FAILS(SettingsStore(path).update(adding(u"b"_s), Reporter::silent()),
                     "newer release");
        QCOMPARE(readFile(path), R"({"version": 99})");
    }

    void serverNamesStayUniqueAndProjectsFollowARename()
    {
        Settings settings;
        VERIFY_OK(adding(u"a"_s)(settings));
        VERIFY_FAILS(adding(u"a"_s)(settings), "not free");
        VERIFY_FAILS(adding(u"local"_s)(settings), "not free");
        settings.project(u"/p"_s).server = u"a"_s;
        VERIFY_OK(settings.putServer({u"b"_s, {u"host"_s}}, u"a"_s));
        QCOMPARE(settings.servers.size(), 1);
        QCOMPARE(settings.projects[0].server, u"b");
    }
};

TD_TEST_CLASS(StoreTest);
#include "StoreTest.moc"
