#include "ui/storage/RetentionEditor.h"

#include "core/machine/Machine.h"
#include "core/metrics/Metrics.h"
#include "core/results/Retention.h"
#include "ui/widgets/Parts.h"

#include <QSpinBox>

namespace td::ui {
namespace {

enum class BestChoice { None, Lowest, Highest };

int bestChoiceOf(const Retention &retention)
{
    return int(retention.metric.isEmpty() ? BestChoice::None
               : retention.isLowestBest   ? BestChoice::Lowest
                                          : BestChoice::Highest);
}

} // namespace

RetentionEditor::RetentionEditor(const Retention &retention)
    : m_newest(new QSpinBox),
      m_direction(makeComboBox(u"keepBest"_s, {tr("and no other"), tr("and that with the lowest"),
                                               tr("and that with the highest")})),
      m_curve(makeComboBox(u"keepCurve"_s))
{
    m_newest->setObjectName(u"keepNewest"_s);
    m_newest->setAccessibleName(tr("How many of the newest checkpoints"));
    m_newest->setRange(0, kMostNewest);
    m_newest->setKeyboardTracking(false);
    m_newest->setValue(retention.newest);
    m_direction->setAccessibleName(tr("Which checkpoint is the best"));
    m_direction->setCurrentIndex(bestChoiceOf(retention));
    m_curve->setAccessibleName(tr("The curve that tells the best checkpoint"));
    m_curve->setEditable(true); // A run may not have logged it yet.
    m_curve->setInsertPolicy(QComboBox::NoInsert);
    m_curve->setEditText(retention.metric);
    QHBoxLayout *row =
        makeRow({makeLabel(tr("The newest")), m_newest, m_direction, m_curve, nullptr});
    m_curve->setMinimumContentsLength(16);
    setLayout(row);
    m_curve->setVisible(!retention.metric.isEmpty());

    connect(m_newest, &QSpinBox::valueChanged, this, &RetentionEditor::changed);
    connect(m_direction, &QComboBox::currentIndexChanged, this, [this](int choice) {
        m_curve->setVisible(BestChoice(choice) != BestChoice::None);
        emit changed();
    });
    connect(m_curve, &QComboBox::activated, this, &RetentionEditor::changed);
    connect(m_curve->lineEdit(), &QLineEdit::editingFinished, this, &RetentionEditor::changed);
}

Retention RetentionEditor::retention() const
{
    const auto choice = BestChoice(m_direction->currentIndex());
    return {m_newest->value(),
            choice == BestChoice::None ? QString() : m_curve->currentText().trimmed(),
            choice != BestChoice::Highest};
}

void RetentionEditor::offerCurves(const RunRef &subject, bool proposes)
{
    m_job.start(
        [subject](const Context &context) {
            RunMetrics metrics = cachedMetrics(subject.run);
            std::ignore = refreshMetrics(subject.machine->host(), subject.run, metrics, context);
            return metrics.scalars;
        },
        [this, proposes](const Scalars &scalars) {
            const Retention proposal = proposeRetention(scalars);
            const QString typed = m_curve->currentText();
            m_curve->clear();
            for (const Curve &curve : curvesOf(scalars))
                m_curve->addItem(curve.name);
            m_curve->setEditText(typed.isEmpty() ? proposal.metric : typed);
            if (!proposes)
                return;
            const QSignalBlocker once(this);
            m_direction->setCurrentIndex(bestChoiceOf(proposal));
            QMetaObject::invokeMethod(this, &RetentionEditor::changed, Qt::QueuedConnection);
        });
}

} // namespace td::ui
