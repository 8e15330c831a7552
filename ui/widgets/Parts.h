#pragma once

#include "core/base/Tr.h"
#include "ui/theme/Icons.h"
#include "ui/theme/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeView>

#include <functional>

/// The small pieces that every page is made of. A `name` becomes the object name.
namespace td::ui {

enum class TextRole { Body, Title, Heading, Strong, Muted, Problem };

/// Plain text, whatever it holds.
QLabel *makeLabel(const QString &text, TextRole role = TextRole::Body);
/// The same, wrapped and selectable.
QLabel *makeParagraph(const QString &text, TextRole role = TextRole::Body);
void setIcon(QLabel *label, Icon which, Tone tone, int size = 16);

/// One line of plain text that gives way, with an ellipsis, when space is short.
class ElidedLabel : public QLabel
{
public:
    explicit ElidedLabel(TextRole role, Qt::TextElideMode mode = Qt::ElideRight);
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Qt::TextElideMode m_mode;
};

enum class ButtonKind { Normal, Primary, Danger, Flat };

QPushButton *makeButton(const QString &name, const QString &text, std::optional<Icon> which = {},
                        ButtonKind kind = ButtonKind::Normal);
void setButtonText(QPushButton *button, const QString &text);
QPushButton *makeIconButton(const QString &name, const QString &description, Icon which);
QLineEdit *makeLineEdit(const QString &name, const QString &placeholder = {});
/// The mouse wheel scrolls the page rather than changing the choice.
QComboBox *makeComboBox(const QString &name, const QStringList &items = {});
QTreeView *makeTable(const QString &name, QAbstractItemModel *model);

/// Layouts without margins. A null widget stands for stretch.
QHBoxLayout *makeRow(std::initializer_list<QWidget *> widgets, int spacing = space::kSmall);
QVBoxLayout *makeColumn(std::initializer_list<QWidget *> widgets, int spacing = space::kSmall);
QWidget *wrap(QLayout *layout);
QWidget *makeScrollable(QLayout *layout);
QFormLayout *makeForm();
QFrame *makeCard(const QString &heading, QLayout *contents);
/// The layout of a detail pane: a header with actions at its right, then whatever is added.
QVBoxLayout *makePageLayout(QWidget *page, QWidget *title, QWidget *subtitle,
                            std::initializer_list<QWidget *> actions);

/// For a button, a tab or a menu, which would take an ampersand for the mark of a shortcut.
QString withoutMnemonics(QString text);
/// A tooltip that shows the text as it is, whatever markup it seems to have.
QString plainToolTip(const QString &text);
/// A path on this computer with the home folder as `~`.
QString shortPath(const QString &path);

} // namespace td::ui
