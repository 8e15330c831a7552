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
    std::optional<SecretAnswer> askSecret(const SecretQuestion &question,
                                          const std::stop_token &stop) override;

private:
    /// What the dialog's fields hold, if it has any; nothing unless it was accepted.
    std::optional<SecretAnswer> await(const std::function<QDialog *(QWidget *parent)> &open,
                                      const std::stop_token &stop);
};

} // namespace td::ui
