#include "core/import/Import.h"
#include "core/base/Units.h"
#include "core/project/Project.h"
#include "core/project/SpecReader.h"
#include "core/project/SpecRules.h"
#include "tests/support/Lab.h"

using namespace td;
using namespace td::test;

class ImportTest : public QObject
{
    Q_OBJECT

    static QString notesOf(const Import &imported)
    {
        QString text;
        for (const auto &[kind, note] : imported.notes)
            text += kImportNoteNames.name(kind) + u": "_s + note + u'\n';
        return text;
    }

    /// `yaml` has the settings beside the name and the image, which are both `img`.
    static void compare(const Import &imported, const QString &yaml)
    {
        const auto expected = parseSpec(u"image: {use: img}\n"_s + yaml, u"img"_s);
        VERIFY_OK(expected);
        QCOMPARE(freshSpecText(imported.spec), freshSpecText(*expected));
    }

    static void row(const char *line, const char *yaml, const char *note = "")
    {
        QTest::newRow(line) << QString::fromUtf8(line) << QString::fromUtf8(yaml)
                            << QString::fromUtf8(note);
    }

private slots:
    void aLineReadsTheSameHoweverItWasCopied_data()
    {
        QTest::addColumn<QString>("text");
        const QString plain =
            u"docker run -it --gpus all -v /a:/b -e 'X=1 2' img python t.py --lr 1 -b 2"_s;
        const auto add = [](const char *name, const QString &text) { QTest::newRow(name) << text; };
        const auto with = [&plain](const QString &from, const QString &to) {
            return QString(plain).replace(from, to);
        };
        add("plain", plain);
        add("prompt", u"$ sudo -E -u docker "_s + plain);
        add("root's prompt", u"# "_s + plain);
        add("long prompt", u"(base) me@box:~/x$ "_s + plain);
        add("bracketed prompt", u"[root@box ~]# "_s + plain);
        add("comment", u"# docker run old, it's gone\n"_s + plain + u" # trains"_s);
        add("fence", u"\ufeff```bash\r\n"_s + plain + u"\r\n```\r\n"_s);
        add("inline code", u'`' + plain + u'`');
        add("container", with(u"docker run"_s, u"/usr/bin/docker container run"_s));
        add("continued", with(u" -"_s, u" \\\n  -"_s));
        add("CRLF and spaces", with(u" -"_s, u" \\  \r\n\r\n\t-"_s));
        add("second prompt", with(u" -"_s, u" \\\n> -"_s));
        add("commented", with(u" -"_s, u" \\ # why\n  # more\n  -"_s));
        add("joined", with(u" -"_s, u" \\ -"_s));
        add("no backslashes", with(u" -"_s, u"\n  -"_s).replace(u" img"_s, u"\n  img"_s));
        add("PowerShell", with(u" -"_s, u" `\n -"_s));
        add("en dashes", with(u" --"_s, u" –"_s).replace(u" -"_s, u" –"_s));
        add("em dashes", with(u" --"_s, u" —"_s));
        add("minus signs", with(u"-"_s, u"−"_s));
        add("one dash", with(u"--gpus"_s, u"-gpus"_s));
        add("typographic quotes", with(u"'X=1 2'"_s, u"“X=1 2”"_s));
        add("mixed quotes", with(u"'X=1 2'"_s, u"\"X=1 2”"_s));
        add("no-break spaces", with(u" "_s, u"\u00a0"_s));
        add("equals", with(u"--gpus all -v "_s, u"--gpus=all --volume="_s));
        add("cluster", with(u"-it --gpus all -v "_s, u"--gpus all -itdv"_s));
        add("variable", u"t=img && sudo docker pull $t && "_s + with(u"img"_s, u"${t}"_s));
    }

    void aLineReadsTheSameHoweverItWasCopied()
    {
        QFETCH(QString, text);
        const auto imported = importDockerRun(text);
        VERIFY_OK(imported);
        compare(*imported, u"gpus: all\nmounts: [{server: /a, at: /b}]\nenv: {X: 1 2}\n"
                           "command: python t.py --lr 1 -b 2"_s);
    }

