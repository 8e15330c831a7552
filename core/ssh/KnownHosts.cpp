#include "core/ssh/KnownHosts.h"

#include <QDir>
#include <QFileInfo>

namespace td::ssh {
namespace {

using CString = Owned<char, ssh_string_free_char>;

QString typeOf(ssh_key key)
{
    return QString::fromLatin1(ssh_key_type_to_char(ssh_key_type(key)));
}

QString fingerprintOf(ssh_key key)
{
    unsigned char *hash = nullptr;
    size_t size = 0;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != 0)
        return {};
    const CString text(ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size));
    ssh_clean_pubkey_hash(&hash);
    return QString::fromLatin1(text.get());
}

Result<> append(const QString &path, const QString &name, ssh_key key)
{
    char *exported = nullptr;
    ssh_pki_export_pubkey_base64(key, &exported);
    const CString base64(exported);
    QByteArray line = u"%1 %2 "_s.arg(name, typeOf(key)).toUtf8() + base64.get() + '\n';

    QDir().mkdir(QFileInfo(path).path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    QFile file(path);
    if (file.open(QIODevice::ReadWrite | QIODevice::Append)) {
        if (file.size() > 0 && file.seek(file.size() - 1) && file.read(1) != "\n")
            line.prepend('\n');
        if (file.write(line) == line.size() && file.flush())
            return {};
    }
    return Error{ErrorCode::Failed,
                 Tr::tr("Cannot record the host key in %1: %2.").arg(path, file.errorString()),
                 Tr::tr("Make that file writable, or you will be asked again.")};
}

} // namespace

KnownHosts::KnownHosts(SshTarget target) : m_target(std::move(target))
{
    for (const QString &file : m_target.userKnownHosts + m_target.globalKnownHosts)
        read(file);
}

void KnownHosts::read(const QString &file)
{
    QFile stream(file);
    if (!stream.open(QIODevice::ReadOnly))
        return;
    const QByteArray name = m_target.knownHostsName.toUtf8();
    const QByteArray revokedMarker = "@revoked ";
    for (int number = 1; !stream.atEnd(); ++number) {
        QByteArray line = stream.readLine().simplified();
        const bool revoked = line.startsWith(revokedMarker);
        if (revoked)
            line.remove(0, revokedMarker.size());
        ssh_knownhosts_entry *parsed = nullptr;
        if (line.startsWith('#') || line.startsWith('@') ||
            ssh_known_hosts_parse_line(name.constData(), line.constData(), &parsed) != SSH_OK)
            continue;
        m_entries.push_back(
            {Key(std::exchange(parsed->publickey, nullptr)), file, number, revoked});
        ssh_knownhosts_entry_free(parsed);
    }
}

QStringList KnownHosts::keyTypes() const
{
    QStringList types;
    for (const Entry &entry : m_entries) {
        if (!entry.revoked)
            types.append(typeOf(entry.key.get()));
    }
    return types;
}

Result<> KnownHosts::verify(const Session &session, const Context &context) const
{
    ssh_key offered = nullptr;
    if (ssh_get_server_publickey(session.get(), &offered) != SSH_OK) {
        return Error{ErrorCode::HostKeyRejected,
                     Tr::tr("%1 showed no host key.").arg(m_target.hostName),
                     Tr::tr("Check that this is the port of its SSH server."), session.lastError()};
    }
    const Key key(offered);

    bool known = false;
    const Entry *other = nullptr;
    for (const Entry &entry : m_entries) {
        const bool same = ssh_key_cmp(entry.key.get(), offered, SSH_KEY_CMP_PUBLIC) == 0;
        if (same && entry.revoked) {
            return Error{ErrorCode::HostKeyRejected,
                         Tr::tr("The host key of %1 is revoked by line %2 of %3.")
                             .arg(m_target.hostName, QString::number(entry.line), entry.file),
                         Tr::tr("Ask the server's administrator for a new host key."),
                         fingerprintOf(offered)};
        }
        known = known || same;
        if (!entry.revoked && (!other || typeOf(entry.key.get()) == typeOf(offered)))
            other = &entry;
    }
    if (known)
        return {};
    if (!other)
        return admit(offered, context);

    const Command forget{"ssh-keygen", "-f", other->file, "-R", m_target.knownHostsName};
    return Error{
        ErrorCode::HostKeyRejected,
        Tr::tr("The host key of %1 has changed, so Traindock did not log in. The server was "
               "reinstalled, or someone is intercepting the connection.")
            .arg(m_target.hostName),
        Tr::tr("Ask its administrator. If the new key is right, forget the old one with: %1")
            .arg(forget.toShell()),
        Tr::tr("Shown now: %1\nKnown: %2 (line %3 of %4)")
            .arg(fingerprintOf(offered), fingerprintOf(other->key.get()),
                 QString::number(other->line), other->file)};
}

Result<> KnownHosts::admit(ssh_key key, const Context &context) const
{
    const HostKeyQuestion question{m_target.knownHostsName, typeOf(key), fingerprintOf(key),
                                   m_target.userKnownHosts.value(0)};
    const bool trusted =
        m_target.acceptsNewHostKeys ||
        (context.prompter && context.prompter->trustHostKey(question, context.stop));
    TD_CHECK(context.checkStop());
    if (!trusted) {
        return Error{context.prompter ? ErrorCode::HostKeyRejected : ErrorCode::LoginNeeded,
                     Tr::tr("The host key of %1 is not trusted yet.").arg(m_target.hostName),
                     Tr::tr("Connect again, and accept the key if its fingerprint is right."),
                     question.keyType + u' ' + question.fingerprint};
    }
    if (question.knownHostsFile.isEmpty())
        return {};
    if (const auto recorded = append(question.knownHostsFile, question.host, key); !recorded)
        context.report->warning(recorded.error());
    return {};
}

} // namespace td::ssh
