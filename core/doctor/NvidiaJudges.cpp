#include "core/base/Text.h"
#include "core/doctor/Cures.h"
#include "core/doctor/Judges.h"
#include "core/gpu/SmiOutput.h"
#include "core/project/Spec.h"
#include "core/runtime/docker/Passthrough.h"

namespace td::doctor::judge {
namespace {

Check missingDriver(const System &system)
{
    QString remedy = Tr::tr("Get the installer for the card (NVIDIA-Linux-….run) from nvidia.com "
                            "into your home on the server, then install it.");
    if (system.family == Family::Debian) {
        remedy = Tr::tr("Install it. apt needs the components contrib and non-free for that.");
    } else if (system.family == Family::Ubuntu) {
        remedy = Tr::tr("Install it. With no internet, first get the installer for the card "
                        "(NVIDIA-Linux-….run) from nvidia.com into your home on the server.");
    }
    return {Topic::Driver,
            State::Failed,
            Tr::tr("The NVIDIA driver is not installed."),
            Fault::DriverMissing,
            remedy,
            {Tr::tr("NVIDIA cards on the PCI bus: %1").arg(system.nvidiaCards)},
            cure::installDriver(system)};
}

/// Upgrades that nobody asked for explain why it worked yesterday.
void blameUnattendedUpgrades(Check &check, const System &system, const QString &package)
{
    const QStringList upgrades = system.unattended.filter(package);
    if (upgrades.isEmpty())
        return;
    check.evidence.append(u"unattended-upgrades: "_s + upgrades.last());
    check.remedy += u' ' + Tr::tr("An unattended upgrade brought this about. To prevent the next, "
                                  "add “%1” to Package-Blacklist in "
                                  "/etc/apt/apt.conf.d/50unattended-upgrades.")
                               .arg(u".*"_s + package);
}

/// nvidia-smi is there, and the kernel's module is not loaded.
Check unloadedDriver(const System &system, const Error &error)
{
    Check check = failure(Topic::Driver, Fault::DriverNotLoaded, error);
    const auto conclude = [&](Fault fault, const QString &summary, const QString &remedy,
                              const Cure &cure) {
        check.fault = fault;
        check.summary = summary;
        check.remedy = remedy;
        check.cure = cure;
    };
    check.evidence += system.kernelLog;
    if (!system.kernelsWithDriver.contains(system.kernel)) {
        if (system.kernelsWithDriver.isEmpty() && system.dkms.isEmpty()) {
            Check missing = missingDriver(system);
            missing.evidence = check.evidence << Tr::tr("No kernel has the module nvidia.");
            return missing;
        }
        conclude(Fault::KernelUpgrade, Tr::tr("The NVIDIA driver was lost in a kernel upgrade."),
                 system.dkms.isEmpty()
                     ? missingDriver(system).remedy
                     : Tr::tr("Have DKMS build it for this kernel, which takes its headers."),
                 cure::rebuildDriver(system));
        check.evidence
            << Tr::tr("Running kernel: %1").arg(system.kernel)
            << Tr::tr("The driver is built for: %1").arg(system.kernelsWithDriver.join(u", "))
            << system.dkms;
        blameUnattendedUpgrades(check, system, u"linux-image"_s);
    } else if (system.hasNouveau) {
        conclude(Fault::Nouveau, Tr::tr("The nouveau driver holds the cards."),
                 Tr::tr("Keep it from loading, so that NVIDIA's can."), cure::banNouveau(system));
        check.evidence << u"/proc/modules: nouveau"_s;
    } else if (system.hasSecureBoot) {
        conclude(Fault::SecureBoot, Tr::tr("Secure Boot keeps the NVIDIA driver from loading."),
                 Tr::tr("Enrol the key that signed it. At the restart, someone at the server's "
                        "console has to choose “Enroll MOK” and type the password you set."),
                 cure::enrolDriverKey(system));
        check.evidence << Tr::tr("Secure Boot is on, and the driver is built for this kernel.");
        check.certain = system.kernelLog.size() > system.kernelLog.filter(u"NVRM").size();
    } else {
        conclude(Fault::DriverNotLoaded, error.message,
                 Tr::tr("It is built for this kernel. Load it; if that fails, it says why."),
                 {{u"sudo modprobe nvidia"_s}});
    }
    return check;
}

Check brokenDriver(const System &system, const Error &error)
{
    const DriverTrouble trouble = driverTroubleOf(error.detail.toUtf8(), 0);
    if (trouble == DriverTrouble::NotLoaded)
        return unloadedDriver(system, error);
    if (trouble != DriverTrouble::Mismatch) {
        Check check =
            failure(Topic::Driver, Fault::Unknown, error, {{u"sudo dmesg | grep NVRM"_s}});
        check.evidence += system.kernelLog;
        return check;
    }
    Check check = failure(Topic::Driver, Fault::DriverMismatch, error, {{u"sudo reboot"_s}});
    if (!system.loadedDriver.isEmpty())
        check.evidence << Tr::tr("Loaded in the kernel: %1").arg(system.loadedDriver);
    blameUnattendedUpgrades(check, system, u"nvidia"_s);
    return check;
}

} // namespace

OptionalCheck driver(const ServerReport &report)
{
    const System &system = report.system;
    if (report.engine().hasSlurm()) // The cards are in its nodes.
        return {};
    if (!report.gpus)
        return brokenDriver(system, report.gpus.error());
    const GpuStatus found{*report.gpus};
    if (found.gpus.isEmpty() && system.nvidiaCards > 0)
        return missingDriver(system);
    if (found.gpus.isEmpty())
        return Check{Topic::Driver, State::Ok, Tr::tr("None; runs use the CPU")};

    QList<int> lost;
    for (const Gpu &gpu : found.gpus) {
        if (gpu.isLost)
            lost.append(gpu.index);
    }
    if (lost.isEmpty()) {
        return Check{Topic::Driver, State::Ok,
                     Tr::tr("%1 found, with driver %2").arg(found.gpus.size()).arg(found.driver())};
    }
    return Check{
        Topic::Driver,
        lost.size() == found.gpus.size() ? State::Failed : State::Warning,
        Tr::tr("The driver has lost GPU %1.").arg(joinNumbers(lost, u", ")),
        Fault::LostCard,
        Tr::tr("Runs leave it out. A restart usually brings it back; if it is lost again, have "
               "its power cables, seating and cooling checked."),
        QStringList{Tr::tr("nvidia-smi reaches %1 of %2 cards.")
                        .arg(found.gpus.size() - lost.size())
                        .arg(found.gpus.size())} +
            system.kernelLog,
        {{u"sudo reboot"_s}}};
}

OptionalCheck toolkit(const ServerReport &report)
{
    if (!report.gpuMethod)
        return {};
    const Result<GpuPassthrough> &method = *report.gpuMethod;
    if (method)
        return Check{Topic::Toolkit, State::Ok, gpuPassthroughTitle(*method)};
    if (method.error().code != ErrorCode::InvalidInput)
        return failure(Topic::Toolkit, Fault::Unknown, method.error());
    return failure(Topic::Toolkit, Fault::ToolkitMissing, method.error(),
                   report.engine().kind == RuntimeKind::Podman
                       ? Cure{{u"sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml"_s}}
                       : cure::installToolkit(report.system));
}

OptionalCheck leftovers(const ServerReport &report)
{
    const System &system = report.system;
    if (system.leftovers.isEmpty() && !system.hasTwoPackageLists)
        return {};
    QStringList evidence = system.leftovers;
    if (system.hasTwoPackageLists)
        evidence << u"/etc/apt/sources.list.d/nvidia-docker.list"_s;
    return Check{Topic::Leftovers,
                 State::Warning,
                 system.leftovers.isEmpty()
                     ? Tr::tr("nvidia-docker's package list is still beside the toolkit's.")
                     : Tr::tr("Parts of nvidia-docker 1 are still installed."),
                 Fault::NvidiaDocker1,
                 Tr::tr("Traindock does not use them, and they get in the way of installing the "
                        "NVIDIA Container Toolkit. Remove them once no container needs them."),
                 evidence,
                 cure::removeNvidiaDocker1(system)};
}

OptionalCheck gpuTrial(const ServerReport &report)
{
    if (!report.gpuMethod || !*report.gpuMethod)
        return {};
    if (!report.gpuTrial)
        return Check{Topic::GpuTrial, State::Skipped, Tr::tr("“Test connection” tries one")};
    const QString said = lastLines(report.gpuTrial->errors + report.gpuTrial->output, 6);
    if (report.gpuTrial->ok() && said.contains(u"UUID"))
        return Check{Topic::GpuTrial, State::Ok, Tr::tr("It got its GPU")};

    Check check = failure(Topic::GpuTrial, Fault::NoGpuInContainer,
                          {ErrorCode::Failed, Tr::tr("A container does not get a GPU."),
                           Tr::tr("Install the NVIDIA Container Toolkit anew."), said},
                          cure::installToolkit(report.system));
    if (report.engine().kind == RuntimeKind::Podman && !said.contains(u"CDI")) {
        check.remedy = Tr::tr("Podman needs nothing but the CDI devices for this. Show its message "
                              "to the server's administrator.");
        check.cure = {};
    } else if (said.contains(u"could not select device driver")) {
        check.fault = Fault::DockerNotRestarted;
        check.remedy = Tr::tr("Docker looks for the toolkit only when it starts. Restart it.");
        check.cure = {{u"sudo systemctl restart docker"_s}};
    } else if (said.contains(u"CDI")) {
        check.remedy = Tr::tr("The list of CDI devices is older than the driver. Write it anew.");
        check.cure = {{u"sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml"_s}};
        check.certain = false;
    } else if (said.contains(u"NVML: Unknown Error")) {
        check.remedy = Tr::tr("Its control group denies the devices. Unless Docker is rootless, "
                              "the toolkit's no-cgroups has to be false.");
        check.cure = {
            {u"sudo nvidia-ctk config --in-place --set nvidia-container-cli.no-cgroups=false"_s}};
        check.certain = false;
    } else {
        // The trial's own bare image may be at fault, unless the toolkit has spoken.
        check.certain = said.contains(u"nvidia-container");
    }
    return check;
}

} // namespace td::doctor::judge
