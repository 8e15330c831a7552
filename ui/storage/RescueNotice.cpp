#include "ui/storage/RescueNotice.h"

#include "core/services/Workspace.h"

namespace td::ui {

RescueNotice::RescueNotice(Workspace &workspace, Occasion occasion)
    : m_workspace(workspace),
      m_occasion(occasion),
      m_icon(new QLabel),
      m_title(makeParagraph({}, TextRole::Strong)),
      m_text(makeParagraph({})),
      m_rescue(makeButton(u"rescueFiles"_s, tr("Copy to outputs"))),
      m_skip(makeButton(u"skipCheck"_s, tr("Skip"), {}, ButtonKind::Flat))
{
    setObjectName(u"rescueNotice"_s);
    setProperty("card", true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_title->setObjectName(u"rescueTitle"_s);
    m_text->setObjectName(u"rescueText"_s);
    m_rescue->setToolTip(tr("Copies them on the server. The Files tab then downloads them."));
    QHBoxLayout *row = makeRow({m_icon, m_rescue, m_skip});
    row->insertLayout(1, makeColumn({m_title, m_text}, 2), 1);
    row->setContentsMargins(space::kMedium, space::kSmall, space::kMedium, space::kSmall);
    setLayout(row);

    connect(m_rescue, &QPushButton::clicked, this, &RescueNotice::copy);
    connect(m_skip, &QPushButton::clicked, this, [this] {
        m_job.abandon();
        enter(State::Unsure, tr("Not checked for files outside the outputs folder"));
    });
    hide();
}

diagnosis::StrayScope RescueNotice::scope() const
{
    return m_occasion == Occasion::Deleting ? diagnosis::StrayScope::All
                                            : diagnosis::StrayScope::Notable;
}

void RescueNotice::look(const RunRef &part)
{
    if (m_state == State::Copying)
        return;
    m_run = part;
    m_job.setPrompter(m_occasion == Occasion::Deleting ? m_workspace.prompter() : nullptr);
    m_job.start(
        [part, scope = scope()](const Context &context) {
            return diagnosis::findStrays(*part.machine, part.run, context, scope);
        },
        [this](const Result<diagnosis::Strays> &strays) {
            if (strays) {
                showStrays(*strays);
            } else {
                enter(State::Unsure, tr("Cannot check for files outside the outputs folder"),
                      strays.error().message);
            }
        });
    enter(State::Looking, tr("Looking for files outside the outputs folder…"));
}

void RescueNotice::showStrays(const diagnosis::Strays &strays)
{
    constexpr qsizetype kNamed = 3;
    constexpr qsizetype kLongestName = 120;
    const QString unmeasured =
        strays.unmeasured == 0
            ? QString()
            : tr("New files in the container that were not looked at: %1.").arg(strays.unmeasured);
    if (!strays.needRescue()) {
        enter(unmeasured.isEmpty() ? State::Clear : State::Unsure, unmeasured);
        return;
    }
    QStringList names;
    for (const diagnosis::Stray &stray : strays.items.mid(0, kNamed)) {
        const QString name = stray.describe();
        names.append(name.size() > kLongestName ? u'…' + name.right(kLongestName) : name);
    }
    if (strays.items.size() > kNamed)
        names.append(tr("and %1 more").arg(strays.items.size() - kNamed));
    const bool isDeleting = m_occasion == Occasion::Deleting;
    const QString list = names.join(isDeleting ? u"\n"_s : u", "_s);
    enter(State::Found,
          m_run.run.record.group
              ? tr("Saved outside the outputs folder, only on %1").arg(m_run.machine->name())
              : tr("Saved outside the outputs folder, only on the server"),
          isDeleting ? (list + u'\n' + unmeasured).trimmed() : list);
}

void RescueNotice::copy()
{
    m_job.abandon();
    m_workspace.activities().start(
        {tr("Rescue from %1").arg(m_run.run.record.name)},
        [part = m_run, scope = scope()](const Context &context) {
            return diagnosis::rescueStrays(*part.machine, part.run, context, scope);
        },
        this,
        [this, title = m_title->text(),
         text = m_text->text()](const Result<diagnosis::Strays> &done) {
            if (done) {
                enter(State::Clear);
                emit rescued();
            } else if (done.error().code == ErrorCode::Cancelled) {
                enter(State::Found, title, text);
            } else {
                enter(State::Found, done.error().message,
                      (done.error().remedy + u'\n' + done.error().detail.section(u'\n', 0, 0))
                          .trimmed());
            }
        });
    enter(State::Copying, tr("Copying to the outputs…"), m_text->text());
}

void RescueNotice::enter(State state, const QString &title, const QString &text)
{
    m_state = state;
    const bool isBusy = state == State::Looking || state == State::Copying;
    const bool hasFiles = state == State::Found || state == State::Copying;
    setIcon(m_icon, isBusy ? Icon::Pending : Icon::Warning, isBusy ? Tone::Neutral : Tone::Warning);
    m_title->setText(title);
    m_text->setText(text);
    m_text->setVisible(!text.isEmpty());
    m_rescue->setVisible(hasFiles);
    m_rescue->setEnabled(!isBusy);
    m_skip->setVisible(state == State::Looking);
    setVisible(hasFiles || (m_occasion == Occasion::Deleting && state != State::Clear));
    emit stateChanged();
}

} // namespace td::ui
