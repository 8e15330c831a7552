#include "core/base/Units.h"
#include "core/gpu/Cuda.h"
#include "core/host/Filesystem.h"
#include "core/plan/Warnings.h"
#include "core/project/BuildContext.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

class PreflightRulesTest : public QObject
{
    Q_OBJECT

    static Gpu card(const QString &driver, const QString &name = u"NVIDIA GeForce RTX 3090"_s)
    {
        return {.name = name, .driver = driver};
    }

private slots:
    void cudaAgainstTheDriver_data()
    {
        QTest::addColumn<QString>("environment");
        QTest::addColumn<QString>("driver");
        QTest::addColumn<QString>("packaged");
        QTest::addColumn<QString>("verdict");
        const auto row = [](const char *title, const char *environment, const char *driver,
                            const char *packaged, const char *verdict) {
            QTest::newRow(title) << QString::fromUtf8(environment) << QString::fromUtf8(driver)
                                 << QString::fromUtf8(packaged) << QString::fromUtf8(verdict);
        };
        row("older CUDA", "CUDA_VERSION=11.8.0", "550.54", "", "fine");
        row("no CUDA at all", "PATH=/bin", "418.43", "", "fine");
        row("a driver from the future", "CUDA_VERSION=15.0", "999.1", "", "fine");
        row("the hook refuses", "CUDA_VERSION=12.8.1;NVIDIA_REQUIRE_CUDA=cuda>=12.8", "550.54", "",
            "blocks");
        row("the requirement is lifted", "CUDA_VERSION=12.8.1;NVIDIA_DISABLE_REQUIRE=1", "550.54",
            "", "warns");
        row("a wheel of a later minor version", "", "550.54", "12.8", "warns");
        row("a wheel of a later major version", "", "470.82", "12.1", "blocks");
        row("no minor compatibility before 11", "", "418.43", "10.2", "blocks");
        row("NGC on a consumer card",
            "CUDA_VERSION=12.6.2;NVIDIA_REQUIRE_CUDA=cuda>=9.0;NVIDIA_PYTORCH_VERSION=24.10",
            "470.82", "", "blocks");
        row("NGC on a data-centre card", "CUDA_VERSION=12.6.2;NVIDIA_REQUIRE_CUDA=cuda>=9.0",
            "470.82 Tesla T4", "", "warns");
        row("NGC's driver variable", "CUDA_DRIVER_VERSION=560.35.03", "550.54", "", "warns");
    }

    void cudaAgainstTheDriver()
    {
        QFETCH(QString, environment);
        QFETCH(QString, driver);
        QFETCH(QString, packaged);
        const Gpu gpu = driver.contains(u' ')
                            ? card(driver.section(u' ', 0, 0), driver.section(u' ', 1))
                            : card(driver);
        const auto problem = judgeCuda(
            {environment.split(u';'), {gpu}, QVersionNumber::fromString(packaged), true, u"a"_s});
        QTEST(!problem ? u"fine"_s : holdsLaunch(*problem) ? u"warns"_s : u"blocks"_s, "verdict");
        QVERIFY(!problem || (problem->detail.contains(gpu.driver) && !problem->remedy.isEmpty()));
    }

    void requirementsHaveAlternatives()
    {
        const QString rule = u"cuda>=12.4 brand=tesla,driver>=470,driver<471"_s;
        QCOMPARE(meetsRequirement(rule, card(u"550.54"_s)), Truth::Yes);
        QCOMPARE(meetsRequirement(rule, card(u"470.82"_s)), Truth::No);
        QCOMPARE(meetsRequirement(rule, card(u"470.82"_s, u"Tesla V100"_s)), Truth::Yes);
        QCOMPARE(meetsRequirement(rule, card(u"470.82"_s, u"NVIDIA A100"_s)), Truth::Maybe);
        QCOMPARE(meetsRequirement(rule, card(u"510.47"_s, u"Tesla V100"_s)), Truth::No);
    }

    void whatIsNotUnderstoodNeverBlocks()
    {
        std::mt19937 random(8);
        for (int round = 0; round < 300; ++round) {
            const QString rule = u"cuda>=99 x"_s + awkwardText(random).remove(u',');
            QVERIFY2(meetsRequirement(rule, card(u"550.54"_s)) != Truth::No, qPrintable(rule));
        }
    }

    void dockerignoreHasDockersMeaning()
    {
        const IgnoreList list(
            "\xef\xbb\xbf/data/\r\n# *\r\n*.pt\r\n**/*.log\r\n!data/keep\r\n数据?");
        for (const char *path : {"data/a/b", "a.pt", "x/y/a.log", "a.log", "数据1/a"})
            QVERIFY2(list.ignores(QString::fromUtf8(path)), path);
        for (const char *path : {"database", "x/a.pt", "x/data", "data/keep/a", "数据", "#"})
            QVERIFY2(!list.ignores(QString::fromUtf8(path)), path);
    }

    void anEscapedNameIgnoresJustItself()
    {
        std::mt19937 random(9);
        for (int round = 0; round < 300; ++round) {
            const QString name = u'a' + awkwardText(random).remove(u'\n').remove(u'/') + u'z';
            QString pattern;
            for (const QChar character : name)
                pattern += character.unicode() < 128 ? QString(u'\\') + character : character;
            QVERIFY2(IgnoreList(pattern.toUtf8()).ignores(name), qPrintable(name));
            QVERIFY2(!IgnoreList(pattern.toUtf8()).ignores(name + u'z'), qPrintable(name));
            QVERIFY(!IgnoreList(name.toUtf8()).ignores(u"other"_s));
        }
    }

    void aMountPointMayHaveSpaces()
    {
        const auto disk = parseFilesystem("nas:/a b  1000 600 400 60% /mnt/my disk");
        QVERIFY(disk && disk->free == 400 * kKiB && disk->mountPoint == u"/mnt/my disk");
        QVERIFY(!parseFilesystem("df: no such file"));
    }

    void anOverruledWarningStaysSoWhenItsTextChanges()
    {
        OverruledWarnings overruled;
        const auto littleRoom = [](const QString &text, const QString &disk) {
            return Error{ErrorCode::Warning, text}.because(Reason::LittleRoom, disk);
        };
        overruled.add(littleRoom(u"/home leaves only 900 MB"_s, u"/home"_s));
        WarningCollector watch(Reporter::silent(), overruled);
        watch.warning(littleRoom(u"/home leaves only 880.5 MB"_s, u"/home"_s));
        watch.warning(littleRoom(u"Auf /home bleiben nur 880,5 MB"_s, u"/home"_s));
        watch.warning({ErrorCode::NotFound, u"no TensorBoard"_s});
        VERIFY_OK(watch.hold());
        watch.warning({ErrorCode::Warning, u"/data is empty"_s});
        VERIFY_FAILS(watch.hold(), "/data is empty");
        watch.warning(littleRoom(u"/scratch leaves only 900 MB"_s, u"/scratch"_s));
        VERIFY_FAILS(watch.hold(), "/scratch");
    }
};

TD_TEST_CLASS(PreflightRulesTest);
#include "PreflightRulesTest.moc"
