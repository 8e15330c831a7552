#include "core/ssh/Login.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/ssh/AgentRelay.h"

#include <QFileInfo>

namespace td::ssh {
namespace {

/// Each attempt gives true once the server has let the user in, and false to go on to the next.
class Login
{
public:
    Login(const Session &session, const SshTarget &target, Secrets &secrets, const Context &context)
        : m_session(session),
          m_handle(session.get()),
          m_target(target),
          m_secrets(secrets),
          m_context(context),
          m_account(target.user + u'@' + target.hostName)
    {}

    Result<> run()
    {
        if (m_target.login == LoginMethod::Key && !QFileInfo(keyFile()).isFile()) {
            return Error{ErrorCode::LoginRejected,
                         Tr::tr("The key file %1 does not exist.").arg(keyFile()),
                         Tr::tr("Edit the server and choose your private key.")};
        }
        if (!m_target.smartCardLibrary.isEmpty())
            m_unsupportedKey =
                Tr::tr("Your key is on a smart card (%1).").arg(m_target.smartCardLibrary);
        // Methods that need no prompt come first. After each factor that the server has accepted,
        // it may want any of the others, so the list starts again.
        constexpr int kMaxFactors = 4;
        const std::array attempts{
            &Login::tryNoneMethod, &Login::tryUnlockedKeys,        &Login::tryAgent,
            &Login::tryLockedKeys, &Login::tryKeyboardInteractive, &Login::tryPassword};
        for (size_t next = 0; next < attempts.size() && m_factors < kMaxFactors;) {
            const int factors = m_factors;
            TD_TRY(done, (this->*attempts[next])());
            if (done)
                return {};
            next = m_factors > factors ? 1 : next + 1;
        }
        return m_unanswered.value_or(nothingWorked());
    }

private:
    [[nodiscard]] QString keyFile() const { return m_target.identityFiles.value(0); }

    /// After a partial success the server decides what comes next, whatever the user chose.
    [[nodiscard]] bool mayUse(LoginMethod method, unsigned serverMethod) const
    {
        const QHash<unsigned, QString> names{
            {SSH_AUTH_METHOD_PUBLICKEY, u"publickey"_s},
            {SSH_AUTH_METHOD_INTERACTIVE, u"keyboard-interactive"_s},
            {SSH_AUTH_METHOD_PASSWORD, u"password"_s}};
        const bool isOpen = m_target.login == LoginMethod::Automatic || m_factors > 0;
        const bool chosen =
            m_target.login == method || (isOpen && m_target.methods.contains(names[serverMethod]));
        return chosen && (unsigned(ssh_userauth_list(m_handle, nullptr)) & serverMethod) != 0;
    }

    Result<int> call(const std::function<int()> &function)
    {
        // With keys of the agent left to offer, libssh goes on waiting for a server that has gone.
        const auto whileConnected = [&] {
            const int status = function();
            return status != SSH_AUTH_SUCCESS && !ssh_is_connected(m_handle) ? SSH_AUTH_ERROR
                                                                             : status;
        };
        TD_TRY(status, m_session.await(whileConnected, SSH_AUTH_AGAIN, m_context.stop));
        if (status == SSH_AUTH_ERROR && !ssh_is_connected(m_handle)) {
            // That is how sshd answers the last try that it allows. Otherwise the link is at fault.
            const bool refused = m_session.lastError().contains(u"Too many authentication");
            if (refused && !m_sentPassword) {
                return Error{
                    ErrorCode::LoginRejected,
                    Tr::tr(
                        "%1 allows only a few tries at a login, and your keys have used them up.")
                        .arg(m_target.hostName),
                    Tr::tr("Edit the server and choose the right key file, or the password. In "
                           "ssh_config, IdentityFile with “IdentitiesOnly yes” does the same.")};
            }
            if (refused && m_sentPassword)
                m_secrets.reject(m_target.passwordKey(), m_context);
            return Error{
                refused || m_sentPassword ? ErrorCode::LoginRejected : ErrorCode::Unreachable,
                Tr::tr("%1 closed the connection during the login.").arg(m_target.hostName),
                Tr::tr("Try again. If your agent holds many keys, edit the server and "
                       "choose the right key file."),
                m_session.lastError()};
        }
        m_factors += status == SSH_AUTH_PARTIAL ? 1 : 0;
        return status;
    }

