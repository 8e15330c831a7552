#include "core/environment/InstallSteps.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/ShellWords.h"
#include "core/base/Units.h"

#include <QRegularExpression>

namespace td {
namespace {

const QString kPip = u"python -m pip install --no-cache-dir"_s;
const QString kUvPip =
    uR"re(uv pip install --no-cache --compile-bytecode --break-system-packages --python "$(command -v python)")re"_s;

/// A line end would begin another instruction.
QString shellWords(const QStringList &words)
{
    return joinShellWords(words).replace(u'\n', u' ');
}

QString copyStep(const QString &from, const QString &to)
{
    static const QRegularExpression plain(uR"(\A[\w./][\w./+-]*\z)"_s);
    if (from.contains(plain))
        return u"COPY %1 %2\n"_s.arg(from, to);
    return u"COPY %1\n"_s.arg(QString::fromUtf8(jsonText(Json::array({from, to}))).simplified());
}

class InstallWriter
{
public:
    InstallWriter(const ProjectNeeds &needs, const InstallRequest &request)
        : m_needs(needs),
          m_lists(needs.dependencies),
          m_request(request),
          m_pip(request.installer == Installer::Uv ? kUvPip : kPip)
    {}

    InstallSteps write()
    {
        const auto isPackage = [](const PythonProject &project) { return project.isPackage; };
        const PythonProject *synced = projectForUv();
        const bool usesConda =
            m_request.installer == Installer::Conda && !m_lists.condaFile.isEmpty();
        m_result.copiesCode =
            synced || m_lists.needsCode || std::ranges::any_of(m_lists.projects, isPackage);
        addPrograms();
        if (m_request.installer == Installer::Uv || synced ||
            !std::ranges::all_of(m_lists.projects, isPackage))
            add(u"RUN %1 uv\n"_s.arg(kPip));

        // What is installed later decides on a version, and that should be the project. But uv and
        // conda make an environment of their own, which does not exist before.
        if (!synced && !usesConda)
            addTensorBoard();
        copyLists();
        if (synced)
            syncWithUv(*synced);
        else if (usesConda)
            createWithConda();
        else
            installLists();
        if (!synced) {
            for (const PythonProject &project : m_lists.projects)
                installProject(project, usesConda);
            installUnlisted();
        }
        if (synced || usesConda)
            addTensorBoard();
        const auto isOpenCv = [](const Requirement &one) {
            return one.name.startsWith(u"opencv") || one.name.startsWith(u"mmcv") ||
                   one.name == u"ultralytics" || one.name == u"mmengine";
        };
        if (m_needs.isYoloV5 || std::ranges::any_of(m_lists.packages, isOpenCv))
            add(templatePart(u"opencv"_s));
        m_result.reasons += m_lists.notes;
        return m_result;
    }

private:
    void add(const QString &step) { m_result.steps.append(step); }
    void explain(const QString &reason) { m_result.reasons.append(reason); }

    [[nodiscard]] QString inBuild(const QString &path) const
    {
        return (m_result.copiesCode ? u"./"_s : u"/opt/project/"_s) + path;
    }

    [[nodiscard]] const PythonProject *projectForUv() const
    {
        if (m_lists.uvProject() && m_request.installer != Installer::Conda)
            return m_lists.uvProject();
        const bool isOnlyList =
            m_request.installer == Installer::Uv && m_lists.requirementFiles.isEmpty() &&
            m_lists.projects.size() == 1 && !m_lists.inputs.filter(u"pyproject.toml"_s).isEmpty();
        return isOnlyList ? &m_lists.projects.first() : nullptr;
    }

    void addPrograms()
    {
        const auto program = [this](const QString &name, const QString &packages,
                                    const QString &purpose) {
            add(templatePart(
                u"program"_s,
                {{u"PROGRAM"_s, name}, {u"PACKAGES"_s, packages}, {u"PURPOSE"_s, purpose}}));
        };
        if (m_lists.needsGit)
            program(u"git"_s, u"git ca-certificates"_s, u"Some dependencies come from git."_s);
        if (m_needs.usesMpi)
            program(u"mpirun"_s, u"openmpi-bin libopenmpi-dev g++"_s, u"The code uses MPI."_s);
        if (m_lists.needsCompiler || m_lists.needsGit || m_needs.compilesAtRunTime) {
            program(u"g++"_s, u"g++ make"_s, u"Extensions and torch.compile need a C compiler."_s);
        }
    }

