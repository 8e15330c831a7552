#include "ui/images/ImagesView.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/services/Workspace.h"
#include "core/ship/ImageFile.h"
#include "core/ship/Mirrors.h"
#include "core/ship/Ship.h"
#include "ui/images/CleanupBar.h"
#include "ui/images/ImageTestView.h"
#include "ui/widgets/Dialogs.h"
#include "ui/workspace/ServerPicker.h"

#include <QDir>

namespace td::ui {

ImagesView::ImagesView(Workspace &workspace, const QString &server)
    : DockerBrowser(workspace, server, ObjectKind::Image,
                    {tr("Image"), tr("ID"), tr("Size"), tr("Created")}),
      m_target(new ServerPicker(u"shipServer"_s, workspace, ServerPicker::Offer::RemoteOnly)),
      m_test(makeButton(u"testImage"_s,
                        server == kLocalServerName ? tr("Test there") : tr("Test on this server"),
                        Icon::Play)),
      m_ship(makeButton(u"ship"_s, tr("Ship"), Icon::Send, ButtonKind::Primary)),
      m_shipControls(wrap(makeRow({m_target, m_test, m_ship}))),
      m_name(makeLineEdit(u"imageName"_s, tr("An image name, such as pytorch/pytorch:latest"))),
      m_pull(makeButton(u"pullImage"_s, tr("Pull"), Icon::Download)),
      m_tag(makeButton(u"tagImage"_s, tr("Give the selected image this name"))),
      m_cleanup(new CleanupBar(machine()))
{
    m_name->setAccessibleName(m_name->placeholderText());
    table()->setColumnWidth(2, 100);
    m_target->setHidden(server != kLocalServerName);
    m_ship->setHidden(server != kLocalServerName);
    m_test->setToolTip(
        tr("Runs a tiny GPU computation with the image's PyTorch, TensorFlow or MindSpore."));
    addAction(u"loadImage"_s, tr("Load file…"), [this] { loadFile(); });
    m_forSelection << addAction(u"saveImage"_s, tr("Save to file…"), [this] { saveToFile(); })
                   << addAction(u"inspectImage"_s, tr("Inspect"),
                                [this] { inspect(selected().reference); })
                   << addAction(
                          u"removeImage"_s, tr("Remove…"), [this] { confirmRemove(); },
                          ButtonKind::Danger);
    layout()->addWidget(m_cleanup);
    layout()->addWidget(wrap(makeRow({m_name, m_pull, m_tag})));

    connect(m_cleanup, &CleanupBar::clearImagesConfirmed, this, &ImagesView::clearOld);
    connect(m_cleanup, &CleanupBar::clearCacheRequested, this, &ImagesView::clearCache);
    connect(m_ship, &QPushButton::clicked, this, &ImagesView::ship);
    connect(m_test, &QPushButton::clicked, this, &ImagesView::test);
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
    m_cleanup->refresh(workspace().imagesOfRuns());
}

void ImagesView::updateActions()
{
    const bool hasSelection = selectedRow() >= 0;
    const bool hasName = !m_name->text().trimmed().isEmpty();
    for (QPushButton *button : std::as_const(m_forSelection))
        button->setEnabled(hasSelection);
    for (QPushButton *button : {m_test, m_ship})
        button->setEnabled(hasSelection && destination());
    m_pull->setEnabled(hasName);
    m_tag->setEnabled(hasName && hasSelection);
}

std::shared_ptr<Machine> ImagesView::destination() const
{
    return m_target->isHidden() ? machine() : workspace().machine(m_target->server());
}

void ImagesView::ship()
{
    const QString reference = selected().reference;
    const auto target = destination();
    perform(tr("%1 → %2").arg(reference, target->name()),
            [=, desktop = machine()](const Docker &, const Context &context) -> Result<QString> {
                TD_TRY(shipment, shipImage(*desktop, *target, reference, context));
                return shipment.summary(target->name());
            });
}

void ImagesView::test()
{
    const QString reference = selected().reference;
    showDetail(tr("Test of %1 on %2").arg(reference, destination()->name()),
               new ImageTestView(workspace(), machine(), destination(), reference));
}

void ImagesView::saveToFile()
{
    const QString reference = selected().reference;
    const auto save = [=, this](const QString &path) {
        perform(tr("Save %1").arg(reference),
                [=](const Docker &docker, const Context &context) -> Result<QString> {
                    TD_TRY(size, saveImage(docker, reference, path, context));
                    return tr("Saved %1 as %2, %3.").arg(reference, path, formatBytes(size));
                });
    };
    choosePath(this, PathKind::NewFile, tr("Save the image as a .tar or .tar.gz"),
               QDir::home().filePath(slug(reference, u"image"_s) + u".tar.gz"_s), save);
}

void ImagesView::loadFile()
{
    const auto load = [this, target = machine()](const QString &path) {
        perform(tr("%1 → %2").arg(QFileInfo(path).fileName(), target->name()),
                [=](const Docker &, const Context &context) -> Result<QString> {
                    TD_TRY(shipments, shipFile(path, *target, context));
                    QStringList sentences;
                    for (const Shipment &shipment : shipments)
                        sentences.append(shipment.summary(target->name()));
                    return sentences.join(u'\n');
                });
    };
    choosePath(this, PathKind::File, tr("Choose a saved image on this computer"), QDir::homePath(),
               load);
}

void ImagesView::clearOld(const QStringList &names)
{
    perform(tr("Clear old images"),
            [names, target = machine()](const Docker &, const Context &context) -> Result<QString> {
                TD_TRY(count, clearOldImages(*target, names, context));
                return tr("Old images removed: %1.").arg(count);
            });
}

void ImagesView::clearCache()
{
    perform(tr("Clear the shipping cache"),
            [target = machine()](const Docker &, const Context &context) -> Result<QString> {
                TD_CHECK(clearShipCache(*target, context));
                return tr("The shipping cache on %1 is empty.").arg(target->name());
            });
}

void ImagesView::pull()
{
    const QString reference = m_name->text().trimmed();
    perform(tr("Pull %1").arg(reference),
            [reference](const Docker &docker, const Context &context) -> Result<QString> {
                TD_CHECK(pullImage(docker, reference, context));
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
