#pragma once

#include "core/base/Job.h"
#include "core/launch/ImageCleanup.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

/// What shipping has left on a machine, with a button for each kind.
class CleanupBar : public QWidget
{
    Q_OBJECT

public:
    explicit CleanupBar(std::shared_ptr<Machine> machine);

    void refresh(const QSet<QString> &imagesOfRuns);

signals:
    void clearImagesConfirmed(const QStringList &names);
    void clearCacheRequested();

private:
    void present(const Result<ImageCleanup> &cleanup);
    void confirmClearImages();

    std::shared_ptr<Machine> m_machine;
    Job m_job;
    QStringList m_oldImages;
    QLabel *m_imagesText;
    QPushButton *m_clearImages;
    QLabel *m_cacheText;
    QPushButton *m_clearCache;
};

} // namespace td::ui
