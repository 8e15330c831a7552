#include "tests/gui/App.h"

#include <QFileDialog>
#include <QLineEdit>

using namespace td;
using namespace td::test;

class FileBrowserTest : public QObject
{
    Q_OBJECT

    std::optional<App> m_app;
    QTemporaryDir m_folder;

    void choose(const char *button, const QString &name)
    {
        m_app->click(button);
        QTRY_VERIFY(m_app->find("fileNameEdit"));
        auto *field = qobject_cast<QLineEdit *>(m_app->find("fileNameEdit"));
        field->clear();
        field->insert(m_folder.filePath(name));
        QTest::keyClick(field, Qt::Key_Return);
    }

    void enterRow(const QString &name)
    {
        m_app->clickRow("folderTable", name);
        QTest::keyClick(m_app->find("folderTable"), Qt::Key_Return);
    }

private slots:
    void initTestCase() { REQUIRE_LAB(); }

    void cleanup()
    {
        m_app.reset();
        lab::link({u"unshape"_s});
    }

    void browseUploadAndDownload()
    {
        lab::onServer(u"mkdir -p /data/shared/empty; cd /data/shared; ln -s empty latest; "
                      u"seq 9999 >'<b>notes.txt'; chown -R trainer /data"_s);
        writeFile(m_folder.filePath(u"coco/labels/a.txt"_s), "0 0.5 0.5");
        writeFile(m_folder.filePath(u"back/coco/stale"_s), "old");
        lab::onDesktop(u"head -c 30MB /dev/urandom >"_s + m_folder.filePath(u"weights.pt"_s));
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
        App &app = m_app.emplace();
        VERIFY_OK(app.workspace().changeSettings([this](Settings &settings) -> Result<> {
            settings.preferences.downloads = m_folder.filePath(u"back"_s);
            return {};
        }));
        app.click("serversPageButton");
        app.clickRow("serversList", u"gpu"_s);
        app.clickTab(u"Files"_s);
        AWAIT_TEXT(app, "folderPath", u"/home/trainer"_s);

        app.type("folderPath", u"/nowhere"_s);
        app.enter("folderPath", {});
        AWAIT_TEXT(app, "folderBanner", u"Cannot read the folder /nowhere"_s);
        app.screenshot("files-missing");
        app.type("folderPath", u"/data/shared"_s);
        app.enter("folderPath", {});
        enterRow(u"latest"_s);
        AWAIT_TEXT(app, "folderPath", u"/data/shared/latest"_s);
        app.screenshot("files-empty");
        app.click("parentFolder");
        AWAIT_TEXT(app, "folderTable", u"<b>notes.txt"_s);

        choose("uploadFolder", u"coco"_s);
        AWAIT_TEXT(app, "transferBanner", u"Uploaded one file, 9 bytes, to /data/shared."_s);
        AWAIT_TEXT(app, "folderTable", u"coco Folder"_s);

        lab::link({u"shape"_s, u"50"_s, u"0"_s});
        choose("uploadFiles", u"weights.pt"_s);
        AWAIT_TEXT(app, "activityNumbers", u" of "_s);
        app.screenshot("files-uploading");
        lab::link({u"unshape"_s});
        AWAIT_TEXT(app, "folderTable", u"weights.pt"_s);

        app.clickRow("folderTable", u"coco"_s);
        QTest::keyClick(app.find("deleteExtras"), Qt::Key_Space);
        app.click("downloadChosen");
        QTRY_VERIFY(app.find("fileNameEdit"));
        QCOMPARE(
            qobject_cast<QFileDialog *>(app.find("fileNameEdit")->window())->directory().path(),
            m_folder.filePath(u"back"_s));
        app.choosePath(m_folder.filePath(u"back"_s));
        AWAIT_TEXT(app, "deleteDialog/dialogText", u"/back has a copy of coco"_s);
        app.screenshot("files-delete");
        QVERIFY(QFile::exists(m_folder.filePath(u"back/coco/stale"_s)));
        app.click("deleteDialog/accept");
        AWAIT_TEXT(app, "transferBanner", u"Deleted one item"_s);
        app.screenshot("files-downloaded");
        lab::onDesktop(u"cd %1; diff -r coco back/coco"_s.arg(m_folder.path()));
        QVERIFY(!app.find("deleteExtras")->property("checked").toBool());
    }
};

TD_TEST_CLASS(FileBrowserTest);
#include "FileBrowserTest.moc"
