#include "core/runtime/script/ApptainerImages.h"

#include "core/base/Json.h"
#include "core/base/KeyedLines.h"
#include "core/base/ShellWords.h"
#include "core/base/TarWriter.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QRegularExpression>

namespace td {
namespace {

constexpr int kImageRecordVersion = 1;

QString stemOf(const QString &id)
{
    static const QRegularExpression hex(uR"([0-9a-f]{64}\z)"_s);
    return hex.match(id).captured().left(32);
}

QString recordFileOf(const QString &reference)
{
    if (reference.startsWith(u"sha256:"))
        return stemOf(reference) + u".json"_s;
    const bool hasTag = reference.section(u'/', -1).contains(u':');
    const QString name = hasTag ? reference : reference + u":latest"_s;
    return sha256Hex(name.toUtf8()).left(32) + u".name"_s;
}

Json imageRecordOf(const SquashedImage &squashed)
{
    const Image &image = squashed.image;
    return {{"version", kImageRecordVersion},
            {"fingerprint", image.fingerprint},
            {"tags", image.tags},
            {"architecture", image.architecture},
            {"size", image.size},
            {"workDir", image.workDir},
            {"entrypoint", image.entrypoint},
            {"command", image.command},
            {"environment", image.environment},
            {"user", image.user},
            {"layers", image.layers},
            {"parts", squashed.parts}};
}

std::optional<SquashedImage> imageOfRecord(const Json &json)
{
    static const QRegularExpression part(uR"(\A[0-9a-f-]+\.sqfs\z)"_s);
    SquashedImage squashed{{.id = {},
                            .fingerprint = textOf(member(json, "fingerprint")),
                            .tags = textsOf(member(json, "tags")),
                            .architecture = textOf(member(json, "architecture")),
                            .size = numberOf(member(json, "size")),
                            .workDir = textOf(member(json, "workDir")),
                            .entrypoint = textsOf(member(json, "entrypoint")),
                            .command = textsOf(member(json, "command")),
                            .environment = textsOf(member(json, "environment")),
                            .layers = textsOf(member(json, "layers")),
                            .user = textOf(member(json, "user"))},
                           textsOf(member(json, "parts")).filter(part)};
    squashed.image.id = ApptainerImages::idOf(squashed.image);
    if (numberOf(member(json, "version")) != kImageRecordVersion || squashed.parts.isEmpty() ||
        stemOf(squashed.image.id).isEmpty())
        return {};
    return squashed;
}

/// The image's variables go first, so that those of the run replace them.
QByteArray imageScriptOf(const SquashedImage &squashed)
{
    QStringList overlays;
    for (const QString &part : squashed.parts.mid(1))
        overlays.append(u"--overlay %1:ro"_s.arg(part));
    const QString &workDir = squashed.image.workDir;
    return u"td_base=%1 td_overlays=%2 td_workdir=%3\n%4 \"$@\"\n"_s
        .arg(squashed.parts.first(), joinShellWords({overlays.join(u' ')}),
             joinShellWords({workDir.isEmpty() ? u"/"_s : workDir}),
             Command{"set", "--"}.addAll(squashed.image.environment.filter(u"=")).toShell())
        .toUtf8();
}

} // namespace

QString ApptainerImages::idOf(const Image &image)
{
    return u"sha256:"_s + image.fingerprint;
}

QString ApptainerImages::scriptOf(const QString &id) const
{
    return u"%1/%2.sh"_s.arg(m_folder, stemOf(id));
}

Command ApptainerImages::command(Command::Arguments arguments) const
{
    return Command::script(Script::load("apptainer-images"), {m_folder}).add(arguments);
}

Error ApptainerImages::cannotWrite(const Exit &exit) const
{
    Error error{ErrorCode::Failed,
                Tr::tr("Cannot write the image to %1 on %2.").arg(m_folder, m_host->name()),
                Tr::tr("Check your quota there. The server's Storage tab clears old images, and "
                       "its settings name the folder for runs."),
                lastLines(exit.errors, 10)};
    if (exit.errors.contains("quota") || exit.errors.contains("No space"))
        error.code = ErrorCode::NoSpace;
    return error;
}

Result<std::optional<Image>> ApptainerImages::find(const QString &reference,
                                                   const Context &context) const
{
    TD_TRY(exit, m_host->run(command({"find", recordFileOf(reference)}), context));
    const auto found = imageOfRecord(parseJson(exit.output));
    return found ? std::optional(found->image) : std::nullopt;
}

Result<ApptainerImages::Contents> ApptainerImages::list(const Context &context) const
{
    TD_TRY(exit, m_host->run(command({"list"}), context));
    if (!exit.ok())
        return cannotWrite(exit);
    const KeyedLines said(exit.output);
    Contents contents{parseFilesystem(said.first("disk").toUtf8()), {}, {}};
    for (const QString &file : said.all("file"))
        contents.files.insert(file.section(u' ', 0, 0), file.section(u' ', 1).toLongLong());
    for (const QString &record : said.all("image")) {
        if (const auto image = imageOfRecord(parseJson(record.toUtf8())))
            contents.images.append(*image);
    }
    return contents;
}

Result<std::unique_ptr<Process>> ApptainerImages::startReceiving(const QString &part,
                                                                 const QString &partial,
                                                                 qint64 offset, qint64 size,
                                                                 const Context &context) const
{
    return m_host->start(
        command({"receive", partial, QString::number(offset), QString::number(size), part}),
        StreamMode::Piped, context);
}

Result<> ApptainerImages::add(const SquashedImage &image, const Context &context) const
{
    const QString record = recordFileOf(idOf(image.image));
    QList<TarItem> files{{record, jsonText(imageRecordOf(image)), 0600},
                         {stemOf(idOf(image.image)) + u".sh"_s, imageScriptOf(image), 0600}};
    for (const QString &tag : image.image.tags)
        files.append({recordFileOf(tag), {}, 0777, 0, 0, record});
    TD_TRY(exit, m_host->feed(command({"note"}), makeTar(files), context));
    return exit.ok() ? Result<>() : cannotWrite(exit);
}

QStringList ApptainerImages::Contents::filesOnlyOf(const QStringList &names) const
{
    QStringList own;
    QSet<QString> kept;
    for (const auto &[image, parts] : images) {
        if (names.contains(image.tags.value(0)))
            own += QStringList{recordFileOf(image.id), stemOf(image.id) + u".sh"_s} + parts;
        else
            kept.unite({parts.begin(), parts.end()});
    }
    own.removeIf([&kept](const QString &file) { return kept.contains(file); });
    own.removeDuplicates();
    return own;
}

Result<> ApptainerImages::remove(const QStringList &names, const Context &context) const
{
    TD_TRY(contents, list(context));
    const Command removal =
        Command::script(R"(cd -- "$1" && shift && rm -f -- "$@" && find . -xtype l -delete)",
                        {m_folder})
            .addAll(contents.filesOnlyOf(names));
    context.report->command(m_host->name(), removal);
    TD_TRY(exit, m_host->run(removal, context));
    return exit.ok() ? Result<>() : cannotWrite(exit);
}

} // namespace td
