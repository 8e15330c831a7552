#pragma once

#include "core/base/Job.h"
#include "core/results/Preview.h"

#include <QStandardItemModel>
#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QStackedWidget;
class QTreeView;

namespace td::ui {

/// Shows a text, a table or a picture among a run's results. It is hidden while it has none.
class FilePreview : public QWidget
{
    Q_OBJECT

public:
    FilePreview();

    /// A file that has changed since it was shown is read again. Null shows nothing.
    void showFile(const std::shared_ptr<ResultSource> &source, const FileEntry *file);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    struct Contents
    {
        Preview preview;
        QImage picture;
    };

    static Result<Contents> load(ResultSource &source, const FileEntry &file,
                                 const Context &context);
    void present(const Contents &contents);
    void showRows(const QList<QStringList> &rows);
    void showMessage(const QString &text);
    void fitPicture();

    Job m_job;
    FileEntry m_file;
    QImage m_image;
    QStandardItemModel m_rows{0, 1};
    QLabel *m_title;
    QLabel *m_note;
    QStackedWidget *m_pages;
    QLabel *m_message;
    QPlainTextEdit *m_text;
    QTreeView *m_table;
    QLabel *m_picture;
};

} // namespace td::ui
