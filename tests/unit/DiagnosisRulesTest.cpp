#include "core/diagnosis/Diagnose.h"
#include "core/diagnosis/Explain.h"
#include "core/diagnosis/Rules.h"
#include "tests/support/Lab.h"

using namespace td;
using namespace td::test;
using namespace td::diagnosis;

/// The logs here are written for these tests, after the wording of each tool's messages.
class DiagnosisRulesTest : public QObject
{
    Q_OBJECT

    static QByteArray raised(const QByteArray &message, const QByteArray &rank = {})
    {
        return rank + "Traceback (most recent call last):\n" + rank +
               "  File \"/app/fit.py\", line 7, in <module>\n" + rank + "    main()\n" + rank +
               message + '\n';
    }

    static QByteArray torchrunsReport()
    {
        return "E0101 api.py:9] failed (exitcode: 1) local_rank: 0 (pid: 8) of binary: python\n" +
               raised("torch.distributed.elastic.multiprocessing.errors.ChildFailedError: ") +
               "fit.py FAILED\n  exitcode  : 1 (pid: 8)\n";
    }

    static QByteArray steps(int count) { return QByteArray("step 1 loss 0.5\n").repeated(count); }

    static QByteArray gpuFull()
    {
        return "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB";
    }

    static Facts ended(int exitCode, const QByteArray &log = {})
    {
        Facts facts{.container = Task(), .knowsLimits = true, .spec = Spec{u"job"_s}};
        facts.container->state = TaskState::Exited;
        facts.container->exitCode = exitCode;
        facts.container->started = QDateTime::fromSecsSinceEpoch(1000);
        facts.container->finished = QDateTime::fromSecsSinceEpoch(5000);
        facts.log = sieved(log, log.size());
        return facts;
    }

    static LogExcerpt sieved(const QByteArray &log, qsizetype pieceSize)
    {
        LogSieve sieve(tellingWords());
        for (qsizetype at = 0; at < log.size(); at += pieceSize)
            sieve.take(log.mid(at, pieceSize));
        return sieve.finish();
    }

    static QString causeOf(const Facts &facts) { return kCauseNames.name(diagnose(facts).cause); }

    static Spec fixedSpec(const Facts &facts) { return diagnose(facts).fix.value_or(Fix()).spec; }

private slots:
    void aFailedDownloadIsAddedToTheProject()
    {
        const QByteArray offline =
            raised("OSError: We couldn't connect to 'https://huggingface.co' to load the files");
        QCOMPARE(fixedSpec(ended(1, "HEAD https://hf-mirror.com/a/b.c/resolve/v2/config.json\n" +
                                        offline))
                     .models,
                 (QList<HubModel>{{u"a/b.c"_s, u"v2"_s}}));
        QCOMPARE(fixedSpec(ended(1, "    net = Auto.from_pretrained('gpt2')\n" + offline)).models,
                 QList<HubModel>{{u"gpt2"_s}});
        Facts named = ended(1, offline);
        named.command = u"python t.py --model_name_or_path=a/b"_s;
        QCOMPARE(fixedSpec(named).models, QList<HubModel>{{u"a/b"_s}});
        QVERIFY(
            !diagnose(ended(1, "HEAD https://huggingface.co/datasets/a/resolve/main/x\n" + offline))
                 .fix);

        const Finding weights = diagnose(ended(
            1, "Downloading: \"https://h.test/r.pth\" to "
               "/home/traindock/.cache/torch/hub/checkpoints/r.pth\n" +
                   raised("urllib.error.URLError: <urlopen error [Errno -3] Temporary failure>")));
        QVERIFY(weights.fix && weights.fix->isKept);
        QCOMPARE(weights.fix->spec.downloads, QList<WebFile>{{u"https://h.test/r.pth"_s}});
    }

