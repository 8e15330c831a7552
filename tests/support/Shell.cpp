#include "tests/support/Shell.h"

#include <QDir>
#include <QStandardPaths>

namespace td::test {

void Shell::addRows()
{
    QTest::addColumn<QString>("shell");
    QTest::newRow("dash") << u"dash"_s;
    QTest::newRow("busybox") << u"busybox"_s;
}

Shell::Shell(Tools tools)
{
    QFETCH_GLOBAL(QString, shell);
    const QString program = QStandardPaths::findExecutable(shell);
    if (program.isEmpty())
        QTest::qFail(qPrintable(shell + u" is not installed"_s), __FILE__, __LINE__);
    QStringList names{u"sh"_s};
    if (shell == u"busybox" && tools == Tools::Image)
        names = QString::fromUtf8(LocalHost().run({program, "--list"}, {})->output)
                    .split(u'\n', Qt::SkipEmptyParts);
    for (const QString &name : std::as_const(names))
        QFile::link(program, m_programs.filePath(name));
    qputenv("PATH", m_programs.path().toUtf8() + ':' + m_formerPath);
}

Shell::~Shell()
{
    qputenv("PATH", m_formerPath);
}

QString Shell::path(const char *name) const
{
    return QDir::cleanPath(m_folder.filePath(QString::fromUtf8(name)));
}

void Shell::addProgram(const char *name, const QByteArray &code) const
{
    const QString file = m_programs.filePath(QString::fromUtf8(name));
    QFile::remove(file); // It may be a link to BusyBox.
    writeFile(file, "#!/bin/sh\n" + code + '\n');
    QFile::setPermissions(file, QFile::ReadOwner | QFile::ExeOwner);
}

Exit Shell::run(const char *script, const QStringList &arguments, const QByteArray &input) const
{
    const QString prelude =
        Command{"cd", path()}.toShell() + uR"(; run() { "$@"; }; feed() { "$@"; }; )"_s;
    return LocalHost()
        .feed(Command::script(Script::load(script).after(prelude)).addAll(arguments), input, {})
        .value_or(Exit{-1});
}

} // namespace td::test
