#include "ui/widgets/DialogPrompter.h"

#include "core/secrets/Keychain.h"
#include "ui/widgets/Dialogs.h"

#include <QApplication>
#include <QCheckBox>
#include <QMainWindow>
#include <QPointer>

#include <condition_variable>
#include <mutex>

namespace td::ui {
namespace {

struct Exchange
{
    std::mutex mutex;
    std::condition_variable_any answered;
    bool done = false;
    std::optional<SecretAnswer> answer;
    QPointer<QDialog> dialog; // GUI thread only.
};

QWidget *mainWindow()
{
    for (QWidget *widget : QApplication::topLevelWidgets()) {
        if (qobject_cast<QMainWindow *>(widget))
            return widget;
    }
    return nullptr;
}

} // namespace

bool DialogPrompter::trustHostKey(const HostKeyQuestion &question, const std::stop_token &stop)
{
    const auto open = [question](QWidget *parent) {
        QLabel *fingerprint = makeParagraph(question.keyType + u'\n' + question.fingerprint);
        fingerprint->setObjectName(u"fingerprint"_s);
        fingerprint->setFont(monospaceFont());
        return ask(
            parent,
            {u"hostKeyDialog"_s, tr("Trust %1?").arg(question.host),
             tr("This computer has not met that server before. Compare the fingerprint of its "
                "host key with the one from its administrator. If you trust it, it is "
                "recorded in %1.")
                 .arg(shortPath(question.knownHostsFile)),
             tr("Trust and connect"), ButtonKind::Primary, fingerprint});
    };
    return await(open, stop).has_value();
}

std::optional<SecretAnswer> DialogPrompter::askSecret(const SecretQuestion &question,
                                                      const std::stop_token &stop)
{
    const auto open = [question](QWidget *parent) {
        QLineEdit *field = makeLineEdit(u"secret"_s);
        field->setAccessibleName(question.prompt);
        field->setEchoMode(question.kind == SecretKind::Visible ? QLineEdit::Normal
                                                                : QLineEdit::Password);
        QVBoxLayout *fields = makeColumn({field});
        if (!question.key.isEmpty() && keychain::mayExist()) {
            auto *remember = new QCheckBox(tr("Remember it in the system's keychain"));
            remember->setObjectName(u"remember"_s);
            fields->addWidget(remember);
        }
        const bool isLogin = question.kind != SecretKind::Variable;
        return ask(parent,
                   {u"secretDialog"_s, isLogin ? tr("Log in") : tr("Secret"), question.prompt,
                    isLogin ? tr("Log in") : tr("Continue"), ButtonKind::Primary, wrap(fields)});
    };
    return await(open, stop);
}

std::optional<SecretAnswer> DialogPrompter::await(const std::function<QDialog *(QWidget *)> &open,
                                                  const std::stop_token &stop)
{
    const auto exchange = std::make_shared<Exchange>();
    QMetaObject::invokeMethod(this, [this, exchange, open] {
        exchange->dialog = open(mainWindow());
        connect(exchange->dialog, &QDialog::finished, this, [exchange](int result) {
            const auto *field = exchange->dialog->findChild<QLineEdit *>();
            const auto *remember = exchange->dialog->findChild<QCheckBox *>();
            const std::lock_guard lock(exchange->mutex);
            if (result == QDialog::Accepted)
                exchange->answer = {field ? field->text() : QString(),
                                    remember && remember->isChecked()};
            exchange->done = true;
            exchange->answered.notify_all();
        });
    });

    std::unique_lock lock(exchange->mutex);
    if (exchange->answered.wait(lock, stop, [&exchange] { return exchange->done; }))
        return exchange->answer;
    QMetaObject::invokeMethod(this, [exchange] {
        if (exchange->dialog)
            exchange->dialog->reject();
    });
    return {};
}

} // namespace td::ui