    void eachPartFindsItsPlaceOrGetsANote_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("yaml");
        QTest::addColumn<QString>("note");
        row("--gpus 2 img", "gpus: 2");
        row("--gpus -1 img", "gpus: all");
        row("--gpus count=3,driver=nvidia img", "gpus: 3");
        row("--gpus device=1 img", "gpus: [1]");
        row("--gpus '\"device=1,2\"' img", "gpus: [1, 2]");
        row("--gpus='all,\"capabilities=compute,video\"' img", "gpus: all", "compute,video");
        row("--gpus device=GPU-3a23 img", "gpus: 1", "one particular server");
        row("--gpus $N img", "", "left-out: --gpus $N");
        row("--runtime=nvidia img", "gpus: all");
        row("--runtime nvidia -e NVIDIA_VISIBLE_DEVICES=2 img", "gpus: [2]");
        row("--runtime nvidia -e NVIDIA_VISIBLE_DEVICES=void img", "");
        row("-e NVIDIA_VISIBLE_DEVICES=0,3 --gpus all img", "gpus: [0, 3]", "--gpus all");
        row("--device nvidia.com/gpu=0 --device nvidia.com/gpu=2 img", "gpus: [0, 2]");
        row("--device /dev/nvidia1 --device /dev/nvidiactl img", "gpus: [1]", "nvidiactl");

        row("--shm-size=16GB -m 1.5g --cpus 2.5 --ipc=host --stop-timeout 90 --name run img",
            "shm: 16g\nmemory: 1536m\ncpus: 2.5\nipc: host\ngrace: 90\nname: run");
        row("--shm-size lots img", "", "left-out: --shm-size lots: “lots” is not a size");
        row("--net=host img", "network: host", "risk: With --net host");
        row("--network lab img", "extra: [--network=lab]");
        row("-u root -w /app img", "user: root\nworkdir: /app");
        row("-u $(id -u):$(id -g) img", "");
        row("-u 1000 img", "", "left-out: --user 1000");
        row("--cap-add SYS_PTRACE -h box --read-only --ulimit nofile=9 img",
            "extra: [--cap-add=SYS_PTRACE, --hostname=box, --read-only, --ulimit=nofile=9]");
        row("--privileged img", "extra: [--privileged]", "risk: --privileged");
        row("--novel 3 --rm img", "extra: [--novel=3]", "--novel is no option");
        row("--novel img python t.py", "extra: [--novel]\ncommand: python t.py", "--novel is no");
        row("-l traindock.run=x img", "", "left-out: --label traindock.run=x");
        row("--rm -d --ulimit memlock=-1 img", "", "--rm, --detach, --ulimit memlock=-1");
        row("--restart always img", "", "left-out: --restart always");
        row("--env-file .env img", "", "left-out: --env-file .env");
        row("-e A=1 -e A=2 -e MAX_TOKENS=9 -e TOKENIZERS_PARALLELISM=false img",
            "env: {A: 2, MAX_TOKENS: 9, TOKENIZERS_PARALLELISM: false}");
        row("-e A -e B=$B -e C=$B/x img", "secrets: [A, B]", "left-out: --env C=$B/x");

        row("-p6006:6006 img", "", "risk: --publish 6006:6006 would be open");
        row("-p 127.0.0.1:80:8888 -p [::1]::9000-9001/tcp img", "ports: [8888, 9000, 9001]");
        row("-p 127.0.0.1:2222:22 img", "", "risk: --publish 127.0.0.1:2222:22 publishes port 22");
        row("-p 53:53/udp img", "", "left-out: --publish 53:53/udp");
        row("-P img", "", "risk: --publish-all");

