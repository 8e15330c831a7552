#include "tests/support/ScriptedServer.h"

#include "core/base/Tr.h"

namespace td::test {

std::shared_ptr<Machine> ScriptedServer::machineOf(const std::shared_ptr<ScriptedServer> &server)
{
    return std::make_shared<Machine>(server, std::make_shared<Secrets>(), server->runRoot());
}

QStringList ScriptedServer::states() const
{
    const std::lock_guard lock(m_mutex);
    QStringList all;
    for (const Json &container : m_containers)
        all.append(textOf(container["State"]["Status"]));
    return all;
}

void ScriptedServer::setStates(const char *state)
{
    const std::lock_guard lock(m_mutex);
    for (Json &container : m_containers)
        container["State"]["Status"] = state;
}

Result<std::unique_ptr<Process>> ScriptedServer::start(const Command &command, StreamMode mode,
                                                       const Context &context)
{
    // Docker is always called from a script: sh -c SCRIPT NAME docker VERB...
    const QStringList words = command.arguments().mid(5);
    Exit exit{0, "{}\n{}\n"};
    if (command.arguments().value(4) == u"docker") {
        const std::optional<Result<Exit>> forced =
            intercept ? intercept(words.first()) : std::nullopt;
        TD_TRY(outcome, forced ? *forced : answer(words));
        exit = outcome;
    } else if (command.arguments().value(3) != u"docker/describe.sh") {
        return m_local.start(command, mode, context);
    }
    return m_local.start(
        Command::script(
            R"(cat >/dev/null; printf %s "$1"; printf %s "$2" >&2; exit "$3")",
            {exit.output.constData(), exit.errors.constData(), QString::number(exit.code)}),
        mode, context);
}

Exit ScriptedServer::answer(const QStringList &words)
{
    const std::lock_guard lock(m_mutex);
    const auto valueOf = [&words](const char *option) {
        return words.value(words.indexOf(QLatin1StringView(option)) + 1);
    };
    const QString &verb = words.first();
    Exit exit;
    if (verb == u"create") {
        Json &container = m_containers[valueOf("--name")] = {{"Id", valueOf("--name")},
                                                             {"State", {{"Status", "created"}}}};
        for (qsizetype at = 0; (at = words.indexOf(u"--label", at) + 1) > 0;)
            container["Config"]["Labels"][words[at].section(u'=', 0, 0).toStdString()] =
                words[at].section(u'=', 1);
        exit.output = valueOf("--name").toUtf8();
    } else if (verb == u"start") {
        m_containers[words.last()]["State"]["Status"] = "running";
    } else if (verb == u"rm") {
        m_containers.remove(words.last());
    } else if (verb == u"ps" && words.contains(u"--quiet")) {
        const QByteArray key = valueOf("--filter").section(u'=', 1, 1).toUtf8();
        const QString value = valueOf("--filter").section(u'=', 2);
        for (const auto &[id, container] : m_containers.asKeyValueRange()) {
            if (value.isEmpty() ||
                textOf(member(container["Config"]["Labels"], key.constData())) == value)
                exit.output += id.toUtf8() + '\n';
        }
    } else if (verb == u"container") {
        Json found = Json::array();
        for (const QString &id : words) {
            if (m_containers.contains(id))
                found.push_back(m_containers[id]);
        }
        exit.output = jsonText(found);
    }
    return exit;
}

} // namespace td::test
