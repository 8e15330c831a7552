#pragma once

#include "core/base/Result.h"
#include "core/metrics/Curves.h"
#include "ui/widgets/Parts.h"

class QCheckBox;
class QSlider;

namespace td::ui {

class EmptyState;
class Plot;

/// A plot for each metric, with a curve for each run, and the controls that apply to all of them.
class CurvesPanel : public QWidget
{
    Q_OBJECT

public:
    struct OfRun
    {
        QString name; ///< Empty if it is the only run.
        QList<Curve> curves = {};
    };

    /// The plots' object names are `name` and a number.
    explicit CurvesPanel(QString name);

    /// `absence` is shown if there are no curves.
    void present(const QList<OfRun> &runs, const Error &absence);
    /// That metric comes first.
    void setLeading(const QString &metric) { m_leading = metric; }

private:
    [[nodiscard]] QStringList shownMetrics() const;
    void applyAxes(Plot &plot) const;
    void draw();

    QString m_name;
    QString m_leading;
    QList<OfRun> m_runs;
    QList<Plot *> m_plots;
    QLineEdit *m_filter;
    QSlider *m_smoothing;
    QCheckBox *m_log;
    QComboBox *m_axis;
    QLabel *m_note;
    EmptyState *m_empty;
    QGridLayout *m_grid;
    QWidget *m_contents;
};

} // namespace td::ui
