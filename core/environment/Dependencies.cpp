#include "core/environment/Dependencies.h"

#include "core/environment/Toml.h"
#include "core/project/PythonText.h"
#include "core/project/Yaml.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

constexpr qsizetype kMostInputs = 100;

QString pathIn(const QString &folder, const QString &name)
{
    return QDir::cleanPath(folder + u'/' + name);
}

QString parentOf(const QString &path)
{
    return pathIn(path, u".."_s);
}

/// At most one for training and one for GPUs, since those for GPUs often exclude each other.
QStringList usefulExtras(const QStringList &names)
{
    static const QRegularExpression training(uR"(\A(train(ing)?|finetun(e|ing))\z)"_s);
    static const QRegularExpression gpu(uR"(\A(gpu|cuda|cuda12|cu12\d)\z)"_s);
    return names.filter(training).mid(0, 1) + names.filter(gpu).mid(0, 1);
}

QStringList keysOf(const Json &object)
{
    QStringList keys;
    for (const auto &item : object.items())
        keys.append(QString::fromStdString(item.key()));
    return object.is_object() ? keys : QStringList();
}

class DependencyReader
{
public:
    explicit DependencyReader(const FolderScan &scan) : m_scan(scan) {}

    void readFolder(const QString &folder)
    {
        for (const QString &file : requirementFilesIn(folder)) {
            if (m_found.inputs.contains(file) || readCondaList(file))
                continue;
            m_found.requirementFiles.append(file);
            readRequirements(file);
        }
        readProject(folder);
        static const QRegularExpression conda(uR"(\A(environment|env|conda)([_.-].*)?\.ya?ml\z)"_s);
        QStringList environments = namesIn(folder).filter(conda);
        std::ranges::stable_sort(environments, {}, [](const QString &name) {
            return std::pair(!name.contains(u"gpu") && !name.contains(u"cuda"), name.size());
        });
        if (!environments.isEmpty())
            readConda(pathIn(folder, environments.first()));
        if (m_found.isEmpty())
            readPipfile(pathIn(folder, u"Pipfile"_s));
        const QString pinned = m_scan.read(pathIn(folder, u".python-version"_s)).trimmed();
        if (const auto version = QVersionNumber::fromString(pinned); version.segmentCount() > 1)
            askPython(u"==%1.%2.*"_s.arg(version.majorVersion()).arg(version.minorVersion()));
    }

    [[nodiscard]] const Dependencies &found() const { return m_found; }

private:
    [[nodiscard]] QStringList namesIn(const QString &folder) const
    {
        const QString prefix = folder == u"." ? QString() : folder + u'/';
        QStringList names;
        for (const QString &file : m_scan.files) {
            if (file.startsWith(prefix) && file.indexOf(u'/', prefix.size()) < 0)
                names.append(file.mid(prefix.size()));
        }
        return names;
    }

    /// The main list, and one for training if there is one.
    [[nodiscard]] QStringList requirementFilesIn(const QString &folder) const
    {
        static const QRegularExpression list(uR"((?i)\Arequirements?([_./-].*)?\.txt\z)"_s);
        static const QRegularExpression unwanted(
            u"dev|test|doc|lint|demo|optional|mac|win|cpu|rocm|npu|build|constraint"_s);
        static const QRegularExpression main(
            uR"([_./-](gpu|cuda|base|main|runtime|common|core|prod|requirements)\.txt\z)"_s);
        QStringList names = namesIn(folder);
        for (const QString &name : namesIn(pathIn(folder, u"requirements"_s)))
            names.append(u"requirements/"_s + name);
        names = names.filter(list);
        names.removeIf([](const QString &name) { return name.contains(unwanted); });
        const QStringList first = names.contains(u"requirements.txt")
                                      ? QStringList{u"requirements.txt"_s}
                                      : (names.filter(main) + names).mid(0, 1);
        QStringList files;
        for (const QString &name : first + names.filter(u"train"_s).mid(0, 1))
            files.append(pathIn(folder, name));
        return files;
    }

