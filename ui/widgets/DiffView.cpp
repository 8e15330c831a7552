#include "ui/widgets/DiffView.h"

#include "ui/theme/Theme.h"

#include <QSyntaxHighlighter>

namespace td::ui {
namespace {

class DiffHighlighter final : public QSyntaxHighlighter
{
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &line) override
    {
        const int length = int(line.size());
        if (line.startsWith(u'+'))
            setFormat(0, length, theme().good);
        else if (line.startsWith(u'-'))
            setFormat(0, length, theme().bad);
        else if (line.startsWith(u'@'))
            setFormat(0, length, theme().muted);
    }
};

} // namespace

QPlainTextEdit *makeDiffView(const QString &name)
{
    auto *view = new QPlainTextEdit;
    view->setObjectName(name);
    view->setReadOnly(true);
    view->setFont(monospaceFont());
    new DiffHighlighter(view->document());
    return view;
}

} // namespace td::ui
