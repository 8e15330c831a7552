#pragma once

#include "ui/workspace/MachinePage.h"

namespace td::ui {

class ImagesPage : public MachinePage
{
    Q_OBJECT

public:
    explicit ImagesPage(Workspace &workspace);

private:
    QWidget *makeView(const QString &server) override;
};

} // namespace td::ui
