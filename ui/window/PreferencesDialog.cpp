#include "ui/window/PreferencesDialog.h"

#include "core/base/Files.h"
#include "core/results/Keep.h"
#include "core/services/Workspace.h"
#include "ui/desktop/Bundle.h"
#include "ui/widgets/Dialogs.h"

#include <QCheckBox>
#include <QDialog>
#include <QDir>
#include <QSpinBox>

namespace td::ui {
namespace {

struct MirrorField
{
    QString Mirrors::*setting;
    QLineEdit *edit;
};

QList<MirrorField> addMirrorFields(QFormLayout *form, const Mirrors &now)
{
    QList<MirrorField> fields;
    const auto add = [&](const QString &name, const QString &title, const QString &hint,
                         QString Mirrors::*setting) {
        QLineEdit *edit = makeLineEdit(name, hint);
        edit->setText(now.*setting);
        form->addRow(title, edit);
        fields.append({setting, edit});
    };
    form->addRow(makeLabel(Tr::tr("Mirrors"), TextRole::Strong));
    add(u"pythonMirror"_s, Tr::tr("Python packages"),
        Tr::tr("An index for pip and uv, ending in /simple"), &Mirrors::python);
    add(u"condaMirror"_s, Tr::tr("conda packages"), Tr::tr("The address above its channels"),
        &Mirrors::conda);
    add(u"registryMirror"_s, Tr::tr("Docker Hub"), Tr::tr("A registry that mirrors it"),
        &Mirrors::registry);
    add(u"hubMirror"_s, Tr::tr("Hugging Face"), Tr::tr("An endpoint, as for HF_ENDPOINT"),
        &Mirrors::hub);
    return fields;
}

Result<Mirrors> readMirrors(const QList<MirrorField> &fields)
{
    Mirrors mirrors;
    for (const auto &[setting, edit] : fields) {
        TD_TRY(url, parseMirror(edit->text()));
        mirrors.*setting = url;
    }
    return mirrors;
}

} // namespace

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

    QLineEdit *editor = makeLineEdit(
        u"editor"_s, Tr::tr("One that is found, or such as: code --goto {file}:{line}"));
    editor->setText(now.editor);
    auto *idle = new QSpinBox;
    idle->setObjectName(u"liveIdle"_s);
    idle->setRange(0, kMostIdleMinutes);
    idle->setSpecialValueText(Tr::tr("Never"));
    idle->setSuffix(u' ' + Tr::tr("idle minutes"));
    idle->setValue(now.liveIdleMinutes);

    QFormLayout *form = makeForm();
    form->addRow(Tr::tr("Theme"), look);
    form->addRow(Tr::tr("Language"), language);
    form->addRow(Tr::tr("Downloads"), makeRow({downloads, browse}));
    form->addRow(Tr::tr("Editor"), editor);
    form->addRow(Tr::tr("End Live after"), idle);
    form->addRow(notifies);
    form->addRow(stays);
    const std::optional<Bundle> bundle = Bundle::current();
    QCheckBox *inMenu = nullptr;
    if (bundle) {
        inMenu =
            new QCheckBox(Tr::tr("Show in the applications menu, and open traindock:// links"));
        inMenu->setObjectName(u"inMenu"_s);
        inMenu->setChecked(bundle->isInMenu());
        form->addRow(inMenu);
    }
    const QList<MirrorField> mirrors = addMirrorFields(form, now.mirrors);
    QLabel *fault = makeParagraph({}, TextRole::Problem);
    fault->setObjectName(u"mirrorFault"_s);
    form->addRow(fault);
    QDialog *dialog = ask(parent, {u"preferencesDialog"_s, Tr::tr("Preferences"),
                                   Tr::tr("A new language applies from the next start."),
                                   Tr::tr("Save"), ButtonKind::Primary, wrap(form)});
    look->setFocus();
    for (const MirrorField &field : mirrors) {
        QObject::connect(field.edit, &QLineEdit::textChanged, dialog, [=] {
            const Result<Mirrors> read = readMirrors(mirrors);
            fault->setText(read ? QString() : read.error().toLine());
            dialog->findChild<QPushButton *>(u"accept"_s)->setEnabled(read.has_value());
        });
    }
    QObject::connect(browse, &QPushButton::clicked, dialog, [=] {
        choosePath(dialog, PathKind::Folder, Tr::tr("Download into a folder"), downloadsFolder(now),
                   [downloads](const QString &folder) { downloads->setText(folder); });
    });
    QObject::connect(dialog, &QDialog::accepted, &workspace, [=, &workspace] {
        const QString folder = expandHome(downloads->text().trimmed(), QDir::homePath());
        const Result<> saved = workspace.changeSettings([&](Settings &settings) -> Result<> {
            settings.preferences = {ThemeChoice(look->currentIndex()),
                                    Language(language->currentIndex()),
                                    notifies->isChecked(),
                                    stays->isChecked(),
                                    folder.isEmpty() ? folder
                                                     : QDir::home().absoluteFilePath(folder),
                                    readMirrors(mirrors).value_or(now.mirrors),
                                    idle->value(),
                                    editor->text().trimmed()};
            return {};
        });
        if (!saved)
            emit workspace.warned(saved.error());
        if (bundle && inMenu->isChecked() != bundle->isInMenu()) {
            if (const Result<> changed = bundle->setInMenu(inMenu->isChecked()); !changed)
                emit workspace.warned(changed.error());
        }
    });
}

} // namespace td::ui