    /// False if it was read before, or cannot be taken into an image.
    bool takeInput(const QString &path, const QString &user = {})
    {
        if (m_found.inputs.contains(path) || m_found.inputs.size() >= kMostInputs)
            return false;
        if (path.startsWith(u"..") || path.startsWith(u'/') || !m_scan.has(path)) {
            m_found.notes.append(
                Tr::tr("%1 names %2, which is not in the project's folder, so the build will fail.")
                    .arg(user, path));
            return false;
        }
        m_found.inputs.append(path);
        return true;
    }

    void askPython(const QString &specifiers)
    {
        m_found.python += (m_found.python.isEmpty() ? QString() : u","_s) + specifiers;
    }

    void take(std::optional<Requirement> requirement, const QString &source)
    {
        if (!requirement)
            return;
        requirement->source = source;
        m_found.needsGit |= requirement->text.contains(u"git+");
        if (requirement->name == u"python")
            askPython(requirement->specifiers);
        else
            m_found.packages.append(*requirement);
    }

    /// Gives the file that the line includes, if it does. Paths to install start at `start`.
    QString readPipLine(const QString &line, const QString &file, const QString &start)
    {
        static const QRegularExpression include(
            uR"(\A(?:-[rc]\s*|--(?:requirement|constraint)[\s=]+)(?:file:)?(?!\w+://)(.+))"_s);
        static const QRegularExpression local(
            uR"(\A(-e\s*|--editable[\s=]+|-f\s*|--find-links[\s=]+)?(?:file:)?((?:\.|[\w-]+/|[\w.+-]+\.whl)[^\s\[;#:]*)(?:[\s\[;#].*)?\z)"_s);
        m_found.needsGit |= line.contains(u"git+");
        if (const auto match = include.match(line); match.hasMatch())
            return pathIn(parentOf(file), match.captured(1).trimmed());
        if (const auto match = local.match(line); match.hasMatch()) {
            m_found.needsCode = true;
            // An edit must rebuild the image if that holds a copy, and not if it is editable.
            const QString path = pathIn(start, match.captured(2));
            if (path != u"." && !match.captured(1).contains(u"-e"))
                takeInput(path, file);
        } else if (line.contains(u"@ file:///")) {
            m_found.notes.append(Tr::tr("%1 names files of the computer on which it was made, so "
                                        "the build will fail. Take out each “@ file:///…”.")
                                     .arg(file));
        } else {
            take(parseRequirement(line), file);
        }
        return {};
    }

    void readRequirements(const QString &first, const QString &user = {})
    {
        static const QRegularExpression comment(uR"((^|\s)#.*)"_s,
                                                QRegularExpression::MultilineOption);
        QList<std::pair<QString, QString>> pending{{first, user}};
        while (!pending.isEmpty()) {
            const auto [file, includer] = pending.takeFirst();
            if (!takeInput(file, includer))
                continue;
            const QString text = m_scan.read(file).remove(u"\\\n"_s).replace(comment, u"\\1"_s);
            for (const QString &line : text.split(u'\n')) {
                const QString included = readPipLine(line.trimmed(), file, parentOf(first));
                if (!included.isEmpty())
                    pending.append({included, file});
            }
        }
    }

    /// False unless the file is a list as `conda list --export` writes it, which pip refuses.
    bool readCondaList(const QString &file)
    {
        const QString text = m_scan.read(file);
        if (!codeHas(text, uR"(^([\w.-]+=[\w.*]|python\h*==))"_s) || !takeInput(file))
            return false;
        m_found.condaFile = file;
        for (const QString &line : text.split(u'\n')) {
            const auto package = parseCondaPackage(line.trimmed());
            take(package, file);
            if (package && package->name != u"python")
                m_found.condaForPip.append(package->text);
        }
        if (text.contains(u"=pypi_0")) {
            m_found.notes.append(
                Tr::tr("%1 is a list for conda, but pip installed those of its packages that end "
                       "in pypi_0, so the build will fail. Replace it with the environment.yml "
                       "that “conda env export” prints.")
                    .arg(file));
        }
        return true;
    }

