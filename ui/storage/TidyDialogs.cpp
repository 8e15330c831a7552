#include "ui/storage/TidyDialogs.h"

#include "core/storage/Removal.h"
#include "ui/storage/RetentionEditor.h"
#include "ui/widgets/Dialogs.h"

namespace td::ui {
namespace {

/// A dialog whose button deletes what `choose` has found.
class TidyDialog : public QObject
{
public:
    using Chooser = std::function<Result<QList<Output>>(const Context &)>;

    TidyDialog(QWidget *parent, Workspace &workspace, const RunRef &subject, Question question,
               const TidyHandler &done)
        : m_settings(workspace.settings()),
          m_subject(subject),
          m_list(makeParagraph({})),
          m_loss(makeParagraph({}, TextRole::Problem))
    {
        m_list->setObjectName(u"tidyList"_s);
        m_loss->setObjectName(u"tidyLoss"_s);
        QVBoxLayout *layout = makeColumn({m_list, m_loss});
        if (question.extra)
            layout->insertWidget(0, question.extra);
        question.extra = wrap(layout);
        m_dialog = ask(parent, question);
        setParent(m_dialog);
        m_accept = m_dialog->findChild<QPushButton *>(u"accept"_s);
        m_accept->setDefault(false); // Enter in a field must not delete.
        m_accept->setAutoDefault(false);
        m_dialog->findChild<QPushButton *>(u"cancel"_s)->setAutoDefault(false);
        connect(m_dialog, &QDialog::accepted, parent, [=, this, &workspace] {
            workspace.activities().start(
                {Tr::tr("Delete files of %1").arg(subject.run.record.name)},
                [subject, outputs = m_outputs](const Context &context) {
                    return deleteOutputs(subject, outputs, context);
                },
                parent, done);
        });
        present({}, Tr::tr("Looking for files…"), {});
    }

    void look(const Chooser &choose)
    {
        present({}, Tr::tr("Looking for files…"), {});
        m_job.start(
            [choose, settings = m_settings,
             subject = m_subject](const Context &context) -> Result<Found> {
                TD_TRY(outputs, choose(context));
                Listing files;
                for (const Output &output : std::as_const(outputs))
                    files += output.files;
                std::ranges::sort(files, {}, &FileEntry::path);
                TD_TRY(lacking, withoutCopies(settings, subject, files, outputs, context));
                return Found{outputs, describe(outputs), countFiles(lacking)};
            },
            [this](const Result<Found> &found) {
                if (!found) {
                    present({}, {}, found.error().toLine());
                    return;
                }
                present(found->outputs, found->text,
                        found->lacking.files == 0
                            ? QString()
                            : Tr::tr("What has no copy on this computer will be lost (%1).")
                                  .arg(found->lacking.toText()));
            });
    }

private:
    struct Found
    {
        QList<Output> outputs;
        QString text;
        FileCount lacking;
    };

    static QString describe(const QList<Output> &outputs)
    {
        if (outputs.isEmpty())
            return Tr::tr("There is nothing to delete.");
        return (QStringList{Tr::tr("This deletes %1:").arg(countFiles(outputs).toText())} +
                describeOutputs(outputs, 8))
            .join(u"\n•  ");
    }

    void present(const QList<Output> &outputs, const QString &list, const QString &loss)
    {
        m_outputs = outputs;
        m_list->setText(list);
        m_loss->setText(loss);
        m_loss->setVisible(!loss.isEmpty());
        m_accept->setEnabled(!outputs.isEmpty());
        m_list->parentWidget()->layout()->activate();
        fitHeight(m_dialog);
    }

    Settings m_settings;
    RunRef m_subject;
    Job m_job;
    QList<Output> m_outputs;
    QLabel *m_list;
    QLabel *m_loss;
    QDialog *m_dialog;
    QPushButton *m_accept;
};

} // namespace

void confirmDeletingOutputs(QWidget *parent, Workspace &workspace, const RunRef &subject,
                            const QList<Output> &outputs, const TidyHandler &done)
{
    auto *dialog =
        new TidyDialog(parent, workspace, subject,
                       {u"tidyDialog"_s, Tr::tr("Delete these on %1?").arg(subject.machine->name()),
                        Tr::tr("Copies on this computer stay. The deletion cannot be undone."),
                        Tr::tr("Delete"), ButtonKind::Danger},
                       done);
    dialog->look([outputs](const Context &) { return outputs; });
}

void confirmClearingCheckpoints(QWidget *parent, Workspace &workspace, const RunRef &subject,
                                const TidyHandler &done)
{
    auto *editor = new RetentionEditor({1});
    auto *dialog = new TidyDialog(
        parent, workspace, subject,
        {u"tidyDialog"_s, Tr::tr("Clear the other checkpoints of %1?").arg(subject.run.record.name),
         Tr::tr("These stay on the server, with any that has no number, such as best.pt:"),
         Tr::tr("Delete the rest"), ButtonKind::Danger, editor},
        done);
    QObject::connect(editor, &RetentionEditor::changed, dialog, [=] {
        dialog->look([subject, retention = editor->retention()](const Context &context) {
            return findSurplus(subject, retention, context);
        });
    });
    editor->offerCurves(subject, true);
}

} // namespace td::ui
