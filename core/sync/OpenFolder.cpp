#include "core/sync/OpenFolder.h"

#include "core/base/Text.h"
#include "core/base/Units.h"

#include <QScopeGuard>
#include <QSet>

#define ZLIB_CONST
#include <zlib.h>

namespace td {
namespace {

Result<QByteArray> gunzipListing(const QByteArray &packed)
{
    constexpr int kGzipWindow = MAX_WBITS + 16;
    constexpr qsizetype kStep = 256 * kKiB;
    z_stream stream{};
    inflateInit2(&stream, kGzipWindow);
    const auto cleanUp = qScopeGuard([&] { inflateEnd(&stream); });
    stream.next_in = reinterpret_cast<const Bytef *>(packed.constData());
    stream.avail_in = uInt(packed.size());
    QByteArray text;
    while (text.size() <= kLargestListing) {
        text.resize(text.size() + kStep);
        stream.next_out = reinterpret_cast<Bytef *>(text.data() + text.size() - kStep);
        stream.avail_out = kStep;
        const int status = inflate(&stream, Z_NO_FLUSH);
        text.chop(stream.avail_out);
        if (status == Z_STREAM_END)
            return text;
        if (status != Z_OK) {
            return Error{ErrorCode::Failed, Tr::tr("The list of files cannot be read."),
                         Tr::tr("Check that gzip is installed on both computers.")};
        }
    }
    return tooManyFiles();
}

std::optional<qint64> freeBytesOf(const QByteArray &report)
{
    const QByteArrayList numbers = report.trimmed().split(' ');
    qint64 bytes = 0;
    if (numbers.size() != 3 || numbers[0].toLongLong() <= 0 ||
        qMulOverflow(numbers[1].toLongLong(), numbers[2].toLongLong(), &bytes))
        return {};
    return bytes;
}

/// A host must not slip in files that were not asked for.
void keepSelected(Listing &entries, const QByteArrayList &selection)
{
    const QSet<QByteArray> chosen(selection.begin(), selection.end());
    entries.removeIf([&](const FileEntry &entry) { return !isAmong(entry.path, chosen); });
}

} // namespace

QByteArray escapeBytes(const QByteArray &bytes)
{
    QByteArray text;
    const char *plain = bytes.constData();
    const char *const end = plain + bytes.size();
    for (const char *next = plain; next != end; ++next) {
        if (*next > ' ' && *next <= '~' && *next != '\\')
            continue;
        text.append(plain, next - plain);
        text += "\\0" + QByteArray::number(uchar(*next), 8).rightJustified(3, '0');
        plain = next + 1;
    }
    return text.append(plain, end - plain);
}

OpenFolder::OpenFolder(std::unique_ptr<Process> process, QByteArray marker, std::stop_token stop)
    : m_process(std::move(process)),
      m_stop(std::move(stop)),
      m_frames([this] { return nextPiece(); }, std::move(marker))
{}

Result<QByteArray> OpenFolder::nextPiece()
{
    TD_TRY(piece, m_process->read(m_stop));
    if (!piece.isEmpty())
        return piece;
    // Only the command's end tells a lost link from a failure.
    m_process->closeInput();
    TD_TRY(exit, m_process->finish(m_stop));
    return Error{ErrorCode::Failed, Tr::tr("The transfer broke off."), Tr::tr("Try again."),
                 lastLines(exit.errors, 10)};
}

Result<> OpenFolder::readState(const QByteArrayList &selection)
{
    TD_TRY(path, m_frames.readAll());
    m_state.path = path;
    TD_TRY(space, m_frames.readAll());
    TD_TRY(parts, m_frames.readAll());
    TD_TRY(packed, m_frames.readAll());
    TD_TRY(text, gunzipListing(packed));
    TD_TRY(errors, m_frames.readAll());
    m_state = {path, freeBytesOf(space), parseListing(text), parseListing(parts), errors};
    if (!selection.isEmpty())
        keepSelected(m_state.entries, selection);
    return {};
}

Result<std::unique_ptr<OpenFolder>> OpenFolder::open(Host &host, const FolderQuery &query,
                                                     const Script &script, const Context &context)
{
    using Mode = FolderQuery::Mode;
    QByteArray selection;
    for (const QByteArray &path : query.selection)
        selection += "./" + path + '\0';
    const QString marker = randomHex(32);

    const Command command = Command::script(
        script, {QString::fromLatin1(escapeBytes(query.folder)), marker,
                 query.mode == Mode::NewTree   ? "new"
                 : query.mode == Mode::AnyTree ? "any"
                                               : "old",
                 query.mode == Mode::Children ? u"children"_s : QString::number(selection.size())});
    TD_TRY(process, host.start(command, StreamMode::Piped, context));
    process->send(selection);

    auto folder = std::make_unique<OpenFolder>(std::move(process), marker.toLatin1(), context.stop);
    const Result<> read = folder->readState(query.selection);
    if (read)
        return folder;
    if (read.error().code != ErrorCode::Failed || !folder->m_state.path.isEmpty())
        return read.error();
    const QString name = QString::fromUtf8(query.folder);
    if (query.mode == Mode::NewTree) {
        return Error{ErrorCode::Failed,
                     Tr::tr("Cannot write into the folder %1 on %2.").arg(name, host.name()),
                     Tr::tr("Choose another folder, or check its permissions and the free space."),
                     read.error().detail};
    }
    return Error{ErrorCode::Failed,
                 Tr::tr("Cannot read the folder %1 on %2.").arg(name, host.name()),
                 Tr::tr("Check that it exists and that you may read it."), read.error().detail};
}

Result<FolderState> readFolderState(Host &host, const FolderQuery &query, const Context &context)
{
    TD_TRY(folder, OpenFolder::open(host, query, Script::load("folder-open"), context));
    return folder->state();
}

std::optional<Error> listingProblem(const FolderState &state, const QString &hostName)
{
    if (state.errors.isEmpty())
        return {};
    return Error{
        ErrorCode::Failed,
        Tr::tr("Some of %1 cannot be read, and is left out.").arg(QString::fromUtf8(state.path)),
        Tr::tr("Check its permissions on %1.").arg(hostName), lastLines(state.errors, 10)};
}

Result<Listing> listFiles(Host &host, const QString &folder, const Context &context)
{
    TD_TRY(state, readFolderState(host, {folder.toUtf8()}, context));
    if (const auto problem = listingProblem(state, host.name()))
        context.report->warning(*problem);
    return state.entries;
}

} // namespace td
