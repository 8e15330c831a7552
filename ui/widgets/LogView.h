#pragma once

#include <QPlainTextEdit>
#include <QStringDecoder>

namespace td::ui {

/// Program output as plain text. It follows the end unless scrolled away, lets `\r` overwrite the
/// line as progress bars expect, and keeps the last kMaxLines lines.
class LogView : public QPlainTextEdit
{
    Q_OBJECT

public:
    static constexpr int kMaxLines = 10000;

    explicit LogView(const QString &name);

    void addOutput(const QByteArray &bytes);
    void reset();

protected:
    void showEvent(QShowEvent *event) override;

private:
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    QString m_openLine; ///< The last line as it came, which is drawn again when more comes.
};

} // namespace td::ui
