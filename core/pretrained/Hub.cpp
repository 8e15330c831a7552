#include "core/pretrained/Hub.h"

#include "core/base/Files.h"
#include "core/base/Memo.h"
#include "core/base/Units.h"
#include "core/pretrained/Http.h"
#include "core/pretrained/Weights.h"
#include "core/settings/Settings.h"
#include "core/sync/LocalFile.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QRegularExpression>

#include <unistd.h>

namespace td {
namespace {

constexpr qsizetype kMostHubFiles = 20'000;

QString pathFromEnvironment(const char *name, const QString &otherwise)
{
    const QString value = qEnvironmentVariable(name);
    return value.isEmpty() ? otherwise : QDir(expandHome(value, QDir::homePath())).absolutePath();
}

QString hubHome()
{
    const QString cache = pathFromEnvironment("XDG_CACHE_HOME", QDir::home().filePath(u".cache"_s));
    return pathFromEnvironment("HF_HOME", cache + u"/huggingface"_s);
}

QString hubCache()
{
    return pathFromEnvironment("HF_HUB_CACHE", hubHome() + u"/hub"_s);
}

QString folderOfModel(const HubModel &model)
{
    return hubCache() + u'/' + hubFolderName(model.name);
}

WebSource onHub(const QString &path, const QString &query = {})
{
    QString endpoint = SettingsStore().preferences().mirrors.hub;
    if (endpoint.isEmpty())
        endpoint = parseMirror(qEnvironmentVariable("HF_ENDPOINT")).value_or(QString());
    QByteArray token = qgetenv("HF_TOKEN");
    if (token.isEmpty()) {
        token = readSmallFile(pathFromEnvironment("HF_TOKEN_PATH", hubHome() + u"/token"_s), kKiB)
                    .value_or(QByteArray());
    }
    QUrl url((endpoint.isEmpty() ? u"https://huggingface.co"_s : endpoint) + path);
    if (!query.isEmpty())
        url.setQuery(query);
    return {url, token.simplified()};
}

QString revisionOf(const HubModel &model)
{
    return model.revision.isEmpty() ? u"main"_s : model.revision;
}

bool isCommit(const QString &text)
{
    static const QRegularExpression form(uR"(\A[0-9a-f]{40}\z)"_s);
    return text.contains(form);
}

/// Empty if the cache has never had this revision.
QString cachedCommit(const HubModel &model)
{
    const QString file = folderOfModel(model) + u"/refs/"_s + revisionOf(model);
    const QString commit =
        isCommit(model.revision)
            ? model.revision
            : QString::fromUtf8(readSmallFile(file, kKiB).value_or(QByteArray())).trimmed();
    return isCommit(commit) ? commit : QString();
}

Error explained(Error error, const HubModel &model)
{
    if (error.code == ErrorCode::Unreachable) {
        error.remedy +=
            u' ' + Tr::tr("Where Hugging Face is blocked, name a mirror in the preferences.");
    } else if (error.code == ErrorCode::NotFound || error.code == ErrorCode::LoginRejected) {
        // For a name that does not exist, Hugging Face also asks for a login.
        error = {
            ErrorCode::NotFound,
            Tr::tr("Hugging Face has no model %1, or does not give it to you.").arg(model.toText()),
            Tr::tr("Check the name. For a private or gated model, accept its terms on its "
                   "page, and run “hf auth login” on this computer."),
            error.message};
    }
    return error;
}

/// The names become paths on this computer, so each is checked. Nothing if one is not plain.
std::optional<QList<HubFile>> filesOfTree(const Json &tree)
{
    static const QRegularExpression blobName(uR"(\A([0-9a-f]{40}|[0-9a-f]{64})\z)"_s);
    static const QRegularExpression unsafe(uR"((\A|/)\.{0,2}(/|\z)|[\x00-\x1f])"_s);
    QList<HubFile> files;
    for (const Json &entry : tree) {
        const Json &big = member(entry, "lfs");
        const HubFile file{textOf(member(entry, "path")),
                           textOf(member(big.is_object() ? big : entry, "oid")),
                           numberOf(member(entry, "size"))};
        if (textOf(member(entry, "type")) != u"file")
            continue;
        if (file.path.contains(unsafe) || !file.blob.contains(blobName))
            return {};
        files.append(file);
    }
    return tree.is_array() ? std::optional(files) : std::nullopt;
}

Memo treeMemo(const HubModel &model, const QString &commit)
{
    return {"hub-trees.1", {model.name, commit}};
}

Result<HubListing> askHub(const HubModel &model, const Context &context)
{
    const Error garbled{
        ErrorCode::Failed,
        Tr::tr("The answer of Hugging Face about %1 makes no sense.").arg(model.toText()),
        Tr::tr("Check the mirror in the preferences, and the variable HF_ENDPOINT.")};
    const QString api = u"/api/models/"_s + model.name;
    const QString revision = QString::fromLatin1(QUrl::toPercentEncoding(revisionOf(model)));
    TD_TRY(about, fetchPage(onHub(api + u"/revision/"_s + revision), context));
    const QString commit = textOf(member(parseJson(about.body), "sha"));
    if (!isCommit(commit))
        return garbled;
    Json tree = Json::array();
    // A mirror's link to the next page may name the original, so only its query is taken.
    for (QString query = u"recursive=true"_s; !query.isEmpty();) {
        TD_TRY(page, fetchPage(onHub(api + u"/tree/"_s + commit, query), context));
        const Json entries = parseJson(page.body);
        if (!entries.is_array() || entries.empty() || std::ssize(tree) > kMostHubFiles)
            return garbled;
        tree.insert(tree.end(), entries.begin(), entries.end());
        query = page.next.query(QUrl::FullyEncoded);
    }
    const auto files = filesOfTree(tree);
    if (!files)
        return garbled;
    treeMemo(model, commit).write(jsonText(tree));
    return HubListing{model, commit, *files};
}

Result<HubListing> listAllFiles(const HubModel &model, const Context &context)
{
    const QString commit = cachedCommit(model);
    if (const auto known =
            filesOfTree(parseJson(treeMemo(model, commit).read().value_or(QByteArray()))))
        return HubListing{model, commit, *known};
    Result<HubListing> asked = askHub(model, context);
    TD_CHECK(context.checkStop());
    if (asked)
        return asked;
    HubListing cached{model, commit, {}};
    const QDir snapshot(cached.pathOf({}));
    for (QDirIterator files(snapshot.path(), QDir::Files, QDirIterator::Subdirectories);
         !commit.isEmpty() && files.hasNext();)
        cached.files.append({snapshot.relativeFilePath(files.next())});
    if (cached.files.isEmpty())
        return explained(asked.error(), model);
    context.report->warning({ErrorCode::Failed,
                             Tr::tr("Hugging Face cannot be asked about %1, so the run gets what "
                                    "this computer's cache has of it.")
                                 .arg(model.toText()),
                             Tr::tr("That is enough if the code has run on this computer."),
                             asked.error().message});
    return cached;
}

Result<bool> isIntact(const QString &path, const HubFile &file, const Context &context)
{
    QFile contents(path);
    if (contents.size() != file.size || !contents.open(QIODevice::ReadOnly))
        return false;
    if (isCommit(file.blob)) {
        QCryptographicHash git(QCryptographicHash::Sha1);
        git.addData(QByteArray("blob " + QByteArray::number(file.size) + '\0'));
        return git.addData(&contents) && git.result().toHex() == file.blob.toLatin1();
    }
    Hash hash(Hash::Kind::Sha256);
    TD_CHECK(hashStart(Fd(::dup(contents.handle())), file.size, hash, context.stop));
    return hash.hex() == file.blob.toLatin1();
}

Result<> fetchFile(const HubListing &listing, const HubFile &file,
                   const std::function<void(ByteProgress)> &progress, const Context &context)
{
    const HubModel &model = listing.model;
    const QString blob = folderOfModel(model) + u"/blobs/"_s + file.blob;
    const QFileInfo link(listing.pathOf(file));
    const Result<Fd> lock = lockFile(
        u"%1/.locks/%2/%3.lock"_s.arg(hubCache(), hubFolderName(model.name), file.blob), context);
    if (!lock)
        return lock.error();
    for (const QString &folder : {QFileInfo(blob).path(), link.path()})
        QDir().mkpath(folder);
    const QString part = blob + u".incomplete"_s;
    const WebSource source = onHub(u"/%1/resolve/%2/%3"_s.arg(
        model.name, listing.commit, QString::fromLatin1(QUrl::toPercentEncoding(file.path, "/"))));
    // What an earlier try has left may be damaged, and then there is a second one from the start.
    for (int tries = QFileInfo::exists(part) ? 2 : 1; !QFileInfo::exists(blob); --tries) {
        if (tries == 0) {
            return Error{ErrorCode::Failed,
                         Tr::tr("%1 of %2 has arrived damaged.").arg(file.path, model.name),
                         Tr::tr("Run again. If it happens again, try another mirror.")};
        }
        TD_CHECK(fetchInto(part, source, WebContents::Fixed, progress, context));
        TD_TRY(intact, isIntact(part, file, context));
        if (!intact || !QFile::rename(part, blob))
            QFile::remove(part);
    }
    if (link.isSymLink() && !link.exists())
        QFile::remove(link.filePath());
    // Some disks have no links.
    if (QFileInfo::exists(link.filePath()) ||
        QFile::link(link.dir().relativeFilePath(blob), link.filePath()) ||
        QFile::rename(blob, link.filePath()))
        return {};
    return Error{ErrorCode::Failed, Tr::tr("Cannot write to %1.").arg(link.path()),
                 Tr::tr("Check the free space and your quota there.")};
}

} // namespace

QString HubListing::pathOf(const HubFile &file) const
{
    return u"%1/snapshots/%2/%3"_s.arg(folderOfModel(model), commit, file.path);
}

QString hubFolderName(const QString &model)
{
    return u"models--"_s + QString(model).replace(u'/', u"--"_s);
}

Result<HubListing> listModel(const HubModel &model, const Context &context)
{
    TD_TRY(listing, listAllFiles(model, context));
    QStringList paths;
    for (const HubFile &file : std::as_const(listing.files))
        paths.append(file.path);
    for (const QString &pattern : model.files) {
        if (chooseModelFiles(paths, {pattern}).isEmpty()) {
            return Error{ErrorCode::NotFound,
                         Tr::tr("%1 has no file “%2”.").arg(model.toText(), pattern),
                         Tr::tr("Correct the pattern. The details list its files."),
                         paths.mid(0, 50).join(u'\n')};
        }
    }
    const QStringList wanted = chooseModelFiles(paths, model.files);
    const QSet<QString> chosen(wanted.begin(), wanted.end());
    listing.files.removeIf([&chosen](const HubFile &file) { return !chosen.contains(file.path); });
    return listing;
}

Result<> fetchModel(const HubListing &listing, const Context &context)
{
    const HubModel &model = listing.model;
    QList<HubFile> missing = listing.files;
    missing.removeIf(
        [&listing](const HubFile &file) { return QFileInfo::exists(listing.pathOf(file)); });
    ByteProgress all;
    for (const HubFile &file : std::as_const(missing))
        all.total += file.size;
    if (!missing.isEmpty()) {
        context.report->status(Tr::tr("Downloading %1 (%2) to this computer…")
                                   .arg(model.toText(), formatBytes(all.total)));
    }
    for (const HubFile &file : std::as_const(missing)) {
        const auto progress = [&](ByteProgress own) {
            context.report->bytes({all.done + own.done, all.total});
        };
        if (const Result<> fetched = fetchFile(listing, file, progress, context); !fetched)
            return explained(fetched.error(), model);
        all.done += file.size;
    }
    if (cachedCommit(model) == listing.commit)
        return {};
    const QString reference = folderOfModel(model) + u"/refs/"_s + revisionOf(model);
    QDir().mkpath(QFileInfo(reference).path());
    return writeAtomically(reference, listing.commit.toLatin1());
}

} // namespace td
