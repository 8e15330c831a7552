#include "ui/runs/KeepBar.h"

#include "core/results/Keep.h"
#include "core/services/CopyKeeper.h"
#include "core/services/Workspace.h"
#include "ui/storage/RetentionEditor.h"
#include "ui/widgets/Dialogs.h"

#include <QCheckBox>
#include <QDesktopServices>

namespace td::ui {
namespace {

Retention shownRetention(const KeepRule &rule)
{
    return rule.retention.keepsAll() ? Retention{3} : rule.retention;
}

const KeepRule *findProjectRule(const Settings &settings, const QString &project)
{
    const auto found = std::ranges::find_if(settings.keeps, [&project](const KeepRule &rule) {
        return rule.run.isEmpty() && rule.project == project;
    });
    return found == settings.keeps.end() ? nullptr : &*found;
}

} // namespace

KeepBar::KeepBar(const RunRef &subject, Workspace &workspace)
    : m_subject(subject),
      m_workspace(workspace),
      m_when(makeComboBox(u"keepWhen"_s, {tr("Never"), tr("As they appear"), tr("At the end")})),
      m_patterns(
          makeLineEdit(u"keepPatterns"_s, tr("All checkpoints, or such as: best.pt, *.csv"))),
      m_later(new QCheckBox(tr("For this project's later runs too"))),
      m_onlySome(new QCheckBox(tr("Only some checkpoints"))),
      m_retention(
          new RetentionEditor(shownRetention(keepRuleOf(workspace.settings(), subject.run)))),
      m_left(new ElidedLabel(TextRole::Muted)),
      m_home(new ElidedLabel(TextRole::Muted, Qt::ElideMiddle)),
      m_open(makeButton(u"showDestination"_s, tr("Open"), {}, ButtonKind::Flat))
{
    const KeepRule rule = keepRuleOf(workspace.settings(), subject.run);
    QLabel *title = makeLabel(tr("Keep a copy here"), TextRole::Strong);
    m_when->setAccessibleName(title->text());
    m_when->setCurrentIndex(int(rule.when));
    m_patterns->setAccessibleName(tr("The files to keep a copy of"));
    m_patterns->setText(rule.patterns.join(u", "));
    m_later->setObjectName(u"keepForLater"_s);
    const auto showProjectRule = [this] {
        const RunRecord &record = m_subject.run.record;
        const KeepRule *later = findProjectRule(m_workspace.settings(), record.project);
        m_later->setChecked(later && record.created >= later->since);
    };
    showProjectRule();
    connect(&workspace, &Workspace::settingsChanged, this, showProjectRule);
    m_home->setObjectName(u"keepHome"_s);
    QPushButton *change = makeButton(u"changeDestination"_s, tr("Change…"), {}, ButtonKind::Flat);
    QHBoxLayout *choices = makeRow({title, m_when, m_patterns, m_later});
    choices->setStretch(2, 1);
    m_onlySome->setObjectName(u"keepOnlySome"_s);
    m_onlySome->setChecked(!rule.retention.keepsAll());
    m_onlySome->setToolTip(
        tr("Copies that came by themselves are removed here once better ones have come."));
    m_left->setObjectName(u"keepLeft"_s);
    m_retentionRow = wrap(makeRow({m_onlySome, m_retention, nullptr}));
    setLayout(makeColumn(
        {wrap(choices), m_retentionRow, wrap(makeRow({m_home, change, m_open, nullptr, m_left}))},
        space::kTiny));
    m_later->setVisible(subject.run.isInCharge());

    const auto saveChoices = [this] {
        save(keepRuleOf(m_workspace.settings(), m_subject.run).folder);
    };
    connect(m_when, &QComboBox::currentIndexChanged, this, saveChoices);
    connect(m_patterns, &QLineEdit::editingFinished, this, saveChoices);
    connect(m_later, &QCheckBox::clicked, this, saveChoices);
    connect(m_retention, &RetentionEditor::changed, this, saveChoices);
    connect(m_onlySome, &QCheckBox::toggled, this, [this, saveChoices] {
        m_retention->offerCurves(m_subject, false);
        saveChoices();
    });
    if (m_onlySome->isChecked())
        m_retention->offerCurves(subject, false);
    connect(m_open, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(home())); });
    connect(change, &QPushButton::clicked, this, [this] {
        choosePath(this, PathKind::Folder, tr("Download into a folder"), QFileInfo(home()).path(),
                   [this](const QString &folder) { save(folder); });
    });
    connect(&workspace.copies(), &CopyKeeper::arrived, this,
            [this](const QString &, const Run &run) {
                if (run.record.id == m_subject.run.record.id)
                    emit homeChanged();
            });
    refresh();
}

QString KeepBar::home() const
{
    return homeFolderOf(keepRuleOf(m_workspace.settings(), m_subject.run));
}

void KeepBar::refresh()
{
    m_home->setText(tr("Downloads go to %1").arg(shortPath(home())));
    m_open->setVisible(QFileInfo::exists(home()));
    m_retentionRow->setVisible(KeepWhen(m_when->currentIndex()) != KeepWhen::Never);
    m_retention->setVisible(m_onlySome->isChecked());
}

void KeepBar::showLeft(const FileCount &left)
{
    m_left->setText(left.files == 0 ? QString() : tr("Left on the server: %1").arg(left.toText()));
}

void KeepBar::save(const QString &folder)
{
    const RunRecord &record = m_subject.run.record;
    KeepRule rule{folder, KeepWhen(m_when->currentIndex()), {}, record.id};
    rule.retention = m_onlySome->isChecked() ? m_retention->retention() : Retention();
    for (const QString &pattern : m_patterns->text().split(QRegularExpression(u"[,，;]"_s))) {
        if (!pattern.trimmed().isEmpty())
            rule.patterns.append(pattern.trimmed());
    }
    const Result<> saved = m_workspace.changeSettings([&](Settings &settings) -> Result<> {
        settings.putKeep(rule);
        const KeepRule *former = findProjectRule(settings, record.project);
        if (m_later->isChecked()) {
            KeepRule later = rule;
            later.run.clear();
            later.project = record.project;
            // Earlier runs that follow the project's rule must not lose it.
            later.since = former ? std::min(former->since, record.created) : record.created;
            settings.putKeep(later);
        } else if (former && record.created >= former->since) {
            // The rule covers this run, so the box was ticked until the user cleared it.
            settings.keeps.removeOne(KeepRule(*former));
        }
        return {};
    });
    if (!saved)
        emit m_workspace.warned(saved.error());
    refresh();
    emit homeChanged();
}

} // namespace td::ui
