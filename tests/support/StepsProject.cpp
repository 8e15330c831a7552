#include "tests/support/StepsProject.h"

#include "core/base/Units.h"
#include "core/project/Trust.h"
#include "core/run/RunList.h"
#include "core/run/RunLog.h"

namespace td::test {

LaunchRequest writeStepsProject(const QString &folder, const QByteArray &yaml)
{
    QByteArray text = yaml + '\n';
    for (const QByteArray line :
         {"name: job", "code: .", "gpus: 1", "outputs: runs", "command: python steps.py",
          "datasets: [{local: data, at: data}]"}) {
        if (!('\n' + yaml).contains('\n' + line.left(line.indexOf(':') + 1)))
            text += line + '\n';
    }
    writeFile(folder + u"/traindock.yaml"_s, text);
    writeFile(folder + u"/steps.py"_s, readFile(QFINDTESTDATA("steps.py")));
    writeFile(folder + u"/data/样本 1.txt"_s, "samples");
    writeFile(folder + u"/Dockerfile"_s, "FROM " + lab::image("python").toUtf8() +
                                             "\nSHELL [\"/bin/bash\", \"-c\"]\nWORKDIR /work\n");
    const Result<Project> project = loadProject(folder);
    if (!project)
        QTest::qFail(describe(project).constData(), __FILE__, __LINE__);
    const Project loaded = project.value_or(Project());
    return {loaded, {}, privilegesOf(loaded).digest};
}

QString logOf(Machine &server, const QString &name)
{
    const Result<Run> run = findRun(server, name, {});
    return run ? QString::fromUtf8(readLogEnding(server, *run, kMiB, {}).value_or(QByteArray()))
               : QString();
}

QString stateOf(Machine &server, const QString &name)
{
    const Result<Run> run = findRun(server, name, {});
    return run ? kRunStateNames.name(run->state()) : QString();
}

} // namespace td::test
