#include "tests/support/Testing.h"

int main(int argc, char **argv)
{
    const td::test::PrivateHome home;
    const QCoreApplication application(argc, argv);
    return td::test::runTestClasses();
}
