#pragma once

#include "core/project/Spec.h"
#include "core/services/Workspace.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace td::ui {

/// What is different about running a project on a server without Docker, and on a cluster the
/// options of its job. It is hidden where there is nothing to say.
class PlatformBar : public QFrame
{
    Q_OBJECT

public:
    explicit PlatformBar(Workspace &workspace);

    void setServer(const QString &server);
    void setProject(const QString &folder, const Spec &spec);
    /// Docker's defaults, for as long as the server has not answered.
    [[nodiscard]] Engine engine() const;

signals:
    void changed();

private:
    void refresh();

    Workspace &m_workspace;
    QString m_server;
    QString m_folder;
    Spec m_spec;
    QLabel *m_text;
    QPushButton *m_job;
};

} // namespace td::ui