    void readConda(const QString &file)
    {
        const Json document = parseYaml(m_scan.read(file));
        const Json &entries = member(document, "dependencies");
        if (document.is_null())
            m_found.notes.append(Tr::tr("%1 is not valid YAML, so it is left out.").arg(file));
        if (!entries.is_array() || !takeInput(file))
            return;
        m_found.condaFile = file;
        m_found.condaForPip.clear();
        const qsizetype known = m_found.packages.size();
        const QString python = m_found.python;
        for (const Json &entry : entries) {
            const auto package = parseCondaPackage(textOf(entry));
            take(package, file);
            if (package && package->name != u"python")
                m_found.condaForPip.append(package->text);
            for (const QString &line : textsOf(member(entry, "pip"))) {
                const QString included = readPipLine(line.trimmed(), file, parentOf(file));
                m_found.condaHasAll |= m_found.requirementFiles.contains(included);
                if (!included.isEmpty())
                    readRequirements(included, file);
                else if (parseRequirement(line) || line.startsWith(u"git+"))
                    m_found.condaForPip.append(line);
            }
        }
        // Beside requirements files, the conda file is an alternative to them, so its versions are
        // ignored.
        if (!m_found.requirementFiles.isEmpty() && !m_found.condaHasAll) {
            m_found.packages.resize(known);
            m_found.python = python;
        }
    }

    /// Poetry and Pipenv both have a table of names with a version, or with a table that has one.
    QStringList readTable(const Json &table, const QString &file)
    {
        QStringList lines;
        for (const QString &name : keysOf(table)) {
            const Json &value = member(table, name.toUtf8().constData());
            const QString line =
                name +
                specifiersFromPoetry(textOf(value.is_object() ? member(value, "version") : value));
            if (isTrue(member(value, "optional")))
                continue;
            m_found.needsGit |= !member(value, "git").is_null();
            take(parseRequirement(line), file);
            if (name != u"python")
                lines.append(line);
        }
        return lines;
    }

    void readPipfile(const QString &file)
    {
        const Json document = parseToml(m_scan.read(file));
        if (member(document, "packages").is_object() && takeInput(file))
            m_found.listed += readTable(member(document, "packages"), file);
    }

    /// False if the file only configures tools.
    bool readPyproject(PythonProject &project, const QString &file)
    {
        const QString text = m_scan.read(file);
        const Json document = parseToml(text);
        if (document.is_null())
            m_found.notes.append(Tr::tr("%1 is not valid TOML, so it is left out.").arg(file));
        const Json &own = member(document, "project");
        const Json &poetry = member(member(document, "tool"), "poetry");
        if ((own.is_null() && poetry.is_null()) || !takeInput(file))
            return false;
        const Json &extras = member(own, "optional-dependencies");
        project.extras = usefulExtras(keysOf(extras));
        QStringList lines = textsOf(member(own, "dependencies"));
        for (const QString &extra : std::as_const(project.extras))
            lines += textsOf(member(extras, extra.toUtf8().constData()));
        for (const QString &line : std::as_const(lines))
            take(parseRequirement(line), file);
        askPython(textOf(member(own, "requires-python")));

        const bool isOnlyList = member(poetry, "package-mode") == false ||
                                member(member(member(document, "tool"), "uv"), "package") == false;
        project.isPackage =
            !isOnlyList &&
            (!member(document, "build-system").is_null() ||
             m_scan.has(pathIn(
                 project.folder,
                 u"src/%1/__init__.py"_s.arg(textOf(member(own, "name")).replace(u'-', u'_')))));
        const QStringList ofPoetry = readTable(member(poetry, "dependencies"), file);
        if (!project.isPackage)
            m_found.listed += ofPoetry;
        if (m_scan.has(pathIn(project.folder, u"poetry.lock"_s))) {
            m_found.notes.append(Tr::tr("The versions follow %1, and not poetry.lock.").arg(file));
        }
        m_found.needsGit |= codeHas(text, uR"([{,]\s*git\s*=)"_s);
        m_found.takesVersionFromGit |= codeHas(text, u"setuptools[_-]scm|hatch-vcs"_s);
        return project.isPackage || !own.is_null();
    }

