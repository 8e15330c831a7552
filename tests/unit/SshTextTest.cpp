#include "core/runtime/docker/LogCursor.h"
#include "core/ssh/SshConfig.h"
#include "tests/support/Testing.h"

#include <QDir>

using namespace td;
using namespace td::test;

class SshTextTest : public QObject
{
    Q_OBJECT

private slots:
    void aliasesComeFromIncludedFilesToo()
    {
        const QDir ssh(QDir::home().filePath(u".ssh"_s));
        writeFile(ssh.filePath(u"config"_s),
                  "Host a_1 \"b\" *.lan !c # d\r\n  HostName e\r\n"
                  "Include conf.d/* \"~/my hosts\"\nHOST=f\nMatch host g\n");
        writeFile(ssh.filePath(u"conf.d/1"_s), "host 显卡 b\nInclude config\n");
        writeFile(QDir::home().filePath(u"my hosts"_s), "Host h");
        QCOMPARE(sshConfigAliases({}).join(u' '), u"a_1 b 显卡 h f");
        QVERIFY(sshConfigAliases(u"/nonexistent"_s).isEmpty());
    }

    void pastedCommands()
    {
        const SshAddress plain{u"host"_s, u"me"_s, 2222};
        for (const char *text : {"ssh -p 2222 me@host", "$ ssh me@host -p2222",
                                 "ssh -At -l me host -o Port=2222 top -b", "ssh ssh://me@host:2222",
                                 "me@host:2222", "ssh -vp 2222 -o 'User me' host"})
            QVERIFY2(parseSshCommand(QString::fromUtf8(text)) == plain, text);
        QCOMPARE(*parseSshCommand(u"ssh -i '~/my key' -J a,b host"_s),
                 (SshAddress{u"host"_s, {}, {}, LoginMethod::Key, u"~/my key"_s, u"a,b"_s}));
        VERIFY_FAILS(parseSshCommand(u"ssh -L 1:a:2 host"_s), "option -L");
        VERIFY_FAILS(parseSshCommand(u"ssh -o ProxyCommand=x host"_s), "ProxyCommand");
        VERIFY_FAILS(parseSshCommand(u"ssh host -p x"_s), "not a port");

        std::mt19937 random(8);
        for (int round = 0; round < 2000; ++round) {
            const auto address =
                parseSshCommand(u"ssh "_s + awkwardText(random) + awkwardText(random));
            QVERIFY(address ? !address->host.isEmpty() && !address->host.startsWith(u'-')
                            : !address.error().remedy.isEmpty());
        }
    }

    void aLogCutAnywhereResumesExactly()
    {
        struct Message
        {
            QByteArray stamp;
            QByteArray text;
        };
        std::mt19937 random(9);
        for (int round = 0; round < 50; ++round) {
            // Stamps repeat and are a little out of order, and some lines come in parts.
            QList<Message> messages;
            QByteArray expected;
            for (int line = 0; line < 60; ++line) {
                const int time = line == 0 ? 0 : line / 2 + int(random() % 3);
                const QByteArray stamp =
                    "2026-01-02T03:04:05." + QByteArray::number(time).rightJustified(9, '0') + 'Z';
                for (auto parts = 1 + random() % 3; parts > 0; --parts) {
                    messages.append({stamp, awkwardText(random).remove(u'\n').toUtf8() +
                                                (parts == 1 ? "2026\n" : "2")});
                    expected += messages.last().text;
                }
            }
            LogCursor cursor;
            QByteArray given;
            for (int cuts = 5; cuts >= 0; --cuts) {
                const QByteArray since = cursor.resume();
                QByteArray stream;
                for (const Message &message : messages)
                    stream +=
                        message.stamp >= since ? message.stamp + ' ' + message.text : QByteArray();
                if (cuts > 0)
                    stream.truncate(qsizetype(random() % size_t(stream.size())));
                for (qsizetype start = 0, size = 0; start < stream.size(); start += size) {
                    size = 1 + qsizetype(random() % 70);
                    given += cursor.take(stream.mid(start, size));
                }
            }
            QCOMPARE(given + cursor.finish(), expected);
        }
        LogCursor cursor;
        QCOMPARE(cursor.take("Error: No such container\n"), QByteArray());
        QCOMPARE(cursor.complaints(), "Error: No such container\n");
    }
};

TD_TEST_CLASS(SshTextTest);
#include "SshTextTest.moc"
