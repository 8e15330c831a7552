#include "core/plan/Rendezvous.h"

#include "core/run/Ports.h"
#include "core/run/Run.h"

#include <QHostAddress>
#include <QRegularExpression>

namespace td {
namespace {

// Prints "ADDRESS INTERFACE" lines, after the address that this login came to.
constexpr const char *kListAddresses = R"sh(PATH=$PATH:/usr/sbin:/sbin
set -- $SSH_CONNECTION; echo "$3"
ip -o -4 addr show scope global | awk '{ sub("/.*", "", $4); print $4, $2 }' | grep . ||
    hostname -I | tr ' ' '\n')sh";

struct Address
{
    QString text;
    QString interface;
};

QString interfaceName(const QString &text)
{
    static const QRegularExpression name(uR"(\A[\w.-]{1,15}\z)"_s);
    return text.contains(name) ? text : QString();
}

Result<QList<Address>> addressesOf(Machine &server, const Context &context)
{
    TD_TRY(exit, server.host().run(Command::script(kListAddresses), context));
    const QStringList lines = QString::fromUtf8(exit.output).split(u'\n');
    QList<Address> addresses;
    for (const QString &line : lines.mid(1, 32)) {
        const QHostAddress address(line.section(u' ', 0, 0));
        const QString interface = interfaceName(line.section(u' ', 1, 1));
        if (address.protocol() == QAbstractSocket::IPv4Protocol &&
            !interface.startsWith(u"docker") && !interface.startsWith(u"br-")) {
            addresses.insert(address.toString() == lines.first() ? 0 : addresses.size(),
                             {address.toString(), interface});
        }
    }
    return addresses;
}

} // namespace

Result<QList<Rendezvous>> arrangeRendezvous(const QList<Machine *> &servers, const Context &context)
{
    TD_TRY(port, chooseFreePort(*servers.first(), context));
    const int nodes = int(servers.size());
    if (nodes == 1)
        return QList{Rendezvous{port}};

    TD_TRY(addresses, addressesOf(*servers.first(), context));
    QStringList tried;
    qsizetype furthest = 1;
    for (const auto &[address, interface] : addresses) {
        QList<Rendezvous> all{{port, address, nodes, 0, interface}};
        for (Machine *server : servers.mid(1)) {
            TD_TRY(exit, server->host().run(Command::script(Script::load("try-route"),
                                                            {address, QString::number(port)}),
                                            context));
            if (!exit.ok())
                break;
            all.append({port, address, nodes, int(all.size()),
                        interfaceName(QString::fromUtf8(exit.output).trimmed())});
        }
        if (all.size() == nodes)
            return all;
        furthest = std::max(furthest, all.size());
        tried.append(address);
    }
    return Error{
        ErrorCode::InvalidInput,
        Tr::tr("%1 cannot reach %2 on port %3.")
            .arg(servers[furthest]->name(), servers.first()->name(), QString::number(port)),
        Tr::tr("Servers that train together need an IPv4 network between them, with no "
               "firewall on it."),
        Tr::tr("Addresses tried: %1").arg(tried.join(u", "))};
}

} // namespace td