    bool readSetup(PythonProject &project, const QString &file)
    {
        const QString code = pythonWithoutComments(m_scan.read(file));
        const QList<PythonCall> calls = findCalls(code, u"setup"_s);
        if (calls.isEmpty() || !codeHas(code, u"setuptools|distutils"_s) || !takeInput(file))
            return false;
        // The list is often in a variable, which is set further up.
        QString list = calls.last().named.value(u"install_requires"_s);
        const QRegularExpression variable(
            uR"(^%1\s*=\s*(\[[\s\S]*?\])\h*$)"_s.arg(QRegularExpression::escape(list)),
            QRegularExpression::MultilineOption);
        if (!list.startsWith(u'['))
            list = variable.match(code).captured(1);
        for (const QString &line : stringsIn(list))
            take(parseRequirement(line), file);
        askPython(stringsIn(calls.last().named.value(u"python_requires"_s)).value(0));
        project.isPackage = true;
        project.buildsInPlace = codeHas(
            code,
            uR"(^\h*(from|import)\h+(\w+,\h*)*(torch|numpy|Cython|pybind11|pkg_resources)\b)"_s);
        project.compilesCuda =
            code.contains(u"CUDAExtension(") || code.contains(u"= CUDAExtension");
        m_found.needsCompiler |= calls.last().named.contains(u"ext_modules"_s) &&
                                 calls.last().named[u"ext_modules"_s] != u"[]";
        m_found.needsGit |= code.contains(u"git+");
        m_found.takesVersionFromGit |= code.contains(u"use_scm_version");
        return true;
    }

    void readProject(const QString &folder)
    {
        PythonProject project{folder};
        const QString pyproject = pathIn(folder, u"pyproject.toml"_s);
        const bool hasPyproject = m_scan.has(pyproject) && readPyproject(project, pyproject);
        if (!readSetup(project, pathIn(folder, u"setup.py"_s)) && !hasPyproject)
            return;
        const QString lock = pathIn(folder, u"uv.lock"_s);
        if (hasPyproject && m_scan.has(lock)) {
            // It can have megabytes, and only uv needs more of it than this.
            project.hasUvLock = codeHas(m_scan.read(lock), uR"(^version\s*=)"_s) && takeInput(lock);
            if (!project.hasUvLock)
                m_found.notes.append(Tr::tr("%1 locks nothing, so it is left out.").arg(lock));
        }
        m_found.projects.append(project);
    }

    const FolderScan &m_scan;
    Dependencies m_found;
};

} // namespace

bool Dependencies::names(const QString &package) const
{
    return std::ranges::count(packages, package, &Requirement::name) > 0;
}

Requirement Dependencies::wanted(const QString &package) const
{
    Requirement all{package};
    QStringList specifiers;
    for (const Requirement &one : packages) {
        if (one.name != package || one.specifiers.isEmpty())
            continue;
        specifiers.append(one.specifiers);
        if (all.source.isEmpty())
            all.source = one.source;
    }
    specifiers.removeDuplicates();
    all.specifiers = specifiers.join(u',');
    all.text = package + all.specifiers;
    return all;
}

const PythonProject *Dependencies::uvProject() const
{
    const auto found = std::ranges::find_if(projects, &PythonProject::hasUvLock);
    return found == projects.end() ? nullptr : &*found;
}

Dependencies readDependencies(const FolderScan &scan, const QString &script)
{
    DependencyReader reader(scan);
    reader.readFolder(u"."_s);
    for (int depth = 0; depth < script.count(u'/'); ++depth)
        reader.readFolder(script.section(u'/', 0, depth));

    static const QRegularExpression elsewhere(
        uR"(\A(?!.*(demo|example|deploy|serv|web|app|benchmark|kernel|ops|csrc)).*/(requirements?[^/]*\.txt|environment[^/]*\.ya?ml|pyproject\.toml)\z)"_s);
    for (const QString &file : scan.files.filter(elsewhere)) {
        if (reader.found().isEmpty())
            reader.readFolder(parentOf(file));
    }
    Dependencies found = reader.found();
    found.notes.removeDuplicates();
    return found;
}

} // namespace td
