#include "ui/runs/LossNotice.h"

#include "core/base/Units.h"
#include "core/results/Loss.h"
#include "core/results/Outputs.h"
#include "ui/widgets/Parts.h"

namespace td::ui {
namespace {

Result<QList<Output>> checkpointsAtRisk(const Settings &settings, const QList<RunRef> &parts,
                                        const Context &context)
{
    TD_TRY(all, outputsOnlyOnServer(settings, parts, context));
    all.removeIf([](const Output &output) { return !output.isCheckpoint; });
    return all;
}

QString describeLoss(const QList<Output> &lost)
{
    constexpr qsizetype kMostNamed = 5;
    QStringList lines{Tr::tr("These checkpoints have no copy on this computer, and will be lost:")};
    for (const Output &output : lost.mid(0, kMostNamed))
        lines.append(u"•  %1, %2"_s.arg(output.entry.displayPath().right(100),
                                        formatBytes(output.entry.size)));
    if (lost.size() > kMostNamed)
        lines.append(Tr::tr("and %1 more").arg(lost.size() - kMostNamed));
    return lines.join(u'\n');
}

} // namespace

LossNotice::LossNotice(const Settings &settings, const QList<RunRef> &parts)
{
    QLabel *calm =
        makeParagraph(tr("Looking for checkpoints that exist nowhere else…"), TextRole::Muted);
    QLabel *alarm = makeParagraph({}, TextRole::Problem);
    calm->setObjectName(u"lossNotice"_s);
    alarm->setObjectName(u"lossNotice"_s);
    setLayout(makeColumn({calm, alarm}));
    alarm->hide();
    m_job.start(
        [settings, parts](const Context &context) {
            return checkpointsAtRisk(settings, parts, context);
        },
        [=, this](const Result<QList<Output>> &lost) {
            m_isLooking = false;
            m_warns = !lost || !lost->isEmpty();
            calm->setText(tr("It has no checkpoint that this computer lacks."));
            alarm->setText(
                lost ? describeLoss(*lost)
                     : tr("Its checkpoints cannot be listed, so some may exist nowhere else. %1")
                           .arg(lost.error().message));
            calm->setVisible(!m_warns);
            alarm->setVisible(m_warns);
            emit settled();
        });
}

} // namespace td::ui
