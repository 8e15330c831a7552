#include "core/base/TarWriter.h"
#include "core/base/Text.h"
#include "core/host/LocalHost.h"
#include "core/ship/Delta.h"
#include "core/ship/DesktopCache.h"
#include "core/ship/LoadArchive.h"
#include "core/ship/SavedArchive.h"
#include "core/ship/TarSplit.h"
#include "core/ship/TargetState.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

namespace {

QByteArray noise(std::mt19937 &random, qsizetype size)
{
    std::vector<quint32> words(size_t(size) / 4 + 1);
    std::ranges::generate(words, std::ref(random));
    return {reinterpret_cast<const char *>(words.data()), size};
}

ChunkList chunksOf(const QByteArray &bytes, const Chunker::Take &take)
{
    Chunker chunker(take);
    for (qsizetype start = 0; start < bytes.size(); start += 70'001)
        (void)chunker.write(bytes.mid(start, 70'001));
    return *chunker.finish();
}

ChunkList chunksOf(const QByteArray &bytes)
{
    return chunksOf(bytes, [](const Chunk &, QByteArrayView) { return Result<>(); });
}

ByteSink appendingTo(QByteArray &all)
{
    return [&all](const QByteArray &piece) {
        all += piece;
        return Result<>();
    };
}

Script assembleHere()
{
    return Script(R"(cd "$1" && unpack "$2" | assemble >result)")
        .after(Script::load("codec").text + Script::load("layer-assemble").text);
}

QByteArray splitLine(const Json &json)
{
    return QByteArray::fromStdString(json.dump()) + '\n';
}

} // namespace

class ShipPartsTest : public QObject
{
    Q_OBJECT

private slots:
    void anEditedTarIsRebuiltFromAboutTheEdit()
    {
        std::mt19937 random(4);
        LocalHost host;
        const QTemporaryDir folder;
        QList<TarItem> files{{u"zeros"_s, QByteArray(2'000'000, '\0')}};
        for (int index = 0; index < 30; ++index)
            files.append({QString::number(index), noise(random, random() % 400'000)});
        for (int round = 0; round < 12; ++round) {
            const QByteArray before = makeTar(files);
            writeFile(folder.filePath(u"base"_s), before);
            const auto chosen = qsizetype(random() % size_t(files.size()));
            const TarItem fresh{u"new"_s, noise(random, random() % 3000)};
            if (round % 3 == 0)
                files.insert(chosen, fresh);
            else if (round % 3 == 1)
                files[chosen] = fresh;
            else
                files.move(chosen, 0);
            const QByteArray after = makeTar(files);

            const auto codec = Codec(round / 4);
            const auto process = host.start(
                Command::script(assembleHere(), {folder.path(), kCodecNames.name(codec)}),
                StreamMode::Piped, {});
            Recipe recipe(**process, codec, {});
            Delta delta;
            delta.addBase(u"base"_s, chunksOf(before));
            chunksOf(after, [&](const Chunk &chunk, QByteArrayView bytes) {
                return delta.encode(chunk, bytes, recipe);
            });
            QCOMPARE(recipe.finish()->errors, QByteArray());
            QVERIFY(readFile(folder.filePath(u"result"_s)) == after);
            // The headers' times change from one second to the next.
            QCOMPARE_LT(recipe.bytesSent(), after.size() / 2);
        }
    }

    void aSmallInsertionChangesFewChunks()
    {
        std::mt19937 random(9);
        const QByteArray before = noise(random, 8'000'000);
        QSet<quint64> known;
        for (const Chunk &chunk : chunksOf(before))
            known.insert(chunk.hash);
        for (int round = 0; round < 10; ++round) {
            QByteArray after = before;
            after.insert(qsizetype(random() % 15'000) * 512, noise(random, 1024));
            const ChunkList chunks = chunksOf(after);
            QCOMPARE(sizeOf(chunks), after.size());
            QCOMPARE_LE(
                std::ranges::count_if(
                    chunks, [&](const Chunk &chunk) { return !known.contains(chunk.hash); }),
                3);
        }
    }

    void aRecipeThatBreaksOffFails()
    {
        const QTemporaryDir folder;
        for (const char *recipe :
             {"data 3\nabc", "data 9\nabc", "copy 1 0 gone\nend\n", "what\n"}) {
            QVERIFY(!LocalHost()
                         .feed(Command::script(assembleHere(), {folder.path(), "none"}), recipe, {})
                         ->ok());
        }
    }

    void aLayerIsFollowedWhileItGrowsAndIsRenamed()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"layer.part"_s), "abc");
        const auto process = LocalHost().start(
            Command::script(assembleHere(), {folder.path(), "none"}), StreamMode::Piped, {});
        Recipe recipe(**process, Codec::None, {});
        VERIFY_OK(recipe.follow(u"layer"_s, 1, 1));
        VERIFY_OK(recipe.follow(u"layer"_s, 2, 3));
        VERIFY_OK(recipe.push());
        QTRY_COMPARE(readFile(folder.filePath(u"result"_s)), "b");
        writeFile(folder.filePath(u"layer.new"_s), "abcdef");
        QVERIFY(recipe.finish()->ok());
        QCOMPARE(readFile(folder.filePath(u"result"_s)), "bcde");
    }

    void compressionFollowsTheSink()
    {
        const QByteArray block(4 * kMiB, 'x');
        const auto levelAfter = [&](Milliseconds inSink, Milliseconds inSource) {
            Compressor compressor(Codec::Zstd, Compressor::Effort::KeepUp,
                                  [=](const QByteArray &) { return sleepFor(inSink, {}); });
            const int first = compressor.level();
            for (int count = 0; count < 40 && compressor.level() == first; ++count) {
                (void)compressor.write(block);
                (void)sleepFor(inSource, {});
            }
            return compressor.level() - first;
        };
        QCOMPARE_GT(levelAfter(Milliseconds(300), {}), 0);
        QCOMPARE_LT(levelAfter({}, Milliseconds(200)), 0);
    }

    void aSplitTarIsJoinedFromFilesInAnyOrder()
    {
        const QByteArray split = splitLine({{"type", 2}, {"payload", "PA=="}}) +
                                 splitLine({{"type", 1}, {"name", "./d/b"}, {"size", 1}}) +
                                 splitLine({{"type", 1}, {"name", "./.wh.gone"}}) +
                                 splitLine({{"type", 1}, {"name_raw", "0bX/"}, {"size", 2}}) +
                                 splitLine({{"type", 1}, {"name", "a"}, {"size", 3}}) +
                                 splitLine({{"type", 2}, {"payload", "Pg=="}});
        const auto join = [&](QList<UnpackedFile> files) -> Result<QByteArray> {
            QByteArray tar;
            const auto next = [&]() -> Result<std::optional<UnpackedFile>> {
                return files.isEmpty() ? std::nullopt : std::optional(files.takeFirst());
            };
            TD_CHECK(joinTarSplit(split, next, appendingTo(tar)));
            return tar;
        };
        const QList<UnpackedFile> files{{"a", {}, sourceOf("AAA")},
                                        {"c", {}, sourceOf("B")},
                                        {"d/b", "c", {}},
                                        {"\xd1\xb5\xff", {}, sourceOf("GB")}};
        QCOMPARE(*join(files), "<BGBAAA>");
        QCOMPARE(*joinedSize(split), 8);
        VERIFY_FAILS(join(files.mid(1)), "damaged or incomplete");
    }

    void theArchiveThatIsSentReadsAsASavedOne()
    {
        const QByteArray layer = makeTar({{u"file"_s, "contents"}});
        const QString digest = sha256Hex(layer);
        const QByteArray config =
            jsonText({{"rootfs", {{"diff_ids", Json::array({u"sha256:"_s + digest})}}}});
        const QByteArray ending = archiveEnding(
            config, Json::array({layerDescriptor({digest, layer.size()})}), {u"a/b:c"_s});

        SavedArchive archive;
        VERIFY_OK(
            archive.read(sourceOf(tarHeader(blobPath(digest), layer.size()) + layer + ending)));
        QCOMPARE(archive.items().value(0).image.tags, QStringList{u"a/b:c"_s});
        QByteArray read;
        VERIFY_OK((*archive.layersOf(archive.items()[0])({0}, {}))->read(0, appendingTo(read)));
        QCOMPARE(read, layer);
        VERIFY_FAILS(SavedArchive().read(sourceOf(ending)), "The archive lacks");
    }

    void numbersTooBigForOctalReadInGnuTar()
    {
        const auto listed = [](const QByteArray &tar) {
            QProcess process;
            process.start(u"tar"_s, {u"--numeric-owner"_s, u"-tv"_s});
            process.write(tar);
            process.closeWriteChannel();
            process.waitForFinished();
            return process.readAll();
        };
        QVERIFY(listed(tarHeader("big", 20 * kGiB)).contains(" 21474836480 "));
        QVERIFY(listed(makeTar({{u"home"_s, {}, 0700, 4'000'000'000, 2'097'152}}))
                    .startsWith("drwx------ 4000000000/2097152 "));
    }

    void namesAreSpelledAsContainerdDoes()
    {
        QCOMPARE(fullImageName(u"python:3"_s), u"docker.io/library/python:3");
        QCOMPARE(fullImageName(u"me/x:1"_s), u"docker.io/me/x:1");
        for (const QString &full : {u"nvcr.io/a/b:1"_s, u"localhost/b:1"_s, u"host:5000/b:1"_s})
            QCOMPARE(fullImageName(full), full);
    }

    void aTargetsStateIsReadAndAnyGarbleIsHarmless()
    {
        const QByteArray layer(64, 'a');
        const QByteArray output =
            QByteArrayList{"zstd\n", "Filesystem 1024-blocks\n/dev/a b 100 90 10 90% /var/my lib\n",
                           "", "2.5 7 " + layer + ".part\n1.5 9 " + layer + ".new\n1 1 ../x\n",
                           "sha256:1 sha256:a sha256:b\nsha256:2 sha256:c sha256:b sha256:d\n"}
                .join('\0');
        const TargetState targetState = parseTargetState(output);
        QCOMPARE(targetState.codec, Codec::Zstd);
        QCOMPARE(targetState.dockerDisk->mountPoint, u"/var/my lib");
        QCOMPARE(targetState.dockerDisk->free, 10 * kKiB);
        QVERIFY(!targetState.cacheDisk);
        QCOMPARE(targetState.cached(QString::fromLatin1(layer)).size, 9);
        QCOMPARE(targetState.bestOverlap({u"a"_s, u"b"_s, u"d"_s}).depth, 2);
        QCOMPARE(targetState.bestOverlap({u"b"_s, u"d"_s}).depth, 0);

        std::mt19937 random(2);
        for (int round = 0; round < 500; ++round) {
            QByteArray garbled = output;
            garbled.replace(qsizetype(random() % size_t(output.size())), qsizetype(random() % 9),
                            awkwardText(random).toUtf8());
            for (const CachedLayer &cached : parseTargetState(garbled).cache)
                QCOMPARE(digestHex(u"sha256:"_s + cached.layer), cached.layer);
        }
    }

    void aTornIndexIsNoIndex()
    {
        std::mt19937 random(1);
        const ChunkList chunks = chunksOf(noise(random, 500'000));
        desktopCache::writeIndex(u"layer"_s, chunks);
        QCOMPARE(desktopCache::readIndex(u"layer"_s).back().start, chunks.back().start);
        QVERIFY(QFile::resize(desktopCache::folder() + u"/layer"_s, 45));
        QVERIFY(desktopCache::readIndex(u"layer"_s).empty());
        QCOMPARE(QFile::permissions(desktopCache::folder()) & QFile::ReadOther,
                 QFile::Permissions());
    }
};

TD_TEST_CLASS(ShipPartsTest);
#include "ShipPartsTest.moc"

#include <QProcess>
