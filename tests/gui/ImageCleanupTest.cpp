#include "core/launch/Launch.h"
#include "core/run/RunActions.h"
#include "tests/gui/App.h"

using namespace td;
using namespace td::test;

/// Images as files, old images and the caches, on the Images page.
class ImageCleanupTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        App::resetSettings({{u"gpu"_s, {u"lab-server"_s}}});
    }

    void anImageIsCarriedAsAFile()
    {
        const QTemporaryDir disk;
        const QString file = disk.filePath(u"box.tar.gz"_s);
        App app;
        app.click("imagesPageButton");
        app.clickRow("imagesTable", lab::image("busybox"));
        app.click("saveImage");
        app.choosePath(file);
        AWAIT_TEXT(app, "actionBanner", u"Saved"_s);

        app.clickRow("imagesList", u"gpu"_s);
        app.click("loadImage");
        app.choosePath(file);
        AWAIT_TEXT(app, "actionBanner", u"has arrived on gpu: sent 1."_s);
        AWAIT_TEXT(app, "shipCache", u" MB of 4.0 GB"_s);
        app.screenshot("image-loaded");
        app.click("clearCache");
        AWAIT_TEXT(app, "shipCache", u"is empty"_s);
        QCOMPARE(lab::onServer(u"find /home/trainer/.traindock -type f"_s), QString());
    }

    void onlyOwnImagesThatNoRunNeedsAreCleared()
    {
        const QTemporaryDir folder;
        const auto server = lab::machine();
        QList<Run> runs;
        for (const char *edit : {"ENV A=1", "ENV A=2", "ENV A=3", "ENV A=4"}) {
            lab::writeProject(folder.path(), "name: tidy\ncommand: 'true'", edit);
            const auto run = launch({*loadProject(folder.path())}, *Machine::local(), *server, {});
            VERIFY_OK(run);
            runs.append(*run);
        }
        // The first keeps its run but not its container, and the last is the project's newest.
        for (const Run &run : runs.mid(1))
            VERIFY_OK(deleteRun(*server, run, {}));
        lab::onServer(u"docker rm -f %1; docker tag %2 traindock/tidy:a-colleagues"_s.arg(
            runs[0].training->id, runs[1].record.imageId));

        App app;
        app.click("runsPageButton");
        AWAIT_TEXT(app, "runsList", u"tidy-1"_s);
        app.click("imagesPageButton");
        // This computer keeps the first run's image too, to repeat that run on another server.
        AWAIT_TEXT(app, "oldImages", u"needs: 2"_s);
        app.clickRow("imagesList", u"gpu"_s);
        AWAIT_TEXT(app, "oldImages", u"needs: 2"_s);
        app.screenshot("images-old");
        app.click("clearOldImages");
        AWAIT_TEXT(app, "dialogText", runs[2].record.imageReference);
        app.screenshot("images-clear");
        app.click("accept");
        AWAIT_TEXT(app, "oldImages", u"No old images"_s);
        QStringList kept{runs[0].record.imageReference, runs[3].record.imageReference,
                         u"traindock/tidy:a-colleagues"_s};
        kept.sort();
        QCOMPARE(
            lab::onServer(
                u"docker images traindock/tidy --format {{.Repository}}:{{.Tag}} | LC_ALL=C sort"_s),
            kept.join(u'\n'));
    }
};

TD_TEST_CLASS(ImageCleanupTest);
#include "ImageCleanupTest.moc"
