#include "ui/window/PreferencesDialog.h"

#include "core/base/Files.h"
#include "core/results/Keep.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Dialogs.h"

#include <QCheckBox>
#include <QDialog>
#include <QDir>

namespace td::ui {

void editPreferences(QWidget *parent, Workspace &workspace)
{
    const Preferences now = workspace.settings().preferences;
    QComboBox *look =
        makeComboBox(u"theme"_s, {Tr::tr("As the system"), Tr::tr("Light"), Tr::tr("Dark")});
    // Each language goes by its own name, so that its readers find it.
    QComboBox *language =
        makeComboBox(u"language"_s, {Tr::tr("As the system"), u"English"_s, u"简体中文"_s});
    QLineEdit *downloads = makeLineEdit(u"downloads"_s, shortPath(downloadsFolder({})));
    QPushButton *browse = makeButton(u"browseDownloads"_s, Tr::tr("Choose…"));
    auto *notifies = new QCheckBox(Tr::tr("Tell me when a run ends or a checkpoint arrives"));
    auto *stays =
        new QCheckBox(Tr::tr("Stay in the tray, if there is one, when the window is closed"));
    notifies->setObjectName(u"notifications"_s);
    stays->setObjectName(u"closeToTray"_s);
    look->setCurrentIndex(int(now.theme));
    language->setCurrentIndex(int(now.language));
    downloads->setText(now.downloads);
    downloads->setAccessibleName(Tr::tr("Downloads"));
    notifies->setChecked(now.notifies);
    stays->setChecked(now.closesToTray);

    QFormLayout *form = makeForm();
    form->addRow(Tr::tr("Theme"), look);
    form->addRow(Tr::tr("Language"), language);
    form->addRow(Tr::tr("Downloads"), makeRow({downloads, browse}));
    form->addRow(notifies);
    form->addRow(stays);
    QDialog *dialog = ask(parent, {u"preferencesDialog"_s, Tr::tr("Preferences"),
                                   Tr::tr("A new language applies from the next start."),
                                   Tr::tr("Save"), ButtonKind::Primary, wrap(form)});
    look->setFocus();
    QObject::connect(browse, &QPushButton::clicked, dialog, [=] {
        choosePath(dialog, PathKind::Folder, Tr::tr("Download into a folder"), downloadsFolder(now),
                   [downloads](const QString &folder) { downloads->setText(folder); });
    });
    QObject::connect(dialog, &QDialog::accepted, &workspace, [=, &workspace] {
        const QString folder = expandHome(downloads->text().trimmed(), QDir::homePath());
        const Result<> saved = workspace.changeSettings([&](Settings &settings) -> Result<> {
            settings.preferences = {
                ThemeChoice(look->currentIndex()), Language(language->currentIndex()),
                notifies->isChecked(), stays->isChecked(),
                folder.isEmpty() ? folder : QDir::home().absoluteFilePath(folder)};
            return {};
        });
        if (!saved)
            emit workspace.warned(saved.error());
    });
}

} // namespace td::ui
