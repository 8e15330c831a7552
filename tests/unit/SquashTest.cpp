#include "core/ship/Squash.h"
#include "core/base/TarWriter.h"
#include "core/base/Units.h"
#include "core/ship/LayerStack.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

/// Turning layers into the parts that Apptainer stacks.
class SquashTest : public QObject
{
    Q_OBJECT

    /// Contents by paths. A folder has a slash.
    using Files = std::map<QByteArray, QByteArray>;
    using Kind = TarReader::Entry::Kind;

    static void removeTree(Files &files, const QByteArray &path, bool onlyBelow = false)
    {
        std::erase_if(files, [&](const auto &file) {
            return file.first.startsWith(path + '/') || (file.first == path && !onlyBelow);
        });
    }

    /// Makes random changes, and gives the layer that an engine would have made of them.
    static QByteArray changeAtRandom(Files &files, std::mt19937 &random)
    {
        QByteArray tar;
        const auto put = [&tar](const QByteArray &path, TarHeader::Type type,
                                const QByteArray &text = {}, const QByteArray &target = {}) {
            appendTarHeader(tar, {"./" + path, type, text.size(), 0, 0600, target});
            tar += text;
            padTar(tar);
        };
        const std::function<void(const QByteArray &, int)> fill = [&](const QByteArray &folder,
                                                                      int depth) {
            QByteArray last;
            for (const char *name : {"a", "a.b", "b"}) {
                const QByteArray path = folder + name;
                const auto choice = random() % 7;
                if (choice == 0 && files.contains(path)) {
                    removeTree(files, path);
                    put(folder + ".wh." + name, TarHeader::Type::File);
                } else if (choice == 1 || (choice == 2 && !last.isEmpty())) {
                    removeTree(files, path);
                    files[path] = choice == 1 ? QByteArray::number(quint64(random())) : files[last];
                    if (choice == 1)
                        put(last = path, TarHeader::Type::File, files[path]);
                    else
                        put(path, TarHeader::Type::HardLink, {}, "./" + last);
                } else if (choice >= 4 && depth < 2) {
                    put(path + '/', TarHeader::Type::Folder);
                    if (choice == 4) {
                        removeTree(files, path);
                        put(path + "/.wh..wh..opq", TarHeader::Type::File);
                    }
                    files[path] = "/";
                    fill(path + '/', depth + 1);
                }
            }
        };
        fill({}, 0);
        endTar(tar);
        return tar;
    }

    /// As an overlay does, which knows only devices as deletions.
    static void layOver(Files &files, const QByteArray &part)
    {
        TarReader reader(sourceOf(part));
        while (const auto entry = reader.nextOfAnyKind().value_or(std::nullopt)) {
            QVERIFY(!entry->name.contains(".wh."));
            if (entry->kind != Kind::Folder)
                removeTree(files, entry->name);
            if (entry->kind == Kind::HardLink)
                files[entry->name] = files.at(entry->linkTarget);
            else if (entry->kind != Kind::Other)
                files[entry->name] =
                    entry->kind == Kind::Folder ? "/"_ba : *collect(reader.contents(), kMiB);
            QVERIFY(entry->kind != Kind::File || entry->mode == 0644);
        }
    }

    static QString cutsOf(const QList<ImagePart> &parts)
    {
        QStringList cuts;
        for (const ImagePart &part : parts)
            cuts.append(QString::number(part.to));
        return cuts.join(u' ');
    }

private slots:
    void partsStackToWhatTheLayersDo()
    {
        std::mt19937 random(19);
        for (int round = 0; round < 300; ++round) {
            Files expected;
            Files stacked;
            LayerStack stack;
            for (int part = 0; part < 3; ++part) {
                stack.beginPart();
                QList<ByteSource> sources;
                for (auto count = 1 + random() % 3; count > 0; --count) {
                    const QByteArray layer = changeAtRandom(expected, random);
                    const LayerIndex index = *indexLayer(sourceOf(layer));
                    QCOMPARE(layerIndexFromBytes(layerIndexToBytes(index))->size(), index.size());
                    stack.add(index);
                    sources.append(sourceOf(layer));
                }
                QByteArray tar;
                VERIFY_OK(stack.writePart(sources, [&tar](const QByteArray &bytes) {
                    tar += bytes;
                    return Result<>();
                }));
                layOver(stacked, tar);
                QVERIFY2(stacked == expected, qPrintable(QString::number(round)));
            }
        }
    }

    void onlyPartsAboveAChangeAreNew()
    {
        QStringList layers = u"a b c d e f g h i"_s.split(u' ');
        const QList<ImagePart> first = planImageParts(layers, 3, {});
        QCOMPARE(cutsOf(first), u"3 6 7 8 9");
        QSet<QString> present;
        for (const ImagePart &part : first)
            present.insert(part.name);
        const auto newParts = [&](qsizetype baseDepth) {
            QList<ImagePart> parts = planImageParts(layers, baseDepth, present);
            parts.removeIf([&](const ImagePart &part) { return present.contains(part.name); });
            return cutsOf(parts);
        };
        QCOMPARE(newParts(0), QString());
        layers.last() = u"x"_s;
        QCOMPARE(newParts(3), u"9");
        layers[4] = u"y"_s;
        QCOMPARE(newParts(3), u"6 7 8 9");
        QCOMPARE(cutsOf(planImageParts({u"a"_s}, 1, {})), u"1");
    }
};

TD_TEST_CLASS(SquashTest);
#include "SquashTest.moc"
