#include "core/settings/Language.h"
#include "core/base/Json.h"
#include "core/base/Units.h"
#include "tests/support/Lab.h"
#include "tests/support/Testing.h"

#include <QFile>
#include <QLocale>

using namespace td;
using namespace td::test;

class LanguageTest : public QObject
{
    Q_OBJECT

private slots:
    void cleanup()
    {
        installLanguage(Language::System);
        QFile::remove(SettingsStore::defaultPath());
    }

    void theDesktopsFirstKnownLanguageWins()
    {
        QCOMPARE(preferredLanguage({u"zh-Hans-CN"_s, u"en-US"_s}), Language::Chinese);
        QCOMPARE(preferredLanguage({u"de-DE"_s, u"zh"_s}), Language::Chinese);
        QCOMPARE(preferredLanguage({u"en-GB"_s, u"zh-CN"_s}), Language::English);
        QCOMPARE(preferredLanguage({u"C"_s}), Language::English);
        QCOMPARE(preferredLanguage({}), Language::English);
    }

    void theLanguageSwitchesBothWays()
    {
        installLanguage(Language::Chinese);
        installLanguage(Language::Chinese);
        QCOMPARE(formatDuration(std::chrono::seconds(65)), u"1 分 5 秒"_s);
        QCOMPARE(QCoreApplication::translate("td::ui::MainWindow", "Servers"), u"服务器"_s);
        QCOMPARE(QLocale().language(), QLocale::Chinese);

        installLanguage(Language::English);
        QCOMPARE(formatDuration(std::chrono::seconds(65)), u"1 min 5 s"_s);
        QVERIFY(QLocale().language() != QLocale::Chinese);
    }

    void sizesKeepTheirUnitsInChinese()
    {
        installLanguage(Language::Chinese);
        QCOMPARE(formatBytes(2'500'000'000), u"2.5 GB"_s);
    }

    void aDamagedSettingsFileStaysAsItIs()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"settings.json"_s);
        QCOMPARE(SettingsStore(path).preferences().language, Language::System);
        for (const char *damaged : {"{", "[1]", "{\"preferences\": {\"language\": 7}}"}) {
            writeFile(path, damaged);
            QCOMPARE(SettingsStore(path).preferences().language, Language::System);
            QCOMPARE(readFile(path), QByteArray(damaged));
        }
    }

    void theCommandLineFollowsThePreferenceButNotInItsCodes()
    {
        Recorder recorder;
        const auto chooseChinese = [](Settings &settings) -> Result<> {
            settings.preferences.language = Language::Chinese;
            return {};
        };
        VERIFY_OK(SettingsStore().update(chooseChinese, recorder));
        QCOMPARE(SettingsStore().preferences().language, Language::Chinese);

        const QTemporaryDir folder;
        const lab::CliResult result = lab::runCli({u"check"_s, folder.path(), u"--json"_s});
        const Json error = member(parseJson(result.out.toUtf8()), "error");
        QCOMPARE(textOf(member(error, "code")), errorCodeName(ErrorCode::NotFound));
        QCOMPARE(textOf(member(error, "message")), folder.path() + u" 中没有 traindock.yaml。"_s);
    }
};

TD_TEST_CLASS(LanguageTest);
#include "LanguageTest.moc"
