#include "ui/runs/CacheStatus.h"

#include "core/base/Units.h"
#include "ui/widgets/Parts.h"

#include <QLocale>

namespace td::ui {

CacheStatus::CacheStatus(const RunRef &subject)
    : m_subject(subject), m_text(new ElidedLabel(TextRole::Muted))
{
    m_text->setObjectName(u"cacheStatus"_s);
    QHBoxLayout *row = makeRow({makeLabel(tr("Dataset cache"), TextRole::Strong), m_text});
    row->setStretch(1, 1);
    setLayout(row);
    hide();
    m_poll.setSingleShot(true);
    connect(&m_poll, &QTimer::timeout, this, &CacheStatus::read);
}

void CacheStatus::refresh()
{
    setVisible(m_subject.run.record.hasCache && m_subject.run.state() == RunState::Running);
}

void CacheStatus::showEvent(QShowEvent * /*event*/)
{
    read();
}

void CacheStatus::hideEvent(QHideEvent * /*event*/)
{
    m_poll.stop();
    m_job.abandon();
}

void CacheStatus::read()
{
    m_job.start(
        [subject = m_subject](const Context &context) -> Result<CacheUse> {
            return readCacheUse(*subject.machine, subject.run, context);
        },
        [this](const Result<CacheUse> &use) {
            present(use);
            m_poll.start(std::chrono::seconds(3));
        });
}

void CacheStatus::present(const Result<CacheUse> &use)
{
    if (!use) {
        m_text->setText(use.error().message);
    } else if (use->session.isEmpty()) {
        m_text->setText(tr("No session at the moment"));
    } else if (use->rows == 0) {
        m_text->setText(
            tr("No rows yet  ·  the code gets session %1 as SESSION_ID").arg(use->session));
    } else {
        m_text->setText(
            tr("Rows: %1  ·  %2  ·  session %3")
                .arg(QLocale().toString(use->rows), formatBytes(use->bytes), use->session));
    }
}

} // namespace td::ui
