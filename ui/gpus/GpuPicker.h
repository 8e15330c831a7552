#pragma once

#include "core/project/Spec.h"
#include "core/services/Workspace.h"

#include <QWidget>

class QLabel;

namespace td::ui {

class CardGrid;
class GpuWatch;

/// A server's GPUs, live, as cards to click. Hidden while the server has none.
class GpuPicker : public QWidget
{
    Q_OBJECT

public:
    explicit GpuPicker(Workspace &workspace);

    void setServer(const QString &server);
    /// Marks the cards that the request stands for.
    void setRequest(const GpuRequest &request);

signals:
    /// The user has clicked a card.
    void picked(const td::GpuRequest &request);

protected:
    bool event(QEvent *event) override;

private:
    void refresh();
    void toggle(int index);
    /// By index. A count stands for none in particular.
    [[nodiscard]] QList<int> chosen() const;

    GpuWatch *m_watch;
    GpuRequest m_request;
    QLabel *m_title;
    QLabel *m_hint;
    CardGrid *m_tiles;
};

} // namespace td::ui
