#include "ui/live/OneTimeAddress.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace td::ui {

QUrl makeOneTimeAddress(const QUrl &target, QObject *owner)
{
    constexpr qint64 kLongestRequest = 1 << 16;
    const QString path = u'/' + randomHex(32);
    auto *server = new QTcpServer(owner);
    server->listen(QHostAddress::LocalHost);
    QTimer::singleShot(std::chrono::minutes(1), server, &QObject::deleteLater);
    QObject::connect(server, &QTcpServer::newConnection, server, [=] {
        QTcpSocket *client = server->nextPendingConnection();
        client->setReadBufferSize(kLongestRequest);
        QObject::connect(client, &QTcpSocket::readyRead, client, [=] {
            if (!client->peek(kLongestRequest).contains("\r\n\r\n"))
                return;
            const bool isRight = server->isListening() &&
                                 client->readAll().startsWith("GET " + path.toLatin1() + ' ');
            if (isRight)
                server->close();
            client->write(isRight ? "HTTP/1.1 302 Found\r\nLocation: " + target.toEncoded()
                                  : QByteArray("HTTP/1.1 404 Not Found"));
            client->write("\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
            client->disconnectFromHost();
        });
    });
    return {u"http://127.0.0.1:%1%2"_s.arg(server->serverPort()).arg(path)};
}

} // namespace td::ui
