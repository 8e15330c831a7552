#pragma once

#include "core/frameworks/ImageTest.h"
#include "core/services/Workspace.h"
#include "ui/widgets/Parts.h"

namespace td::ui {

class Banner;
class LogView;

/// Tests an image on a server, and shows the verdict above the output. The test is an activity,
/// so it goes on when this is closed.
class ImageTestView : public QWidget
{
    Q_OBJECT

public:
    ImageTestView(Workspace &workspace, std::shared_ptr<Machine> source,
                  std::shared_ptr<Machine> server, QString reference);

private:
    void start();
    void present(const Result<ImageTestReport> &report);

    Workspace &m_workspace;
    std::shared_ptr<Machine> m_source;
    std::shared_ptr<Machine> m_server;
    QString m_reference;

    QLabel *m_status;
    Banner *m_verdict;
    LogView *m_output;
};

} // namespace td::ui
