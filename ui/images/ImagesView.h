#pragma once

#include "ui/workspace/DockerBrowser.h"

namespace td::ui {

class ServerPicker;
class CleanupBar;

/// The images of one machine. Each can be tested on a server, and this computer's shipped to one.
class ImagesView : public DockerBrowser
{
    Q_OBJECT

public:
    ImagesView(Workspace &workspace, const QString &server);

    /// For the page's header, which takes them over.
    [[nodiscard]] QWidget *shipControls() const { return m_shipControls; }

private:
    void refresh(Prompter *prompter) override;
    void updateActions() override;
    [[nodiscard]] ImageSummary selected() const { return m_images.value(selectedRow()); }
    /// Where Ship and Test go; null if no server is saved.
    [[nodiscard]] std::shared_ptr<Machine> destination() const;
    void ship();
    void test();
    void saveToFile();
    void loadFile();
    void clearOld(const QStringList &names);
    void clearCache();
    void pull();
    void tag();
    void confirmRemove();

    QList<ImageSummary> m_images;
    ServerPicker *m_target;
    QPushButton *m_test;
    QPushButton *m_ship;
    QWidget *m_shipControls;
    QLineEdit *m_name;
    QPushButton *m_pull;
    QPushButton *m_tag;
    CleanupBar *m_cleanup;
    QList<QPushButton *> m_forSelection;
};

} // namespace td::ui
