#include "ui/images/CleanupBar.h"

#include "core/base/Units.h"
#include "ui/widgets/Dialogs.h"

namespace td::ui {

CleanupBar::CleanupBar(std::shared_ptr<Machine> machine)
    : m_machine(std::move(machine)),
      m_imagesText(new ElidedLabel(TextRole::Muted)),
      m_clearImages(makeButton(u"clearOldImages"_s, tr("Clear old images…"))),
      m_cacheText(new ElidedLabel(TextRole::Muted)),
      m_clearCache(makeButton(u"clearCache"_s, tr("Clear cache")))
{
    m_imagesText->setObjectName(u"oldImages"_s);
    m_cacheText->setObjectName(u"shipCache"_s);
    m_clearCache->setToolTip(
        tr("Safe at any time. The next change to a big layer then sends that whole layer."));
    setLayout(makeRow({m_imagesText, m_clearImages, nullptr, m_cacheText, m_clearCache}));
    hide();
    connect(m_clearImages, &QPushButton::clicked, this, &CleanupBar::confirmClearImages);
    connect(m_clearCache, &QPushButton::clicked, this, &CleanupBar::clearCacheRequested);
}

void CleanupBar::refresh(const QSet<QString> &imagesOfRuns)
{
    m_job.start(
        [machine = m_machine, imagesOfRuns](const Context &context) {
            return findImageCleanup(*machine, imagesOfRuns, context);
        },
        [this](const Result<ImageCleanup> &cleanup) { present(cleanup); });
}

void CleanupBar::present(const Result<ImageCleanup> &cleanup)
{
    // The list above says why a machine cannot be asked.
    setVisible(cleanup.has_value());
    if (!cleanup)
        return;
    m_oldImages = cleanup->oldImages;
    m_imagesText->setText(m_oldImages.isEmpty()
                              ? tr("No old images from edits")
                              : tr("Old images that no run needs: %1").arg(m_oldImages.size()));
    m_clearImages->setVisible(!m_oldImages.isEmpty());
    m_cacheText->setText(cleanup->cacheSize == 0 ? tr("The shipping cache is empty")
                                                 : tr("Shipping cache: %1 of %2")
                                                       .arg(formatBytes(cleanup->cacheSize),
                                                            formatBytes(cleanup->cacheCapacity)));
    m_clearCache->setVisible(cleanup->cacheSize > 0);
}

void CleanupBar::confirmClearImages()
{
    constexpr qsizetype kListed = 8;
    QStringList listed = m_oldImages.mid(0, kListed);
    if (m_oldImages.size() > kListed)
        listed.append(tr("and %1 more").arg(m_oldImages.size() - kListed));
    const QDialog *dialog =
        ask(this, {u"clearImagesDialog"_s, tr("Remove old images from %1?").arg(m_machine->name()),
                   tr("You built these with Traindock on this computer, and no run or container "
                      "there uses them. Each project's newest image stays.\n\n%1")
                       .arg(listed.join(u'\n')),
                   tr("Remove"), ButtonKind::Danger});
    connect(dialog, &QDialog::accepted, this,
            [this, names = m_oldImages] { emit clearImagesConfirmed(names); });
}

} // namespace td::ui
