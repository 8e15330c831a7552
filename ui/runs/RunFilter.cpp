#include "ui/runs/RunFilter.h"

#include "ui/widgets/Parts.h"

#include <QCollator>

namespace td::ui {
namespace {

bool hasAllWords(const RunFilter::Candidate &candidate, const QStringList &words)
{
    const ListRow &row = *candidate.row;
    const RunRecord &record = candidate.run->record;
    const QString text =
        QStringList{row.title,      row.subtitle,      row.badge.text,
                    row.note,       record.owner,      record.project,
                    record.command, record.git.commit, candidate.run->userLabels.tags.join(u' ')}
            .join(u'\n');
    return std::ranges::all_of(
        words, [&text](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
}

/// For each project, the goal of its newest run that has one, or else a proposal. `candidates` are
/// the newest first.
QHash<QString, Goal> goalsOfProjects(const QList<RunFilter::Candidate> &candidates)
{
    QHash<QString, Goal> goals;
    QHash<QString, QStringList> metrics;
    for (const auto &[row, run, digest] : candidates) {
        if (Goal &goal = goals[run->record.project]; goal.metric.isEmpty())
            goal = goalOf(run->record.spec);
        QStringList &names = metrics[run->record.project];
        for (const Digest::Metric &metric :
             names.size() < 1000 ? digest->metrics : QList<Digest::Metric>())
            names.append(metric.name);
    }
    for (const auto &[project, goal] : goals.asKeyValueRange()) {
        if (!metrics[project].contains(goal.metric))
            goal = proposeGoal(metrics[project]);
    }
    return goals;
}

} // namespace

RunFilter::RunFilter()
    : m_search(makeLineEdit(u"searchRuns"_s, tr("Search"))),
      m_order(makeComboBox(u"sortRuns"_s, {tr("Newest"), tr("Oldest"), tr("Name"), tr("State"),
                                           tr("Best"), tr("Owner")}))
{
    m_search->setAccessibleName(tr("Search the runs"));
    m_search->setClearButtonEnabled(true);
    m_search->addAction(icon(Icon::Search, theme().muted), QLineEdit::LeadingPosition);
    m_order->setAccessibleName(tr("Order of the runs"));
    m_order->setMinimumWidth(112);
    setLayout(makeRow({m_search, m_order}, space::kTiny));
    layout()->setContentsMargins(space::kSmall, 0, space::kSmall, space::kSmall);
    setFocusProxy(m_search);
    connect(m_search, &QLineEdit::textChanged, this, &RunFilter::changed);
    connect(m_order, &QComboBox::currentIndexChanged, this, &RunFilter::changed);
}

bool RunFilter::isNarrowing() const
{
    return !m_search->text().trimmed().isEmpty();
}

void RunFilter::showAll()
{
    m_search->clear();
}

RunOrder RunFilter::order() const
{
    return RunOrder(m_order->currentIndex());
}

void RunFilter::setOrder(RunOrder order)
{
    m_order->setCurrentIndex(int(order));
}

QList<RunFilter::Candidate> RunFilter::apply(QList<Candidate> candidates) const
{
    if (const QStringList words = m_search->text().split(u' ', Qt::SkipEmptyParts);
        !words.isEmpty())
        candidates.removeIf(
            [&words](const Candidate &candidate) { return !hasAllWords(candidate, words); });

    const auto sortBy = [&candidates](const auto &less, const auto &keyOf) {
        // Each key is worked out once, and not for each comparison.
        std::vector<std::pair<decltype(keyOf(candidates.first())), Candidate>> keyed;
        for (const Candidate &candidate : std::as_const(candidates))
            keyed.emplace_back(keyOf(candidate), candidate);
        std::stable_sort(keyed.begin(), keyed.end(), [&less](const auto &one, const auto &other) {
            return less(one.first, other.first);
        });
        std::ranges::transform(keyed, candidates.begin(),
                               [](const auto &one) { return one.second; });
    };
    sortBy(std::greater(),
           [](const Candidate &one) { return one.run->record.created.toMSecsSinceEpoch(); });
    QCollator natural(QLocale::English); // The C locale has no numeric mode.
    natural.setNumericMode(true);
    switch (order()) {
    case RunOrder::Newest:
        break;
    case RunOrder::Oldest:
        std::ranges::reverse(candidates);
        break;
    case RunOrder::Name:
        sortBy(std::ref(natural), [](const Candidate &one) { return one.row->title; });
        break;
    case RunOrder::State:
        sortBy(std::less(), [](const Candidate &one) {
            return std::pair(!one.run->isAlive(), one.run->state());
        });
        break;
    case RunOrder::Best:
        sortBy(std::less(), [goals = goalsOfProjects(candidates)](const Candidate &one) {
            const Goal goal = goals.value(one.run->record.project);
            const double best = one.digest->best(goal);
            return qIsNaN(best) ? qInf() : goal.isLowestBest ? best : -best;
        });
        break;
    case RunOrder::Owner:
        sortBy(std::less(), [](const Candidate &one) {
            return std::pair(!one.run->isOwn, one.run->record.owner);
        });
        break;
    }
    return candidates;
}

} // namespace td::ui
