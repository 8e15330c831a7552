#include "ui/desktop/SingleInstance.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QLocalSocket>

namespace td::ui {
namespace {

/// Both folders are the user's alone.
QString socketPath(const QString &key)
{
    const QString runtime = qEnvironmentVariable("XDG_RUNTIME_DIR");
    return (runtime.isEmpty() ? cacheFolder(u"run"_s) : runtime) + u"/traindock-"_s +
           sha256Hex(key.toUtf8()).left(12);
}

} // namespace

SingleInstance::SingleInstance(const QString &key)
    : m_socket(socketPath(key)), m_lock(m_socket + u".lock"_s)
{
    m_lock.setStaleLockTime(0);
    m_server.setSocketOptions(QLocalServer::UserAccessOption);
    connect(&m_server, &QLocalServer::newConnection, this, &SingleInstance::admit);
}

bool SingleInstance::passOn(const Opening &opening)
{
    constexpr int kAnswerTimeoutMs = 10'000;
    // The other may be just starting, or just ending.
    for (int attempt = 0; attempt < 30; ++attempt) {
        if (m_lock.tryLock(attempt == 0 ? 0 : 100)) {
            QLocalServer::removeServer(m_socket);
            m_server.listen(m_socket);
            return false;
        }
        QLocalSocket socket;
        socket.connectToServer(m_socket);
        if (socket.waitForConnected(100)) {
            socket.write(jsonText(
                {{"operand", opening.operand}, {"server", opening.server}, {"run", opening.run}}));
            // A program that is quitting still accepts the connection, so only its answer counts.
            if (socket.waitForReadyRead(kAnswerTimeoutMs))
                return true;
            if (socket.state() == QLocalSocket::ConnectedState)
                return false;
        }
    }
    return false;
}

void SingleInstance::admit()
{
    while (QLocalSocket *socket = m_server.nextPendingConnection()) {
        connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
        connect(socket, &QLocalSocket::readyRead, this, [this, socket] {
            const Json json = parseJson(socket->peek(socket->bytesAvailable()));
            if (!json.is_object())
                return;
            socket->write("\n");
            socket->disconnectFromServer();
            emit asked({textOf(member(json, "operand")), textOf(member(json, "server")),
                        isTrue(member(json, "run"))});
        });
    }
}

} // namespace td::ui
