#include "ui/runs/CodeTab.h"

#include "core/base/Units.h"
#include "core/launch/Bake.h"
#include "core/results/Keep.h"
#include "core/run/Purpose.h"
#include "core/run/RunCode.h"
#include "core/services/RunMonitor.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/DiffView.h"

#include <QDir>

namespace td::ui {

CodeTab::CodeTab(const RunRef &subject, Workspace &workspace)
    : RunTab(subject), m_workspace(workspace)
{}

void CodeTab::createParts()
{
    m_banner = new Banner(u"codeBanner"_s);
    m_other = makeComboBox(u"compareCodeWith"_s);
    m_other->setAccessibleName(tr("Compare with"));
    m_other->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_summary = new ElidedLabel(TextRole::Muted);
    m_summary->setObjectName(u"codeSummary"_s);
    m_model.setHorizontalHeaderLabels({tr("File"), tr("Change")});
    m_table = makeTable(u"codeChanges"_s, &m_model);
    m_table->setAccessibleName(tr("Changed files"));
    m_table->setColumnWidth(1, 90);
    m_diff = makeDiffView(u"codeDiff"_s);
    m_diff->setAccessibleName(tr("What has changed in the file"));
    QPushButton *repeat = makeButton(u"repeatRun"_s, tr("Repeat…"), Icon::Again);
    QPushButton *save = makeButton(u"restoreCode"_s, tr("Restore…"), Icon::Download);
    QPushButton *image = makeButton(u"bakeRun"_s, tr("Bake…"), Icon::Images);
    repeat->setToolTip(tr("Runs this very code again in the same image, on any server."));
    save->setToolTip(tr("Writes this run's code into a new folder."));
    image->setToolTip(tr("Saves the environment, the code and the command as one image."));
    QHBoxLayout *panes = makeRow({m_table, m_diff});
    panes->setStretch(0, 2);
    panes->setStretch(1, 3);
    QVBoxLayout *layout = makeColumn({m_banner,
                                      wrap(makeRow({makeLabel(tr("Compare with"), TextRole::Muted),
                                                    m_other, nullptr, repeat, save, image})),
                                      m_summary, wrap(panes), nullptr});
    layout->setStretch(3, 1000);
    setLayout(layout);

    const auto suggested = [this](const QString &ending) {
        return QDir(downloadsFolder(m_workspace.settings().preferences))
            .filePath(subject().run.record.id + ending);
    };
    connect(m_other, &QComboBox::activated, this, [this] { compare(m_workspace.prompter()); });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex &index) { showChange(index.row()); });
    connect(repeat, &QPushButton::clicked, this, &CodeTab::repeatRequested);
    connect(save, &QPushButton::clicked, this, [=, this] {
        choosePath(this, PathKind::NewFile, tr("Name a new folder for the code"),
                   suggested(u"-code"_s), [this](const QString &folder) { restore(folder); });
    });
    connect(image, &QPushButton::clicked, this, [=, this] {
        choosePath(this, PathKind::NewFile, tr("Save the run as an image"), suggested(u".tar.gz"_s),
                   [this](const QString &file) { bake(file); });
    });
}

void CodeTab::bringUpToDate()
{
    if (!m_banner)
        createParts();
    fillChoices();
    compare(nullptr);
}

void CodeTab::fillChoices()
{
    const RunRecord &own = subject().run.record;
    const QString chosen = m_other->currentText();
    m_other->clear();
    m_others.clear();
    if (hasProjectFolder(subject().run)) {
        m_other->addItem(tr("The folder as it is now"));
        m_others.append(std::nullopt);
    }
    for (const QString &server : m_workspace.serverNames()) {
        for (const Run &run : m_workspace.monitor(server)->runs()) {
            if (!run.isInCharge() || !run.record.code || run.record.project != own.project ||
                run.record.id == own.id)
                continue;
            m_other->addItem(tr("%1 on %2").arg(run.record.name, Workspace::serverTitle(server)));
            m_others.append(RunRef{m_workspace.machine(server), run});
        }
    }
    m_other->setCurrentIndex(std::max(m_other->findText(chosen), 0));
    m_other->setEnabled(!m_others.isEmpty());
}

