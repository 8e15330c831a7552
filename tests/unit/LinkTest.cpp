#include "core/share/Link.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

class LinkTest : public QObject
{
    Q_OBJECT

private slots:
    void theFormatIsFixed()
    {
        const QString text =
            u"traindock://[fd00::1]:2222/net-1-0a1b2c?port=23456&dashboard=mindinsight&name=%E7%BD%91%201&jump=gate.example:22,b"_s;
        const Link link{u"fd00::1"_s,
                        2222,
                        u"net-1-0a1b2c"_s,
                        23456,
                        DashboardKind::MindInsight,
                        u"网 1"_s,
                        {u"gate.example:22"_s, u"b"_s}};
        QCOMPARE(link.toText(), text);
        QVERIFY(*parseLink(u" %1&later=1\r\n"_s.arg(text)) == link);
        QCOMPARE(link.sshCommand().toShell(),
                 u"ssh -N -L 16006:127.0.0.1:23456 -J gate.example:22,b -p 2222 fd00::1");
    }

    void sharedFilesHaveAPortOfTheirOwn()
    {
        const QString text = u"traindock://a/r?port=23456&files=23457"_s;
        QCOMPARE(parseLink(text)->filesPort, 23457);
        QCOMPARE(parseLink(text)->toText(), text);
        QCOMPARE(parseLink(u"traindock://a/r?port=23456&files=70000"_s)->filesPort, 0);
    }

    void whatCouldRunACommandIsRefused()
    {
        for (const char *server :
             {"-oProxyCommand=x", "a;b", "$(x)", "`x`", "me@a", "me:secret@a", "a%20b", "a'b",
              "[fe80::1%x]", "a:0", "a:70000", "", "а.example"}) {
            const QString text = QString::fromUtf8(server);
            QVERIFY2(!parseLink(u"traindock://%1/r?port=1"_s.arg(text)), server);
            QVERIFY2(text.isEmpty() || !parseLink(u"traindock://a/r?port=1&jump=%1"_s.arg(text)),
                     server);
        }
        VERIFY_FAILS(parseLink(u"traindock://a/../r?port=1"_s), "not a link");
        VERIFY_FAILS(parseLink(u"traindock://a/r?port=0"_s), "no dashboard");
        VERIFY_FAILS(parseLink(u"traindock://a/r?port=1&name="_s + QString(3000, u'x')),
                     "at most 2000");
    }

    void anyNameStaysAName()
    {
        std::mt19937 random(5);
        for (int round = 0; round < 500; ++round) {
            Link link{u"a"_s,
                      22,
                      u"r"_s,
                      1,
                      DashboardKind::TensorBoard,
                      awkwardText(random) + u"&jump=x\u202e"_s};
            const auto parsed = parseLink(link.toText());
            VERIFY_OK(parsed);
            QVERIFY(!parsed->name.contains(u'\n') && !parsed->name.contains(u'\u202e'));
            link.name = parsed->name;
            QVERIFY(*parsed == link);
        }
    }
};

TD_TEST_CLASS(LinkTest);

#include "LinkTest.moc"
