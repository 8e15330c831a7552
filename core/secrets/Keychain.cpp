#include "core/secrets/Keychain.h"

#include "core/base/Wsl.h"

#include <QFile>
#include <QStandardPaths>
#include <QThread>

#include <qt6keychain/keychain.h>

#include <condition_variable>
#include <functional>
#include <mutex>

namespace td::keychain {
namespace {

const QString kService = u"Traindock"_s;

/// QtKeychain wants one thread with an event loop, and the command line's main thread has none.
class WindowFixture
{
public:
    WindowFixture()
    {
        m_anchor.moveToThread(&m_thread);
        m_thread.start();
    }

    ~WindowFixture()
    {
        m_thread.quit();
        m_thread.wait();
    }

    Q_DISABLE_COPY_MOVE(WindowFixture)

    /// Gives what a reading job has read, and an empty text for the others.
    Result<QString> perform(const std::function<QKeychain::Job *()> &make, const QString &key,
                            const std::stop_token &stop)
    {
        const auto outcome = std::make_shared<std::optional<Result<QString>>>();
        QMetaObject::invokeMethod(&m_anchor, [=, this] {
            QKeychain::Job *job = make();
            job->setKey(key);
            QObject::connect(job, &QKeychain::Job::finished, &m_anchor, [=, this] {
                const auto *reader = qobject_cast<QKeychain::ReadPasswordJob *>(job);
                const std::lock_guard lock(m_mutex);
                if (job->error() == QKeychain::NoError)
                    outcome->emplace(reader ? reader->textData() : QString());
                else
                    outcome->emplace(Error{.detail = job->errorString()});
                m_finished.notify_all();
            });
            job->start();
        });
        std::unique_lock lock(m_mutex);
        if (!m_finished.wait(lock, stop, [&outcome] { return outcome->has_value(); }))
            return Error::cancelled();
        return **outcome;
    }

private:
    QThread m_thread;
    QObject m_anchor;
    std::mutex m_mutex;
    std::condition_variable_any m_finished;
};

Result<QString> perform(const std::function<QKeychain::Job *()> &make, const QString &key,
                        const std::stop_token &stop)
{
    if (!mayExist())
        return Error{};
    static WindowFixture *const desk = [] {
        // It has to end before the application does.
        static std::optional<WindowFixture> instance(std::in_place);
        qAddPostRoutine([] { instance.reset(); });
        return &*instance;
    }();
    return desk->perform(make, key, stop);
}

} // namespace

bool mayExist()
{
    // WSL may have a session bus, but it has no keychain unless the user has installed one.
    if (isWsl() && QStandardPaths::locate(QStandardPaths::GenericDataLocation,
                                          u"dbus-1/services/org.freedesktop.secrets.service"_s)
                       .isEmpty())
        return false;
    return qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS") ||
           QFile::exists(qEnvironmentVariable("XDG_RUNTIME_DIR") + u"/bus"_s);
}

std::optional<QString> read(const QString &key, const std::stop_token &stop)
{
    const auto secret = perform([] { return new QKeychain::ReadPasswordJob(kService); }, key, stop);
    return secret && !secret->isEmpty() ? std::optional(*secret) : std::nullopt;
}

Result<> write(const QString &key, const QString &secret, const std::stop_token &stop)
{
    const auto make = [secret] {
        auto *job = new QKeychain::WritePasswordJob(kService);
        job->setTextData(secret);
        return job;
    };
    const auto written = perform(make, key, stop);
    if (written)
        return {};
    return Error{ErrorCode::Failed,
                 Tr::tr("The keychain did not take the password, so it lasts until you quit."),
                 Tr::tr("Check that GNOME Keyring or KWallet is running and unlocked."),
                 written.error().detail};
}

void erase(const QString &key, const std::stop_token &stop)
{
    (void)perform([] { return new QKeychain::DeletePasswordJob(kService); }, key, stop);
}

} // namespace td::keychain
