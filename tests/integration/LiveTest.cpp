#include "core/base/ShellWords.h"
#include "core/live/Actions.h"
#include "core/run/RunList.h"
#include "core/usage/Stacks.h"
#include "tests/support/LiveUser.h"
#include "tests/support/ProjectFolder.h"
#include "tests/support/ScriptedUser.h"
#include "tests/support/StepsProject.h"

using namespace td;
using namespace td::test;

/// A Live's terminals, its idle time and its command, and the stacks of a run. RuntimesTest has the
/// other runtimes.
class LiveTest : public QObject, ProjectFolder
{
    Q_OBJECT

    std::shared_ptr<Machine> m_server;

    [[nodiscard]] QString liveLine(const char *options = "") const
    {
        return joinShellWords({lab::cliPath(), u"--ssh-config"_s, lab::value("sshConfig"),
                               u"live"_s, path(), u"lab-server"_s}) +
               u' ' + QLatin1StringView(options);
    }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        m_server = lab::machine();
    }

    void init()
    {
        startFolder();
        lab::clearRuns();
    }

    void theCommandLinePassesStreamsAndTheExitCode()
    {
        // The image has no Python, and its code is copied into it.
        lab::writeProject(path(), "name: job\ngpus: 1", "COPY . .");
        put("word", "saved\n");
        const lab::CliResult failed = lab::runCli({u"live"_s,
                                                   path(),
                                                   u"lab-server"_s,
                                                   u"--"_s,
                                                   u"sh"_s,
                                                   u"-c"_s,
                                                   u"cat word; echo \"[$1]\" >&2; exit 7"_s,
                                                   u"sh"_s,
                                                   {}});
        QVERIFY2(failed.code == 7, qPrintable(failed.err));
        QCOMPARE(failed.out, u"saved\n");
        VERIFY_HAS(failed.err, u"[]\n"_s);
        QCOMPARE(listRuns(*m_server, {})->size(), 0);

        // Far more than a terminal keeps, for a reader that is slow at first.
        const QString sum = u"md5sum"_s;
        QCOMPARE(lab::onDesktop(
                     u"seq 2000000 | %1 | (sleep 2; %2)"_s.arg(liveLine("--keep -- cat"), sum)),
                 lab::onDesktop(u"seq 2000000 | "_s + sum));
        put("word", "edited\n");
        QCOMPARE(lab::onDesktop(liveLine("-- 'cat word; exit 0' </dev/null")), u"edited");
        QCOMPARE(stateOf(*m_server, u"job-live-1"_s), u"running");
        QCOMPARE(listRuns(*m_server, {})->size(), 1);

        const lab::CliResult cards = lab::runCli({u"gpus"_s, u"lab-sudo-free"_s});
        VERIFY_HAS(cards.out, u"job-live-1"_s);
        const auto seen = listRuns(*lab::machine("lab-sudo-free"), {}, Whose::Everyone);
        QVERIFY(seen && seen->size() == 1 && seen->first().isLive() && !seen->first().isOwn);
    }

    void theCommandLineDebugsARunWithTheOptionsOfALaunch()
    {
        writeLiveProject(path(), "1 / 0", "datasets: [{local: data, at: data}]");
        put("data/x", "old");
        QCOMPARE(lab::runCli({u"run"_s, path(), u"lab-server"_s, u"--wait"_s}).code, 1);
        put("data/x", "newer");
        const auto debug = [this](const QString &options) {
            return lab::runCli(QStringList{u"live"_s, path(), u"lab-server"_s} +
                               u"--debug job-1 %1 -- true"_s.arg(options).split(u' '));
        };
        VERIFY_HAS(debug(u"--rebuild"_s).err, u"takes the image of job-1"_s);
        VERIFY_HAS(debug(u"--strict"_s).err, u"without --strict"_s);
        QCOMPARE(debug(u"--keep --name probe"_s).code, 0);
        QCOMPARE(stateOf(*m_server, u"probe"_s), u"running");
        VERIFY_HAS(debug(u"--name other"_s).err, u"probe is open already"_s);
    }

    void aTerminalGoesOnAcrossALostLinkAndANewSession()
    {
        writeLiveProject(path(), "import time\nword = 'first'\nbreakpoint()\nprint('got', word, "
                                 "input('name? '))\ntime.sleep(999)\n");
        const RunRef live = LiveUser::open(m_server, path());
        const QString name = u"command"_s;
        std::optional<LiveUser> user(std::in_place, live, LiveUser::followingOf(path()));
        user->start(name, u"python train.py; true"_s);
        QTRY_VERIFY(user->screens[name].contains(u"(Pdb) "));
        user->session().type(name, "\x03");
        QTRY_VERIFY(user->screens[name].contains(u"KeyboardInterrupt"));

        lab::link({u"cut"_s});
        user->session().type(name, "word += ' once'\r");
        lab::dropConnections();
        lab::link({u"restore"_s});
        user->session().type(name, "c\r");
        QTRY_VERIFY(user->screens[name].contains(u"\nname? "));
        QCOMPARE(user->screens[name].count(u"breakpoint") +
                     user->screens[name].count(u"KeyboardInterrupt"),
                 1);
        QVERIFY(!user->told<live::Interrupted>().isEmpty());

        const QString screen = user->screens[name];
        user.emplace(live, std::nullopt);
        user->session().attach(name);
        QTRY_COMPARE(user->screens[name], screen);
        user->session().type(name, "me\r");
        QTRY_VERIFY(user->screens[name].contains(u"got first once me"));
        user->session().resize(name, {99, 33});
        QCOMPARE(
            user->run(
                u"stty size </proc/$(grep -l train.py /proc/[0-9]*/cmdline | sort -t/ -k3n | head -n 1 | cut -d/ -f3)/fd/0"_s),
            u"33 99");

        user->session().start(
            {.terminal = name, .code = u"python -c 'input(6 * 7)'; echo next"_s, .restarts = true});
        QTRY_VERIFY(user->screens[name].endsWith(u"42"));
        user->session().type(name, "\x03");
        QTRY_COMPARE(user->states[name].exitCode, 130);
        QCOMPARE(user->run(u"grep -l 'train[.]py' /proc/[0-9]*/cmdline; true"_s), QString());
    }

    void itEndsWhenIdleAfterAWarningButNotAtWork()
    {
        writeLiveProject(path(), "", "gpus: 1");
        const RunRef live = LiveUser::open(m_server, path(), 600);
        LiveUser user(live, LiveUser::followingOf(path()));
        const auto warnings = [&user] {
            return std::ranges::count_if(user.told<live::IdleState>(),
                                         [](const auto &state) { return state.left.has_value(); });
        };
        user.session().attach(u"shell"_s);
        user.session().start(live::shellProgram(u"shell"_s));
        QTRY_VERIFY(user.screens[u"shell"_s].contains(u"/workspace"));
        QCOMPARE(user.session().isWorking({}).value_or(true), false);
        user.session().type(u"shell"_s, "sleep 5 && echo slept$? &\r");
        QTRY_VERIFY(user.session().isWorking({}).value_or(false));
        user.session().keep(std::chrono::seconds(3));
        QTRY_VERIFY(user.screens[u"shell"_s].contains(u"slept0") || user.outcome);
        QCOMPARE(warnings(), 0);

        QTRY_VERIFY(user.outcome);
        QCOMPARE(warnings(), 1);
        QCOMPARE(stateOf(*m_server, u"job-live-1"_s), u"finished");
        VERIFY_HAS(logOf(*m_server, u"job-live-1"_s), u"idle for too long"_s);
        QCOMPARE(live::deleteIfEmpty(live, {}).value_or(live::Remains::Results),
                 live::Remains::Nothing);
        QCOMPARE(lab::onServer(u"docker ps -aq; ls /home/trainer/.traindock/runs"_s), QString());
    }

    void theCommandLineLeavesALiveThatOthersUseAndKeepsStrayFiles()
    {
        writeLiveProject(path(), "", "outputs: runs");
        QProcess first;
        lab::startCli(first, {u"live"_s, path(), u"lab-server"_s, u"--"_s,
                              u"until [ -e ~/plot.png ]; do sleep 0.1; done"_s});
        QTRY_COMPARE(stateOf(*m_server, u"job-live-1"_s), u"running");
        const RunRef live{m_server, *findRun(*m_server, u"job-live-1"_s, {})};
        LiveUser other(live, std::nullopt);
        other.start(u"long"_s,
                    u"echo a >small.csv; echo b >~/.history; echo c >~/plot.png; sleep 999"_s);
        VERIFY_HAS(lab::finishCli(first).err, u"stays open"_s);

        QCOMPARE(live::end(live, nullptr, {}).value_or(live::Remains::Nothing),
                 live::Remains::Results);
        QCOMPARE(lab::onServer(
                     u"find %1 -type f -printf '%f\\n' | sort"_s.arg(live.run.outputsFolder())),
                 u"plot.png\nsmall.csv");
    }

    void itWorksThroughSudoWithAPassword()
    {
        writeLiveProject(path(), "print('hello')");
        const auto server = lab::machine("lab-sudo-docker-password");
        ScriptedUser person;
        person.secret = lab::value("password");
        VERIFY_OK(server->prepare({.prompter = &person}));
        LiveUser user(LiveUser::open(server, path()), LiveUser::followingOf(path()));
        put("train.py", "print('again')");
        QCOMPARE(user.run(u"python train.py"_s), u"again");
        // The image has a Python, so the server's is not mounted.
        QCOMPARE(user.run(u"test -e /traindock/server; echo $?"_s), u"1");
        // As `pkill -f python` does.
        std::ignore = user.run(
            u"kill $(grep -l 'agent[.]py' /proc/[0-9]*/cmdline | cut -d/ -f3); sleep 0.5"_s);
    }

    void theHookForStacksLeavesImportsAsTheyWere()
    {
        writeLiveProject(
            path(), "", "command: PYTHONPATH=src:$PYTHONPATH python tools/a.py; python tools/a.py");
        put("tools/a.py", "import importlib.util as u\nprint(bool(u.find_spec('train')))\n");
        QCOMPARE(lab::runCli({u"run"_s, path(), u"lab-server"_s, u"--wait"_s}).out,
                 u"True\nFalse\n");
    }

    void theStacksOfAllRanksAreShownWhileTheyGoOn()
    {
        writeLiveProject(
            path(),
            "import os, sys, time\n"
            "def wait_for_others():\n    while not os.path.exists('go'): time.sleep(0.05)\n"
            "def load_data():\n    os.system('cat fifo')\n"
            "sys.stdout.write('ready %s\\n' % sys.modules['sitecustomize'].__file__)\n"
            "load_data() if os.environ.get('RANK') == '1' else wait_for_others()\n",
            "command: mkfifo fifo; for n in 2 1 0; do RANK=$n python train.py & done; PYTHONPATH=. "
            "python train.py; wait");
        QCOMPARE(lab::runCli({u"run"_s, path(), u"lab-server"_s}).code, 0);
        // Debian's own sitecustomize is not hidden.
        QTRY_COMPARE(logOf(*m_server, u"job-1"_s).count(u"ready /usr/lib"_s), 4);
        const Run run = *findRun(*m_server, u"job-1"_s, {});
        const auto processes = readStacks({{m_server, run}}, {});
        VERIFY_OK(processes);
        const QStringList groups = describeStacks(*processes).split(u"== "_s, Qt::SkipEmptyParts);
        QVERIFY2(groups.size() == 3, qPrintable(groups.join(u' ')));
        QVERIFY2(groups[0].contains(
                     QRegularExpression(u"(?s)rank 0.*; rank 2.*line 3 in wait_for_others"_s)),
                 qPrintable(groups[0]));
        QVERIFY2(groups[1].contains(QRegularExpression(u"(?s)rank 1.*line 5 in load_data"_s)),
                 qPrintable(groups[1]));
        VERIFY_HAS(groups[1], u"in C or CUDA code"_s);
        VERIFY_HAS(groups[2], u"PYTHONPATH=src:$PYTHONPATH"_s);

        lab::onServer(u"docker exec %1 sh -c 'true >fifo; touch go'"_s.arg(
            run.containerName(ContainerRole::Training)));
        QTRY_COMPARE(stateOf(*m_server, u"job-1"_s), u"finished");
        QCOMPARE(logOf(*m_server, u"job-1"_s).count(u'\n'), 4);
    }
};

TD_TEST_CLASS(LiveTest);
#include "LiveTest.moc"
