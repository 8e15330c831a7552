#include "core/doctor/Check.h"

#include "core/base/Tr.h"

namespace td::doctor {

QString topicTitle(Topic topic)
{
    const std::array titles{Tr::tr("Login"),
                            Tr::tr("Port forwarding"),
                            Tr::tr("Docker"),
                            Tr::tr("Storage driver"),
                            Tr::tr("Space for images"),
                            Tr::tr("Folder for runs"),
                            Tr::tr("GPUs"),
                            Tr::tr("GPUs in containers"),
                            Tr::tr("Docker's settings"),
                            Tr::tr("Old NVIDIA tools"),
                            Tr::tr("Trial container"),
                            Tr::tr("Tools"),
                            Tr::tr("Docker's confinement"),
                            Tr::tr("Podman"),
                            Tr::tr("Apptainer"),
                            Tr::tr("Own environment"),
                            Tr::tr("Slurm"),
                            Tr::tr("After a logout")};
    return titles.at(size_t(topic));
}

QString Cure::caution() const
{
    if (!commands.filter(u"reboot").isEmpty())
        return Tr::tr("This restarts the server, which ends everyone's jobs.");
    if (!commands.filter(u"restart docker").isEmpty())
        return Tr::tr("This restarts Docker, which ends everyone's containers.");
    return {};
}

QString Cure::offlineText() const
{
    if (offline.isEmpty())
        return {};
    QStringList lines{u"# "_s + Tr::tr("On a computer with internet and the same system:")};
    lines << download
          << u"# "_s + Tr::tr("Upload the folder “packages” to your home on the server. There:")
          << offline;
    return lines.join(u'\n');
}

QString Check::toText() const
{
    const std::array marks{Tr::tr("ok"), Tr::tr("skipped"), Tr::tr("warning"), Tr::tr("FAILED")};
    QStringList lines{marks.at(size_t(state)).leftJustified(8) + topicTitle(topic) + u": "_s +
                      summary + (certain ? QString() : u' ' + Tr::tr("(not certain)"))};
    const auto add = [&lines](int indent, const QString &text) {
        for (const QString &line : text.split(u'\n', Qt::SkipEmptyParts))
            lines.append(QString(indent, u' ') + line);
    };
    add(12, evidence.join(u'\n'));
    add(8, remedy);
    add(12, cure.commands.join(u'\n'));
    add(8, cure.caution());
    if (!cure.offline.isEmpty())
        add(8, Tr::tr("If the server has no internet:"));
    add(12, cure.offlineText());
    return lines.join(u'\n');
}

Json Check::toJson() const
{
    return {{"check", kTopicNames.name(topic)},
            {"state", kStateNames.name(state)},
            {"cause", kFaultNames.name(fault)},
            {"certain", certain},
            {"summary", summary},
            {"evidence", evidence},
            {"remedy", remedy},
            {"commands", cure.commands},
            {"offline", {{"download", cure.download}, {"commands", cure.offline}}}};
}

} // namespace td::doctor
