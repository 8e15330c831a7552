#include "core/project/Dockerfile.h"

#include "core/base/Files.h"
#include "core/base/Units.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace td {
namespace {

// It stands for the working folder of a base image, which the Dockerfile does not tell.
const QString kInheritedFolder = u"/<base>"_s;
const QString kEverything = u"**"_s;

class DockerfileParser
{
public:
    explicit DockerfileParser(const QList<Variable> &arguments) : m_arguments(arguments) {}

    DockerfileUses parse(QString text, const QString &target)
    {
        static const QRegularExpression comment(uR"(^\h*(#.*)?\n)"_s,
                                                QRegularExpression::MultilineOption);
        static const QRegularExpression continuation(uR"(\\\h*\n)"_s);
        text.remove(QChar::ByteOrderMark).remove(u'\r').remove(comment).remove(continuation);
        for (const QString &line : text.split(u'\n')) {
            const QString words = line.simplified();
            const QString instruction = words.section(u' ', 0, 0).toUpper();
            if (instruction == u"FROM" && !target.isEmpty() &&
                m_stageBases.contains(target.toLower()))
                break;
            take(instruction, words.section(u' ', 1));
        }
        m_uses.copiesCode = !m_wholeCopies.isEmpty() && !m_installs &&
                            m_wholeCopies.count(m_workDir) == m_wholeCopies.size();
        if (!m_wholeCopies.isEmpty() && !m_uses.copiesCode)
            m_uses.files.append(kEverything);
        m_uses.workDir = m_workDir.startsWith(kInheritedFolder) ? QString() : m_workDir;
        m_uses.images.removeDuplicates();
        m_uses.files.removeDuplicates();
        return m_uses;
    }

private:
    void take(const QString &instruction, const QString &rest)
    {
        if (instruction == u"ARG" || instruction == u"ENV")
            define(rest, instruction == u"ARG");
        else if (instruction == u"FROM")
            beginStage(operands(rest));
        else if (instruction == u"WORKDIR")
            m_workDir = inImage(operands(rest).join(u' '));
        else if (instruction == u"COPY" || instruction == u"ADD")
            copy(rest);
        else // The lines of a here-document belong to a RUN.
            run(instruction.toLower() + u' ' + rest);
    }

    /// A variable that is not known becomes a wildcard.
    [[nodiscard]] QString expanded(const QString &word) const
    {
        static const QRegularExpression variable(uR"(\$(?|(\w+)|\{(\w+)(?::?-([^}]*))?\}))"_s);
        QString text;
        qsizetype end = 0;
        for (const auto &match : variable.globalMatch(word)) {
            text += word.mid(end, match.capturedStart() - end) +
                    m_values.value(match.captured(1),
                                   match.hasCaptured(2) ? match.captured(2) : kEverything);
            end = match.capturedEnd();
        }
        return (text + word.mid(end)).left(4 * kKiB);
    }

    /// The words after an instruction and its options, in either of the two forms.
    [[nodiscard]] QStringList operands(QString rest) const
    {
        static const QRegularExpression options(uR"(\A(--\S+ )+)"_s);
        const Json list = parseJson(rest.remove(options).toUtf8());
        QStringList words = list.is_array() ? textsOf(list) : QProcess::splitCommand(rest);
        for (QString &word : words)
            word = expanded(word);
        return words;
    }

    [[nodiscard]] QString inImage(const QString &path) const
    {
        return QDir::cleanPath(QDir(m_workDir).absoluteFilePath(path));
    }

    void define(const QString &rest, bool isArgument)
    {
        for (const QString &word : operands(rest)) {
            const QString name = word.section(u'=', 0, 0);
            const auto given = std::ranges::find(m_arguments, name, &Variable::name);
            if (isArgument && given != m_arguments.end())
                m_values[name] = given->value;
            else if (word.contains(u'='))
                m_values[name] = word.section(u'=', 1);
        }
    }

    void beginStage(const QStringList &words)
    {
        // What an earlier stage makes of the code is in the image, whatever a snapshot brings.
        if (!std::exchange(m_wholeCopies, {}).isEmpty())
            m_uses.files.append(kEverything);
        const QString from = words.value(0);
        const bool isImage = from != u"scratch" && !from.contains(kEverything);
        m_uses.base = m_stageBases.value(from.toLower(), isImage ? from : QString());
        if (!m_uses.base.isEmpty())
            m_uses.images.append(m_uses.base);
        m_stageBases.insert(words.value(2).toLower(), m_uses.base);
        m_workDir = kInheritedFolder;
        m_installs = false;
    }

    void copy(const QString &rest)
    {
        QStringList words = operands(rest);
        if (words.size() < 2 || rest.contains(u"--from="))
            return;
        const QString target = inImage(words.takeLast());
        for (const QString &source : std::as_const(words)) {
            if (source.contains(u"://"))
                m_uses.downloads = true;
            else if (QDir::cleanPath(u'/' + source) == u"/")
                m_wholeCopies.append(target);
            else if (!source.startsWith(u"<<"))
                m_uses.files.append(source);
        }
    }

    void run(const QString &line)
    {
        static const QRegularExpression download(
            uR"(\b(pip3?|apt(-get)?|apk|yum|dnf|conda|(micro)?mamba|uv|poetry|npm)\b[^&;|]* (install|update|add|create|sync)\b|\b(curl|wget|git clone)\b)"_s);
        static const QRegularExpression ownPackage(
            uR"(\binstall\b(?:(?! (?:-e|--editable|-r|-f|--find-links)[ =])[^&;|]|(?: -r \S+))* ["']?\.(?:[/\[ "';]|\z)|setup\.py install\b|--no-editable)"_s);
        static const QRegularExpression mount(uR"(--mount=(\S+))"_s);
        static const QRegularExpression otherMount(uR"(\bfrom=|\btype=(?!bind))"_s);
        static const QRegularExpression source(uR"(\b(?:source|src)=([^,]+))"_s);
        m_uses.downloads = m_uses.downloads || line.contains(download);
        m_installs = m_installs || (!m_wholeCopies.isEmpty() && line.contains(ownPackage));
        for (const auto &match : mount.globalMatch(line)) {
            const QString path = expanded(source.match(match.captured(1)).captured(1));
            if (!match.captured(1).contains(otherMount))
                m_uses.files.append(QDir::cleanPath(u'/' + path) == u"/" ? kEverything : path);
        }
    }

    const QList<Variable> &m_arguments;
    DockerfileUses m_uses;
    QHash<QString, QString> m_values;
    QHash<QString, QString> m_stageBases;
    // The rest is about the stage that is being read.
    QString m_workDir = kInheritedFolder;
    QStringList m_wholeCopies; ///< Where the whole context is copied to.
    bool m_installs = false;
};

} // namespace

DockerfileUses parseDockerfile(const QString &text, const QList<Variable> &arguments,
                               const QString &target)
{
    return DockerfileParser(arguments).parse(text, target);
}

Result<Dockerfile> readDockerfile(const Project &project)
{
    TD_TRY(text, readSmallFile(project.dockerfile(), kMiB));
    const ImageSource &image = project.spec.image;
    return Dockerfile{text,
                      parseDockerfile(QString::fromUtf8(text), image.arguments, image.target)};
}

bool canSwitchToCode(const Project &project)
{
    const Spec &spec = project.spec;
    if (!spec.code.isEmpty() || spec.image.kind != ImageSource::Kind::Build ||
        !spec.workDir.isEmpty())
        return false;
    const auto dockerfile = readDockerfile(project);
    return dockerfile && dockerfile->uses.copiesCode;
}

} // namespace td