    void addTensorBoard()
    {
        if (m_request.addsTensorBoard)
            add(templatePart(u"tensorboard"_s, {{u"PIP"_s, m_pip}}));
    }

    void copyLists()
    {
        if (m_lists.isEmpty()) {
            add(templatePart(u"requirements"_s));
            return;
        }
        QString step = u"# The image is built again only when one of these changes.\n"_s;
        for (const QString &path : m_lists.inputs)
            step += copyStep(path, inBuild(path));
        add(step);
        if (m_result.copiesCode) {
            add(u"# Installing takes the code. A run's snapshot lies over this copy, so edits need "
                u"no new image.\nCOPY . .\n"_s);
        }
        if (m_lists.takesVersionFromGit) {
            add(u"# The version would come from git, and the image has no .git.\n"
                u"ARG SETUPTOOLS_SCM_PRETEND_VERSION=0.0.0\n"_s);
        }
    }

    void syncWithUv(const PythonProject &project)
    {
        QStringList options{u"--project"_s, project.folder};
        for (const QString &extra : project.extras)
            options << u"--extra"_s << extra;
        add(templatePart(u"uv"_s, {{u"OPTIONS"_s, shellWords(options)}}));
        m_pip = kUvPip;
        explain(project.hasUvLock ? Tr::tr("uv installs the versions in uv.lock.")
                                  : Tr::tr("uv installs what pyproject.toml lists."));
    }

    void createWithConda()
    {
        // CUDA 13 has dropped older cards, and 12.6 works with every driver from 525 on.
        const QVersionNumber offered = m_request.server.cuda();
        const bool hasNewCard = std::ranges::any_of(m_request.server.gpus, [](const Gpu &gpu) {
            return gpu.capability >= QVersionNumber(7, 5);
        });
        const QVersionNumber limit = hasNewCard ? QVersionNumber(13, 0) : QVersionNumber(12, 6);
        const QVersionNumber cuda = offered.isNull() ? limit : std::min(offered, limit);
        add(templatePart(u"conda"_s, {{u"CUDA"_s, cuda.toString()},
                                      {u"FILE"_s, shellWords({inBuild(m_lists.condaFile)})}}));
        explain(Tr::tr("conda makes the environment of %1.").arg(m_lists.condaFile));
    }

    void installLists()
    {
        // Its build imports the PyTorch that is installed.
        const QString isolation =
            m_lists.names(u"flash-attn"_s) ? u" --no-build-isolation"_s : QString();
        QMap<QString, QStringList> byFolder;
        for (const QString &file : m_lists.requirementFiles) {
            // A path in a list starts at the folder in which the list is meant to be used.
            const int depth = file.section(u'/', -2, -2) == u"requirements" ? -3 : -2;
            const QString folder =
                file.count(u'/') >= -depth - 1 ? file.section(u'/', 0, depth) : QString();
            byFolder[folder] << u"-r"_s << file.mid(folder.isEmpty() ? 0 : folder.size() + 1);
        }
        for (const auto &[folder, options] : byFolder.asKeyValueRange()) {
            add(u"RUN cd %1 \\\n    && %2%3 %4\n"_s.arg(shellWords({inBuild(folder)}), m_pip,
                                                        isolation, shellWords(options)));
        }
        if (!byFolder.isEmpty())
            explain(Tr::tr("It installs %1.").arg(m_lists.requirementFiles.join(u", ")));

        const bool takesConda = m_lists.requirementFiles.isEmpty() || m_lists.condaHasAll;
        const QStringList copied =
            m_lists.listed + (takesConda ? m_lists.condaForPip : QStringList());
        if (copied.isEmpty())
            return;
        add(u"# pip cannot read the project's list, so this is a copy. Keep the two alike.\n"
            u"RUN %1 %2\n"_s.arg(m_pip, shellWords(copied)));
        explain(m_lists.listed.isEmpty()
                    ? Tr::tr("pip installs the Python packages of %1, from a copy of the list. The "
                             "template conda would read the file itself.")
                          .arg(m_lists.condaFile)
                    : Tr::tr("pip installs the project's packages, from a copy of their list."));
    }

