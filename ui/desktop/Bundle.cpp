#include "ui/desktop/Bundle.h"

#include "core/base/Files.h"
#include "core/base/Units.h"

#include <QCoreApplication>
#include <QDir>
#include <QFontDatabase>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace td::ui {
namespace {

// Both lie below the bundle's `share` as they do below the user's data folder.
constexpr QStringView kMenuEntry = u"applications/traindock.desktop";
constexpr QStringView kMenuIcon = u"icons/hicolor/scalable/apps/traindock.svg";

QString inUserData(QStringView path)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u'/' +
           path.toString();
}

Result<> writeUserData(QStringView path, const QByteArray &contents)
{
    QDir().mkpath(QFileInfo(inUserData(path)).path());
    return writeAtomically(inUserData(path), contents);
}

/// A value of a desktop entry.
QString escapeValue(QString text)
{
    return text.replace(u'\\', uR"(\\)"_s).replace(u'\n', uR"(\n)"_s);
}

/// Whether the user's entry starts a bundle that has been moved or deleted.
bool isEntryOrphaned()
{
    static const QRegularExpression program(uR"(\nTryExec=(/.*))"_s);
    const QByteArray entry = readSmallFile(inUserData(kMenuEntry), kMiB).value_or(QByteArray());
    const QString path = program.match(QString::fromUtf8(entry)).captured(1);
    return !path.isEmpty() && !QFileInfo::exists(path);
}

} // namespace

std::optional<Bundle> Bundle::current()
{
    const QString folder = QFileInfo(QCoreApplication::applicationDirPath()).path();
    if (!QFileInfo::exists(folder + u"/share/traindock/bundled-packages"_s))
        return {};
    return Bundle(folder);
}

void Bundle::loadFonts() const
{
    for (const QFileInfo &font : QDir(m_folder + u"/share/fonts"_s).entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(font.filePath());
}

QString Bundle::launcher() const
{
    return m_folder + u"/bin/traindock"_s;
}

QByteArray Bundle::execLine() const
{
    static const QRegularExpression plain(uR"(\A[\w/.+-]+\z)"_s);
    static const QRegularExpression special(uR"re((["`$\\]))re"_s);
    QString word = launcher();
    // xdg-open does not understand quotes, so they are used only where they are needed. GLib reads
    // %% as % only in arguments, so a quoted path is started through env.
    if (!plain.match(word).hasMatch())
        word = u"env \""_s + word.replace(special, uR"(\\1)"_s).replace(u'%', u"%%"_s) + u'"';
    return "\nExec=" + escapeValue(word).toUtf8() + " %u\n";
}

bool Bundle::isInMenu() const
{
    return readSmallFile(inUserData(kMenuEntry), kMiB).value_or(QByteArray()).contains(execLine());
}

Result<> Bundle::setInMenu(bool isWanted) const
{
    if (isWanted) {
        const QDir share(m_folder + u"/share"_s);
        TD_TRY(picture, readSmallFile(share.filePath(kMenuIcon.toString()), kMiB));
        TD_TRY(entry, readSmallFile(share.filePath(kMenuEntry.toString()), kMiB));
        entry.replace("\nExec=traindock %u\n", execLine());
        // This hides the entry once the bundle has been deleted.
        entry.replace("\nTryExec=traindock\n",
                      "\nTryExec=" + escapeValue(launcher()).toUtf8() + '\n');
        TD_CHECK(writeUserData(kMenuIcon, picture));
        TD_CHECK(writeUserData(kMenuEntry, entry));
    } else if (isInMenu() || isEntryOrphaned()) {
        if (QFile entry(inUserData(kMenuEntry)); !entry.remove()) {
            return Error{ErrorCode::Failed, Tr::tr("Cannot delete %1.").arg(entry.fileName()),
                         Tr::tr("Check the permissions of its folder."), entry.errorString()};
        }
        QFile::remove(inUserData(kMenuIcon));
    }
    // Desktops find the handler of a link through the cache that this program writes.
    QProcess::startDetached(u"update-desktop-database"_s, {inUserData(u"applications")});
    return {};
}

} // namespace td::ui
