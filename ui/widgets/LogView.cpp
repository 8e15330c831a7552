#include "ui/widgets/LogView.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/AnsiStyle.h"

#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QTextBlock>

namespace td::ui {
namespace {

constexpr qsizetype kMaxLineLength = 4000;

/// Calls `piece` with each stretch of the text, after `style` has become that stretch's.
void walkStyles(const QString &text, QTextCharFormat &style,
                const std::function<void(const QString &)> &piece)
{
    static const QRegularExpression sequence(uR"(\x1b\[([0-9;]*)m)"_s);
    qsizetype done = 0;
    if (text.contains(u'\x1b')) {
        for (const auto &match : sequence.globalMatch(text)) {
            piece(text.sliced(done, match.capturedStart() - done));
            applyAnsiStyle(match.capturedView(1), style);
            done = match.capturedEnd();
        }
    }
    piece(text.sliced(done));
}

class LinkHighlighter final : public QSyntaxHighlighter
{
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &text) override
    {
        for (const SourceMention &mention : findSourceMentions(text)) {
            QTextCharFormat link;
            link.setFontUnderline(true);
            setFormat(int(mention.start), int(mention.length), link);
        }
    }
};

} // namespace

LogView::LogView(const QString &name)
{
    setObjectName(name);
    setAccessibleName(tr("Log"));
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setUndoRedoEnabled(false);
    setFont(monospaceFont());
    setMaximumBlockCount(kMaxLines);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);

    m_pace.setSingleShot(true);
    connect(&m_pace, &QTimer::timeout, this, &LogView::showSome);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        const bool isAtEnd = value == verticalScrollBar()->maximum();
        if (!m_isWriting && isVisible() && std::exchange(m_isFollowing, isAtEnd) != isAtEnd)
            emit followingChanged(isAtEnd);
    });
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this] { setFollowing(m_isFollowing); });
}

void LogView::addOutput(const QByteArray &bytes)
{
    constexpr qsizetype kMostBehind = 8 * kMiB;
    m_backlog += bytes;
    if (m_backlog.size() > kMostBehind)
        m_backlog = m_backlog.right(kMostBehind / 2);
    // Lines that later ones would push out at once are not worth drawing.
    for (qsizetype surplus = m_backlog.count('\n') - kMaxLines - 1; surplus > 0; --surplus)
        m_backlog.remove(0, m_backlog.indexOf('\n') + 1);
    if (!m_pace.isActive())
        showSome();
}

void LogView::showSome()
{
    constexpr qsizetype kMostBytes = 64 * kKiB;
    constexpr int kMostLines = 300;
    qsizetype size = 0;
    for (int count = 0; count < kMostLines && size < std::min(m_backlog.size(), kMostBytes);
         ++count) {
        const qsizetype end = m_backlog.indexOf('\n', size);
        size = std::min(end < 0 ? m_backlog.size() : end + 1, kMostBytes);
    }
    const QStringList lines =
        (m_openLine + QString(m_decoder.decode(m_backlog.first(size)))).split(u'\n');
    m_backlog.remove(0, size);
    if (!m_backlog.isEmpty())
        m_pace.start(1);

    const QScopedValueRollback writing(m_isWriting, true);
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
    cursor.beginEditBlock();
    cursor.removeSelectedText();
    for (qsizetype index = 0; index < lines.size(); ++index)
        m_openLine = write(cursor, lines[index], index + 1 < lines.size());
    cursor.endEditBlock();
    setFollowing(m_isFollowing);
}

QString LogView::write(QTextCursor &cursor, const QString &line, bool isWhole)
{
    // A carriage return at the very end has erased nothing yet.
    qsizetype end = line.size();
    while (end > 0 && line[end - 1] == u'\r')
        --end;
    const qsizetype start = end == 0 ? 0 : line.lastIndexOf(u'\r', end - 1) + 1;
    walkStyles(line.first(start), m_style, [](const QString &) {});

    const QString shown = line.sliced(start, std::min(end - start, kMaxLineLength));
    QTextCharFormat style = m_style;
    walkStyles(shown, style,
               [&](const QString &piece) { cursor.insertText(withoutControls(piece), style); });
    if (isWhole) {
        m_style = style;
        cursor.insertBlock();
    }
    return shown + line.mid(end, 1);
}

void LogView::reset()
{
    clear();
    m_backlog.clear();
    m_decoder.resetState();
    m_openLine.clear();
    m_style = {};
}

void LogView::setFollowing(bool isFollowing)
{
    if (std::exchange(m_isFollowing, isFollowing) != isFollowing)
        emit followingChanged(isFollowing);
    if (isFollowing)
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

void LogView::showLinks()
{
    m_hasLinks = true;
    new LinkHighlighter(document());
    viewport()->setMouseTracking(true);
}

std::optional<SourcePlace> LogView::linkAt(QPoint pixel) const
{
    const QTextCursor cursor = cursorForPosition(pixel);
    // The cursor goes to the nearest text, however far away that is.
    const int reach = fontMetrics().height();
    if (!m_hasLinks || !cursorRect(cursor).adjusted(-reach, 0, reach, 0).contains(pixel))
        return {};
    for (const auto &[place, start, length] : findSourceMentions(cursor.block().text())) {
        if (cursor.positionInBlock() >= start && cursor.positionInBlock() <= start + length)
            return place;
    }
    return {};
}

void LogView::mouseMoveEvent(QMouseEvent *event)
{
    QPlainTextEdit::mouseMoveEvent(event);
    viewport()->setCursor(linkAt(event->pos()) ? Qt::PointingHandCursor : Qt::IBeamCursor);
}

void LogView::mouseReleaseEvent(QMouseEvent *event)
{
    QPlainTextEdit::mouseReleaseEvent(event);
    if (const auto place = linkAt(event->pos());
        place && event->button() == Qt::LeftButton && !textCursor().hasSelection())
        emit placeChosen(*place);
}

void LogView::showEvent(QShowEvent *event)
{
    QPlainTextEdit::showEvent(event);
    setFollowing(m_isFollowing);
}

} // namespace td::ui
