#include "core/project/SpecSchema.h"

#include "core/base/Files.h"
#include "core/base/Units.h"
#include "core/project/SpecKeys.h"

#include <QDir>
#include <QUrl>

namespace td {

Json specSchema()
{
    // Draft 7 is the newest that every release of yaml-language-server reads.
    return extendedSchema(
        {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "traindock.yaml"}},
        nullableSchema(specKeys().schema()));
}

Result<QString> installSpecSchema()
{
    const QString path = userDataPath(u"traindock.schema.json"_s);
    const QByteArray text = jsonText(specSchema());
    if (readSmallFile(path, kMiB).value_or(QByteArray()) != text) {
        QDir().mkpath(QFileInfo(path).path());
        TD_CHECK(writeAtomically(path, text));
    }
    return uR"("yaml.schemas": {"%1": "traindock.yaml"})"_s.arg(
        QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded));
}

} // namespace td
