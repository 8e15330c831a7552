#include "ui/runs/LinkOpener.h"

#include "core/services/Workspace.h"
#include "core/share/Share.h"
#include "ui/widgets/Dialogs.h"

#include <QClipboard>
#include <QDialog>
#include <QGuiApplication>

namespace td::ui {

LinkOpener::LinkOpener(Workspace &workspace, QWidget *window)
    : QObject(window), m_workspace(workspace), m_window(window)
{}

void LinkOpener::askForLink()
{
    QLineEdit *field = makeLineEdit(u"linkText"_s, kLinkPrefix + u"…"_s);
    field->setAccessibleName(tr("Link"));
    if (const QString copied = QGuiApplication::clipboard()->text(); parseLink(copied))
        field->setText(copied.trimmed());
    const QDialog *dialog = ask(m_window, {u"pasteLinkDialog"_s, tr("Open a shared link"),
                                           tr("Paste the link that Share gave your teammate."),
                                           tr("Continue"), ButtonKind::Primary, field});
    connect(dialog, &QDialog::accepted, this, [this, field] { open(field->text()); });
}

void LinkOpener::open(const QString &text)
{
    const Result<Link> link = parseLink(text);
    if (!link) {
        emit m_workspace.warned(link.error());
        return;
    }
    m_lookup.start(
        [link = *link, settings = m_workspace.settings(), config = m_workspace.sshConfigFile()](
            const Context &context) { return knownServerOf(link, settings, config, context); },
        [this, link = *link](const std::optional<SavedServer> &known) { confirm(link, known); });
}

void LinkOpener::confirm(const Link &link, const std::optional<SavedServer> &known)
{
    QFormLayout *form = makeForm();
    const auto add = [form](const QString &name, const QString &title, const QString &value) {
        QLabel *label = makeParagraph(value, TextRole::Strong);
        label->setObjectName(name);
        form->addRow(title, label);
    };
    const QString place = link.address().toText();
    add(u"linkRun"_s, tr("Run"), link.name.isEmpty() ? link.run : link.name);
    add(u"linkServer"_s, tr("Server"),
        known ? tr("%1, which you know as %2").arg(place, known->name) : place);
    if (!known && !link.jumps.isEmpty())
        add(u"linkJumps"_s, tr("By way of"), link.jumps.join(u", "));
    add(u"linkPort"_s, tr("Port there"), QString::number(link.port));
    QLineEdit *user = nullptr;
    if (!known) {
        user = makeLineEdit(u"linkUser"_s, tr("The same as on this computer"));
        form->addRow(tr("Your user name"), user);
    }
    const QString text =
        known ? tr("Traindock will log in there as you and show the run's dashboard.")
              : tr("You have not used this server before. Go on only if you know it: Traindock "
                   "will log in there as you, and may ask for your password.");
    const QDialog *dialog = ask(m_window, {u"linkDialog"_s, tr("Watch this run?"), text,
                                           tr("Connect"), ButtonKind::Primary, wrap(form)});
    connect(dialog, &QDialog::accepted, this, [=, this] {
        SavedServer server = known.value_or(SavedServer{place, link.address()});
        if (user)
            server.address.user = user->text().trimmed();
        emit confirmed(link, server);
    });
}

} // namespace td::ui
