#include "core/metrics/Curves.h"

#include <QtEndian>

#include <cstdlib>

using namespace td;

namespace {

qsizetype readInPieces(QByteArrayView file, qsizetype size)
{
    Scalars scalars;
    qsizetype count = 0;
    EventReader reader;
    for (qsizetype at = 0; at < file.size(); at += size) {
        reader.take(file.sliced(at, std::min(size, file.size() - at)),
                    [&](const QString &tag, Point point, bool isCertain) {
                        scalars.add({{}, tag}, point, isCertain);
                        ++count;
                    });
    }
    return count + digestOf(scalars).toText(2).size();
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks for this name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    // No mutation gets past the checksums, so the input is also read as a record's contents.
    const QByteArrayView input(data, qsizetype(size));
    QByteArray file(12, '\0');
    qToLittleEndian(quint64(size), file.data());
    qToLittleEndian(maskedCrc32c(file.first(8)), file.data() + 8);
    file.append(input).append(4, '\0');
    qToLittleEndian(maskedCrc32c(input), file.data() + file.size() - 4);
    file.append(input);
    if (readInPieces(file, file.size()) != readInPieces(file, 1 + qsizetype(size) % 13))
        std::abort();
    return 0;
}
