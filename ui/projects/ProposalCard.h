#pragma once

#include "core/proposal/Proposal.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

/// Says why the form of a folder with no traindock.yaml is filled in as it is, and asks what only
/// the user knows.
class ProposalCard : public QWidget
{
    Q_OBJECT

public:
    ProposalCard();

    void present(const Proposal &proposal);
    /// The fields for the blanks go once the user has changed the command in another way.
    void noteCommand(const QString &command);

signals:
    void accepted();
    void chosen(const td::ProposalChoices &choices);
    /// `models` are the proposed ones, and those that the user has named in the blanks.
    void commandFilled(const QString &command, const QStringList &models);

private:
    void addArgument(const OpenArgument &argument);
    [[nodiscard]] QString filledCommand() const;
    [[nodiscard]] QStringList filledModels() const;

    Proposal m_proposal;
    QMap<QString, QComboBox *> m_values; ///< By their blanks.
    QFormLayout *m_arguments;
    QComboBox *m_script;
    QComboBox *m_environment;
    QLabel *m_questions;
    QLabel *m_reasons;
};

} // namespace td::ui
