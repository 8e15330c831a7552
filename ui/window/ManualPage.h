#pragma once

#include <QTextBrowser>

namespace td::ui {

/// Shows the manual's Markdown with room between its parts, pictures that fit, and links that lead
/// to headings.
class ManualPage : public QTextBrowser
{
    Q_OBJECT

public:
    ManualPage();

protected:
    QVariant loadResource(int type, const QUrl &url) override;

private:
    void stylePage(const QUrl &url);
};

} // namespace td::ui
