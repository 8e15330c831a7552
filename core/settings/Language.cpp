#include "core/settings/Language.h"

#include "core/base/Tr.h"

#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace td {
namespace {

constexpr QStringView kTranslatorName = u"traindockTranslator";

void addTranslator(const QString &path)
{
    auto *translator = new QTranslator(QCoreApplication::instance());
    translator->setObjectName(kTranslatorName.toString());
    if (translator->load(path))
        QCoreApplication::installTranslator(translator);
}

QLocale localeFor(Language language)
{
    if (language == Language::Chinese)
        return {QLocale::Chinese, QLocale::China};
    // English text keeps the desktop's way with numbers and dates, but not Chinese words in them.
    const QLocale system = QLocale::system();
    return system.language() == QLocale::Chinese ? QLocale(QLocale::English) : system;
}

} // namespace

Language preferredLanguage(const QStringList &uiLanguages)
{
    for (const QString &name : uiLanguages) {
        const QLocale::Language language = QLocale(name).language();
        if (language == QLocale::Chinese)
            return Language::Chinese;
        if (language == QLocale::English)
            break;
    }
    return Language::English;
}

void installLanguage(Language language)
{
    if (language == Language::System)
        language = preferredLanguage(QLocale::system().uiLanguages());
    QLocale::setDefault(localeFor(language));

    // A translator uninstalls itself when it is deleted.
    qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator *>(
        kTranslatorName.toString(), Qt::FindDirectChildrenOnly));
    if (language == Language::Chinese) {
        addTranslator(QLibraryInfo::path(QLibraryInfo::TranslationsPath) + u"/qtbase_zh_CN.qm"_s);
        addTranslator(u":/translations/traindock_zh_CN.qm"_s);
    }
}

} // namespace td
