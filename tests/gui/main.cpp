#include "core/base/Job.h"
#include "core/settings/Language.h"
#include "tests/support/Testing.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/WebEngine.h"

#include <QApplication>

int main(int argc, char **argv)
{
    using namespace td;
    const test::PrivateHome home;
    if (!qEnvironmentVariableIsSet("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    ui::prepareWebEngine();
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    ui::applyTheme(ui::kSchemeNames.find(qEnvironmentVariable("TRAINDOCK_TEST_THEME"))
                       .value_or(ui::Scheme::Light));
    // Only the two tours read no text, and so pass in any language.
    installLanguage(kLanguageNames.find(qEnvironmentVariable("TRAINDOCK_TEST_LANGUAGE"))
                        .value_or(Language::English));
    return test::runTestClasses();
}
