#pragma once

#include "core/results/SourcePlace.h"

#include <QPlainTextEdit>
#include <QStringDecoder>
#include <QTimer>

namespace td::ui {

/// Program output, with its colours. It follows the end unless scrolled away, lets `\r` overwrite
/// the line as progress bars expect, and keeps the last kMaxLines lines.
class LogView : public QPlainTextEdit
{
    Q_OBJECT

public:
    static constexpr int kMaxLines = 10000;

    explicit LogView(const QString &name);

    /// A flood is shown bit by bit, between other events.
    void addOutput(const QByteArray &bytes);
    void reset();
    void setFollowing(bool isFollowing);
    /// Makes links of the places in the code that tracebacks name.
    void showLinks();

signals:
    void placeChosen(const td::SourcePlace &place);
    void followingChanged(bool isFollowing);

protected:
    void showEvent(QShowEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    [[nodiscard]] std::optional<SourcePlace> linkAt(QPoint pixel) const;
    void showSome();
    /// Gives the part of the line that still counts.
    QString write(QTextCursor &cursor, const QString &line, bool isWhole);

    QByteArray m_backlog;
    QTimer m_pace;
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    QString m_openLine;      ///< The last line as it came, which is drawn again when more comes.
    QTextCharFormat m_style; ///< At its start.
    bool m_isFollowing = true;
    bool m_isWriting = false;
    bool m_hasLinks = false;
};

} // namespace td::ui
