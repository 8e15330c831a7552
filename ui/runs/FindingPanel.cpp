#include "ui/runs/FindingPanel.h"

#include "ui/widgets/Pill.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTimer>

namespace td::ui {

namespace {

/// The last lines of the evidence, since a traceback ends with its exception. What the summary
/// has said already is left out.
QString gistOf(const diagnosis::Finding &finding)
{
    const qsizetype most = finding.cause == diagnosis::Cause::Unknown ? 1 : 2;
    QStringList lines = finding.evidence.last(std::min(finding.evidence.size(), most));
    lines.removeIf(
        [&finding](const QString &line) { return finding.summary.contains(line.trimmed()); });
    return lines.join(u'\n');
}

} // namespace

FindingPanel::FindingPanel(const QString &name)
    : m_icon(new QLabel),
      m_summary(makeParagraph({}, TextRole::Strong)),
      m_certainty(new Pill),
      m_remedy(makeParagraph({})),
      m_gist(makeParagraph({}, TextRole::Muted)),
      m_evidence(new QPlainTextEdit),
      m_apply(makeButton(u"applyFix"_s, {}, Icon::Again, ButtonKind::Primary)),
      m_applyNote(new ElidedLabel(TextRole::Muted)),
      m_expand(makeButton(u"showEvidence"_s, {}, {}, ButtonKind::Flat)),
      m_copy(makeButton(u"copyReport"_s, tr("Copy report"), {}, ButtonKind::Flat))
{
    setObjectName(name);
    setProperty("card", true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_certainty->setObjectName(u"certainty"_s);
    m_gist->setObjectName(u"gist"_s);
    m_gist->setFont(monospaceFont());
    m_evidence->setObjectName(u"evidence"_s);
    m_evidence->setAccessibleName(tr("Evidence"));
    m_evidence->setReadOnly(true);
    m_evidence->setFont(monospaceFont());
    m_copy->setToolTip(tr("The finding, the settings and the end of the log, without secrets."));
    QPushButton *dismiss = makeIconButton(u"dismiss"_s, tr("Dismiss"), Icon::Close);

    QHBoxLayout *heading =
        makeRow({m_summary, m_certainty, m_expand, m_copy, dismiss}, space::kTiny);
    heading->setStretch(0, 1);
    QHBoxLayout *action = makeRow({m_apply, m_applyNote}, space::kMedium);
    action->setStretch(1, 1);
    QVBoxLayout *body = makeColumn({m_gist, m_evidence, m_remedy}, space::kSmall);
    body->addLayout(action);
    auto *grid = new QGridLayout(this);
    grid->setContentsMargins(space::kMedium, space::kSmall, space::kSmall, space::kMedium);
    grid->setHorizontalSpacing(space::kSmall);
    grid->setVerticalSpacing(2);
    grid->addWidget(m_icon, 0, 0);
    grid->addLayout(heading, 0, 1);
    grid->addLayout(body, 1, 1);
    grid->setColumnStretch(1, 1);

    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_expand, &QPushButton::clicked, this,
            [this] { showEvidence(m_evidence->isHidden()); });
    connect(m_apply, &QPushButton::clicked, this, [this] {
        if (const auto &fix = m_explanation.finding.fix)
            emit fixChosen(fix->spec);
    });
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_explanation.report);
        m_copy->setText(tr("Copied"));
        QTimer::singleShot(std::chrono::seconds(2), this,
                           [this] { m_copy->setText(tr("Copy report")); });
    });
    hide();
}

void FindingPanel::present(const diagnosis::Explanation &explanation)
{
    const bool isSame = m_explanation.finding.cause == explanation.finding.cause;
    m_explanation = explanation;
    const diagnosis::Finding &finding = explanation.finding;
    const bool hasFailed = finding.severity == diagnosis::Severity::Failure;
    setIcon(m_icon, hasFailed ? Icon::Failed : Icon::Warning,
            hasFailed ? Tone::Bad : Tone::Warning);
    m_summary->setText(finding.summary);
    m_certainty->setBadge({finding.certainty(), finding.certain ? Tone::Neutral : Tone::Warning});
    m_remedy->setText(finding.remedy);

    const QStringList &evidence = finding.evidence;
    m_gist->setText(gistOf(finding));
    m_evidence->setPlainText(evidence.join(u'\n'));
    constexpr qsizetype kMostLines = 7;
    m_evidence->setFixedHeight(int(std::min(evidence.size() + 1, kMostLines)) *
                                   m_evidence->fontMetrics().lineSpacing() +
                               space::kPage);
    m_expand->setVisible(!evidence.isEmpty());
    showEvidence(isSame && !m_evidence->isHidden());

    m_apply->setVisible(finding.fix.has_value());
    m_applyNote->setVisible(finding.fix.has_value());
    if (finding.fix) {
        m_applyNote->setText(finding.fix->isKept
                                 ? tr("It is added to traindock.yaml too.")
                                 : tr("For that launch only: traindock.yaml is not changed."));
        const QString change = fontMetrics().elidedText(finding.fix->change, Qt::ElideMiddle, 300);
        m_apply->setText(u' ' + tr("Run again with %1").arg(withoutMnemonics(change)));
    }
    setVisible(finding.severity != diagnosis::Severity::Quiet);
}

void FindingPanel::showEvidence(bool inFull)
{
    m_evidence->setVisible(inFull);
    m_gist->setVisible(!inFull && !m_gist->text().isEmpty());
    m_expand->setText(inFull ? tr("Less") : tr("Evidence"));
    if (m_explanation.finding.cause == diagnosis::Cause::Unknown) {
        m_evidence->moveCursor(QTextCursor::End);
        m_evidence->ensureCursorVisible();
    }
}

} // namespace td::ui
