#include "core/doctor/System.h"

#include "core/base/KeyedLines.h"
#include "core/base/Tr.h"

#include "core/base/Units.h"
#include <QRegularExpression>

namespace td::doctor {
namespace {

Family familyOf(const KeyedLines &said)
{
    if (said.has("apt-get"))
        return said.has("ubuntu") ? Family::Ubuntu : Family::Debian;
    if (said.has("zypper"))
        return Family::Suse;
    return said.has("yum") ? Family::RedHat : Family::Other;
}

} // namespace

Result<System> readSystem(Runner &host, const QString &dockerFolder, const QString &runRoot,
                          const Context &context)
{
    static const QRegularExpression foreign(uR"([^A-Za-z0-9._+-])"_s);
    TD_TRY(exit, host.run(Command::script(Script::load("system-facts"), {dockerFolder, runRoot}),
                          context));
    const KeyedLines said(exit.output);
    System system{.family = familyOf(said),
                  .name = said.first("name"),
                  .kernel = said.first("kernel").remove(foreign),
                  .nvidiaCards = int(said.all("card").size()),
                  .loadedDriver = said.first("loaded"),
                  .hasNouveau = said.has("nouveau"),
                  .kernelsWithDriver = said.all("built"),
                  .dkms = said.all("dkms"),
                  .hasSecureBoot = said.has("secure-boot"),
                  .kernelLog = said.all("log"),
                  .unattended = said.all("unattended"),
                  .hasDockerProgram = said.has("docker"),
                  .toolkitPrograms = said.all("toolkit"),
                  .leftovers = said.all("leftover"),
                  .hasTwoPackageLists = said.all("list").size() > 1,
                  .dockerDisk = parseFilesystem(said.first("docker-disk").toUtf8()),
                  .runDisk = parseFilesystem(said.first("run-disk").toUtf8()),
                  .hasRemoteRunDisk = said.has("remote-root"),
                  .poorTools = said.all("poor"),
                  .endedAtLogout = said.all("logout"),
                  .hasSlurmProgram = said.has("sbatch")};
    for (const QString &line : said.all("data-disk")) {
        const Filesystem disk{line.section(u' ', 1), line.section(u' ', 0, 0).toLongLong() * kKiB};
        if (disk.free > system.dataDisk.value_or(Filesystem()).free)
            system.dataDisk = disk;
    }
    if (said.has("settings"))
        system.daemonJson = QByteArray::fromHex(said.first("settings").toLatin1());
    return system;
}

} // namespace td::doctor