    void installProject(const PythonProject &project, bool isAfterConda)
    {
        if (!project.isPackage) {
            QStringList options{
                u"-r"_s, inBuild(project.folder + u"/pyproject.toml"_s).replace(u"/./"_s, u"/"_s)};
            for (const QString &extra : project.extras)
                options << u"--extra"_s << extra;
            add(u"RUN %1 %2\n"_s.arg(kUvPip, shellWords(options)));
            explain(Tr::tr("It installs what pyproject.toml lists."));
            return;
        }
        QString step;
        if (project.compilesCuda) {
            QStringList cards;
            for (const Gpu &gpu : m_request.server.gpus)
                cards.append(gpu.capability.toString());
            cards.removeAll(QString());
            cards.removeDuplicates();
            step = u"# A build sees no GPU, so the cards to compile for are named.\n"
                   u"ARG FORCE_CUDA=1\nARG TORCH_CUDA_ARCH_LIST=\"%1+PTX\"\n"_s.arg(
                       cards.isEmpty() ? u"7.5;8.0"_s : cards.join(u';'));
        }
        if (project.buildsInPlace && !isAfterConda)
            step += u"RUN %1 \"setuptools<82\" wheel\n"_s.arg(m_pip);
        const QString path = project.folder == u"." ? project.folder : u"./"_s + project.folder;
        const QString extras =
            project.extras.isEmpty() ? QString() : u'[' + project.extras.join(u',') + u']';
        add(step + u"RUN %1%2 -e %3\n"_s.arg(
                       m_pip, project.buildsInPlace ? u" --no-build-isolation"_s : QString(),
                       shellWords({path + extras})));
        explain(project.folder == u"."
                    ? Tr::tr("The project installs itself as a package, with what that needs.")
                    : Tr::tr("%1 is installed as a package, with what that needs.")
                          .arg(project.folder));
    }

    void installUnlisted()
    {
        static const QRegularExpression ofBase(
            uR"(\A(torch(vision|audio)?|tensorflow|keras|numpy)\z)"_s);
        const BaseImage &base = m_request.base;
        if (!base.framework.isEmpty())
            add(u"RUN %1 %2\n"_s.arg(m_pip, shellWords(base.framework)));
        QStringList packages = m_needs.unlisted;
        packages.removeIf([&](const QString &name) {
            return (!base.isPlain && name.contains(ofBase)) ||
                   (name == u"tensorboard" && m_request.addsTensorBoard) ||
                   (name == u"jax" && !base.framework.isEmpty());
        });
        if (packages.isEmpty())
            return;
        add(u"# The code imports these, and no list names them.\nRUN %1 %2\n"_s.arg(
            m_pip, shellWords(packages)));
        explain(Tr::tr("The code imports packages that no list names, so it installs them too: %1.")
                    .arg(packages.join(u", ")));
    }

    const ProjectNeeds &m_needs;
    const Dependencies &m_lists;
    const InstallRequest &m_request;
    QString m_pip;
    InstallSteps m_result;
};

} // namespace

InstallSteps installSteps(const ProjectNeeds &needs, const InstallRequest &request)
{
    return InstallWriter(needs, request).write();
}

QString templatePart(const QString &name, const QMap<QString, QString> &values)
{
    QString text = QString::fromUtf8(
        readSmallFile(u":/templates/%1.part"_s.arg(name), kMiB).value_or(QByteArray()));
    for (const auto &[key, value] : values.asKeyValueRange())
        text.replace(u'@' + key + u'@', value);
    return text;
}

} // namespace td
