#include "ui/projects/ProposalCard.h"

#include "core/base/ShellWords.h"
#include "ui/projects/NoticeCard.h"

#include <QFileInfo>

namespace td::ui {

ProposalCard::ProposalCard()
    : m_arguments(makeForm()),
      m_script(makeComboBox(u"proposalScript"_s)),
      m_environment(makeComboBox(u"proposalImage"_s)),
      m_questions(makeParagraph({}, TextRole::Strong)),
      m_reasons(makeParagraph({}))
{
    setObjectName(u"proposal"_s);
    m_questions->setObjectName(u"proposalQuestions"_s);
    m_reasons->setObjectName(u"proposalReasons"_s);
    QPushButton *accept = makeButton(u"acceptProposal"_s, tr("Accept"), Icon::Done);
    accept->setToolTip(tr("Writes these settings to traindock.yaml."));
    QHBoxLayout *choices = makeRow({}, space::kLarge);
    for (const auto &[title, box] :
         {std::pair(tr("Script"), m_script), {tr("Image from"), m_environment}}) {
        box->setAccessibleName(title);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        QHBoxLayout *row = makeRow({makeLabel(title, TextRole::Muted), box});
        row->setStretch(1, 1);
        choices->addWidget(wrap(row), 1);
        connect(box, &QComboBox::activated, this,
                [this] { emit chosen({m_script->currentText(), m_environment->currentIndex()}); });
    }
    QHBoxLayout *texts = makeRow({}, space::kLarge);
    texts->addLayout(makeColumn({m_questions, m_reasons, nullptr}, space::kTiny), 1);
    texts->addLayout(m_arguments);
    QVBoxLayout *body = makeColumn({makeShortScrollable(wrap(texts))});
    body->insertLayout(0, choices);
    setLayout(makeColumn({makeNoticeCard(Icon::Example, tr("Proposed from what is in this folder"),
                                         {accept}, wrap(body))}));
    connect(accept, &QPushButton::clicked, this, &ProposalCard::accepted);
}

void ProposalCard::present(const Proposal &proposal)
{
    const auto bullets = [](const QStringList &lines) { return u"•  "_s + lines.join(u"\n•  "); };
    m_questions->setText(bullets(proposal.questions));
    m_questions->setVisible(!proposal.questions.isEmpty());
    m_reasons->setText(bullets(proposal.reasons));
    m_reasons->setVisible(!proposal.reasons.isEmpty());
    const auto fill = [](QComboBox *box, const QStringList &items, qsizetype current) {
        box->clear();
        box->addItems(items);
        box->setCurrentIndex(int(current));
        box->parentWidget()->setVisible(items.size() > 1);
    };
    fill(m_script, proposal.scripts, proposal.scripts.indexOf(proposal.script));
    fill(m_environment, proposal.environments, proposal.environment);

    noteCommand({});
    m_proposal = proposal;
    for (const OpenArgument &argument : proposal.arguments)
        addArgument(argument);
}

void ProposalCard::addArgument(const OpenArgument &argument)
{
    QComboBox *value = makeComboBox(u"argument"_s + argument.blank, argument.choices);
    value->setEditable(true);
    value->setInsertPolicy(QComboBox::NoInsert);
    value->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    value->setMinimumWidth(260);
    value->setCurrentIndex(-1);
    value->setAccessibleName(argument.title);
    value->lineEdit()->setPlaceholderText(argument.help.isEmpty() ? tr("Required") : argument.help);
    m_values.insert(argument.blank, value);
    QLabel *title = makeLabel(argument.title, TextRole::Muted);
    title->setMinimumHeight(32);
    m_arguments->addRow(title, value);
    connect(value, &QComboBox::editTextChanged, this,
            [this] { emit commandFilled(filledCommand(), filledModels()); });
}

QString ProposalCard::filledCommand() const
{
    QString command = m_proposal.project.spec.command;
    for (const auto &[blank, field] : m_values.asKeyValueRange()) {
        if (const QString value = field->currentText().trimmed(); !value.isEmpty())
            command.replace(blank, joinShellWords({value}));
    }
    return command;
}

QStringList ProposalCard::filledModels() const
{
    QStringList names;
    for (const HubModel &model : m_proposal.project.spec.models)
        names.append(model.toText());
    for (const OpenArgument &argument : m_proposal.arguments) {
        const QString value = m_values[argument.blank]->currentText().trimmed();
        if (argument.mayNameModel && looksLikeHubName(value) &&
            !QFileInfo::exists(m_proposal.project.resolve(value)))
            names.append(value);
    }
    return names;
}

void ProposalCard::noteCommand(const QString &command)
{
    if (command == filledCommand())
        return;
    m_values.clear();
    while (m_arguments->rowCount() > 0)
        m_arguments->removeRow(0);
}

} // namespace td::ui
