#include "tests/gui/Scenes.h"

class CutsBench : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_LAB(); }
    void fiftyCutsLoseNothing() { td::test::cutTheLinkDuringARun(50); }
};

TD_TEST_CLASS(CutsBench);
#include "CutsBench.moc"
