#include "ui/gpus/JobForm.h"

#include "core/base/ShellWords.h"
#include "core/base/Tr.h"
#include "ui/widgets/Parts.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace td::ui {
namespace {

/// A cluster may hide some of its choices, so any name can be typed too.
QComboBox *makeNameBox(const QString &name, const QString &value, const QString &placeholder)
{
    QComboBox *box = makeComboBox(name);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setEditText(value);
    box->lineEdit()->setPlaceholderText(placeholder);
    return box;
}

} // namespace

JobForm::JobForm(const JobOptions &options)
    : m_partition(makeNameBox(u"jobPartition"_s, options.partition, tr("The cluster's default"))),
      m_account(makeNameBox(u"jobAccount"_s, options.account, tr("Your default"))),
      m_qos(makeNameBox(u"jobQos"_s, options.qos, tr("Your default"))),
      m_gpuType(makeNameBox(u"jobGpuType"_s, options.gpuType, tr("Any"))),
      m_nodes(new QSpinBox),
      m_extra(makeLineEdit(u"jobExtra"_s, tr("For sbatch, such as --constraint=ib"))),
      m_problem(makeParagraph({}, TextRole::Problem))
{
    m_nodes->setObjectName(u"jobNodes"_s);
    m_nodes->setRange(1, kMostNodes);
    m_nodes->setValue(options.nodes);
    m_nodes->setToolTip(
        tr("Each node gets the project's number of GPUs. Several need the launcher torchrun."));
    m_extra->setText(joinShellWords(options.extra));
    m_problem->setObjectName(u"jobProblem"_s);
    m_problem->hide();

    QFormLayout *form = makeForm();
    const std::pair<QString, QWidget *> rows[] = {
        {tr("Partition"), m_partition}, {tr("Account"), m_account}, {tr("QOS"), m_qos},
        {tr("GPU type"), m_gpuType},    {tr("Nodes"), m_nodes},     {tr("More options"), m_extra}};
    for (const auto &[title, editor] : rows) {
        QLabel *label = makeLabel(title, TextRole::Muted);
        label->setMinimumHeight(32);
        editor->setAccessibleName(title);
        form->addRow(label, editor);
    }
    form->addRow(m_problem);
    setLayout(form);
}

void JobForm::offerChoices(const ClusterStatus &status)
{
    for (const auto &[box, choices] :
         {std::pair(m_partition, status.partitionNames()), std::pair(m_account, status.accounts),
          std::pair(m_qos, status.qos), std::pair(m_gpuType, status.gpuTypes())}) {
        if (box->count() > 0)
            continue;
        const QString typed = box->currentText();
        box->addItems(choices);
        box->setCurrentIndex(box->findText(typed));
        box->setEditText(typed);
    }
}

std::optional<JobOptions> JobForm::read()
{
    const Result<QStringList> extra = parseSbatchOptions(m_extra->text());
    const JobOptions options{m_partition->currentText().trimmed(),
                             m_account->currentText().trimmed(),
                             m_qos->currentText().trimmed(),
                             m_gpuType->currentText().trimmed(),
                             m_nodes->value(),
                             extra.value_or(QStringList())};
    const Result<> checked = extra ? checkJobOptions(options) : extra.error();
    m_problem->setHidden(checked.has_value());
    if (checked)
        return options;
    m_problem->setText(checked.error().toLine());
    return {};
}

QString describeJobOptions(const JobOptions &options)
{
    QStringList parts;
    for (const auto &[form, value] : {std::pair(Tr::tr("partition %1"), options.partition),
                                      std::pair(Tr::tr("account %1"), options.account),
                                      std::pair(Tr::tr("QOS %1"), options.qos),
                                      std::pair(Tr::tr("GPU type %1"), options.gpuType)}) {
        if (!value.isEmpty())
            parts.append(form.arg(value));
    }
    if (options.nodes > 1)
        parts.append(Tr::tr("%1 nodes").arg(options.nodes));
    return (parts + options.extra).join(u" · ");
}

} // namespace td::ui
