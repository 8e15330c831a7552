#include "core/metrics/EventReader.h"

#include <QtEndian>

#include <array>
#include <bit>
#include <optional>
#include <protozero/pbf_reader.hpp>

namespace td {
namespace {

using protozero::pbf_reader;
using protozero::tag_and_type;
using Wire = protozero::pbf_wire_type;

constexpr qint64 kHead = 12; // A length and its checksum.
constexpr qint64 kFoot = 4;

constexpr auto kCrcTable = [] {
    std::array<quint32, 256> table{};
    for (quint32 index = 0; index < table.size(); ++index) {
        quint32 sum = index;
        for (int bit = 0; bit < 8; ++bit)
            sum = (sum >> 1) ^ ((sum & 1) * 0x82F63B78U);
        table[index] = sum;
    }
    return table;
}();

// The field numbers below are those of TensorFlow's event.proto, summary.proto and tensor.proto.
constexpr auto nested(quint32 field)
{
    return tag_and_type(field, Wire::length_delimited);
}

template <typename Number>
std::optional<double> onlyNumber(protozero::data_view bytes)
{
    if (bytes.size() != sizeof(Number))
        return {};
    return double(qFromLittleEndian<Number>(bytes.data()));
}

std::optional<double> numberInTensor(pbf_reader tensor)
{
    enum DataType { Float = 1, Double = 2, Int32 = 3, Int64 = 9 };
    int type = 0;
    protozero::data_view content;
    std::optional<double> number;
    while (tensor.next()) {
        switch (tensor.tag_and_type()) {
        case tag_and_type(1, Wire::varint):
            type = tensor.get_enum();
            break;
        case nested(4):
            content = tensor.get_view();
            break;
        case nested(5):
            number = onlyNumber<float>(tensor.get_view());
            break;
        case nested(6):
            number = onlyNumber<double>(tensor.get_view());
            break;
        case nested(7):
        case nested(10):
            if (const auto values = tensor.get_packed_int64(); values.size() == 1)
                number = double(values.front());
            break;
        default:
            tensor.skip();
        }
    }
    if (content.empty())
        return number;
    switch (type) {
    case Float:
        return onlyNumber<float>(content);
    case Double:
        return onlyNumber<double>(content);
    case Int32:
        return onlyNumber<qint32>(content);
    case Int64:
        return onlyNumber<qint64>(content);
    default:
        return {};
    }
}

bool saysScalar(pbf_reader metadata)
{
    if (!metadata.next(1, Wire::length_delimited))
        return false;
    pbf_reader plugin = metadata.get_message();
    return plugin.next(1, Wire::length_delimited) && plugin.get_string() == "scalars";
}

void readValue(pbf_reader value, Point when, const EventReader::Sink &sink)
{
    constexpr size_t kLongestTag = 1000;
    protozero::data_view tag;
    std::optional<double> number;
    bool isCertain = false;
    while (value.next()) {
        switch (value.tag_and_type()) {
        case nested(1):
            tag = value.get_view();
            break;
        case tag_and_type(2, Wire::fixed32):
        case tag_and_type(3, Wire::fixed32): // MindSpore's.
            number = value.get_float();
            isCertain = true;
            break;
        case nested(8):
            number = numberInTensor(value.get_message());
            break;
        case nested(9):
            isCertain = saysScalar(value.get_message()) || isCertain;
            break;
        default:
            value.skip();
        }
    }
    if (number && !tag.empty() && tag.size() <= kLongestTag)
        sink(QString::fromUtf8(tag.data(), qsizetype(tag.size())), {when.step, *number, when.time},
             isCertain);
}

void readEvent(QByteArrayView record, const EventReader::Sink &sink)
try {
    Point when;
    pbf_reader summary;
    for (pbf_reader event(record.data(), size_t(record.size())); event.next();) {
        if (event.tag_and_type() == tag_and_type(2, Wire::varint))
            when.step = event.get_int64();
        else if (event.tag_and_type() == tag_and_type(1, Wire::fixed64))
            when.time = event.get_double();
        else if (event.tag_and_type() == nested(5))
            summary = event.get_message();
        else
            event.skip();
    }
    while (summary.next(1, Wire::length_delimited))
        readValue(summary.get_message(), when, sink);
} catch (const protozero::exception &) {
    return; // It is no event. The records after it are none the worse.
}

} // namespace

quint32 maskedCrc32c(QByteArrayView bytes)
{
    const quint32 *table = kCrcTable.data();
    quint32 sum = ~0U;
    for (const char byte : bytes)
        sum = table[(sum ^ quint8(byte)) & 0xff] ^ (sum >> 8);
    return std::rotr(~sum, 15) + 0xA282EAD8U;
}

void EventReader::take(QByteArrayView piece, const Sink &sink)
{
    constexpr quint64 kImplausible = quint64(1) << 40;
    if (m_isLost)
        return;
    const qint64 skipped = std::min<qint64>(m_toSkip, piece.size());
    m_toSkip -= skipped;
    m_pending.append(piece.sliced(skipped));

    QByteArrayView rest(m_pending);
    while (rest.size() >= kHead) {
        const auto length = qFromLittleEndian<quint64>(rest.data());
        if (qFromLittleEndian<quint32>(rest.data() + 8) != maskedCrc32c(rest.first(8)) ||
            length > kImplausible) {
            // Over NFS, what was just written can read as zeros for a moment.
            m_isLost = length != 0;
            m_toSkip = std::numeric_limits<qint64>::max();
            rest = {};
            break;
        }
        const qint64 size = kHead + qint64(length) + kFoot;
        if (qint64(length) > kLargestRecord) {
            m_toSkip = std::max<qint64>(size - rest.size(), 0);
        } else if (rest.size() < size) {
            break;
        } else if (const QByteArrayView record = rest.sliced(kHead, qsizetype(length));
                   qFromLittleEndian<quint32>(record.data() + length) == maskedCrc32c(record)) {
            readEvent(record, sink);
        }
        rest = rest.sliced(std::min<qint64>(size, rest.size()));
        m_offset += size;
    }
    m_pending = rest.toByteArray();
}

} // namespace td
