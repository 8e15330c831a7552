#include "core/preflight/YoloCheck.h"

#include "core/base/Files.h"
#include "core/base/ShellWords.h"
#include "core/base/Units.h"
#include "core/preflight/ContainerFiles.h"
#include "core/project/YoloData.h"
#include "core/run/Purpose.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

QString pathFrom(const QString &folder, const QString &path)
{
    return QDir::cleanPath(QDir(folder).absoluteFilePath(path));
}

/// Neither a shell nor YOLO makes anything else of it.
bool isLiteralPath(const QString &path)
{
    static const QRegularExpression special(uR"([$`*?{]|://|\A[~:-]|\A\z)"_s);
    return !path.contains(special);
}

class YoloInspection
{
public:
    YoloInspection(const LaunchFacts &facts, const ContainerFiles &files, YoloCall call,
                   const Context &context)
        : m_facts(facts), m_files(files), m_call(std::move(call)), m_context(context)
    {}

    Result<> run()
    {
        TD_TRY(yaml, readDataFile());
        const auto data = parseYoloData(yaml);
        if (!data)
            return {};
        if (m_isLeftBehind) {
            m_context.report->warning(Error{
                ErrorCode::Warning,
                Tr::tr("The data file %1 will not exist in the container: %2.")
                    .arg(m_file, m_files.describe(m_file)),
                Tr::tr("Copy it into the image, and check that .dockerignore does not leave it "
                       "out.")}
                                          .because(Reason::DataMissing, m_file));
        }
        return checkEntries(*data);
    }

private:
    using Presence = ContainerFiles::Presence;

    [[nodiscard]] QString codeFolder() const
    {
        return m_call.script.isEmpty() ? m_call.folder : QFileInfo(m_call.script).path();
    }

    /// What the project's folder has in the place of a file below the working folder.
    [[nodiscard]] QByteArray projectsCopy(const QString &path) const
    {
        if (m_facts.projectFolder.isEmpty() || !isWithin(path, m_facts.workDir()))
            return {};
        const QString relative = QDir(m_facts.workDir()).relativeFilePath(path);
        return readSmallFile(pathFrom(m_facts.projectFolder, relative), kLargestYoloData)
            .value_or(QByteArray());
    }

    Result<QByteArray> readDataFile()
    {
        // YOLOv5 also looks in its own folder `data`.
        const QStringList places{pathFrom(m_call.folder, m_call.named),
                                 pathFrom(codeFolder() + u"/data"_s, m_call.named)};
        TD_TRY(found, m_files.look(places, kLargestYoloData + 1, m_context));
        for (const QString &place : places) {
            m_file = place;
            if (found[place].presence == Presence::There)
                return found[place].contents;
        }
        m_file = places.first();
        m_isLeftBehind = std::ranges::all_of(places, [&found](const QString &place) {
            return found[place].presence == Presence::Missing;
        });
        return projectsCopy(m_file);
    }

    /// Releases of YOLOv5 start from the working folder or from their own. Ultralytics starts from
    /// the data file, or from a folder of datasets.
    [[nodiscard]] QStringList startingFolders() const
    {
        static const QRegularExpression imports(uR"(from ultralytics import .*\bYOLO\b)"_s);
        QStringList folders{m_call.folder, codeFolder()};
        if (m_call.isUltralytics ||
            QString::fromUtf8(projectsCopy(m_call.script)).contains(imports)) {
            folders = {QFileInfo(m_file).path(), m_call.folder, m_call.folder + u"/datasets"_s,
                       pathFrom(m_call.folder, u"../datasets"_s)};
        }
        folders.removeDuplicates();
        return folders;
    }

