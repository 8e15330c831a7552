#include "core/base/Compressor.h"
#include "core/base/KeyedLines.h"
#include "core/base/TarWriter.h"
#include "core/base/Text.h"
#include "core/sync/Sync.h"
#include "tests/support/Shell.h"

#include <QDir>
#include <QDirIterator>

using namespace td;
using namespace td::test;

/// The files of resources/scripts, each by itself. SupervisorTest has the supervisor and its parts.
/// Programs such as docker are stand-ins here; the tests in the lab have the real ones.
class ScriptsTest : public QObject
{
    Q_OBJECT

    static QString text(const Exit &exit)
    {
        return QString::fromUtf8(exit.output).replace(QChar::Null, u'|');
    }

private slots:
    void initTestCase_data() { Shell::addRows(); }

    void everyScriptIsValidOnceItsPartsAreJoined()
    {
        const Shell shell(Shell::Tools::Image);
        int count = 0;
        for (QDirIterator files(u":/scripts"_s, {u"*.sh"_s}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext(); ++count) {
            const QByteArray name = files.next().mid(10).chopped(3).toUtf8();
            const Script script = Script::load(name.constData());
            QVERIFY2(LocalHost().feed({"sh", "-n"}, script.text.toUtf8(), {})->ok(),
                     name.constData());
            QCOMPARE(Command::script(script, {"a b"}).toDisplay(),
                     u"sh %1 'a b'"_s.arg(script.fileName));
        }
        QVERIFY(count > 30);
    }

    void wordsPassAnEntrypointUnchanged()
    {
        const Shell shell(Shell::Tools::Image);
        shell.addProgram("entrypoint.sh", "exec $@");
        std::mt19937 random(7);
        QStringList words;
        while (words.size() < 40)
            words.append(awkwardText(random) + u'.');
        const Exit exit = shell.run(
            "through-entrypoint", QStringList{u"entrypoint.sh"_s, u"printf"_s, u"%s\\0"_s} + words);
        QCOMPARE(QString::fromUtf8(exit.output.chopped(1)).split(QChar::Null), words);
    }

    void aNameIsReservedUntilItsRunIsDeleted()
    {
        const Shell shell(Shell::Tools::Server);
        const QByteArray tar = makeTar({{u"run.json"_s, QByteArray("{}"), 0644},
                                        {u"state/ended"_s, QByteArray("1 0 1 2"), 0644}});
        const auto reserve = [&](const char *id, const QByteArray &input) {
            return text(shell.run("run-reserve",
                                  {shell.path(), QString::fromLatin1(id), u"key"_s,
                                   QString::number(tar.size())},
                                  input))
                .trimmed();
        };
        QCOMPARE(reserve("cut", tar.left(100)), QString());
        QCOMPARE(reserve("one", tar), u"reserved");
        QCOMPARE(reserve("two", tar), u"taken");
        const QString listed = text(shell.run("run-list", {shell.path(), u"all"_s}));
        VERIFY_HAS(listed, u":./one/launching|dead|"_s);
        VERIFY_HAS(listed, u"./one/state/ended|1 0 1 2|"_s);
        QVERIFY(!listed.contains(u"two") && !listed.contains(u"cut"));

        QVERIFY(QDir(shell.path("one")).removeRecursively()); // As the first release deletes.
        QCOMPARE(reserve("two", tar), u"reserved");
        QCOMPARE(reserve("three", tar), u"taken");
        QVERIFY(shell.run("run-delete", {shell.path("two")}).ok());
        QCOMPARE(
            QDir(shell.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
            QStringList{u".name-key.1"_s});

        writeFile(shell.path("thesis/outputs/text"), "mine");
        QVERIFY(shell.run("run-delete", {shell.path("thesis")}).ok());
        QCOMPARE(readFile(shell.path("thesis/outputs/text")), "mine");
    }

    void foldersGoUpAndComeDown()
    {
        const Shell shell(Shell::Tools::Server);
        const QByteArray big = QByteArray("0123456789").repeated(500'000);
        writeFile(shell.path("here/数 据/it's"), "small");
        writeFile(shell.path("here/big.bin"), big);
        LocalHost host;
        QCOMPARE(
            syncFolders(host, {Direction::Up, shell.path("here"), shell.path("there").toUtf8()}, {})
                ->copied,
            2);
        QCOMPARE(syncFolders(
                     host, {Direction::Down, shell.path("back"), shell.path("there").toUtf8()}, {})
                     ->copied,
                 2);
        QCOMPARE(readFile(shell.path("back/数 据/it's")), "small");
        QVERIFY(readFile(shell.path("back/big.bin")) == big);
    }

    void layersAreReceivedKeptAndLoaded()
    {
        const Shell shell(Shell::Tools::Server);
        const QString cache = shell.path("cache");
        const QString layer = sha256Hex("hello");
        shell.addProgram("docker", "case $1 in load) cat >../loaded; echo 'Loaded image: net:1';; "
                                   "images) ;; *) echo \"$@\";; esac");
        const QStringList sections =
            text(shell.run("docker/target-state", {cache, shell.path()})).split(u'|');
        QCOMPARE(sections.size(), 5);
        QCOMPARE(sections[0], u"zstd\n");

        QVERIFY(shell.run("layer-receive", {cache, layer, u"0"_s, u"none"_s}, "data 5\nhelloend\n")
                    .ok());
        QVERIFY(
            !shell.run("layer-receive", {cache, u"cut"_s, u"0"_s, u"none"_s}, "data 5\nhel").ok());
        const Exit loaded = shell.run("docker/load", {u"none"_s, cache},
                                      "copy 3 1 " + layer.toUtf8() + "\ndata 1\n!end\n");
        QCOMPARE(text(loaded), u"image inspect -- net:1\n");
        QCOMPARE(readFile(shell.path("loaded")), "ell!");

        writeFile(cache + u"/damaged"_s, "x");
        for (const QStringList &action : QList<QStringList>{{u"settle"_s, layer, {}, u"99"_s},
                                                            {u"audit"_s},
                                                            {u"discard"_s, u"cut"_s},
                                                            {u"trim"_s, {}, u"0"_s}})
            QVERIFY(shell.run("layer-cache", QStringList{cache} + action).ok());
        QCOMPARE(QDir(cache).entryList(QDir::Files), QStringList{layer});
        QCOMPARE(text(shell.run("layer-cache", {cache, u"sizes"_s})), u"5\n");
    }

    void gpusAreAskedWithoutTheFieldsThatTheDriverLacks()
    {
        const Shell shell(Shell::Tools::Server);
        shell.addProgram("nvidia-smi",
                         "case $1 in *mig*) echo 'Field \"mig.mode.current\" is not a valid field "
                         "to query.'; exit 2;;\n--query-gpu*) echo '0, GPU-a';; esac");
        shell.addProgram(
            "docker",
            "case $1$3 in ps--no-trunc) echo c1;; ps*) echo 0123456789ab; echo ba9876543210;;\n"
            "container*) echo '[\"wanted\"]';; cp*) echo 3 >gpus; tar -c gpus;; esac");
        VERIFY_HAS(text(shell.run("gpu-query")), u"power.limit,compute_cap,name|cards|0, GPU-a|"_s);
        const QString claims =
            text(shell.run("docker/gpu-query", {u"claims"_s, u"wanted"_s, u"/gpus"_s}));
        QVERIFY2(claims.startsWith(u"taken c1|3|now|") &&
                     claims.endsWith(u"containers|[\"wanted\"]|"),
                 qPrintable(claims));

        writeFile(shell.path("cdi/nvidia.yaml"), "kind: nvidia.com/gpu");
        shell.addProgram("nvidia-container-runtime-hook", {});
        QVERIFY(text(shell.run("gpu-toolkit", {shell.path("cdi")})).startsWith(u"cdi\nhook\n"));
    }

    void containersWithoutAnImageAreTriedAndLeaveNone()
    {
        const Shell shell(Shell::Tools::Server);
        shell.addProgram("docker",
                         "echo \"$1\" >>calls; case $1 in import) cat >image.tar; echo img;; run) "
                         "echo \"$@\"; exit 9;; version | info) echo \"{$1}\";; esac");
        VERIFY_HAS(text(shell.run("docker/try-gpus-flag", {u"t"_s})), u"--gpus all img /nothing"_s);
        const Exit exit =
            shell.run("docker/run-own-program", {u"t"_s, u"chown"_s, u"code"_s, u"--x"_s});
        QCOMPARE(exit.code, 9);
        VERIFY_HAS(text(exit), u"/chown --x img /bin/sh -c code"_s);
        QVERIFY(readFile(shell.path("image.tar")).contains("bin/chown"));
        QCOMPARE(readFile(shell.path("calls")), "import\nrun\nrmi\nimport\nrun\nrmi\n");
        QVERIFY(text(shell.run("docker/describe")).startsWith(u"{info}\n"));
    }

    void filesAreMeasuredAndRescuedWithoutTheirLinks()
    {
        const Shell shell(Shell::Tools::Server);
        writeFile(shell.path("container/w/last.pt"), "weights");
        QFile::link(u"/etc/passwd"_s, shell.path("container/w/link"));
        writeFile(shell.path("run/outputs/rescued"), "the code's own");
        shell.addProgram(
            "docker",
            "[ $1 = cp ] || exec printf 'a\\rTraceback\\nb\\n'; tar -c -C container \"${2#c:/}\"");
        QCOMPARE(text(shell.run("docker/measure-paths", {u"c"_s, u"99999"_s, u"/w"_s})).left(8),
                 u"1 7 0 20");
        QCOMPARE(text(shell.run("docker/copy-paths",
                                {u"c"_s, shell.path("stage"), u"/w"_s, u"/none"_s})),
                 u"10");
        QCOMPARE(
            text(shell.run("place-rescued", {shell.path("run"), shell.path("stage"), u"whole"_s})),
            u"rescued-2\n");
        QCOMPARE(QDir(shell.path("run/outputs/rescued-2/w")).entryList(QDir::Files | QDir::System),
                 QStringList{u"last.pt"_s});
        QCOMPARE(text(shell.run("docker/log-search", {u"c"_s, u"Traceback"_s, u"99"_s})),
                 u"Traceback\nb\n");
    }

    void aServerTellsItsFacts()
    {
        const Shell shell(Shell::Tools::Server);
        const KeyedLines system(shell.run("system-facts", {shell.path(), shell.path()}).output);
        QCOMPARE(system.first("kernel"), QSysInfo::kernelVersion());
        QVERIFY(system.has("run-disk"));
        QDir().mkpath(shell.path("empty"));
        const KeyedLines room(
            shell.run("room-facts", {shell.path(), shell.path("none"), shell.path("empty")})
                .output);
        QVERIFY(room.has("disk") && room.first("absent") == u"0" && room.first("empty") == u"1");
        writeFile(shell.path("samples"), "time 1;shm 100 40 40 10;\ntime 2;shm 100 90 90 10;\n");
        shell.addProgram("dmesg", "echo '[   81.25] NVRM: Xid (PCI:0000:01:00): 79, fell off'");
        const KeyedLines failure(shell
                                     .run("failure-facts", {u"c"_s, shell.path(), shell.path(),
                                                            u"0"_s, shell.path("samples")})
                                     .output);
        QCOMPARE(failure.first("shm"), u"600");
        QCOMPARE(failure.first("xid"), u"81 NVRM: Xid (PCI:0000:01:00): 79, fell off");
        QVERIFY(failure.number("memory") > 0 && failure.all("disk").size() == 2);

        shell.addProgram("ip", "[ $4 = 127.0.0.1 ] && echo local || echo \"$4 dev ib0 src\"");
        QVERIFY(!shell.run("try-route", {u"127.0.0.1"_s, u"1"_s}).ok());
        QCOMPARE(text(shell.run("try-route", {u"127.0.0.2"_s, u"1"_s})), u"ib0\n");
    }

    void aKeyIsAuthorisedOnceOnALineOfItsOwn()
    {
        const Shell shell(Shell::Tools::Server);
        const QString file = QDir::home().filePath(u".ssh/authorized_keys"_s);
        writeFile(file, "old");
        for (int round = 0; round < 2; ++round)
            QVERIFY(shell.run("authorize-key", {u"ssh-ed25519 AAAA me"_s}).ok());
        QCOMPARE(readFile(file), "old\nssh-ed25519 AAAA me\n");
        QFile::remove(file);
    }

    void anImageTellsWhatItHas()
    {
        const Shell shell(Shell::Tools::Image);
        writeFile(shell.path("home/.cache/w"), "weights");
        QFile::setPermissions(shell.path("home/.cache/w"), QFile::ReadOwner);
        const KeyedLines layout(
            shell.run("image-layout", {{}, {}, shell.path("home"), u"dd"_s, u"no-such"_s}).output);
        QCOMPARE(layout.all("traindock-missing"), QStringList{u"no-such"_s});
        QCOMPARE(layout.all("traindock-closed"), QStringList{shell.path("home/.cache/w")});
        QCOMPARE(layout.all("traindock-folder").size(), 2);
        writeFile(shell.path("data.yaml"), "abc");
        QCOMPARE(text(shell.run("look-at-paths", {u"2"_s, shell.path(), shell.path("data.yaml"),
                                                  shell.path(), shell.path("none")})),
                 u"traindock: 0 there\ntraindock: 0 bytes 6162\ntraindock: 1 missing\n");
        const Exit sample = shell.run("resources-live", {shell.path()}, "\n\n");
        QVERIFY(sample.output.count("\nend\n") == 2 && KeyedLines(sample.output).has("outputs"));

        writeFile(shell.path("site/torch/version.py"), "cuda: str = '12.4'\n");
        QDir().mkpath(shell.path("site/nvidia_cuda_runtime_cu11-11.8.89.dist-info"));
        shell.addProgram(
            "python3",
            "case $1 in -c) echo site;; *) [ $4 != torch ] || echo '2.6|cpu|' >&3;; esac");
        QCOMPARE(text(shell.run("image-cuda")),
                 u"traindock-cuda 12.4\ntraindock-cuda 11.8.89.dist-info\n");
        writeFile(shell.path("site/torch/lib/libtorch_python.so"),
                  "\x7f\xff asm_1 sm_75 sm_90a compute_90\1");
        VERIFY_HAS(text(shell.run("image-cuda")), u"traindock-cards sm_75 sm_90a compute_90\n"_s);
        QCOMPARE(shell.run("image-frameworks", {u"code"_s}).errors,
                 "\ntraindock-trial|PyTorch|2.6|cpu|\n");
        shell.addProgram("torchrun", {});
        writeFile(shell.path("t.py"), "--local-rank");
        const QString launchers = text(shell.run("image-launchers", {u"python3"_s, u"t.py"_s}));
        QVERIFY(launchers.contains(u"traindock: torchrun") &&
                launchers.endsWith(u"dash\ntraindock: end\n"));

        QCOMPARE(shell.run("dataset-cache", {u"check"_s}).code, 127);
        shell.addProgram("cache_admin", {});
        QCOMPARE(shell.run("dataset-cache", {u"check"_s}).code, 0);
        QVERIFY(text(shell.run("dataset-cache", {u"free-port"_s})).toInt() >= 61000);
    }

    void aDashboardEndsWithARunThatLeftNothingToShow()
    {
        const Shell shell(Shell::Tools::Image);
        QCOMPARE(shell.run("dashboard", {u"find"_s, u"mindinsight"_s}).code, 127);
        shell.addProgram("tensorboard", "exec sleep 3");
        const auto serve = [&](const char *ended, const char *occasion) {
            writeFile(shell.path("ended"), ended);
            const Script script = Script::load("dashboard").after(u"exec >/dev/null 2>&1; "_s);
            return LocalHost()
                .run(Command::script(script,
                                     {"serve", "tensorboard", shell.path(), "6006", "5", occasion}),
                     {})
                ->code;
        };
        writeFile(shell.path("outputs/events.out.tfevents.1"), {});
        QCOMPARE(serve("1 1 100 103\n", "unasked"), 75);
        QCOMPARE(serve("1 1 100 103\n", "asked"), 0);
        QCOMPARE(serve("1 1 100 4000\n", "unasked"), 0);
        QFile::remove(shell.path("outputs/events.out.tfevents.1"));
        QCOMPARE(serve("1 1 100 4000\n", "unasked"), 75);
    }
};

TD_TEST_CLASS(ScriptsTest);
#include "ScriptsTest.moc"
