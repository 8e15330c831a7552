#include "core/gpu/SmiOutput.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/gpu/Capability.h"

#include <QHash>
#include <QMap>
#include <QRegularExpression>
#include <QXmlStreamReader>

namespace td {
namespace {

/// A card or a process: its cells by the names of the CSV's fields.
using SmiRow = QHash<QString, QString>;

constexpr int kHighestIndex = 999;

std::optional<double> readingIn(const QString &cell)
{
    static const QRegularExpression reading(uR"(\A([0-9]{1,9}(\.[0-9]+)?) ?(MiB|%|W|C)?\z)"_s);
    const auto match = reading.match(cell);
    return match.hasMatch() ? std::optional(match.captured(1).toDouble()) : std::nullopt;
}

std::optional<int> numberIn(const QString &cell, int highest = std::numeric_limits<int>::max())
{
    const auto reading = readingIn(cell);
    return reading && *reading <= highest ? std::optional(int(*reading)) : std::nullopt;
}

std::optional<qint64> mebibytesIn(const QString &cell)
{
    const auto number = numberIn(cell);
    return number ? std::optional(*number * kMiB) : std::nullopt;
}

QString nameIn(const QString &cell)
{
    return cell.startsWith(u'[') || cell == u"N/A" ? QString() : tidyName(cell);
}

QString uuidIn(const QString &cell)
{
    static const QRegularExpression uuid(uR"(\AGPU-[A-Za-z0-9-]{1,60}\z)"_s);
    return uuid.match(cell).captured();
}

/// Only the field `freeText` may hold the separator.
QList<SmiRow> rowsOf(const QByteArray &csv, const QString &freeText)
{
    QStringList lines = QString::fromUtf8(csv).split(u'\n');
    QStringList fields = lines.takeFirst().split(u',');
    for (QString &field : fields)
        field = field.trimmed().section(u' ', 0, 0);
    QList<SmiRow> rows;
    for (const QString &line : lines) {
        const QStringList cells = line.split(u',');
        const qsizetype surplus = cells.size() - fields.size();
        if (surplus < 0 || (surplus > 0 && !fields.contains(freeText)))
            continue;
        SmiRow &row = rows.emplace_back();
        for (qsizetype next = 0; const QString &field : fields) {
            const qsizetype width = field == freeText ? surplus + 1 : 1;
            row.insert(field, cells.mid(next, width).join(u',').trimmed());
            next += width;
        }
    }
    return rows;
}

Gpu gpuOf(int index, const SmiRow &row)
{
    const auto saysLost = [](const QString &cell) {
        return cell.contains(u"GPU is lost") || cell.contains(u"GPU requires reset");
    };
    const QVersionNumber capability = QVersionNumber::fromString(row[u"compute_cap"_s]);
    const auto doesNotApply = [&row](const QString &field) {
        return row[field].contains(u"N/A") || row[field].contains(u"Not Supported");
    };
    return {.index = index,
            .name = nameIn(row[u"name"_s]),
            .memoryUsed = mebibytesIn(row[u"memory.used"_s]),
            .memoryTotal = mebibytesIn(row[u"memory.total"_s]),
            .load = numberIn(row[u"utilization.gpu"_s], 100),
            .temperature = numberIn(row[u"temperature.gpu"_s]),
            .power = readingIn(row[u"power.draw"_s]),
            .powerLimit = readingIn(row[u"power.limit"_s]),
            .uuid = uuidIn(row[u"uuid"_s]),
            .driver = nameIn(row[u"driver_version"_s]),
            .hasMig = row[u"mig.mode.current"_s] == u"Enabled",
            .isLost = std::ranges::any_of(row, saysLost),
            .capability = capability.isNull() ? capabilityOfName(row[u"name"_s]) : capability,
            .sharesMemory = doesNotApply(u"memory.total"_s) && doesNotApply(u"memory.used"_s)};
}

void addProcess(QList<GpuProcess> &processes, const SmiRow &row)
{
    const QString uuid = uuidIn(row[u"gpu_uuid"_s]);
    if (uuid.isEmpty())
        return;
    processes.append({uuid, numberIn(row[u"pid"_s]).value_or(0),
                      mebibytesIn(row[u"used_gpu_memory"_s]),
                      nameIn(row[u"process_name"_s].section(u'/', -1))});
}

/// Cards are numbered in the order of their bus addresses, so those that come without a number
/// fill the gaps in that order.
void addLostCards(QMap<int, Gpu> &gpus, const QString &output)
{
    static const QRegularExpression complaint(
        uR"(^Unable to determine the device handle for GPU ?(?:([0-9]{1,3}): )?)"
        uR"((?:[0-9a-f]*([0-9a-f]{4}:[0-9a-f:.]+[0-9]))?)"_s,
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    QMap<QString, QString> numberByAddress;
    for (const QRegularExpressionMatch &match : complaint.globalMatch(output)) {
        const QString address = match.captured(2).toLower();
        QString &number = numberByAddress[address.isEmpty() ? match.captured(1) : address];
        number = std::max(number, match.captured(1));
    }
    const auto lose = [&gpus](int index) {
        gpus[index].index = index;
        gpus[index].isLost = true;
    };
    for (const QString &number : numberByAddress) {
        if (!number.isEmpty())
            lose(number.toInt());
    }
    for (int gap = 0; const QString &number : numberByAddress) {
        while (gpus.contains(gap))
            ++gap;
        if (number.isEmpty() && gap <= kHighestIndex)
            lose(gap);
    }
}

/// The CSV's name for an element below <gpu>. Those for power have changed twice.
QString fieldAt(const QString &path)
{
    static const QHash<QString, QString> fields{
        {u"product_name"_s, u"name"_s},
        {u"uuid"_s, u"uuid"_s},
        {u"mig_mode/current_mig"_s, u"mig.mode.current"_s},
        {u"fb_memory_usage/total"_s, u"memory.total"_s},
        {u"fb_memory_usage/used"_s, u"memory.used"_s},
        {u"utilization/gpu_util"_s, u"utilization.gpu"_s},
        {u"temperature/gpu_temp"_s, u"temperature.gpu"_s},
        {u"power_readings/power_draw"_s, u"power.draw"_s},
        {u"power_readings/power_limit"_s, u"power.limit"_s},
        {u"gpu_power_readings/power_draw"_s, u"power.draw"_s},
        {u"gpu_power_readings/average_power_draw"_s, u"power.draw"_s},
        {u"gpu_power_readings/instant_power_draw"_s, u"power.draw"_s},
        {u"gpu_power_readings/current_power_limit"_s, u"power.limit"_s},
        {u"processes/process_info/pid"_s, u"pid"_s},
        {u"processes/process_info/type"_s, u"type"_s},
        {u"processes/process_info/process_name"_s, u"process_name"_s},
        {u"processes/process_info/used_memory"_s, u"used_gpu_memory"_s}};
    return fields.value(path);
}

void readGpuElement(QXmlStreamReader &reader, const QString &driver, SmiReadings &readings)
{
    constexpr int kDeepest = 3;
    SmiRow card{{u"driver_version"_s, driver}};
    QList<SmiRow> processes;
    QStringList path;
    while (!reader.hasError()) {
        if (!reader.readNextStartElement()) {
            if (path.isEmpty())
                break;
            path.removeLast();
            continue;
        }
        const QStringList here = path + QStringList{reader.name().toString()};
        if (const QString field = fieldAt(here.join(u'/')); !field.isEmpty()) {
            SmiRow &row = here.first() == u"processes" ? processes.last() : card;
            const QString text = reader.readElementText().trimmed();
            if (!readingIn(row.value(field)))
                row.insert(field, text);
        } else if (here.size() < kDeepest) {
            path = here;
            if (path.last() == u"process_info")
                processes.append(SmiRow{{u"gpu_uuid"_s, card.value(u"uuid"_s)}});
        } else {
            reader.skipCurrentElement();
        }
    }
    if (reader.hasError())
        return;
    readings.gpus.append(gpuOf(int(readings.gpus.size()), card));
    for (const SmiRow &process : processes) {
        if (process[u"type"_s] != u"G") // Graphics only.
            addProcess(readings.processes, process);
    }
}

} // namespace

QList<Gpu> parseGpuTable(const QByteArray &csv)
{
    QMap<int, Gpu> gpus;
    for (const SmiRow &row : rowsOf(csv, u"name"_s)) {
        if (const auto index = numberIn(row[u"index"_s], kHighestIndex))
            gpus.insert(*index, gpuOf(*index, row));
    }
    addLostCards(gpus, QString::fromUtf8(csv));
    return gpus.values();
}

QList<GpuProcess> parseProcessTable(const QByteArray &csv)
{
    QList<GpuProcess> processes;
    for (const SmiRow &row : rowsOf(csv, u"process_name"_s))
        addProcess(processes, row);
    return processes;
}

QList<Gpu> parseInstances(const QByteArray &list, const QList<Gpu> &cards)
{
    static const QRegularExpression line(
        uR"(^GPU (\d+):|^\s+MIG (\S{1,30}?(\d+)gb\S*)\s+Device\s+(\d+): \(UUID: (MIG-[\w/-]{1,80})\))"_s,
        QRegularExpression::MultilineOption);
    QList<Gpu> instances;
    auto card = cards.end();
    for (const auto &match : line.globalMatch(QString::fromUtf8(list))) {
        if (match.hasCaptured(1)) {
            card = std::ranges::find(cards, match.captured(1).toInt(), &Gpu::index);
        } else if (card != cards.end() && instances.size() <= kHighestIndex) {
            const QString place = u"%1:%2"_s.arg(card->index).arg(match.captured(4));
            instances.append({.index = cards.last().index + 1 + int(instances.size()),
                              .name = u"MIG %1 (%2)"_s.arg(tidyName(match.captured(2)), place),
                              .memoryTotal = match.captured(3).toShort() * kGiB,
                              .uuid = match.captured(5).replace(u'/', u'-'),
                              .driver = card->driver,
                              .capability = card->capability,
                              .instance = place});
        }
    }
    return instances;
}

SmiReadings parseSmiXml(const QByteArray &xml)
{
    QXmlStreamReader reader(xml.mid(std::max<qsizetype>(xml.indexOf("<?xml"), 0)));
    SmiReadings readings;
    QString driver;
    reader.readNextStartElement();
    while (!reader.hasError() && reader.readNextStartElement()) {
        if (reader.name() == u"gpu")
            readGpuElement(reader, driver, readings);
        else if (reader.name() == u"driver_version")
            driver = nameIn(reader.readElementText());
        else
            reader.skipCurrentElement();
    }
    return readings;
}

DriverTrouble driverTroubleOf(const QByteArray &output, int exitCode)
{
    if (exitCode == 18 || output.contains("version mismatch"))
        return DriverTrouble::Mismatch;
    if (exitCode == 9 || output.contains("communicate with the NVIDIA driver"))
        return DriverTrouble::NotLoaded;
    if (exitCode == 4 || output.contains("Insufficient Permissions"))
        return DriverTrouble::NotPermitted;
    return exitCode == 6 || output.contains("No devices were found") ? DriverTrouble::NoCards
                                                                     : DriverTrouble::Other;
}

Error driverFault(const QByteArray &output, int exitCode, const QString &hostName)
{
    const auto fault = [&](const QString &message, const QString &remedy) {
        return Error{ErrorCode::Failed, message.arg(hostName), remedy,
                     u"$ nvidia-smi\n%1"_s.arg(lastLines(output, 15))};
    };
    const DriverTrouble trouble = driverTroubleOf(output, exitCode);
    if (trouble == DriverTrouble::Mismatch) {
        return fault(
            Tr::tr("The NVIDIA driver on %1 was upgraded, but the old one is still loaded."),
            Tr::tr("Jobs that are running go on, but new ones get no GPU. Have the server "
                   "restarted when they have ended."));
    }
    if (trouble == DriverTrouble::NotLoaded) {
        return fault(Tr::tr("The NVIDIA driver on %1 is not loaded."),
                     Tr::tr("After a kernel upgrade, its module has to be built again. Ask the "
                            "administrator to reinstall the driver and restart the server."));
    }
    if (trouble == DriverTrouble::NotPermitted) {
        return fault(Tr::tr("Your account may not use the NVIDIA driver on %1."),
                     Tr::tr("Have it added to the group that owns /dev/nvidiactl."));
    }
    if (trouble == DriverTrouble::NoCards) {
        return fault(Tr::tr("The NVIDIA driver on %1 finds no card that it can use."),
                     Tr::tr("If the server has GPUs, ask its administrator to look for NVRM in "
                            "the kernel's log."));
    }
    return fault(Tr::tr("The NVIDIA driver on %1 does not answer."),
                 Tr::tr("Show the details to its administrator. After a driver upgrade, a restart "
                        "usually helps."));
}

QString tidyName(const QString &text)
{
    return withoutControls(text.left(120)).simplified();
}

} // namespace td
