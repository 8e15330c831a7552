#include "ui/images/ImagesView.h"

#include "core/base/Units.h"
#include "core/ship/Ship.h"
#include "ui/Workspace.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/ServerPicker.h"

namespace td::ui {

ImagesView::ImagesView(Workspace &workspace, const QString &server)
    : DockerBrowser(workspace, server, ObjectKind::Image,
                    {tr("Image"), tr("ID"), tr("Size"), tr("Created")}),
      m_target(new ServerPicker(u"shipServer"_s, workspace, ServerPicker::Offer::RemoteOnly)),
      m_ship(makeButton(u"ship"_s, tr("Ship"), Icon::Send, ButtonKind::Primary)),
      m_shipControls(wrap(makeRow({m_target, m_ship}))),
      m_name(makeLineEdit(u"imageName"_s, tr("An image name, such as pytorch/pytorch:latest"))),
      m_pull(makeButton(u"pullImage"_s, tr("Pull"), Icon::Download)),
      m_tag(makeButton(u"tagImage"_s, tr("Give the selected image this name")))
{
    table()->setColumnWidth(2, 100);
    if (server != kLocalServerName)
        m_shipControls->hide();
    m_forSelection << addAction(u"inspectImage"_s, tr("Inspect"),
                                [this] { inspect(selected().reference); })
                   << addAction(
                          u"removeImage"_s, tr("Remove…"), [this] { confirmRemove(); },
                          ButtonKind::Danger);
    layout()->addWidget(wrap(makeRow({m_name, m_pull, m_tag})));

    connect(m_ship, &QPushButton::clicked, this, &ImagesView::ship);
    connect(m_pull, &QPushButton::clicked, this, &ImagesView::pull);
    connect(m_tag, &QPushButton::clicked, this, &ImagesView::tag);
    connect(m_name, &QLineEdit::textChanged, this, &ImagesView::updateActions);
    connect(&workspace, &Workspace::settingsChanged, this, &ImagesView::updateActions);
}

void ImagesView::refresh(Prompter *prompter)
{
    load(prompter, listImages, m_images, [](const ImageSummary &image) {
        return QStringList{image.reference, image.id, image.size, image.age};
    });
}

void ImagesView::updateActions()
{
    const bool hasSelection = selectedRow() >= 0;
    const bool hasName = !m_name->text().trimmed().isEmpty();
    for (QPushButton *button : std::as_const(m_forSelection))
        button->setEnabled(hasSelection);
    m_ship->setEnabled(hasSelection && !m_target->server().isEmpty());
    m_pull->setEnabled(hasName);
    m_tag->setEnabled(hasName && hasSelection);
}

void ImagesView::ship()
{
    const QString reference = selected().reference;
    const auto target = workspace().machine(m_target->server());
    perform(tr("%1 → %2").arg(reference, target->name()),
            [=, desktop = machine()](const Docker &, const Context &context) -> Result<QString> {
                TD_TRY(shipment, shipImage(*desktop, *target, reference, context));
                if (shipment.bytesSent == 0)
                    return tr("%1 is already on %2.").arg(reference, target->name());
                return tr("%1 has arrived on %2. Sent %3.")
                    .arg(reference, target->name(), formatBytes(shipment.bytesSent));
            });
}

void ImagesView::pull()
{
    const QString reference = m_name->text().trimmed();
    perform(tr("Pull %1").arg(reference),
            [reference](const Docker &docker, const Context &context) -> Result<QString> {
                TD_CHECK(docker.pull(reference, context));
                return tr("Pulled %1.").arg(reference);
            });
}

void ImagesView::tag()
{
    const QString name = m_name->text().trimmed();
    perform(tr("Name %1").arg(name),
            [name, image = selected()](const Docker &docker,
                                       const Context &context) -> Result<QString> {
                TD_TRY(holder, docker.findImage(name, context));
                if (holder) {
                    return Error{ErrorCode::InvalidInput,
                                 tr("There already is an image %1.").arg(name),
                                 tr("Choose another name, or remove that one first.")};
                }
                TD_CHECK(docker.tag(image.id, name, context));
                return tr("%1 is now also called %2.").arg(image.reference, name);
            });
}

void ImagesView::confirmRemove()
{
    const ImageSummary image = selected();
    QStringList otherNames;
    for (const ImageSummary &other : std::as_const(m_images)) {
        if (other.id == image.id && other.reference != image.reference)
            otherNames.append(other.reference);
    }
    const QString effect =
        otherNames.isEmpty()
            ? tr("The image %1 goes for everyone there, with those of its layers that no other "
                 "image "
                 "uses: %2 at most.")
                  .arg(image.id, image.size)
            : tr("Only this name goes. The image stays as %1.").arg(otherNames.join(u", "));
    const QDialog *dialog = ask(
        this, {u"removeDialog"_s, tr("Remove %1 from %2?").arg(image.reference, machine()->name()),
               effect, tr("Remove"), ButtonKind::Danger});
    connect(dialog, &QDialog::accepted, this, [this, name = image.reference] {
        perform(tr("Remove %1").arg(name),
                [name](const Docker &docker, const Context &context) -> Result<QString> {
                    TD_CHECK(removeGently(docker, ObjectKind::Image, name, context));
                    return tr("Removed %1.").arg(name);
                });
    });
}

} // namespace td::ui