        row("-v /srv/coco:/data img", "datasets: [{server: /srv/coco, at: /data}]", "read-only");
        row("-v $HOME/x:/data:rw -v ~/y:/y:ro,z img",
            "datasets: [{server: ~/x, at: /data, writable: true}, {server: ~/y, at: /y}]", "“z”");
        row("-v \"$(pwd)\"/数据:/x:ro -v cache:/c img",
            "datasets: [{local: 数据, at: /x}]\nmounts: [{volume: cache, at: /c}]", "uploaded");
        row("-v $PWD:/code img", "code: .\nworkdir: /code", "is the code");
        row("-v /code:/code:ro -w /code img",
            "datasets: [{server: /code, at: /code}]\nworkdir: /code\noutputs: /outputs",
            "/code/runs");
        row("--mount 'type=bind,\"src=/a,b\",dst=/x,readonly' --mount source=vol,target=/v img",
            "datasets: [{server: '/a,b', at: /x}]\nmounts: [{volume: vol, at: /v}]");
        row("--mount type=tmpfs,target=/t img", "extra: ['--mount=type=tmpfs,target=/t']");
        row("-v /home/me/runs:/app/runs img", "outputs: /app/runs", "in place of /home/me/runs");
        row("-v /dev/shm:/dev/shm img", "", "shared memory");
        row("-v /a:/x -v /b:/x img", "mounts: [{server: /a, at: /x}]", "left-out: --volume /b:/x");
        row("-v <your folder>:/x img", "", "left-out: --volume <your folder>:/x");
        row("-v C:\\data:/x img", "", "Windows");
        row("-v /var/run/docker.sock:/s img", "mounts: [{server: /var/run/docker.sock, at: /s}]",
            "risk: --volume /var/run/docker.sock:/s hands");
        row("-v /usr/src/app/runs:/home/li/runs img", "outputs: /home/li/runs", "looks reversed");
        row("-v /x:~/x img", "", "looks reversed");

