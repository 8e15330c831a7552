#pragma once

#include "core/machine/Machine.h"

#include <QWidget>

namespace td::ui {

/// Like choosePath(), for a folder of a server. An empty `start` means the home.
void chooseServerFolder(QWidget *parent, const std::shared_ptr<Machine> &server, Prompter *prompter,
                        const QString &start, const std::function<void(const QString &)> &chosen);

} // namespace td::ui
