#include "ui/runs/FilePreview.h"

#include "ui/widgets/Parts.h"

#include <QBuffer>
#include <QFontDatabase>
#include <QHeaderView>
#include <QImageReader>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QStackedWidget>

namespace td::ui {
namespace {

constexpr qsizetype kMostPreviewRows = 1000;
constexpr qsizetype kMostPreviewColumns = 40;

} // namespace

FilePreview::FilePreview()
    : m_title(new ElidedLabel(TextRole::Strong, Qt::ElideLeft)),
      m_note(new ElidedLabel(TextRole::Muted)),
      m_pages(new QStackedWidget),
      m_message(makeParagraph({}, TextRole::Muted)),
      m_text(new QPlainTextEdit),
      m_table(makeTable(u"previewTable"_s, &m_rows)),
      m_picture(new QLabel)
{
    setObjectName(u"filePreview"_s);
    m_note->setObjectName(u"previewNote"_s);
    m_message->setObjectName(u"previewMessage"_s);
    m_message->setAlignment(Qt::AlignCenter);
    m_text->setObjectName(u"previewText"_s);
    m_text->setReadOnly(true);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_picture->setObjectName(u"previewPicture"_s);
    m_picture->setAlignment(Qt::AlignCenter);
    m_picture->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (QWidget *page : std::initializer_list<QWidget *>{m_message, m_text, m_table, m_picture}) {
        page->setAccessibleName(tr("Preview"));
        m_pages->addWidget(page);
    }
    QVBoxLayout *layout =
        makeColumn({wrap(makeRow({m_title, m_note, nullptr})), m_pages}, space::kTiny);
    layout->setStretch(1, 1);
    setLayout(layout);
    hide();
}

Result<FilePreview::Contents> FilePreview::load(ResultSource &source, const FileEntry &file,
                                                const Context &context)
{
    constexpr QSize kLargestShown(2048, 2048);
    TD_TRY(preview, readPreview(source, file, context));
    if (preview.kind != PreviewKind::Picture)
        return Contents{preview, {}};
    QBuffer buffer(&preview.picture);
    // The format is named, so that a file cannot choose another decoder by its contents.
    QImageReader reader(&buffer, file.path.mid(file.path.lastIndexOf('.') + 1).toLower());
    reader.setAutoDetectImageFormat(false);
    QImage picture = reader.read();
    if (picture.isNull()) {
        return Error{ErrorCode::InvalidInput,
                     tr("The picture cannot be shown: %1.").arg(reader.errorString()),
                     tr("Download it to look at it.")};
    }
    if (picture.size().boundedTo(kLargestShown) != picture.size())
        picture = picture.scaled(kLargestShown, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    return Contents{{PreviewKind::Picture}, picture};
}

void FilePreview::showFile(const std::shared_ptr<ResultSource> &source, const FileEntry *file)
{
    const bool canShow = file && previewKindOf(*file) != PreviewKind::None;
    setVisible(canShow);
    const FileEntry before = std::exchange(m_file, canShow ? *file : FileEntry());
    if (!canShow) {
        m_job.abandon();
        return;
    }
    if (before == m_file)
        return;
    if (before.path != m_file.path) {
        m_title->setText(m_file.displayPath());
        m_text->clear();
        showMessage(tr("Reading…"));
    }
    m_job.start(
        [source, entry = m_file](const Context &context) { return load(*source, entry, context); },
        [this](const Result<Contents> &contents) {
            if (contents)
                present(*contents);
            else
                showMessage(contents.error().toLine());
        });
}

void FilePreview::showMessage(const QString &text)
{
    m_note->clear();
    m_message->setText(text);
    m_pages->setCurrentWidget(m_message);
}

void FilePreview::present(const Contents &contents)
{
    const Preview &preview = contents.preview;
    m_note->setText(preview.isCut ? tr("Only the first %1").arg(formatBytes(kLongestTextPreview))
                                  : QString());
    m_image = contents.picture;
    if (preview.kind == PreviewKind::Text) {
        const int line = m_text->verticalScrollBar()->value();
        m_text->setPlainText(preview.text);
        m_text->verticalScrollBar()->setValue(line);
        m_pages->setCurrentWidget(m_text);
    } else if (preview.kind == PreviewKind::Table) {
        showRows(preview.rows);
    } else if (preview.kind == PreviewKind::Picture) {
        m_pages->setCurrentWidget(m_picture);
        fitPicture();
    } else {
        showMessage(tr("This file is not text."));
    }
}

void FilePreview::showRows(const QList<QStringList> &rows)
{
    constexpr qsizetype kLongestCell = 200;
    const QStringList heads = rows.value(0);
    if (rows.size() > kMostPreviewRows + 1 || heads.size() > kMostPreviewColumns) {
        m_note->setText(
            tr("At most %1 rows and %2 columns")
                .arg(QString::number(kMostPreviewRows), QString::number(kMostPreviewColumns)));
    }
    m_rows.clear();
    m_rows.setHorizontalHeaderLabels(heads.mid(0, kMostPreviewColumns));
    for (const QStringList &row : rows.mid(1, kMostPreviewRows)) {
        QList<QStandardItem *> cells;
        for (const QString &cell : row.mid(0, kMostPreviewColumns))
            cells.append(new QStandardItem(cell.left(kLongestCell).simplified()));
        m_rows.appendRow(cells);
    }
    m_table->header()->setSectionResizeMode(QHeaderView::Interactive);
    m_table->header()->setResizeContentsPrecision(20);
    m_table->header()->resizeSections(QHeaderView::ResizeToContents);
    m_pages->setCurrentWidget(m_table);
}

void FilePreview::resizeEvent(QResizeEvent * /*event*/)
{
    fitPicture();
}

void FilePreview::fitPicture()
{
    if (m_image.isNull())
        return;
    const QSize room = m_pages->size().boundedTo(m_image.size());
    m_picture->setPixmap(
        QPixmap::fromImage(m_image.scaled(room, Qt::KeepAspectRatio, Qt::SmoothTransformation)));
}

} // namespace td::ui
