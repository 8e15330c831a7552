#include "ui/widgets/LogView.h"

#include "core/base/Text.h"
#include "ui/theme/Theme.h"

#include <QScrollBar>

namespace td::ui {
namespace {

constexpr qsizetype kMaxLineLength = 4000;

/// What is left of a line after its carriage returns; one at the very end has erased nothing yet.
QString lastOverwrite(const QString &line)
{
    qsizetype end = line.size();
    while (end > 0 && line[end - 1] == u'\r')
        --end;
    const qsizetype start = end == 0 ? 0 : line.lastIndexOf(u'\r', end - 1) + 1;
    return line.mid(start, std::min(end - start, kMaxLineLength)) + line.mid(end, 1);
}

} // namespace

LogView::LogView(const QString &name)
{
    setObjectName(name);
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setFont(monospaceFont());
    setMaximumBlockCount(kMaxLines);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
}

void LogView::addOutput(const QByteArray &bytes)
{
    QStringList lines = (m_openLine + QString(m_decoder.decode(bytes))).split(u'\n');
    m_openLine = lastOverwrite(lines.last());
    for (QString &line : lines)
        line = withoutControls(lastOverwrite(line)).remove(u'\r');

    QScrollBar *bar = verticalScrollBar();
    const bool follows = bar->value() == bar->maximum();
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
    cursor.insertText(lines.join(u'\n'));
    if (follows)
        bar->setValue(bar->maximum());
}

void LogView::reset()
{
    clear();
    m_decoder.resetState();
    m_openLine.clear();
}

void LogView::showEvent(QShowEvent *event)
{
    QPlainTextEdit::showEvent(event);
    verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

} // namespace td::ui
