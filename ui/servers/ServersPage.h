#pragma once

#include "core/base/Job.h"
#include "core/settings/Settings.h"
#include "ui/workspace/MachinePage.h"

namespace td::ui {

class AllGpusView;
class ServerForm;

class ServersPage : public MachinePage
{
    Q_OBJECT

public:
    explicit ServersPage(Workspace &workspace);

    void addServer();

private:
    ServersPage(Workspace &workspace, QPushButton *addButton);

    QWidget *makeView(const QString &server) override;
    [[nodiscard]] QList<ListRow> leadingRows() const override;
    void showRow(const QString &server) override;
    /// One without a name is to be added.
    void showForm(const SavedServer &server);
    void makeForm();
    void confirmRemove(const QString &server);

    AllGpusView *m_allGpus = nullptr; ///< Both are made when first shown.
    ServerForm *m_form = nullptr;
    Job m_forgetting;
};

} // namespace td::ui
