#pragma once

#include "core/base/Prompter.h"

#include <QObject>

#include <functional>

class QDialog;

namespace td::ui {

/// Puts a worker's question in a dialog on the GUI thread, and takes the dialog away again if the
/// work is stopped. It has to outlive every worker.
class DialogPrompter final : public QObject, public Prompter
{
    Q_OBJECT

public:
    bool trustHostKey(const HostKeyQuestion &question, const std::stop_token &stop) override;
    std::optional<QString> askSecret(const SecretQuestion &question,
                                     const std::stop_token &stop) override;

private:
    /// The text of the dialog's field, if it has one; nothing unless the dialog was accepted.
    std::optional<QString> await(const std::function<QDialog *(QWidget *parent)> &open,
                                 const std::stop_token &stop);
};

} // namespace td::ui
