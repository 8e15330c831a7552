#include "core/import/Import.h"
#include "core/project/Project.h"
#include "core/project/SpecReader.h"
#include "tests/support/Testing.h"

using namespace td;
using namespace td::test;

/// What mounts are for, and the texts that are not `docker run`.
class ImportKindsTest : public QObject
{
    Q_OBJECT

private slots:
    void eachText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("yaml");
        QTest::addColumn<QString>("note");
        const auto row = [](const char *name, const char *text, const char *yaml,
                            const char *note) {
            QTest::newRow(name) << QString::fromUtf8(text) << QString::fromUtf8(yaml)
                                << QString::fromUtf8(note);
        };
        row("code", "docker run -v $PWD:/code -w /code job python t.py --outdir=out",
            "code: .\nimage: {use: job}\nworkdir: /code\ncommand: python t.py --outdir=out",
            "is the code");
        row("a folder in the code", "docker run -v ./repo:/r -w /r/sub job python t.py",
            "code: repo\nimage: {use: job}\nworkdir: /r\ncommand: cd sub && python t.py",
            "repo is the code");
        row("checkpoints", "docker run -v $PWD/checkpoints:/workspace/checkpoints job",
            "image: {use: job}\noutputs: /workspace/checkpoints", "is the outputs folder");
        row("results under data", "docker run -v /mnt/out:/data/shared/output_model job",
            "image: {use: job}\noutputs: /data/shared/output_model", "is the outputs folder");
        row("by the command",
            "docker run -v /a:/x -v /b:/ckpt job t --save_dir /x/1 --resume /ckpt/a",
            "image: {use: job}\noutputs: /x\nmounts: [{server: /b, at: /ckpt}]\ncommand: t "
            "--save_dir /x/1 --resume /ckpt/a",
            "/x is the outputs");
        row("results in the code",
            "docker run -v .:/app -v ./logs:/app/logs -v ./ckpt:/app/ckpt job",
            "code: .\nimage: {use: job}\nworkdir: /app", "/app/ckpt is kept");
        row("compose",
            "\xef\xbb\xbfx-base: &base\r\n  shm_size: 16gb\r\n  ipc: private\r\nservices:\r\n  db: "
            "{image: postgres}\r\n  lab: {image: jupyter}\r\n"
            "  job:\r\n    <<: *base\r\n    build: {context: ., dockerfile: docker/Dockerfile, "
            "target: gpu, args: [V=2]}\r\n"
            "    command: torchrun train.py --lr ${LR:-0.1}\r\n    environment: {A: 1, HF_TOKEN: "
            "hunter22}\r\n    depends_on: [db]\r\n"
            "    volumes: ['.:/app', {type: bind, source: /data/coco, target: /data, read_only: "
            "true}]\r\n"
            "    deploy: {resources: {limits: {memory: 32G}, reservations: {devices: [{driver: "
            "nvidia, count: 2}]}}}\r\n",
            "code: .\nimage: {build: ., dockerfile: docker/Dockerfile, target: gpu, args: {V: "
            "2}}\nworkdir: /app\n"
            "command: python train.py --lr 0.1\nlauncher: torchrun\ngpus: 2\nshm: 16g\nmemory: "
            "32g\nenv: {A: 1}\n"
            "secrets: [HF_TOKEN]\ndatasets: [{server: /data/coco, at: /data}]",
            "another one (lab)");
        row("one service", "  job:\n    image: a\n    gpus: all\n    command: [sh, -c, 'a && b']",
            "image: {use: a}\ngpus: all\ncommand: a && b", "");
        row("sbatch",
            "#!/bin/bash\n#SBATCH -J job -p gpu\n#SBATCH --gres=gpu:a100:4 # four\n#SBATCH -c "
            "16\n#SBATCH --mem=64000\n"
            "##SBATCH --nodes=9\n# python old.py\nmodule load cuda\nsource activate x\ncd "
            "$SLURM_SUBMIT_DIR\nLR=0.1\n"
            "export OMP_NUM_THREADS=4\necho start\nsrun --cpu-bind none torchrun "
            "--nproc_per_node=4 train.py \\\n  --lr $LR > log\n",
            "code: .\ngpus: 4\ncpus: 16\nmemory: 64000m\nenv: {OMP_NUM_THREADS: 4}\nlauncher: "
            "torchrun\ncommand: python train.py --lr 0.1",
            "--partition: Only Slurm");
        row("sbatch with tasks",
            "#SBATCH -N 2\r\n#SBATCH --ntasks-per-node=2\r\n#SBATCH --gpus-per-task=1\r\n#SBATCH "
            "--mem-per-gpu=8G\r\n"
            "srun apptainer exec --nv a.sif python a.py\r\npython b.py\r\n",
            "code: .\ngpus: 2\nmemory: 16g\ncommand: python a.py && python b.py",
            "choose them when you run");
    }

    void eachText()
    {
        QFETCH(QString, text);
        QFETCH(QString, yaml);
        QFETCH(QString, note);
        const auto imported = importText(text);
        const auto expected = parseSpec(yaml, u"job"_s);
        VERIFY_OK(imported);
        VERIFY_OK(expected);
        QCOMPARE(freshSpecText(imported->spec), freshSpecText(*expected));
        QString notes;
        for (const ImportNote &one : imported->notes)
            notes += one.text + u'\n';
        VERIFY_HAS(notes, note);
        QVERIFY(!notes.contains(u"hunter22"));
    }

    void whatCannotBeReadIsSaid()
    {
        VERIFY_FAILS(importText(u"services:\n  a: {image: [\n"_s), "valid YAML");
        VERIFY_FAILS(importText(u"services: &a\n  a: *a\n"_s), "no compose service");
        VERIFY_FAILS(importText(u"services:\n  a: {image: a}"_s, {}, u"b"_s), "no service “b”");
        VERIFY_FAILS(importText(u"#SBATCH -G 1\nmodule load a"_s), "no command");
    }

    void anyTextGivesAValidProjectOrAnError()
    {
        std::mt19937 random(11);
        for (int round = 0; round < 300; ++round) {
            const QString word = QString::fromUtf8(jsonText(awkwardText(random))).trimmed();
            for (
                const QString &text :
                {u"services:\n  a: {image: a, command: %1, volumes: [%1], environment: [%1], gpus: %1}"_s
                     .arg(word),
                 u"#SBATCH --gres=%1 -J %1 --mem %1\nsrun %1"_s.arg(awkwardText(random))}) {
                const auto imported = importText(text);
                QVERIFY(imported ? parseSpec(freshSpecText(imported->spec), {}).has_value()
                                 : !imported.error().remedy.isEmpty());
            }
        }
    }
};

TD_TEST_CLASS(ImportKindsTest);
#include "ImportKindsTest.moc"