    Result<bool> succeeds(const std::function<int()> &function)
    {
        TD_TRY(status, call(function));
        return status == SSH_AUTH_SUCCESS;
    }

    Result<SecretAnswer> ask(const SecretQuestion &question)
    {
        const auto answer = m_secrets.obtain(question, m_context);
        TD_CHECK(m_context.checkStop());
        if (answer)
            return *answer;
        return Error{
            ErrorCode::LoginNeeded,
            Tr::tr("Logging in as %1 needs a password, passphrase or code.").arg(m_account),
            Tr::tr("Connect again and enter it."), question.prompt};
    }

    static Key readKey(const QString &file, const QString &passphrase)
    {
        // Without a callback, OpenSSL would ask for a PEM key's passphrase on the terminal.
        const auto decline = [](const char *, char *, size_t, int, int, void *) { return -1; };
        const QByteArray secret = passphrase.toUtf8();
        ssh_key key = nullptr;
        ssh_pki_import_privkey_file(QFile::encodeName(file).constData(),
                                    secret.isEmpty() ? nullptr : secret.constData(), decline,
                                    nullptr, &key);
        return Key(key);
    }

    static Key readPublicPart(const QString &file, int (*import)(const char *, ssh_key *))
    {
        ssh_key key = nullptr;
        import(QFile::encodeName(file).constData(), &key);
        return Key(key);
    }

    [[nodiscard]] std::vector<Key> certificatesFor(const QString &file) const
    {
        std::vector<Key> certificates;
        for (const QString &name : m_target.certificateFiles + QStringList{file + u"-cert.pub"_s}) {
            if (Key certificate = readPublicPart(name, ssh_pki_import_cert_file))
                certificates.push_back(std::move(certificate));
        }
        return certificates;
    }

    static QByteArray textOfKey(const Key &key)
    {
        char *text = nullptr;
        if (!key || ssh_pki_export_pubkey_base64(key.get(), &text) != SSH_OK)
            return {};
        const Owned<char, ssh_string_free_char> owned(text);
        return text;
    }

    /// Offers the key with each of its certificates, and then by itself.
    Result<bool> offer(const QString &file, const QString &passphrase)
    {
        std::vector<Key> certificates = certificatesFor(file);
        certificates.emplace_back();
        for (const Key &certificate : certificates) {
            const Key key = readKey(file, passphrase);
            if (!key || (certificate &&
                         ssh_pki_copy_cert_to_privkey(certificate.get(), key.get()) != SSH_OK))
                continue;
            if (!certificate && m_offered.contains(textOfKey(key)))
                continue;
            if (!certificate)
                m_offered.append(textOfKey(key));
            TD_TRY(status,
                   call([&] { return ssh_userauth_publickey(m_handle, nullptr, key.get()); }));
            if (status == SSH_AUTH_SUCCESS || status == SSH_AUTH_PARTIAL)
                return status == SSH_AUTH_SUCCESS;
        }
        return false;
    }

    Result<bool> tryNoneMethod()
    {
        return succeeds([this] { return ssh_userauth_none(m_handle, nullptr); });
    }

    Result<bool> tryUnlockedKeys()
    {
        m_lockedKeys.clear();
        for (const QString &file : m_target.identityFiles) {
            if (!mayUse(LoginMethod::Key, SSH_AUTH_METHOD_PUBLICKEY) || !QFileInfo(file).isFile())
                continue;
            if (readSmallFile(file + u".pub"_s, 64 * kKiB)
                    .value_or(QByteArray())
                    .startsWith("sk-")) {
                m_unsupportedKey = Tr::tr("%1 is a hardware key.").arg(file);
                continue;
            }
            if (!readKey(file, {})) {
                m_lockedKeys.append(file);
                continue;
            }
            TD_TRY(done, offer(file, {}));
            if (done)
                return true;
        }
        return false;
    }