        row("img /bin/bash", "", "left-out: /bin/bash");
        row("--entrypoint python img t.py 'a b' *.txt", "command: python t.py 'a b' *.txt");
        row("img bash -c 'cd x && python t.py $A'", "command: cd x && python t.py $A");
        row("img bash -c 'source e && t'", "command: bash -c 'source e && t'");
        row("img t >log 2>&1 &", "command: t", "left-out: > log");
        row("img t | tee log", "command: t", "left-out: | tee log");
        row("img t && python v.py; ls", "command: t", "left-out: && python v.py");
        row("--gpus 2 img torchrun --standalone --nproc-per-node 2 t.py -n 1",
            "gpus: 2\nlauncher: torchrun\ncommand: python t.py -n 1", "each GPU.\n");
        row("--gpus all img python3 -m torch.distributed.launch --nproc_per_node=8 "
            "--master_port 1 t.py",
            "gpus: all\nlauncher: torch.distributed.launch\ncommand: python3 t.py",
            "--master_port 1");
        row("img sh -c 'cd x; python -m torch.distributed.launch --use_env -m t'",
            "launcher: torchrun\ncommand: cd x; python -m t", "torchrun");
        row("--runtime=nvidia img mpirun --allow-run-as-root -n 8 python t.py",
            "gpus: 8\nlauncher: mpirun\ncommand: python t.py", "mpirun");
        row("img mpirun -x A -n 8 python t.py", "command: mpirun -x A -n 8 python t.py",
            "own call");
    }

    void eachPartFindsItsPlaceOrGetsANote()
    {
        QFETCH(QString, line);
        QFETCH(QString, yaml);
        QFETCH(QString, note);
        const auto imported = importDockerRun(u"docker run "_s + line);
        VERIFY_OK(imported);
        compare(*imported, yaml);
        if (note.isEmpty())
            QCOMPARE(notesOf(*imported), QString());
        VERIFY_HAS(notesOf(*imported), note);
    }

    void nvidiaDockerTakesItsGpusFromNvGpu()
    {
        compare(*importDockerRun(u"nvidia-docker run img"_s), u"gpus: all"_s);
        compare(*importDockerRun(u"sudo NV_GPU='0,2' nvidia-docker run img"_s), u"gpus: [0, 2]"_s);
    }

    void whatTheLineDoesNotMentionStays()
    {
        const auto base = parseSpec(u"command: make\ngpus: 2\nenv: {A: 1, B: 2}\n"
                                    "datasets: [{server: /old, at: /data}]"_s,
                                    u"img"_s);
        const auto imported = importDockerRun(u"docker run -e B=3 -v /new:/data img"_s, *base);
        VERIFY_OK(imported);
        compare(*imported, u"command: make\ngpus: 2\nenv: {A: 1, B: 3}\n"
                           "datasets: [{server: /new, at: /data}]"_s);
        VERIFY_HAS(notesOf(*imported), u"no longer builds"_s);
    }

    void noSecretIsKeptOrShown()
    {
        const lab::CliResult result = lab::runCli(
            {u"import"_s, u"--json"_s,
             u"export WANDB_API_KEY=hunter2a; docker login -p hunter2b; docker run -e "
             u"WANDB_API_KEY "
             "-e HF_TOKEN=hunter2c -e https_proxy=http://me:hunter2d@proxy -e COPY=hunter2c "
             "--log-opt splunk-token=hunter2e -e TOKEN:hunter2f img t --t 'x hunter2c'"_s});
        QCOMPARE(result.code, 0);
        QVERIFY2(!(result.out + result.err).contains(u"hunter2"), qPrintable(result.out));
        const Json spec = member(parseJson(result.out.toUtf8()), "spec");
        QCOMPARE(textsOf(spec["secrets"]).join(u' '), u"WANDB_API_KEY HF_TOKEN https_proxy COPY");
        QCOMPARE(textOf(spec["command"]), u"t --t 'x '\"$HF_TOKEN\"''");
        VERIFY_HAS(notesOf(*importDockerRun(u"docker run img t --api-key abc"_s)),
                   u"risk: The command seems to hold a secret"_s);
    }

    void theCommandLinePrintsTheFileAndWarnsBesideIt()
    {
        const lab::CliResult result =
            lab::runCli({u"import"_s, u"docker run --privileged --gpus 2 a/img:1 make"_s});
        QCOMPARE(result.code, 0);
        QCOMPARE(parseSpec(result.out, {})->gpus.count, 2);
        QVERIFY(result.err.startsWith(u"Risk: --privileged"));
        QCOMPARE(lab::runCli({u"import"_s, u"docker ps"_s}).code, 1);
    }

    void whatCannotBeReadIsRefusedWithARemedy()
    {
        VERIFY_FAILS(importDockerRun(u"docker ps"_s), "no docker run");
        VERIFY_FAILS(importDockerRun(u"docker run -it --name img"_s), "no image");
        VERIFY_FAILS(importDockerRun(u"docker run img 'a"_s), "never closed");
        VERIFY_FAILS(importDockerRun(u"docker run -Z img"_s), "“-Z” is not an option");
        VERIFY_FAILS(importDockerRun(u"docker run pytorch:<xx.xx>-py3"_s), "placeholder");
        VERIFY_FAILS(importDockerRun(u"docker run img "_s + QString(kMiB, u'x')), "too long");
        VERIFY_FAILS(importDockerRun(u"docker run %1 img"_s.arg(u"-i "_s.repeated(300))), "200");
        VERIFY_FAILS(importDockerRun(u"a=xx; %1 docker run $a"_s.arg(u"a=$a$a;"_s.repeated(99))),
                     "not an image");
    }

    void anyLineGivesAValidFileOrAnError()
    {
        const QStringList starts =
            u"-e §-e A=§-v §-v /a:/§-v ./§-v $PWD:/§--mount src=/a,dst=/§-p §-p 1:§--gpus §-w /§"
            "--name §-u §--entrypoint §-l §--net §--device §-m §--cpus §--stop-timeout §--new=§"
            "--ipc §-e HF_TOKEN=§--device nvidia.com/gpu="_s.split(u'§');
        const QStringList commands =
            u"§torchrun --nproc_per_node=§mpirun -n §bash -c §python t.py "_s.split(u'§');
        std::mt19937 random(5);
        const auto pick = [&random](const QStringList &list) {
            const QString text = awkwardText(random);
            return u' ' + list[qsizetype(random() % size_t(list.size()))] +
                   (random() % 8 == 0 ? text : Command{text}.toShell());
        };
        int accepted = 0;
        for (int round = 0; round < 1000; ++round) {
            QString line = u"docker run"_s;
            for (auto count = random() % 5; count > 0; --count)
                line += pick(starts);
            line += u" img"_s + pick(commands);
            const auto imported = importDockerRun(line);
            if (!imported) {
                QVERIFY2(!imported.error().remedy.isEmpty() &&
                             !imported.error().message.contains(u"traindock.yaml"),
                         qPrintable(line));
                continue;
            }
            ++accepted;
            QVERIFY2(!findProblem(imported->spec), qPrintable(line));
            const auto reread = parseSpec(freshSpecText(imported->spec), {});
            QVERIFY2(reread && *reread == imported->spec, qPrintable(line));
        }
        QVERIFY(accepted > 700);
    }
};

TD_TEST_CLASS(ImportTest);
#include "ImportTest.moc"
