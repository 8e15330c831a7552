#pragma once

#include "core/machine/Machine.h"
#include "core/run/Run.h"

namespace td {

/// A side container that serves folders of the server, read-only, on the server's loopback. All
/// who ask for the same one share it. It ends by itself once no training is left and, for
/// `linger`, nobody has fetched anything from it.
struct DashboardContainer
{
    struct Folder
    {
        OutputsMount outputs;
        QString name = {}; ///< What the dashboard calls it, if there are several.
    };

    QString id; ///< The value of its label::kRun.
    QString container;
    QString title;
    DashboardKind kind = DashboardKind::None;
    QMap<QString, QString> labels;
    QList<Folder> folders;
    QString image; ///< If it is empty or gone, the bundled image serves.
    QString user;
    quint16 port = 0;      ///< Taken if it is free.
    QString training = {}; ///< The container that it waits for.
    std::chrono::seconds linger = std::chrono::minutes(10);
    QString endingFile = {}; ///< Where that training notes its ending, on the server.
    /// It then ends together with the training, if that has left nothing to look at.
    bool endsIfUseless = false;
    bool isRemovedAtEnd = false;
    /// On a cluster it has no port unless it is shared, since every account could reach one.
    bool isPrivate = false;
};

DashboardContainer dashboardOf(const Run &run);
/// The one that colleagues watch. On a cluster it is a second one.
DashboardContainer sharedDashboardOf(const Run &run);

/// One TensorBoard over runs of the same server. Its container is removed when it ends.
DashboardContainer comparisonOf(const QList<Run> &runs);

/// Starts it unless it is up, and gives its port.
Result<quint16> startDashboard(Machine &server, const DashboardContainer &dashboard,
                               const Context &context);

/// Whether an image on `machine` can serve this kind of dashboard.
Result<> checkDashboard(DashboardKind kind, Machine &machine, const Image &image,
                        const Context &context);

} // namespace td
