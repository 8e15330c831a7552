#include "core/ship/LayerSource.h"

#include "core/base/TarReader.h"

namespace td {

Result<> unpackLayer(const ByteSource &blob, const ByteSink &sink)
{
    TarReader reader(blob, TarReader::Input::PackedBytes);
    TD_TRY(found, reader.nextFile());
    return found ? drain(reader.contents(), sink) : Result<>();
}

Error malformedImage(const QString &detail)
{
    return {ErrorCode::Failed, Tr::tr("The image is damaged or incomplete."),
            Tr::tr("Build, pull or save it again."), detail};
}

} // namespace td
