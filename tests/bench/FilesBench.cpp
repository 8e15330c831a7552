#include "tests/bench/Race.h"

using namespace td;
using namespace td::test;

class FilesBench : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_outputs; ///< Of the run `bench`, on the server.

    /// Makes `folders` folders of 1,000 files of random bytes.
    QString makeFiles(const QString &name, int folders, int bytes)
    {
        QString path = m_folder.filePath(name);
        const char *script = "for n in $(seq $2); do mkdir -p $1/$n; head -c $3kB /dev/urandom | "
                             "split -d -a 4 -b $3 --additional-suffix=.jpg - $1/$n/image-; done; "
                             "[ $(find $1 -size $3c | wc -l) = $(($2 * 1000)) ]";
        lab::onDesktop(
            Command::script(script, {path, QString::number(folders), QString::number(bytes)})
                .toShell());
        return path;
    }

    [[nodiscard]] QString fetchScript() const
    {
        return u"$cli fetch lab-server bench "_s + m_folder.filePath(u"back"_s);
    }

    void emptyBack() { lab::onDesktop(u"rm -rf %1/back; mkdir %1/back"_s.arg(m_folder.path())); }

private slots:
    void initTestCase()
    {
        REQUIRE_LAB();
        const QString project = m_folder.filePath(u"project"_s);
        lab::writeProject(project, "command: 'true'\noutputs: runs");
        const auto run = lab::runCli(
            {u"run"_s, project, u"lab-server"_s, u"--name=bench"_s, u"--wait"_s, u"--json"_s});
        QVERIFY2(run.code == 0, qPrintable(run.err));
        m_outputs = textOf(member(parseJson(run.out.toUtf8()), "folder")) + u"/outputs"_s;
    }

    void cleanup()
    {
        lab::link({u"unshape"_s});
        lab::onServer(u"rm -rf /home/trainer/bench-* %1/*"_s.arg(m_outputs));
    }

    void manyFilesUp()
    {
        const QString files = makeFiles(u"many"_s, 10, 20'000);
        const QString ours = u"$cli push %1 lab-server bench-ours"_s.arg(files);
        const QString rsync = u"rsync -a -e \"$ssh\" %1/ lab-server:bench-rsync"_s.arg(files);
        const auto remove = [](const QString &name) {
            return [name] { lab::onServer(u"rm -rf /home/trainer/"_s + name); };
        };
        for (const bench::Link link : bench::links()) {
            bench::shape(link);
            const auto first =
                bench::race({{remove(u"bench-ours"_s), ours}, {remove(u"bench-rsync"_s), rsync}});
            bench::printRatio(u"10,000 files of 20 kB up"_s, link, first[0], u"rsync -a"_s,
                              first[1], 1.0);
            const auto again = bench::race({{[] {}, ours}, {[] {}, rsync}});
            bench::printRatio(u"The same again, with no change"_s, link, again[0], u"rsync -a"_s,
                              again[1], 1.5);
            lab::onServer(u"cd /home/trainer; diff -r bench-ours bench-rsync"_s);
        }
    }

    void aCheckpointDown()
    {
        const QString sum =
            lab::onServer(u"head -c 1GB /dev/urandom | tee %1/last.bin | md5sum"_s.arg(m_outputs));
        const QString scp =
            u"scp -q -F $config lab-server:%1/last.bin %2/back"_s.arg(m_outputs, m_folder.path());
        const auto empty = [this] { emptyBack(); };
        for (const bench::Link link : bench::links()) {
            bench::shape(link);
            const auto laps = bench::race({{empty, scp}, {empty, fetchScript()}});
            QCOMPARE(lab::onDesktop(u"md5sum <%1/back/last.bin"_s.arg(m_folder.path())), sum);
            bench::printRatio(u"A 1 GB checkpoint down"_s, link, laps[1], u"scp"_s, laps[0], 1.05);
            bench::printMemory(u"Peak memory, that checkpoint"_s, link, laps[1]);
        }
    }

    void memoryWithVeryManyFiles()
    {
        const QString files = makeFiles(u"very-many"_s, 100, 2000);
        constexpr bench::Link kLink = bench::Link::Fast;
        bench::shape(kLink);
        emptyBack();
        const QString push = u"$cli push %1 lab-server %2"_s.arg(files, m_outputs);
        for (const auto &[work, script] :
             {std::pair{u"up"_s, push}, {u"up, no change"_s, push}, {u"down"_s, fetchScript()}}) {
            const bench::Lap lap = bench::measure(script);
            bench::printMemory(
                u"Peak memory, 100,000 files of 2 kB %1 (%2)"_s.arg(work, bench::seconds(lap)),
                kLink, lap);
        }
        lab::onDesktop(u"diff -r %1 %2/back"_s.arg(files, m_folder.path()));
    }
};

TD_TEST_CLASS(FilesBench);
#include "FilesBench.moc"
