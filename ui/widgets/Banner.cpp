#include "ui/widgets/Banner.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>
#include <QPlainTextEdit>

namespace td::ui {

Banner::Banner(const QString &name)
{
    setObjectName(name);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Banner::createParts()
{
    if (layout())
        return;
    m_icon = new QLabel;
    m_message = makeParagraph({}, TextRole::Strong);
    m_remedy = makeParagraph({});
    m_detail = new QPlainTextEdit;
    m_retry = makeButton(u"retry"_s, tr("Retry"));
    m_showDetail = makeButton(u"details"_s, tr("Details"), {}, ButtonKind::Flat);
    m_copy = makeButton(u"copy"_s, tr("Copy"), {}, ButtonKind::Flat);
    m_detail->setAccessibleName(m_showDetail->text());
    m_detail->setReadOnly(true);
    m_detail->setFont(monospaceFont());
    m_detail->setFixedHeight(120);
    m_icon->setContentsMargins(0, 1, 0, 0);
    QPushButton *dismiss = makeIconButton(u"dismiss"_s, tr("Dismiss"), Icon::Close);

    auto *grid = new QGridLayout(this);
    grid->setContentsMargins(space::kMedium, space::kMedium, space::kSmall, space::kMedium);
    grid->setSpacing(space::kSmall);
    grid->addWidget(m_icon, 0, 0, Qt::AlignVCenter);
    grid->addLayout(makeColumn({m_message, m_remedy}, 2), 0, 1);
    grid->addLayout(makeRow({m_retry, m_showDetail, m_copy, dismiss}, space::kTiny), 0, 2);
    grid->addWidget(m_detail, 1, 1, 1, 2);
    grid->setColumnStretch(1, 1);

    connect(dismiss, &QPushButton::clicked, this, &Banner::clear);
    connect(m_showDetail, &QPushButton::clicked, this,
            [this] { m_detail->setVisible(m_detail->isHidden()); });
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_content.toText()); });
    connect(m_retry, &QPushButton::clicked, this, [this] {
        const auto retry = m_onRetry;
        clear();
        retry();
    });
}

void Banner::showError(const Error &error, std::function<void()> retry, const QString &retryText)
{
    if (error.code == ErrorCode::Cancelled) {
        clear();
        return;
    }
    present(error, Tone::Bad, Icon::Failed, std::move(retry));
    if (!retryText.isEmpty())
        m_retry->setText(retryText);
}

void Banner::showWarning(const Error &warning)
{
    present(warning, Tone::Warning, Icon::Warning, {});
}

void Banner::showSuccess(const QString &message)
{
    present({.message = message}, Tone::Good, Icon::Done, {});
}

void Banner::showNotice(const QString &message, const QString &actionText,
                        std::function<void()> action)
{
    present({.message = message}, Tone::Neutral, Icon::Skipped, std::move(action));
    m_retry->setText(actionText);
}

void Banner::offer(const QString &actionText, std::function<void()> action)
{
    createParts();
    m_onRetry = std::move(action);
    m_retry->setText(actionText);
    m_retry->show();
}

void Banner::clear()
{
    m_content = {};
    hide();
}

void Banner::present(const Error &content, Tone tone, Icon symbol, std::function<void()> retry)
{
    createParts();
    m_content = content;
    m_tone = tone;
    m_onRetry = std::move(retry);
    setIcon(m_icon, symbol, tone);
    m_message->setText(content.message);
    m_remedy->setText(content.remedy);
    m_remedy->setVisible(!content.remedy.isEmpty());
    m_detail->setPlainText(content.detail);
    // With a refused host key, the fingerprints are the point.
    m_detail->setVisible(content.code == ErrorCode::HostKeyRejected && !content.detail.isEmpty());
    m_showDetail->setVisible(!content.detail.isEmpty());
    m_copy->setVisible(tone == Tone::Bad || tone == Tone::Warning);
    m_retry->setText(tr("Retry"));
    m_retry->setVisible(bool(m_onRetry));
    show();
    update();
}

void Banner::paintEvent(QPaintEvent * /*event*/)
{
    QColor edge = theme().color(m_tone);
    edge.setAlpha(90);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge);
    painter.setBrush(theme().wash(m_tone));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
}

} // namespace td::ui
