#include "core/snapshot/Credentials.h"

#include "core/base/Files.h"
#include "core/base/Units.h"

#include <QFile>

#include <array>

namespace td {

bool isCredential(const QString &folder, const QByteArray &path)
{
    constexpr std::array<std::string_view, 11> kNames{
        "stored_tokens", ".netrc", ".git-credentials", ".pypirc",  "kaggle.json", ".ssh",
        ".aws",          ".gnupg", "id_rsa",           "id_ecdsa", "id_ed25519"};
    const std::string_view whole(path.data(), size_t(path.size()));
    const std::string_view name = whole.substr(whole.rfind('/') + 1);
    if (name != "token")
        return std::ranges::count(kNames, name) > 0;
    // Data may have a file of that name too.
    const QString file = folder + u'/' + QFile::decodeName(path);
    const auto contents = readSmallFile(file, kKiB);
    return contents && (contents->startsWith("hf_") || file.endsWith(u"huggingface/token"));
}

Result<FolderContents> scanWithoutCredentials(const QString &folder, const ScanRules &rules,
                                              const Context &context)
{
    using Verdict = ScanRules::Verdict;
    QStringList leftOut;
    const auto judge = [&](const QByteArray &path, FileEntry::Type type) {
        const Verdict verdict = rules.judge ? rules.judge(path, type) : Verdict::Take;
        if (verdict == Verdict::Skip || !isCredential(folder, path))
            return verdict;
        leftOut.append(QFile::decodeName(path));
        return Verdict::Skip;
    };
    Result<FolderContents> contents =
        scanFolderContents(folder, {judge, rules.mostEntries}, context);
    if (!leftOut.isEmpty()) {
        leftOut.sort();
        context.report->warning({ErrorCode::Failed,
                                 Tr::tr("%1 in %2 may hold a login, and stays on this computer.")
                                     .arg(leftOut.mid(0, 5).join(u", "), folder),
                                 Tr::tr("If the code needs a token, add its variable, such as "
                                        "HF_TOKEN, to the project's secrets.")});
    }
    return contents;
}

} // namespace td
