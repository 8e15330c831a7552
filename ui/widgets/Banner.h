#pragma once

#include "core/base/Result.h"
#include "ui/widgets/Parts.h"

class QPlainTextEdit;

namespace td::ui {

/// A message in place: the cause, the next step, and details to copy. It stays until dismissed.
class Banner : public QFrame
{
    Q_OBJECT

public:
    explicit Banner(const QString &name);

    /// A cancel is no error, and clears the banner.
    void showError(const Error &error, std::function<void()> retry = {},
                   const QString &retryText = {});
    void showWarning(const Error &warning);
    /// Adds a button to what is shown.
    void offer(const QString &actionText, std::function<void()> action);
    void showSuccess(const QString &message);
    void showNotice(const QString &message, const QString &actionText,
                    std::function<void()> action);
    void clear();

    [[nodiscard]] const Error &content() const { return m_content; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    /// Most banners never have anything to say, so the parts are made when one first has.
    void createParts();
    void present(const Error &content, Tone tone, Icon symbol, std::function<void()> retry);

    Error m_content;
    Tone m_tone = Tone::Bad;
    std::function<void()> m_onRetry;
    QLabel *m_icon = nullptr;
    QLabel *m_message = nullptr;
    QLabel *m_remedy = nullptr;
    QPlainTextEdit *m_detail = nullptr;
    QPushButton *m_retry = nullptr;
    QPushButton *m_showDetail = nullptr;
    QPushButton *m_copy = nullptr;
};

} // namespace td::ui
