#include "tests/support/Testing.h"
#include "ui/window/ManualPage.h"

#include <QDir>
#include <QScrollBar>
#include <QTextBlock>

using namespace td;

class ManualTest : public QObject
{
    Q_OBJECT

private slots:
    void everyLinkLeadsToAPageAndAHeading()
    {
        ui::ManualPage page;
        QSet<QUrl> places;
        QList<std::pair<QString, QUrl>> links;
        for (const QString &name : QDir(u":/docs"_s).entryList(QDir::Files)) {
            const QUrl url(u"qrc:/docs/"_s + name);
            page.setSource(url);
            places.insert(url);
            for (QTextBlock block = page.document()->begin(); block.isValid();
                 block = block.next()) {
                for (const QTextLayout::FormatRange &range : block.textFormats()) {
                    for (const QString &anchor : range.format.anchorNames())
                        places.insert(url.resolved(QUrl(u'#' + anchor)));
                    if (const QUrl link(range.format.anchorHref());
                        !link.isEmpty() && link.isRelative())
                        links.append({name, url.resolved(link)});
                }
            }
        }
        QStringList broken;
        for (const auto &[name, link] : std::as_const(links)) {
            if (!places.contains(link))
                broken.append(name + u" → "_s + link.toString());
        }
        QVERIFY(links.size() > 100);
        QCOMPARE(broken.join(u", "), QString());
    }

    void aLinkScrollsToItsHeadingAndPicturesFit()
    {
        ui::ManualPage page;
        page.resize(1030, 600);
        page.show();
        page.setSource(QUrl(u"qrc:/docs/getting-started.md#4-watch-it-train"_s));
        QTRY_COMPARE(page.cursorForPosition({40, 12}).block().text(), u"4. Watch it train");
        QCOMPARE(page.horizontalScrollBar()->maximum(), 0);
        page.setSource(QUrl(u"qrc:/docs/README.md"_s));
        page.backward();
        QTRY_COMPARE(page.cursorForPosition({40, 12}).block().text(), u"4. Watch it train");
    }
};

TD_TEST_CLASS(ManualTest);
#include "ManualTest.moc"