    Result<bool> tryAgent()
    {
        const QString agent = m_target.identityAgent.isEmpty()
                                  ? qEnvironmentVariable("SSH_AUTH_SOCK")
                                  : m_target.identityAgent;
        if (!mayUse(LoginMethod::Agent, SSH_AUTH_METHOD_PUBLICKEY) || agent == u"none" ||
            !QFileInfo::exists(agent))
            return false;
        // As in OpenSSH, the keys that ssh_config names come first, and under IdentitiesOnly alone.
        QByteArrayList named;
        bool knowsAllNamed = m_target.smartCardLibrary.isEmpty();
        for (const QString &file : m_target.identityFiles) {
            const QString open = file.endsWith(u".pub") ? file : file + u".pub"_s;
            const QByteArray key = readSmallFile(open, 64 * kKiB)
                                       .value_or(QByteArray())
                                       .simplified()
                                       .split(' ')
                                       .value(1);
            named.append(key);
            knowsAllNamed = knowsAllNamed && (!key.isEmpty() || !m_lockedKeys.contains(file)) &&
                            (!m_lockedKeys.contains(file) || certificatesFor(file).empty());
        }
        const bool onlyNamed =
            m_target.identitiesOnly && m_target.login != LoginMethod::Agent && knowsAllNamed;
        QByteArrayList shown;
        const auto choose = [&](QByteArrayList keys) {
            keys.removeIf([&](const QByteArray &key) {
                return m_offered.contains(key) || (onlyNamed && !named.contains(key));
            });
            std::ranges::stable_partition(
                keys, [&](const QByteArray &key) { return named.contains(key); });
            return shown = keys;
        };
        TD_TRY(sockets, makeSocketPair());
        ssh_set_agent_socket(m_handle, sockets.far.release());
        std::optional<AgentRelay> relay(std::in_place, agent, std::move(sockets.near), choose);
        const int factors = m_factors;
        Result<bool> done = succeeds([this] { return ssh_userauth_agent(m_handle, nullptr); });
        relay.reset();
        // After a partial success, the keys further down the list are still untried.
        if (m_factors == factors)
            m_offered += shown;
        return done;
    }

    /// Spares the user a passphrase for a key that the server would not take.
    Result<bool> mightAccept(const QString &file)
    {
        const Key key = readPublicPart(file + u".pub"_s, ssh_pki_import_pubkey_file);
        if (!key || !certificatesFor(file).empty())
            return true;
        if (m_offered.contains(textOfKey(key)))
            return false;
        return succeeds([&] { return ssh_userauth_try_publickey(m_handle, nullptr, key.get()); });
    }

    Result<bool> tryLockedKeys()
    {
        for (const QString &file : std::as_const(m_lockedKeys)) {
            if (!mayUse(LoginMethod::Key, SSH_AUTH_METHOD_PUBLICKEY))
                break;
            TD_TRY(worthAsking, mightAccept(file));
            if (!worthAsking)
                continue;
            const QString key = u"key "_s + file;
            const auto answer = ask({Tr::tr("Passphrase for the key %1:").arg(file), key});
            TD_CHECK(m_context.checkStop());
            if (!answer)
                m_unanswered = answer.error();
            if (!answer || answer->text.isEmpty())
                continue; // As in OpenSSH, another key or the password may still do.
            const SecretAnswer &passphrase = *answer;
            if (!readKey(file, passphrase.text)) {
                m_secrets.reject(key, m_context);
                return Error{ErrorCode::LoginRejected,
                             Tr::tr("That passphrase does not open %1.").arg(file),
                             Tr::tr("Try again, and check that the file is a private key in "
                                    "OpenSSH or PEM format.")};
            }
            m_secrets.accept(key, passphrase, m_context);
            TD_TRY(done, offer(file, passphrase.text));
            if (done)
                return true;
        }
        return false;
    }

    /// Many servers ask for a plain password in this way too.
    Result<bool> tryKeyboardInteractive()
    {
        if (!mayUse(LoginMethod::Password, SSH_AUTH_METHOD_INTERACTIVE))
            return false;
        bool answered = false;
        std::optional<SecretAnswer> password;
        for (;;) {
            TD_TRY(status,
                   call([this] { return ssh_userauth_kbdint(m_handle, nullptr, nullptr); }));
            if (status != SSH_AUTH_INFO)
                return answered ? conclude(status, password) : status == SSH_AUTH_SUCCESS;
            const auto count = unsigned(std::max(ssh_userauth_kbdint_getnprompts(m_handle), 0));
            for (unsigned index = 0; index < count; ++index) {
                char echo = 0;
                const QString prompt = withoutControls(
                    QString::fromUtf8(ssh_userauth_kbdint_getprompt(m_handle, index, &echo)));
                // Anything else may be a one-time code, which must not be kept.
                const bool isPassword = !password && prompt.trimmed().toLower() == u"password:";
                TD_TRY(answer, ask({u"(%1) %2"_s.arg(m_account, prompt),
                                    isPassword ? m_target.passwordKey() : QString(),
                                    echo != 0 ? SecretKind::Visible : SecretKind::Login}));
                if (isPassword)
                    password = answer;
                m_sentPassword = m_sentPassword || isPassword;
                m_sentCode = m_sentCode || !isPassword;
                ssh_userauth_kbdint_setanswer(m_handle, index, answer.text.toUtf8().constData());
                answered = true;
            }
        }
    }

