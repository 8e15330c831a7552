#pragma once

#include "ui/widgets/Parts.h"

#include <QDialog>

/// No dialog runs an event loop of its own, and each deletes itself when it closes.
namespace td::ui {

struct Question
{
    QString name;
    QString title;
    QString text;
    QString acceptText;
    ButtonKind acceptKind = ButtonKind::Primary;
    QWidget *extra = nullptr; ///< Goes below the text.
};

/// Opens at once. Enter accepts only if `extra` holds a field to type in.
QDialog *ask(QWidget *parent, const Question &question);

/// For a dialog from ask() whose contents have changed.
void fitHeight(QDialog *dialog);
/// Keeps a dialog from ask() open for as long as `isFit` says no.
void acceptOnlyIf(QDialog *dialog, const std::function<bool()> &isFit);
/// Puts another button after those of a dialog from ask().
void addChoice(QDialog *dialog, QPushButton *button);

enum class PathKind { Folder, NewFile, File };

void choosePath(QWidget *parent, PathKind kind, const QString &title, const QString &start,
                const std::function<void(const QString &)> &chosen);

} // namespace td::ui