void CodeTab::compare(Prompter *prompter)
{
    m_summary->setText(tr("Comparing…"));
    m_comparing.setPrompter(prompter);
    m_comparing.start(
        [own = subject(),
         other = m_others.isEmpty() ? subject() : m_others.at(m_other->currentIndex())](
            const Context &context) -> Result<Comparison> {
            TD_TRY(before, codeOfRun(own, context));
            TD_TRY(after, other ? codeOfRun(*other, context) : codeOfFolder(own.run, context));
            if (other && other->run.record.created < own.run.record.created)
                std::swap(before, after);
            return Comparison{before, after,
                              changesBetween(before.files.snapshot, after.files.snapshot)};
        },
        [this](const Result<Comparison> &comparison) {
            showComparison(comparison.value_or(Comparison()));
            if (std::exchange(m_hasFailed, !comparison))
                m_banner->clear();
            if (comparison)
                return;
            m_summary->clear();
            m_banner->showError(comparison.error(), [this] { compare(m_workspace.prompter()); });
        });
}

void CodeTab::showComparison(const Comparison &comparison)
{
    constexpr qsizetype kMostListed = 2000;
    m_comparison = comparison;
    const std::array kinds{tr("Added"), tr("Changed"), tr("Removed")};
    m_model.setRowCount(0);
    for (const FileChange &change : comparison.changes.mid(0, kMostListed)) {
        m_model.appendRow({new QStandardItem(QString::fromUtf8(change.path)),
                           new QStandardItem(kinds.at(size_t(change.kind)))});
    }
    const RunRecord &record = subject().run.record;
    const bool isOwnBefore =
        record.code && comparison.before.files.snapshot.id() == record.code->snapshot;
    const Snapshot &own = (isOwnBefore ? comparison.before : comparison.after).files.snapshot;
    QStringList facts{
        tr("%1 in %2").arg(formatBytes(own.bytes()), formatFileCount(own.fileCount()))};
    if (const QString commit = record.git.commit.left(12); !commit.isEmpty())
        facts.append(record.git.dirty ? tr("%1, with uncommitted changes").arg(commit) : commit);
    if (!comparison.changes.isEmpty()) {
        facts.append((isOwnBefore ? tr("since this run: %1") : tr("from that run to this: %1"))
                         .arg(describeChanges(comparison.changes)));
    } else if (!m_others.isEmpty()) {
        facts.append(tr("the code is the same"));
    }
    m_summary->setText(facts.join(u"  ·  "));
    m_table->parentWidget()->setHidden(comparison.changes.isEmpty());
    m_table->setCurrentIndex(m_model.index(0, 0));
}

void CodeTab::showChange(int row)
{
    m_reading.abandon();
    m_diff->clear();
    if (row < 0 || row >= m_comparison.changes.size())
        return;
    m_reading.start(
        [comparison = m_comparison, row](const Context &context) {
            return describeFileChange(comparison.before, comparison.after,
                                      comparison.changes.at(row).path, context);
        },
        [this](const Result<QString> &text) {
            m_diff->setPlainText(text ? *text : text.error().toText());
        });
}

void CodeTab::restore(const QString &folder)
{
    m_workspace.activities().start(
        {tr("Restore the code of %1").arg(subject().run.record.name)},
        [own = subject(), folder](const Context &context) {
            return restoreRunCode(*own.machine, own.run, folder, context);
        },
        this,
        [this, folder](const Result<Snapshot> &restored) {
            if (restored)
                m_banner->showSuccess(tr("The code of %1 is in %2.")
                                          .arg(subject().run.record.name, shortPath(folder)));
            else
                m_banner->showError(restored.error());
        });
}

void CodeTab::bake(const QString &file)
{
    m_workspace.activities().start(
        {tr("Bake %1").arg(subject().run.record.name)},
        [own = subject(), file](const Context &context) {
            return bakeRun(*own.machine, own.run, file, context);
        },
        this,
        [this, file](const Result<QString> &image) {
            if (image)
                m_banner->showSuccess(tr("The image %1 is saved as %2, and is on the server too.")
                                          .arg(*image, shortPath(file)));
            else
                m_banner->showError(image.error(), [this, file] { bake(file); });
        });
}

} // namespace td::ui