    Result<bool> tryPassword()
    {
        if (!mayUse(LoginMethod::Password, SSH_AUTH_METHOD_PASSWORD))
            return false;
        TD_TRY(password, ask({Tr::tr("Password for %1:").arg(m_account), m_target.passwordKey()}));
        const QByteArray secret = password.text.toUtf8();
        m_sentPassword = true;
        TD_TRY(status,
               call([&] { return ssh_userauth_password(m_handle, nullptr, secret.constData()); }));
        return conclude(status, password);
    }

    Result<bool> conclude(int status, const std::optional<SecretAnswer> &password)
    {
        if (status == SSH_AUTH_SUCCESS || status == SSH_AUTH_PARTIAL) {
            if (password)
                m_secrets.accept(m_target.passwordKey(), *password, m_context);
            return status == SSH_AUTH_SUCCESS;
        }
        if (!password) {
            return Error{ErrorCode::LoginRejected,
                         Tr::tr("The server rejected the code for %1.").arg(m_account),
                         Tr::tr("Try again with a new one; each works only once.")};
        }
        m_secrets.reject(m_target.passwordKey(), m_context);
        return Error{ErrorCode::LoginRejected,
                     (m_sentCode ? Tr::tr("The server rejected the password or the code for %1.")
                                 : Tr::tr("The server rejected the password for %1."))
                         .arg(m_account),
                     Tr::tr("Check the user name and the password, then try again.")};
    }

    [[nodiscard]] Error nothingWorked() const
    {
        const auto rejected = [](const QString &message, const QString &remedy) {
            return Error{ErrorCode::LoginRejected, message, remedy};
        };
        const QString authorise = Tr::tr("Check the user name, and that the public key is in "
                                         "~/.ssh/authorized_keys on the server.");
        if (!m_unsupportedKey.isEmpty()) {
            return rejected(
                Tr::tr("%1 Traindock can use it only through an SSH agent.").arg(m_unsupportedKey),
                Tr::tr("Load it with ssh-add, and set the server to log in with the agent."));
        }
        switch (m_target.login) {
        case LoginMethod::Agent:
            return rejected(
                Tr::tr("No key in your SSH agent is accepted for %1.").arg(m_account),
                Tr::tr("Load the key with ssh-add, or edit the server and choose a key file."));
        case LoginMethod::Key:
            return rejected(Tr::tr("The key %1 is not accepted for %2.").arg(keyFile(), m_account),
                            authorise);
        case LoginMethod::Password:
            return rejected(Tr::tr("%1 does not allow login by password.").arg(m_target.hostName),
                            Tr::tr("Edit the server and choose a key or the agent."));
        case LoginMethod::Automatic:
            break;
        }
        return rejected(Tr::tr("None of your keys is accepted for %1.").arg(m_account), authorise);
    }

    const Session &m_session;
    ssh_session m_handle;
    const SshTarget &m_target;
    Secrets &m_secrets;
    const Context &m_context;
    QString m_account;
    QStringList m_lockedKeys;
    QByteArrayList m_offered; ///< The public keys that the server has seen, in base64.
    QString m_unsupportedKey; ///< Names a key that OpenSSH could use and libssh cannot.
    std::optional<Error> m_unanswered;
    int m_factors = 0; ///< How many the server has accepted so far.
    bool m_sentPassword = false;
    bool m_sentCode = false;
};

} // namespace

Result<> logIn(const Session &session, const SshTarget &target, Secrets &secrets,
               const Context &context)
{
    return Login(session, target, secrets, context).run();
}

} // namespace td::ssh
