#include "tests/gui/Scenes.h"

class LostLinkTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_LAB(); }
    void threeCutsLoseNothing() { td::test::cutTheLinkDuringARun(3); }
};

TD_TEST_CLASS(LostLinkTest);
#include "LostLinkTest.moc"
