#include "ui/widgets/Parts.h"

#include "core/base/Files.h"

#include <QDir>
#include <QHeaderView>
#include <QPainter>
#include <QScrollArea>
#include <QTextDocument>
#include <QWheelEvent>

namespace td::ui {
namespace {

constexpr EnumNames<TextRole, 6> kRoleStyles{
    {"body", "title", "heading", "strong", "muted", "problem"}};
constexpr EnumNames<ButtonKind, 4> kKindStyles{{"normal", "primary", "danger", "flat"}};

void setUp(QLabel *label, TextRole role)
{
    label->setTextFormat(Qt::PlainText);
    label->setProperty("textRole", kRoleStyles.name(role));
}

class SteadyComboBox final : public QComboBox
{
protected:
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }
};

template <typename Layout>
Layout *makeBox(std::initializer_list<QWidget *> widgets, int spacing)
{
    auto *layout = new Layout;
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (QWidget *widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch(1);
    }
    return layout;
}

} // namespace

QLabel *makeLabel(const QString &text, TextRole role)
{
    auto *label = new QLabel;
    setUp(label, role);
    label->setText(text);
    return label;
}

QLabel *makeParagraph(const QString &text, TextRole role)
{
    QLabel *label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // A long path must not widen the window.
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

void setIcon(QLabel *label, Icon which, Tone tone, int size)
{
    label->setPixmap(
        icon(which, theme().color(tone)).pixmap({size, size}, label->devicePixelRatio()));
}

ElidedLabel::ElidedLabel(TextRole role, Qt::TextElideMode mode) : m_mode(mode)
{
    setUp(this, role);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {0, fontMetrics().height()};
}

void ElidedLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setPen(palette().color(foregroundRole()));
    painter.drawText(rect(), Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), m_mode, width() + 1));
}

QPushButton *makeButton(const QString &name, const QString &text, std::optional<Icon> which,
                        ButtonKind kind)
{
    auto *button = new QPushButton;
    button->setObjectName(name);
    button->setProperty("kind", kKindStyles.name(kind));
    button->setCursor(Qt::PointingHandCursor);
    button->setFocusPolicy(Qt::TabFocus);
    if (which) {
        const std::array colors{theme().text, QColor(Qt::white), theme().bad, theme().muted};
        button->setIcon(icon(*which, colors.at(size_t(kind))));
    }
    setButtonText(button, text);
    return button;
}

void setButtonText(QPushButton *button, const QString &text)
{
    // Styles leave no gap between a button's icon and its text.
    button->setText(button->icon().isNull() || text.isEmpty() ? text : u' ' + text);
}

QPushButton *makeIconButton(const QString &name, const QString &description, Icon which)
{
    QPushButton *button = makeButton(name, {}, which, ButtonKind::Flat);
    button->setToolTip(description);
    button->setAccessibleName(description);
    return button;
}

QLineEdit *makeLineEdit(const QString &name, const QString &placeholder)
{
    auto *edit = new QLineEdit;
    edit->setObjectName(name);
    edit->setPlaceholderText(placeholder);
    edit->setAccessibleDescription(placeholder);
    return edit;
}

QComboBox *makeComboBox(const QString &name, const QStringList &items)
{
    auto *box = new SteadyComboBox;
    box->setObjectName(name);
    box->setFocusPolicy(Qt::StrongFocus);
    box->addItems(items);
    return box;
}

QTreeView *makeTable(const QString &name, QAbstractItemModel *model)
{
    auto *table = new QTreeView;
    table->setObjectName(name);
    table->setModel(model);
    table->setTabKeyNavigation(false);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setTextElideMode(Qt::ElideMiddle);
    table->header()->setStretchLastSection(false);
    table->header()->setDefaultSectionSize(150);
    table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    return table;
}

QHBoxLayout *makeRow(std::initializer_list<QWidget *> widgets, int spacing)
{
    return makeBox<QHBoxLayout>(widgets, spacing);
}

QVBoxLayout *makeColumn(std::initializer_list<QWidget *> widgets, int spacing)
{
    return makeBox<QVBoxLayout>(widgets, spacing);
}

QWidget *wrap(QLayout *layout)
{
    auto *widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QWidget *makeScrollable(QLayout *layout)
{
    auto *area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(wrap(layout));
    return area;
}

QFormLayout *makeForm()
{
    auto *form = new QFormLayout;
    form->setContentsMargins({});
    form->setHorizontalSpacing(space::kMedium);
    form->setVerticalSpacing(space::kSmall);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

QFrame *makeCard(const QString &heading, QLayout *contents)
{
    auto *card = new QFrame;
    card->setProperty("card", true);
    auto *layout = new QVBoxLayout(card);
    layout->setContentsMargins(space::kLarge, space::kMedium, space::kLarge, space::kLarge);
    layout->setSpacing(space::kSmall);
    layout->addWidget(makeLabel(heading, TextRole::Heading));
    layout->addLayout(contents);
    layout->addStretch(1);
    return card;
}

QVBoxLayout *makePageLayout(QWidget *page, QWidget *title, QWidget *subtitle,
                            std::initializer_list<QWidget *> actions)
{
    QHBoxLayout *header = makeRow(actions);
    header->insertLayout(0, makeColumn({title, subtitle}, 2), 1);
    auto *layout = new QVBoxLayout(page);
    layout->setContentsMargins(space::kPage, space::kLarge, space::kPage, space::kLarge);
    layout->setSpacing(space::kMedium);
    layout->addLayout(header);
    return layout;
}

QString withoutMnemonics(QString text)
{
    return text.replace(u'&', u"&&"_s);
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QString shortPath(const QString &path)
{
    const QString home = QDir::homePath();
    return home != u"/" && isWithin(path, home) ? u'~' + path.mid(home.size()) : path;
}

} // namespace td::ui
