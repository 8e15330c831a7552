#include "ui/desktop/Bundle.h"
#include "tests/support/Testing.h"
#include "ui/widgets/WebEngine.h"
#include "ui/widgets/WebPane.h"

#include <QDir>
#include <QLabel>
#include <QProcess>
#include <QPushButton>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QWebEngineView>

using namespace td;
using namespace td::test;

/// What the window does on a system that has not been prepared for it. tests/packaging/run tries
/// the archive itself.
class BundleTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    ui::Bundle unpack(const QString &name)
    {
        const QString share = m_folder.filePath(name) + u"/share/"_s;
        writeFile(share + u"applications/traindock.desktop"_s,
                  "[Desktop Entry]\nExec=traindock %u\nTryExec=traindock\n");
        writeFile(share + u"icons/hicolor/scalable/apps/traindock.svg"_s, "<svg/>");
        writeFile(m_folder.filePath(name) + u"/bin/traindock"_s, {});
        return ui::Bundle(m_folder.filePath(name));
    }

    static QString entry()
    {
        return QStandardPaths::locate(QStandardPaths::ApplicationsLocation, u"traindock.desktop"_s);
    }

private slots:
    void theMenuEntryBelongsToTheBundleThatAddedItLast()
    {
        const ui::Bundle older = unpack(u"older"_s);
        const ui::Bundle newer = unpack(u"新 $1 100%"_s);
        QVERIFY(!older.isInMenu());
        VERIFY_OK(older.setInMenu(true));
        const QString file = entry();
        VERIFY_HAS(readFile(file), u"\nExec=%1/older/bin/traindock "_s.arg(m_folder.path()));

        VERIFY_OK(newer.setInMenu(true));
        VERIFY_HAS(readFile(file), u"/新 \\\\$1 100%%/bin/traindock\" %u\n"_s);
        QVERIFY(newer.isInMenu() && !older.isInMenu());
        VERIFY_OK(older.setInMenu(false));
        QVERIFY(newer.isInMenu());
        VERIFY_OK(newer.setInMenu(false));
        QVERIFY(!QFile::exists(file));

        VERIFY_OK(older.setInMenu(true));
        QVERIFY(QDir(m_folder.path()).rename(u"older"_s, u"moved"_s));
        VERIFY_OK(ui::Bundle(m_folder.filePath(u"moved"_s)).setInMenu(false));
        QVERIFY(!QFile::exists(file));
    }

    void aPageSaysIfItHasNoSandboxAndLeavesNoVariable()
    {
        const QStringList before = QProcess::systemEnvironment();
        const ui::WebPane pane(QUrl(u"about:blank"_s), ui::WebContent::Any);
        const bool isOff = ui::webSandbox() == ui::Sandbox::OffForRoot ||
                           ui::webSandbox() == ui::Sandbox::OffByUser;
        QCOMPARE(pane.findChild<QLabel *>(u"sandboxNote"_s) != nullptr, isOff);
        QCOMPARE(QProcess::systemEnvironment(), before);
    }

    void whereTheSandboxIsDeniedTheBrowserIsOffered()
    {
        // A user who is not mapped into a namespace may make no further one.
        if (ui::webSandbox() != ui::Sandbox::Denied) {
            QVERIFY(!qEnvironmentVariableIsSet("TRAINDOCK_TEST_UNMAPPED"));
            QCOMPARE(QProcess::execute(u"env"_s,
                                       {u"TRAINDOCK_TEST_UNMAPPED=1"_s, u"unshare"_s, u"--user"_s,
                                        QCoreApplication::applicationFilePath(), u"BundleTest"_s,
                                        QString::fromLatin1(QTest::currentTestFunction())}),
                     0);
            return;
        }
        ui::WebPane pane(QUrl(u"about:blank"_s), ui::WebContent::TensorBoard);
        pane.reload();
        pane.zoom(1);
        QVERIFY(!pane.findChild<QWebEngineView *>());
        const QSignalSpy asked(&pane, &ui::WebPane::browserRequested);
        pane.findChild<QPushButton *>(u"browseInstead"_s)->click();
        QCOMPARE(asked.size(), 1);
    }
};

TD_TEST_CLASS(BundleTest);
#include "BundleTest.moc"
