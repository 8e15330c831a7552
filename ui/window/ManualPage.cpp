#include "ui/window/ManualPage.h"

#include "core/base/Tr.h"
#include "ui/theme/Theme.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

namespace td::ui {
namespace {

/// As the sites that host Markdown name a heading in links.
QString anchorOf(const QString &heading)
{
    static const QRegularExpression punctuation(uR"([^\w -])"_s);
    return heading.toLower().remove(punctuation).replace(u' ', u'-');
}

void styleBlock(const QTextBlock &block)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    QTextCharFormat characters;
    if (format.headingLevel() > 0) {
        format.setTopMargin(format.headingLevel() > 1 ? space::kPage : 0);
        format.setBottomMargin(space::kSmall);
        characters.setAnchor(true);
        characters.setAnchorNames({anchorOf(block.text())});
    } else if (format.hasProperty(QTextFormat::BlockCodeFence)) {
        format.setBackground(theme().hover);
        format.setNonBreakableLines(false);
    }
    cursor.setBlockFormat(format);
    cursor.mergeCharFormat(characters);
}

void styleTable(QTextTable &table)
{
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(theme().outline);
    format.setCellSpacing(0);
    format.setCellPadding(space::kSmall - 2);
    format.setTopMargin(space::kSmall);
    format.setBottomMargin(space::kSmall);
    table.setFormat(format);
}

} // namespace

ManualPage::ManualPage()
{
    setOpenExternalLinks(true);
    document()->setDocumentMargin(space::kPage);
    connect(this, &QTextBrowser::sourceChanged, this, &ManualPage::stylePage);
}

void ManualPage::stylePage(const QUrl &url)
{
    QTextCursor edit(document());
    edit.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        styleBlock(block);
    for (QTextFrame *frame : document()->rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame))
            styleTable(*table);
    }
    edit.endEditBlock();
    if (url.hasFragment())
        scrollToAnchor(url.fragment());
}

QVariant ManualPage::loadResource(int type, const QUrl &url)
{
    constexpr int kPictureWidth = 900;
    QVariant contents = QTextBrowser::loadResource(type, url);
    if (type != QTextDocument::ImageResource)
        return contents;
    QImage picture =
        QImage::fromData(contents.toByteArray())
            .scaledToWidth(qRound(kPictureWidth * devicePixelRatio()), Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatio());
    return picture;
}

} // namespace td::ui