    void eachFault_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QByteArray>("cause");
        QTest::addColumn<QByteArray>("words");
        int count = 0;
        const auto row = [&count](const char *cause, const QByteArray &log, const char *words) {
            QTest::addRow("%s %d", cause, ++count) << log << QByteArray(cause) << QByteArray(words);
        };
        row("gpu-memory", raised(gpuFull()), "smaller batch");
        row("gpu-memory", raised("ResourceExhaustedError: OOM when allocating tensor"), "GPU");
        row("shared-memory",
            raised("RuntimeError: DataLoader worker (pid 9) is killed by signal: Bus error.") +
                "The above exception was the direct cause of the following exception:\n" +
                raised("RuntimeError: DataLoader worker (pid(s) 9) exited unexpectedly"),
            "--shm-size");
        row("shared-memory",
            raised("DistBackendError: NCCL error in: a.cpp:3, unhandled system error") +
                "Error while creating shared memory segment /dev/shm/nccl-x (size 9)\n",
            "--shm-size");
        row("shared-memory", "cp: error writing '/dev/shm/a': No space left on device\n",
            "/dev/shm");
        row("disk-full", raised("OSError: [Errno 28] No space left on device: 'a.pt'"), "old runs");
        row("disk-full", raised("OSError: [Errno 122] Disk quota exceeded"), "quota");
        row("host-memory", raised("MemoryError"), "RAM");
        row("nccl", raised("RuntimeError: NCCL error in: a.cpp:3, unhandled system error"),
            "NCCL_DEBUG");
        row("nccl", "[Rank 1] Watchdog caught collective operation timeout: WorkNCCL\n",
            "timed out");
        row("nccl", "Duplicate GPU detected : rank 0 and rank 1 both on CUDA device 1\n",
            "LOCAL_RANK");
        row("peer-lost", raised("RuntimeError: [gloo/pair.cc:5] Connection closed by peer"),
            "others");
        row("gpu-architecture",
            raised("RuntimeError: CUDA error: no kernel image is available for execution on the "
                   "device"),
            "ARCH_LIST");
        row("old-driver",
            "UserWarning: The NVIDIA driver on your system is too old (found 11040).\n" +
                raised("AssertionError: CUDA unavailable, invalid device 0 requested"),
            "upgraded");
        row("old-driver", "requirement error: unsatisfied condition: cuda>=12.8, please update\n",
            "CUDA 12.8");
        row("gpu-driver", "Failed to initialize NVML: Driver/library version mismatch\n",
            "restarted");
        row("gpu-access-lost",
            "Failed to initialize NVML: Unknown Error\n" +
                raised("RuntimeError: No CUDA GPUs are available"),
            "Recreate the container");
        row("no-gpu", raised("RuntimeError: No CUDA GPUs are available"), "gpus: 1");
        row("no-gpu-support", "docker: unknown or invalid runtime name: nvidia\n", "nvidia-ctk");
        row("missing-module", raised("ModuleNotFoundError: No module named 'timm'"), "module timm");
        row("missing-module",
            raised("ImportError: libGL.so.1: cannot open shared object file: No such file or "
                   "directory"),
            "headless");
        row("missing-file",
            raised("FileNotFoundError: [Errno 2] No such file or directory: '/数据/a b'"),
            "no /数据/a b in");
        row("missing-file",
            "python: can't open file '/a/t.py': [Errno 2] No such file or directory\n",
            "no /a/t.py in");
        row("not-permitted", raised("PermissionError: [Errno 13] Permission denied: '/opt/x'"),
            "user: root");
        row("command-not-found", "bash: line 2: pyhton: command not found\n", "“pyhton”");
        row("command-not-found", "sh: 2: python: not found\n", "python3");
        row("local-rank",
            "fit.py: error: unrecognized arguments: --local-rank=0\n" + torchrunsReport(), "dash");
        row("port-in-use",
            raised("DistNetworkError: cannot listen. port: 29500, name: EADDRINUSE, message: "
                   "address already in use"),
            "Port 29500");
        row("offline-download",
            "Downloading https://ultralytics.com/assets/Arial.ttf to /c/Arial.ttf...\n" +
                raised("urllib.error.URLError: <urlopen error [Errno -3] Temporary failure in name "
                       "resolution>"),
            "at: /c/Arial.ttf}");
        row("offline-download",
            raised(
                "requests.exceptions.ConnectionError: HTTPSConnectionPool(host='huggingface.co', "
                "port=443): Max retries exceeded with url: /m/config.json (Caused by x)"),
            "download https://huggingface.co/m/config.json,");
        row("offline-download",
            "Downloading https://a.example/v1/s.pt to s.pt...\nERROR: <urlopen error timed out>\n" +
                raised("FileNotFoundError: [Errno 2] No such file or directory: 's.pt'"),
            "s.pt, at: s.pt}");
        row("cpu-architecture", "exec /bin/sh: exec format error\n", "--platform");
        row("crash", "Illegal instruction (core dumped)\n", "AVX");
        row("crash",
            "[ERROR] [launch.py:9:sigkill_handler] ['python'] exits with return code = -11\n" +
                torchrunsReport(),
            "SIGSEGV");
        row("killed",
            "[ERROR] [launch.py:9:sigkill_handler] ['python'] exits with return code = -9\n",
            "out-of-memory killer");
        for (const char *log :
             {"/usr/bin/env: ‘python3\\r’: No such file or directory\n",
              "env: can't execute 'bash\r': No such file or directory\n",
              "go.sh: 2: \r: not found\n", "go.sh: line 2: set: pipefail\r: invalid option name\n",
              "bash: ./go.sh: /bin/bash^M: bad interpreter: No such file or directory\n",
              "go.sh: line 4: syntax error near unexpected token `$'do\\r''\n",
              "go.sh: 2: set: Illegal option -\n"})
            row("line-ends", log, "dos2unix");
        row("gpu-driver",
            "UserWarning: Unexpected error from cudaGetDeviceCount(). Error 304: OS call failed\n" +
                raised("ValueError: ProcessGroupNCCL is only supported with GPUs, no GPUs found!"),
            "Error 304");
        row("no-gpu",
            raised("RuntimeError: Unsupported device target Ascend. This process only supports") +
                "Load dynamic library failed. libge.so: cannot open shared object file\n",
            "target Ascend");
        row("version-mismatch",
            "A module that was compiled using NumPy 1.x cannot be run in\nNumPy 2.1.3 as it may\n" +
                raised("RuntimeError: Numpy is not available"),
            "for NumPy 1.x, and the image has NumPy 2.1.3.");
        row("version-mismatch",
            raised(
                "ImportError: /l/site-packages/flash/_C.so: undefined symbol: _ZN2at4_ops5zeros"),
            "flash was built for another version of PyTorch");
        row("no-compiler",
            raised("BackendCompilerFailed: backend='inductor' raised:") +
                "RuntimeError: Failed to find C compiler.\n",
            "install -y gcc");
        row("no-login", raised("OSError: You are trying to access a gated repo."),
            "the secret HF_TOKEN");
        row("nccl",
            raised("NotImplementedError: Using RTX 4000 series doesn't support faster "
                   "communication broadband via P2P or IB."),
            "with NCCL_P2P_DISABLE=1 NCCL_IB_DISABLE=1");
        row("cuda-error",
            "Process group watchdog thread terminated with exception: CUDA error: misaligned "
            "address\n" +
                QByteArray("frame #1: c10d::watchdog()\n").repeated(30) + torchrunsReport(),
            "Xid");
        row("not-permitted",
            "Traceback (most recent call last):\n  File \"/l/safetensors/torch.py\", line 3\n"
            "    with safe_open(name) as f:\nFileNotFoundError: No such file or directory: "
            "\"a.st\"\n",
            "could not open a.st,");
    }

    void eachFault()
    {
        QFETCH(QByteArray, log);
        QFETCH(QByteArray, cause);
        QFETCH(QByteArray, words);
        for (const QByteArray &variant :
             {log, steps(5) + log, "\xef\xbb\xbf" + QByteArray(log).replace("\n", "\x1b[0m\r\n")}) {
            const Facts facts = ended(1, variant);
            QCOMPARE(causeOf(facts), QString::fromUtf8(cause));
            VERIFY_HAS(diagnose(facts).toText(), QString::fromUtf8(words));
            QCOMPARE(causeOf({.log = facts.log}), QString::fromUtf8(cause));
        }
        QCOMPARE(causeOf(ended(0, log)), u"none"_s);
        QCOMPARE(causeOf({.log = sieved(log + steps(5), 99)}), u"none"_s);
    }

    void eachRulesSampleGivesItsCause()
    {
        for (const LogRule &rule : logRules()) {
            const QByteArray sample = rule.sample + "\n"_ba;
            const Finding finding = diagnose(ended(1, steps(3) + sample));
            QVERIFY2(finding.cause == rule.cause,
                     qPrintable(QString::fromUtf8(sample) + finding.toText()));
            QCOMPARE(finding.evidence.first(), QString::fromUtf8(rule.sample));
            QVERIFY(!finding.summary.contains(u"%1") && !finding.remedy.isEmpty());
            QCOMPARE(causeOf(ended(0, sample)), u"none"_s);
            QCOMPARE(causeOf({.log = sieved(steps(3) + sample + steps(3), 99)}), u"none"_s);
        }
    }

    void theEvidenceHoldsTheWholeException()
    {
        const QByteArray after =
            "frame #0: c10::Error()\n" + QByteArray("wandb: Syncing\n").repeated(50);
        Finding finding = diagnose(ended(1, raised("RuntimeError: Cannot load the state:") +
                                                "\tMissing key: fc.bias\n" + after));
        QCOMPARE(finding.summary, u"RuntimeError: Cannot load the state: (exit code 1)"_s);
        QCOMPARE(finding.evidence.last(), u"\tMissing key: fc.bias"_s);

        finding = diagnose(
            ended(1, steps(3) + "  what():  vector too long\n" + after + torchrunsReport()));
        QVERIFY2(finding.summary.startsWith(u"what():  vector"), qPrintable(finding.summary));
        QCOMPARE(finding.evidence.size(), 1);

        finding = diagnose(
            ended(1, raised("RuntimeError: PytorchStreamWriter failed writing file a") +
                         "During handling of the above exception, another exception occurred:\n" +
                         raised("RuntimeError: [inline_container.cc:6] . unexpected pos 9 vs 7") +
                         "See the docs\n"));
        QCOMPARE(finding.evidence.size(), 4); // With the exit code.
    }

    void whatTheServerKnowsDecidesTheCertainty()
    {
        Facts facts = ended(1, raised("RuntimeError: PytorchStreamWriter failed writing file a"));
        facts.server.disks = {{u"/home"_s, 90 * kGiB}};
        QVERIFY(causeOf(facts) == u"disk-full" && !diagnose(facts).certain);
        facts.server.disks = {{u"/home"_s, 0}};
        QVERIFY(diagnose(facts).certain);

        facts = ended(1, raised("RuntimeError: DataLoader worker is killed by signal: Bus error."));
        facts.container->shmSize = 200 * kGiB;
        facts.mostShmUsed = kMiB;
        QVERIFY(!diagnose(facts).certain);
        facts.mostShmUsed = 199 * kGiB;
        QVERIFY(diagnose(facts).certain);

        facts = ended(1, raised("FileNotFoundError: No such file or directory: a.safetensors"));
        facts.workDir = u"/app"_s;
        QVERIFY(causeOf(facts) == u"not-permitted" && !diagnose(facts).certain);
        QCOMPARE(diagnose(facts).doubtfulFile, u"/app/a.safetensors"_s);
        facts.hasDoubtfulFile = false;
        QVERIFY(causeOf(facts) == u"missing-file" && diagnose(facts).certain);

        facts = ended(1, raised("RuntimeError: can't start new thread"));
        facts.server.engineVersion = u"19.03.8"_s;
        QVERIFY(causeOf(facts) == u"old-docker" && diagnose(facts).certain);
        facts.server.engineVersion = u"20.10.24+dfsg1"_s;
        QCOMPARE(causeOf(facts), u"unknown"_s);

        facts = ended(1, raised("RuntimeError: CUDA error: unspecified launch failure"));
        facts.server.booted = QDateTime::fromSecsSinceEpoch(100);
        facts.server.xids = {{5, u"NVRM: Xid 13"_s}, {4890, u"NVRM: Xid 79"_s}};
        QCOMPARE(diagnose(facts).evidence.filter(u"Xid"_s),
                 QStringList{u"The server's kernel noted: NVRM: Xid 79"_s});

        facts = ended(1, raised("URLError: <urlopen error [Errno 111] Connection refused>"));
        facts.proxy = Variable{u"https_proxy"_s, u"http://me:pw@127.0.0.1:7890"_s};
        facts.server.proxyConfig = u"/h/.docker/config.json"_s;
        VERIFY_HAS(diagnose(facts).summary, u"proxy http://127.0.0.1:7890"_s);
        VERIFY_HAS(diagnose(facts).toText(), u"https_proxy comes from /h/.docker/config.json"_s);
        QVERIFY(fixedSpec(facts).network == Network::Host);
    }

    void mentionsAreNoFaults()
    {
        const QByteArray talk = "Tip: on RuntimeError: CUDA out of memory, lower the batch\n"
                                "If you see Unexpected bus error encountered in worker, raise shm\n"
                                "NCCL version 2.19; guards against No space left on device\n"
                                "config key foo not found; Killed 3 stale workers\n";
        QCOMPARE(causeOf({.log = sieved(talk, 7)}), u"none"_s);
        QCOMPARE(causeOf(ended(3, talk)), u"unknown"_s);
        const QByteArray code = "Traceback (most recent call last):\n  File \"a.py\", line 1\n"
                                "    if 'CUDA error: out of memory' in text:\nNameError: text\n";
        QCOMPARE(causeOf(ended(1, code)), u"unknown"_s);
        QCOMPARE(causeOf(ended(1, "sh: git: not found\nTerminated\n" + raised("KeyError: 1"))),
                 u"unknown"_s);
    }

    void theFirstRealTracebackIsTheEvidence()
    {
        const Finding finding = diagnose(
            ended(1, raised(gpuFull()) + steps(1) + raised("KeyError: 'label'", "[rank1]: ") +
                         raised("RuntimeError: NCCL error in: a.cpp:3", "[rank0]: ") +
                         "Exception ignored in: <function>\n" + raised("TypeError: late") +
                         torchrunsReport()));
        QVERIFY(finding.cause == Cause::Unknown && !finding.certain);
        QCOMPARE(finding.evidence.size(), 4);
        QCOMPARE(finding.evidence.last(), u"KeyError: 'label'"_s);
        VERIFY_HAS(finding.summary, u"exit code 1"_s);
    }

    void exit137HasManyCauses()
    {
        Facts facts = ended(137, raised(gpuFull()));
        QVERIFY(causeOf(facts) == u"killed" && !diagnose(facts).certain);
        facts.server.dockerStarted = facts.container->finished.addSecs(9);
        QCOMPARE(causeOf(facts), u"daemon-restart"_s);
        facts.events = {{TaskEvent::Kind::Kill, 9}};
        QVERIFY(causeOf(facts) == u"killed" && diagnose(facts).certain);
        facts.stopRequested = true;
        QVERIFY(causeOf(facts) == u"stopped" && diagnose(facts).severity == Severity::Warning);
        facts.stopRequested = false;
        facts.container->memoryLimit = 40 * kGiB;
        facts.server = {.memory = 63 * kGiB + 5, .kernelOomLine = u"oom-kill:,global_oom,"_s};
        QCOMPARE(causeOf(facts), u"host-memory"_s);
        facts.server.kernelOomLine.clear();
        facts.container->oomKilled = true;
        QCOMPARE(causeOf(facts), u"memory-limit"_s);
        QCOMPARE(fixedSpec(facts).memory, 63 * kGiB);
    }

    void remediesThatAreSettings()
    {
        Facts facts = ended(1, raised(gpuFull()));
        facts.command = facts.spec->command = u"python a.py --batch-size 64 --img 640"_s;
        QCOMPARE(fixedSpec(facts).command, u"python a.py --batch-size 32 --img 640"_s);

        facts = ended(1, "a.py: error: unrecognized arguments: --local-rank=1\n");
        facts.spec->command = u"python -m torch.distributed.launch --nproc_per_node 2 a.py"_s;
        QCOMPARE(fixedSpec(facts).command, u"python a.py"_s);
        QVERIFY(fixedSpec(facts).launcher == Launcher::TorchDistributedLaunch);
        facts.spec->command = u"python -m torch.distributed.launch --nnodes 2 a.py"_s;
        QVERIFY(!diagnose(facts).fix);

        facts = ended(1, raised("OSError: [Errno 28] No space left on device"));
        facts.container->shmSize = 64 * kMiB;
        facts.server.disks = {{u"/home"_s, 90 * kGiB}};
        QCOMPARE(fixedSpec(facts).shm, 8 * kGiB);
        facts.server.disks.append({u"/var/lib/docker"_s, 0});
        QCOMPARE(causeOf(facts), u"disk-full"_s);
    }

    void secretsAreHidden()
    {
        Facts facts = ended(1, raised("ValueError: " + QByteArray(380, '.') + "plain-words-here"));
        facts.redactor.learn({u"MINE=plain-words-here"_s, u"PIN=42"_s, u"DB_PASSWORD=a b/c"_s,
                              u"MAX_TOKENS=4096"_s, u"USE_AUTH=true"_s},
                             {u"MINE"_s, u"PIN"_s});
        QVERIFY(!diagnose(facts).toText().contains(u"plain"));
        const auto hidden = [&facts](const char *text) {
            return facts.redactor.hide(QString::fromUtf8(text));
        };
        QCOMPARE(hidden("42 142 a b/c a%20b%2Fc 4096 true"), u"*** 142 *** *** 4096 true"_s);
        QCOMPARE(hidden("WANDB_API_KEY=abc x --hf-token abc --lr 1 https://me:pw@h/a?sig=abc&b"),
                 u"WANDB_API_KEY=*** x --hf-token *** --lr 1 https://***@h/a?sig=***&b"_s);
        QCOMPARE(hidden("KeyError: 'key' {'password': 'a b'}"),
                 u"KeyError: 'key' {'password': ***}"_s);
    }

    void anyLogInAnyPieces()
    {
        std::mt19937 random(6);
        const QByteArrayList parts{raised(gpuFull()),
                                   steps(2),
                                   torchrunsReport(),
                                   "\r",
                                   "\n",
                                   "[rank3]: ",
                                   "Traceback (most recent call last):\n",
                                   "  ",
                                   QByteArray("\xff\xc3\0\x1b]", 5),
                                   QByteArray(9000, 'x')};
        for (int round = 0; round < 40; ++round) {
            QByteArray log;
            for (int count = int(random() % (round % 10 == 0 ? 1500 : 40)); count > 0; --count)
                log += random() % 5 ? parts[qsizetype(random() % size_t(parts.size()))]
                                    : awkwardText(random).toUtf8();
            const LogExcerpt whole = sieved(log, log.size());
            const LogExcerpt pieces = sieved(log, qsizetype(1 + random() % 70'000));
            QVERIFY(whole.ending == log.right(LogExcerpt::kLimit) && pieces.ending == whole.ending);
            QVERIFY(pieces.passages == whole.passages);
            QCOMPARE(causeOf(ended(0, log)), u"none"_s);
            QVERIFY(diagnose(ended(1, log)).toText().size() < 20'000);
            QCOMPARE(causeOf(ended(1, log + "\nValueError: x\n" + steps(3) +
                                          raised("OSError: [Errno 98] Address already in use"))),
                     u"port-in-use"_s);
        }
    }

    void wordsAreFoundAcrossBlocks()
    {
        for (qsizetype before = 0; before < gpuFull().size(); before += 7) {
            const QByteArray log = QByteArray(LogExcerpt::kLimit - before, '\xfe') + gpuFull() +
                                   QByteArray(2 * LogExcerpt::kLimit, 'y');
            QVERIFY(sieved(log, 50'000).passages.contains(gpuFull()));
        }
    }

    void hugeLogsTakeLittleMemory_data()
    {
        QTest::addColumn<QString>("writer");
        const QString fault = u"echo '%1'"_s.arg(QString::fromUtf8(gpuFull()));
        const QString line = u"head -c 10000000 /dev/zero | tr '\\0' '\\377'; "_s;
        QTest::newRow("150 MB") << u"yes step 1 loss 2 | head -c 150000000; echo; "_s + fault;
        QTest::newRow("inside a 20 MB line") << line + fault + u" | tr -d '\\n'; "_s + line + u':';
        QTest::newRow("a flood of faults") << u"yes \"$(%1)\" | head -c 100000000"_s.arg(fault);
    }

    void hugeLogsTakeLittleMemory()
    {
        QFETCH(QString, writer);
#ifdef __SANITIZE_ADDRESS__
        const QString limit = u"unlimited"_s; // Its shadow memory counts too.
#else
        const QString limit = u"64000"_s;
#endif
        const QString output = lab::onDesktop(u"{ %1; } | { ulimit -d %2; %3; }"_s.arg(
            writer, limit, Command{lab::cliPath(), "explain", "--log", "/dev/stdin"}.toShell()));
        VERIFY_HAS(output, u"(gpu-memory)"_s);
    }

    void theCommandReadsFiles()
    {
        const QTemporaryDir folder;
        const QString log = folder.filePath(u"日志"_s);
        const QString state = folder.filePath(u"state"_s);
        writeFile(log, "Killed\n");
        const auto explain = [&](const QByteArray &json) {
            writeFile(state, json);
            return lab::runCli({u"explain"_s, u"--json"_s, u"--log"_s, log, u"--state"_s, state});
        };
        const auto cause = [&](const QByteArray &json) {
            return textOf(member(parseJson(explain(json).out.toUtf8()), "cause"));
        };
        const QByteArray own = "{\"Status\":\"exited\",\"ExitCode\":0,\"OOMKilled\":true}";
        QCOMPARE(cause("\xef\xbb\xbfnull\r\n"), u"killed"_s);
        QCOMPARE(cause(own), u"memory-limit"_s);
        QCOMPARE(cause("[{\"HostConfig\":{\"Memory\":0},\"State\":" + own + "}]"),
                 u"host-memory"_s);
        const Json json = parseJson(explain(own).out.toUtf8());
        QVERIFY(isTrue(json["certain"]) && !json["evidence"].empty() &&
                !textOf(json["remedy"]).isEmpty());
        for (const char *wrong : {"", "{", "[3]", "{\"State\":4}"})
            VERIFY_HAS(explain(wrong).err, u"not the state of a container"_s);

        VERIFY_FAILS(explainLog(log, u"/dev/zero"_s, {}), "4 MiB");
        VERIFY_FAILS(explainLog(folder.path(), {}, {}), "Cannot read");
        QCOMPARE(lab::runCli({u"explain"_s, u"server"_s}).code, 2);
        QCOMPARE(lab::runCli({u"explain"_s, u"--state"_s, state}).code, 2);
        QCOMPARE(lab::runCli({u"explain"_s, u"a"_s, u"b"_s, u"--log"_s, log}).code, 2);
    }
};

TD_TEST_CLASS(DiagnosisRulesTest);
#include "DiagnosisRulesTest.moc"
