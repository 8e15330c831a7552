#include "core/project/PythonText.h"
#include "core/base/ShellWords.h"
#include "core/project/Blanks.h"
#include "core/project/ScriptImports.h"
#include "tests/support/ProjectFolder.h"

using namespace td;
using namespace td::test;

class PythonTextTest : public QObject, ProjectFolder
{
    Q_OBJECT

private slots:
    void init() { startFolder(); }

    void commentsAndLongStringsAreNoCode()
    {
        const QString code = pythonWithoutComments(
            u"'''It's\nimport no\n'''\nimport a.b as c, d # import no\nx = '#'\n"
            "from .e import (f as g,\n h)\ntry:\n    import i\nimportant = 1\n"_s);
        QStringList found;
        for (const auto &[module, names, isCertain] : findImports(code))
            found.append(module + names.join(u'+') + (isCertain ? QString() : u"?"_s));
        QCOMPARE(found.join(u' '), u"a.b d .ef+h i?");
        VERIFY_HAS(code, u"x = '#'"_s);
    }

    void anyTextIsOneArgument()
    {
        std::mt19937 random(17);
        for (int round = 0; round < 500; ++round) {
            const QString raw = awkwardText(random);
            const QString text = QString(raw)
                                     .replace(u'\\', u"\\\\"_s)
                                     .replace(u'\'', u"\\'"_s)
                                     .replace(u'\n', u"\\n"_s);
            const QList<PythonCall> calls =
                findCalls(pythonWithoutComments(
                              u"p.add('%1 ', g(1, [2, 3]), # why\n key = '%1 ')"_s.arg(text)),
                          u"p\\.add"_s);
            QCOMPARE(calls.size(), 1);
            QCOMPARE(calls[0].positional.size(), 2);
            QCOMPARE(stringLiteral(calls[0].argument(u"key"_s)), text + u' ');
            QVERIFY(findImports(pythonWithoutComments(raw)).size() <= raw.count(u"import"));
            QVERIFY(blanksIn(u"run "_s + joinShellWords({raw + u" <PAD> "_s})).isEmpty());
        }
    }

    void blanksAreFoundOutsideQuotes()
    {
        QCOMPARE(blankFor(u"--data-path"_s), u"<DATA_PATH>");
        QCOMPARE(blanksIn(u"t <A> --b=<B_2> --pad '<PAD>' <in >out <<END"_s).join(u' '),
                 u"<A> <B_2>");
    }

    void importsAreFollowedThroughTheProject()
    {
        put("tools/train.py", "\xef\xbb\xbfimport os, datasets\r\nfrom lib import model\r\nif "
                              "x:\r\n  import apex\r\n");
        put("lib/__init__.py", "from . import loop");
        put("lib/loop.py", "import lib, tqdm");
        put("lib/model.py", "import timm.layers");
        put("lib/unused.py", "import never");
        put("datasets/cats.csv");
        const ScriptImports found =
            followImports(path(), u"tools/train.py"_s, ImportScope::Certain, {});
        QCOMPARE(found.outside.keys().join(u' '), u"datasets os timm tqdm");
        QCOMPARE(found.outside[u"timm"_s], u"lib/model.py");
        QCOMPARE(found.searchPath, QStringList{u"."_s});
        for (const char *command :
             {"python -u ./tools/train.py lib/model.py", "A=1 python3 -m tools.train",
              "python -m torch.distributed.run --nproc 2 'tools/train.py'"})
            QCOMPARE(scriptOfCommand(QString::fromUtf8(command), path()), u"tools/train.py");
        QCOMPARE(scriptOfCommand(u"python -m mim train lib/model.py"_s, path()), QString());
    }
};

TD_TEST_CLASS(PythonTextTest);
#include "PythonTextTest.moc"
