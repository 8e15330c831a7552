#include "ui/projects/SnapshotCard.h"

#include "core/project/BuildContext.h"
#include "ui/projects/NoticeCard.h"

#include <QGridLayout>

namespace td::ui {

SnapshotCard::SnapshotCard()
    : m_summary(makeParagraph({}, TextRole::Muted)), m_body(makeColumn({m_summary}))
{
    setObjectName(u"snapshotCard"_s);
    m_summary->setObjectName(u"snapshotSummary"_s);
    QPushButton *close = makeIconButton(u"closeSnapshot"_s, tr("Close"), Icon::Close);
    setLayout(makeColumn({makeNoticeCard(Icon::Folder, tr("What goes with each run"), {close},
                                         makeShortScrollable(wrap(m_body)))}));
    connect(close, &QPushButton::clicked, this, &SnapshotCard::closed);
}

void SnapshotCard::showFor(const Project &project)
{
    m_project = project;
    m_summary->setText(tr("Looking for files…"));
    measure();
    show();
}

void SnapshotCard::measure(const QString &ignored)
{
    if (m_parts)
        m_parts->setEnabled(false);
    m_measuring.start(
        [project = m_project, ignored](const Context &context) -> Result<CodeSize> {
            if (!ignored.isEmpty())
                TD_CHECK(
                    addToDockerignore(dockerignoreOf(project, project.resolve(project.spec.code)),
                                      {ignorePatternOf(ignored)}));
            TD_TRY(contents, scanCode(project, context));
            return measureCode(contents);
        },
        [this](const Result<CodeSize> &size) {
            if (size)
                showParts(*size);
            else
                m_summary->setText(size.error().toLine());
        });
}

void SnapshotCard::showParts(const CodeSize &size)
{
    constexpr qsizetype kMostShown = 20;
    const QString total = (size.isCutShort ? tr("More than %1 in %2") : tr("%1 in %2"))
                              .arg(formatBytes(size.bytes), formatFileCount(size.files));
    m_summary->setText(
        size.isTooBig()
            ? tr("%1. A snapshot takes at most %2 and %3 files, so leave something out.")
                  .arg(total, formatBytes(kLargestCode), QString::number(kMostCodeFiles))
            : tr("%1. What .dockerignore names stays here, and so do .git, .env, virtual "
                 "environments and caches.")
                  .arg(total));
    auto *grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setVerticalSpacing(0);
    grid->setHorizontalSpacing(space::kMedium);
    grid->setColumnStretch(0, 1);
    for (int row = 0; const CodePart &part : size.parts.mid(0, kMostShown)) {
        QLabel *name = new ElidedLabel(TextRole::Body);
        name->setText(part.name + (part.isFolder ? u"/"_s : QString()));
        QPushButton *ignore =
            makeButton(u"ignorePart%1"_s.arg(row), tr("Ignore"), {}, ButtonKind::Flat);
        ignore->setToolTip(tr("Adds its name to .dockerignore."));
        connect(ignore, &QPushButton::clicked, this, [this, part] { measure(part.name); });
        grid->addWidget(name, row, 0);
        grid->addWidget(makeLabel(formatBytes(part.bytes)), row, 2, Qt::AlignRight);
        grid->addWidget(ignore, row, 3);
        if (part.isFolder) {
            QPushButton *dataset = makeButton(u"datasetOfPart%1"_s.arg(row),
                                              tr("Make it a dataset"), {}, ButtonKind::Flat);
            dataset->setToolTip(tr("Runs find it at the same path, and cannot write to it."));
            connect(dataset, &QPushButton::clicked, this,
                    [this, part] { emit datasetChosen(part.name); });
            grid->addWidget(makeLabel(formatFileCount(part.files), TextRole::Muted), row, 1,
                            Qt::AlignRight);
            grid->addWidget(dataset, row, 4);
        }
        ++row;
    }
    delete m_parts;
    m_parts = wrap(grid);
    m_body->addWidget(m_parts);
}

} // namespace td::ui
