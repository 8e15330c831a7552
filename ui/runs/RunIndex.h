#pragma once

#include "core/run/RunGroup.h"
#include "core/services/MetricsMonitor.h"
#include "core/services/Workspace.h"
#include "core/table/RunTable.h"
#include "ui/runs/RunFilter.h"

namespace td::ui {

/// The runs of all servers by key, with their rows. An update costs in proportion to what has
/// changed, since there may be thousands.
class RunIndex : public QObject
{
    Q_OBJECT

public:
    /// A run, or with none a server that is not connected. It holds until the next update().
    struct Entry
    {
        QString server;
        const Run *run = nullptr;
    };

    explicit RunIndex(Workspace &workspace);
    ~RunIndex() override;

    [[nodiscard]] static QString keyOf(const QString &server, const QString &runId);

    void update();
    /// The rows' figures and curves are read only while someone looks at them.
    void followMetrics(bool isWanted);

    /// Has no server if the key is unknown.
    [[nodiscard]] Entry find(const QString &key) const;
    /// The known parts of the run that `key` is a part of, by rank. Only the first has a row.
    [[nodiscard]] QStringList partKeys(const QString &key) const;
    [[nodiscard]] QList<RunRef> partsOf(const QString &key) const;
    [[nodiscard]] QList<RunRef> runsIn(const TableScope &scope) const;

    /// These hold until the next update().
    [[nodiscard]] QList<RunFilter::Candidate> candidates();
    [[nodiscard]] QList<Entry> entriesIn(const TableScope &scope) const;
    [[nodiscard]] QList<ListRow> absentServers() const;
    [[nodiscard]] QList<TableSource> tableSources() const;

signals:
    void metricsChanged();

private:
    struct Item
    {
        Entry entry;
        std::optional<ListRow> row = {}; ///< Made when first asked for.
        Digest digest = {};              ///< Taken together with the row.
    };

    struct Source
    {
        QList<Run> runs; ///< Shared with the server's monitor until they change.
        std::unique_ptr<MetricsMonitor> metrics;
        bool isAbsent = false;
    };

    void take(const QString &server, Source &source, const QList<Run> &runs);
    [[nodiscard]] ListRow rowOf(const QString &key, const Entry &entry) const;

    Workspace &m_workspace;
    std::map<QString, Source> m_sources; ///< By server.
    std::map<QString, Item> m_items;
    QMultiHash<QString, QString> m_groups; ///< The keys of the parts, by their group's ID.
};

} // namespace td::ui