    Result<> checkEntries(const YoloData &data)
    {
        struct Entry
        {
            QString key;
            QStringList places;
        };
        QList<Entry> entries;
        QStringList all;
        const QStringList folders = startingFolders();
        const QStringList train = m_facts.purpose == Purpose::Evaluate ? QStringList() : data.train;
        for (const auto &[key, paths] : {std::pair(u"train"_s, train), {u"val"_s, data.val}}) {
            for (const QString &path : paths) {
                if (!isLiteralPath(path) || !isLiteralPath(data.root + u'.'))
                    continue;
                entries.append({key, {}});
                for (const QString &folder : folders)
                    entries.last().places += data.placesOf(path, folder);
                all += entries.last().places;
            }
        }
        TD_TRY(found, m_files.look(all, 0, m_context));
        entries.removeIf([&found](const Entry &entry) {
            return std::ranges::any_of(entry.places, [&found](const QString &place) {
                return found[place].presence != Presence::Missing;
            });
        });
        if (entries.isEmpty())
            return {};

        QStringList lines;
        for (const auto &[key, places] : std::as_const(entries))
            lines.append(u"%1: %2 (%3)"_s.arg(key, places[0], m_files.describe(places[0])));
        const Entry &first = entries.first();
        const QString folder =
            data.root.isEmpty() ? QString() : pathFrom(folders.first(), data.root);
        QString remedy =
            folder.isEmpty()
                ? Tr::tr("Mount the dataset there, or correct the paths in the file; relative ones "
                         "start at %1.")
                      .arg(folders.first())
                : Tr::tr("Mount the dataset at %1, or correct the paths in the file.").arg(folder);
        if (data.downloads) {
            remedy += u' ' + Tr::tr("Otherwise YOLO tries the file's “download”, which fails on a "
                                    "server with no internet.");
        }
        m_context.report->warning(Error{
            ErrorCode::Warning,
            Tr::tr("The %1 path of %2, %3, will not exist in the container: %4.")
                .arg(first.key, m_call.named, first.places[0], m_files.describe(first.places[0])),
            remedy, lines.join(u'\n')}
                                      .because(Reason::DataMissing, first.places[0]));
        return {};
    }

    const LaunchFacts &m_facts;
    const ContainerFiles &m_files;
    const YoloCall m_call;
    const Context &m_context;
    QString m_file;
    bool m_isLeftBehind = false; ///< The project has the data file, and the container will not.
};

} // namespace

std::optional<YoloCall> findYoloCall(const QString &command, const QString &workDir)
{
    static const QRegularExpression separator(uR"(&&|;|\|\|?|(?<!\\)\n)"_s);
    static const QRegularExpression naming(uR"(\A(--)?data=(.+\.ya?ml)\z)"_s);
    static const QRegularExpression harmless(
        uR"(\A(|#.*|\w+=.*|export|set|echo|ls|pwd|source|\.|conda|pip3?|nvidia-smi|ulimit)\z)"_s);
    static const QRegularExpression script(uR"(\.py\z)"_s);
    if (!command.contains(u"data") || !command.contains(u".y"))
        return {};
    QString folder = workDir;
    for (const QString &part : command.split(separator)) {
        const auto split = splitShellWords(part);
        if (!split)
            return {};
        const QStringList &words = *split;
        for (qsizetype index = 0; index < words.size(); ++index) {
            const auto match = naming.match(
                words[index] == u"--data" ? u"--data="_s + words.value(index + 1) : words[index]);
            if (!match.hasMatch() || !isLiteralPath(match.captured(2)))
                continue;
            const QString program = words.filter(script).value(0);
            return YoloCall{match.captured(2), folder,
                            program.isEmpty() ? QString() : pathFrom(folder, program),
                            match.capturedLength(1) == 0};
        }
        if (words.value(0) == u"cd" && words.size() == 2 && isLiteralPath(words[1]))
            folder = pathFrom(folder, words[1]);
        else if (!words.value(0).contains(harmless) || !words.filter(script).isEmpty())
            return {};
    }
    return {};
}

Result<> checkYoloData(const LaunchFacts &facts, Machine &holder, Machine &server,
                       const Context &context)
{
    TD_TRY(spec, specFor(facts.purpose, facts.spec));
    const auto call = findYoloCall(spec.command, facts.workDir());
    if (!call)
        return {};
    const ContainerFiles files(facts, holder, server);
    return YoloInspection(facts, files, *call, context).run();
}

} // namespace td
