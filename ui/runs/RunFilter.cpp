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
        QStringList{row.title,    row.subtitle,   row.badge.text, row.note,
                    record.owner, record.project, record.command, record.git.commit}
            .join(u'\n');
    return std::ranges::all_of(
        words, [&text](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
}

double lastLossOf(const RunFilter::Candidate &candidate)
{
    const QList<QPointF> &curve = candidate.row->curve;
    return curve.isEmpty() || qIsNaN(curve.last().y()) ? qInf() : curve.last().y();
}

} // namespace

RunFilter::RunFilter()
    : m_search(makeLineEdit(u"searchRuns"_s, tr("Search"))),
      m_order(makeComboBox(u"sortRuns"_s, {tr("Newest"), tr("Oldest"), tr("Name"), tr("State"),
                                           tr("Loss"), tr("Owner")}))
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

QList<ListRow> RunFilter::apply(QList<Candidate> candidates) const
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
    switch (Order(m_order->currentIndex())) {
    case Order::Newest:
        break;
    case Order::Oldest:
        std::ranges::reverse(candidates);
        break;
    case Order::Name:
        sortBy(std::ref(natural), [](const Candidate &one) { return one.row->title; });
        break;
    case Order::State:
        sortBy(std::less(), [](const Candidate &one) {
            return std::pair(!one.run->isAlive(), one.run->state());
        });
        break;
    case Order::Loss:
        sortBy(std::less(), lastLossOf);
        break;
    case Order::Owner:
        sortBy(std::less(), [](const Candidate &one) {
            return std::pair(!one.run->isOwn, one.run->record.owner);
        });
        break;
    }
    QList<ListRow> rows;
    rows.reserve(candidates.size());
    for (const Candidate &candidate : std::as_const(candidates))
        rows.append(*candidate.row);
    return rows;
}

} // namespace td::ui
