#include "ui/servers/Checklist.h"

#include "ui/widgets/Parts.h"
#include "ui/widgets/Pill.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>

namespace td::ui {
namespace {

QLabel *makeStateMark(doctor::State state)
{
    const std::array icons{Icon::Done, Icon::Skipped, Icon::Warning, Icon::Failed};
    const std::array tones{Tone::Good, Tone::Neutral, Tone::Warning, Tone::Bad};
    auto *mark = new QLabel;
    setIcon(mark, icons.at(size_t(state)), tones.at(size_t(state)));
    return mark;
}

} // namespace

Checklist::Checklist(const QList<doctor::Check> &checks)
{
    auto *grid = new QGridLayout(this);
    grid->setSpacing(space::kMedium);
    grid->setContentsMargins(0, space::kTiny, 0, 0);
    grid->setColumnMinimumWidth(1, 140);
    grid->setColumnStretch(2, 1);
    for (int row = 0; const doctor::Check &check : checks) {
        grid->addWidget(makeStateMark(check.state), row, 0, Qt::AlignTop);
        grid->addWidget(makeLabel(topicTitle(check.topic), TextRole::Strong), row, 1, Qt::AlignTop);
        grid->addWidget(makeDetails(check), row++, 2);
    }
}

QWidget *Checklist::makeDetails(const doctor::Check &check)
{
    const QString name = doctor::kTopicNames.name(check.topic);
    QLabel *text = makeParagraph((check.summary + u'\n' + check.remedy).trimmed(),
                                 check.isFinding() ? TextRole::Body : TextRole::Muted);
    text->setObjectName(name + u"Check"_s);
    if (!check.isFinding())
        return text;

    auto *certainty = new Pill;
    certainty->setBadge(check.certain ? Badge{tr("Certain"), Tone::Neutral}
                                      : Badge{tr("Not certain"), Tone::Warning});
    QHBoxLayout *heading = makeRow({text});
    heading->setStretch(0, 1);
    heading->addWidget(certainty, 0, Qt::AlignTop);
    QVBoxLayout *column = makeColumn({});
    column->addLayout(heading);
    if (!check.evidence.isEmpty()) {
        QLabel *evidence = makeParagraph(check.evidence.join(u'\n'), TextRole::Muted);
        evidence->setObjectName(u"evidence"_s);
        evidence->setFont(monospaceFont());
        column->addWidget(evidence);
    }
    if (!check.cure.commands.isEmpty())
        column->addWidget(makeCure(check.cure));
    QWidget *details = wrap(column);
    details->setObjectName(name + u"Finding"_s);
    return details;
}

QWidget *Checklist::makeCure(const doctor::Cure &cure)
{
    QLabel *commands = makeParagraph(cure.commands.join(u'\n'));
    commands->setObjectName(u"commands"_s);
    commands->setFont(monospaceFont());
    QPushButton *shell = makeButton(u"openInShell"_s, tr("Open in Shell"), Icon::Terminal);
    shell->setToolTip(tr("Types the commands into the Shell tab. They run when you press Enter."));
    QPushButton *copy = makeButton(u"copyCommands"_s, tr("Copy"), {}, ButtonKind::Flat);
    auto *offline = new QCheckBox(tr("The server has no internet"));
    offline->setObjectName(u"offlineWay"_s);
    QLabel *caution = makeParagraph(cure.caution(), TextRole::Problem);

    QVBoxLayout *column = makeColumn({commands, caution});
    column->addLayout(makeRow({shell, copy, nullptr, offline}));
    QWidget *box = wrap(column);
    offline->setHidden(cure.offline.isEmpty());
    caution->setHidden(caution->text().isEmpty());

    connect(offline, &QCheckBox::toggled, commands, [=](bool isOffline) {
        commands->setText(isOffline ? cure.offlineText() : cure.commands.join(u'\n'));
    });
    connect(copy, &QPushButton::clicked, commands,
            [commands] { QGuiApplication::clipboard()->setText(commands->text()); });
    connect(shell, &QPushButton::clicked, this, [=, this] {
        emit shellRequested((offline->isChecked() ? cure.offline : cure.commands).join(u" && "));
    });
    return box;
}

} // namespace td::ui
