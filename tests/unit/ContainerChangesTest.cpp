#include "core/diagnosis/Changes.h"
#include "tests/support/Lab.h"

using namespace td;
using namespace td::test;
using namespace td::diagnosis;

/// Which of the files that a run has left in its container are offered for rescue.
class ContainerChangesTest : public QObject
{
    Q_OBJECT

    static QStringList changed(const QByteArray &diff)
    {
        QStringList paths;
        for (const Change &change : findChanges(diff, {u"/work/runs"_s}, u"/work"_s))
            paths.append(change.path + (change.holdsResults ? u"!"_s : QString()));
        return paths;
    }

private slots:
    void whatIsWorthRescuing()
    {
        QCOMPARE(changed("C /etc\nC /etc/passwd\nA /home/traindock\nA /home/traindock/.cache\n"
                         "A /home/traindock/.cache/hub.pt\nC /work\nA /work/runs\nA /tmp/big\n"
                         "A /work/__pycache__\nA /work/__pycache__/a.pyc\nD /work/old.pt\n"
                         "A /usr/lib/python3/site-packages/a.pth\nC /work/train.py\n"),
                 QStringList());
        QCOMPARE(
            changed("C /work\nA /work/log.txt\nA /work/out\nA /work/out/w\nA /work/out/w/a.pt\n"
                    "A /work/out/r.csv\nC /work/base.pth\nA /tmp/m.ckpt\nA /work/a\nb.pt\n"
                    "A /work/../x.pt\nA /home/traindock\nA /home/traindock/m.h5\n"),
            (QStringList{u"/work/out!"_s, u"/home/traindock/m.h5!"_s, u"/tmp/m.ckpt!"_s,
                         u"/work/a\nb.pt!"_s, u"/work/base.pth!"_s, u"/work/log.txt"_s}));
    }

    void noChangeHoldsAnotherOrAMount()
    {
        std::mt19937 random(7);
        const QStringList names{u"work"_s, u"runs"_s, u"a.pt"_s, u".."_s, u".cache"_s, u"b"_s};
        qsizetype seen = 0;
        for (int round = 0; round < 300; ++round) {
            QString diff;
            for (int count = 0; count < 8; ++count) {
                QString path;
                for (size_t depth = random() % 4; depth < 4; ++depth) {
                    path += u'/' +
                            (random() % 9 ? names[qsizetype(random() % 6)] : awkwardText(random));
                    diff += (random() % 4 ? u"A "_s : u"C "_s) + path + u'\n';
                }
            }
            QStringList paths{u"/work/runs/"_s};
            for (const Change &change : findChanges(diff.toUtf8(), {u"/work/runs"_s}, u"/work"_s)) {
                const QString path = change.path + u'/';
                QVERIFY2(path.startsWith(u'/') && !path.contains(u"/../"), qPrintable(path));
                for (const QString &other : paths)
                    QVERIFY2(!path.startsWith(other) && !other.startsWith(path), qPrintable(diff));
                paths.append(path);
                ++seen;
            }
        }
        QVERIFY(seen > 300);
    }
};

TD_TEST_CLASS(ContainerChangesTest);
#include "ContainerChangesTest.moc"
