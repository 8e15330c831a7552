#include "core/ssh/AgentRelay.h"

#include "core/base/Units.h"

#include <QDataStream>
#include <QLocalSocket>

namespace td::ssh {
namespace {

// A message, like each text in it, is a big-endian length and that many bytes, as QDataStream has
// it.
constexpr quint8 kKeysAnswer = 12;

std::optional<QByteArray> readMessage(QLocalSocket &socket, const std::stop_token &stop)
{
    QDataStream stream(&socket);
    while (!stop.stop_requested() && socket.bytesAvailable() < kMiB) {
        QByteArray message;
        stream.startTransaction();
        stream >> message;
        if (stream.commitTransaction())
            return message;
        if (!socket.waitForReadyRead(20) && socket.state() != QLocalSocket::ConnectedState)
            break;
    }
    return {};
}

void writeMessage(QLocalSocket &socket, const QByteArray &message)
{
    QDataStream stream(&socket);
    stream << message;
    socket.waitForBytesWritten();
}

QByteArray withChosenKeys(const QByteArray &answer, const AgentRelay::Chooser &choose)
{
    QDataStream in(answer);
    quint8 type = 0;
    quint32 count = 0;
    in >> type >> count;
    if (type != kKeysAnswer)
        return answer;
    QByteArrayList keys;
    for (QByteArray key, comment; keys.size() < count && !in.atEnd();) {
        in >> key >> comment;
        keys.append(key.toBase64());
    }
    const QByteArrayList chosen = choose(keys);
    QByteArray shorter;
    QDataStream out(&shorter, QIODevice::WriteOnly);
    out << type << quint32(chosen.size());
    for (const QByteArray &key : chosen)
        out << QByteArray::fromBase64(key) << QByteArray("key");
    return shorter;
}

} // namespace

AgentRelay::AgentRelay(const QString &agentSocket, Fd toLibssh, Chooser choose)
    : m_thread([agentSocket, near = std::move(toLibssh),
                choose = std::move(choose)](const std::stop_token &stop) mutable {
          QLocalSocket client;
          QLocalSocket agent;
          client.setSocketDescriptor(near.release());
          agent.connectToServer(agentSocket);
          while (const auto request = readMessage(client, stop)) {
              writeMessage(agent, *request);
              const auto answer = readMessage(agent, stop);
              if (!answer)
                  return;
              writeMessage(client, withChosenKeys(*answer, choose));
          }
      })
{}

} // namespace td::ssh
