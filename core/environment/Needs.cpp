#include "core/environment/Needs.h"

#include "core/project/PythonText.h"
#include "core/project/ScriptImports.h"

#include <QRegularExpression>

namespace td {
namespace {

QString frameworkTitle(Framework framework)
{
    return QStringList{u"Python"_s, u"PyTorch"_s, u"TensorFlow"_s, u"JAX"_s, u"MindSpore"_s}.at(
        qsizetype(framework));
}

/// `names` are those of modules or of packages.
Framework frameworkAmong(const QStringList &names)
{
    // JAX projects often use TensorFlow or PyTorch only to load their data.
    static const std::pair<Framework, QRegularExpression> signs[] = {
        {Framework::MindSpore, QRegularExpression(uR"(\Amindspore)"_s)},
        {Framework::Jax, QRegularExpression(uR"(\A(jax|flax|optax)\z)"_s)},
        {Framework::PyTorch,
         QRegularExpression(uR"(\A(torch(vision)?|(pytorch.)?lightning|ultralytics|accelerate|timm)"
                            uR"(|peft|trl|mmengine|mmcv)\z)"_s)},
        {Framework::TensorFlow, QRegularExpression(uR"(\A(tensorflow(-gpu)?|keras)\z)"_s)},
        {Framework::PyTorch, QRegularExpression(uR"(\A(transformers|diffusers)\z)"_s)}};
    for (const auto &[framework, sign] : signs) {
        if (!names.filter(sign).isEmpty())
            return framework;
    }
    return Framework::None;
}

void findFramework(ProjectNeeds &needs, const FolderScan &scan, const QStringList &imported)
{
    QStringList listed;
    for (const Requirement &package : std::as_const(needs.dependencies.packages))
        listed.append(package.name);
    QStringList anywhere;
    for (const PythonImport &import : findImports(scan.code.values().join(u'\n')))
        anywhere.append(import.module.section(u'.', 0, 0));
    const std::pair<QStringList, QString> sources[] = {
        {imported, Tr::tr("The training code uses %1.")},
        {listed, Tr::tr("The requirements name %1.")},
        {anywhere, Tr::tr("The code uses %1.")}};
    for (const auto &[names, reason] : sources) {
        needs.framework = frameworkAmong(names);
        if (needs.framework != Framework::None) {
            needs.frameworkReason = reason.arg(frameworkTitle(needs.framework));
            return;
        }
    }
}

QStringList unlistedPackages(const Dependencies &dependencies, QStringList modules,
                             const QString &code)
{
    // Trainer needs Accelerate, and LightningCLI jsonargparse, though the code names neither.
    if (modules.contains(u"transformers") && code.contains(u"Trainer"))
        modules.append(u"accelerate"_s);
    QStringList packages;
    for (const QString &module : std::as_const(modules)) {
        const auto package = packageOfModule(module);
        // Such as opencv-python for opencv-python-headless, or tensorflow-cpu for tensorflow.
        const auto givesIt = [&](const Requirement &one) {
            const QString stem = module == u"cv2" ? u"opencv"_s : package.value_or(QString());
            return one.name == stem || (one.name.startsWith(stem + u'-') && stem != u"torch");
        };
        if (package && std::ranges::none_of(dependencies.packages, givesIt))
            packages.append(*package);
    }
    if (code.contains(u"LightningCLI") && dependencies.isEmpty())
        packages.append(u"jsonargparse[signatures]"_s);
    packages.removeDuplicates();
    return packages;
}

void findDroppedModule(ProjectNeeds &needs, const ScriptImports &imports)
{
    const std::pair<QString, QVersionNumber> dropped[] = {
        {u"torch._six"_s, {2, 0}}, {u"torchvision.transforms.functional_tensor"_s, {2, 2}}};
    const QList<PythonImport> all = findImports(imports.code.values().join(u'\n'));
    for (const auto &[module, version] : dropped) {
        const auto isIt = [name = module](const PythonImport &one) {
            return one.isCertain && one.module == name;
        };
        if (needs.droppedModule.isEmpty() && std::ranges::any_of(all, isIt)) {
            needs.droppedModule = module;
            needs.droppedIn = version;
        }
    }
}

} // namespace

ProjectNeeds findNeeds(const FolderScan &scan, const QString &script, const Context &context)
{
    ProjectNeeds needs{readDependencies(scan, script)};
    const auto follow = [&](ImportScope scope) {
        return script.isEmpty() ? ScriptImports()
                                : followImports(scan.folder, script, scope, context);
    };
    const ScriptImports certain = follow(ImportScope::Certain);
    const ScriptImports all = follow(ImportScope::All);
    const QString code = all.code.values().join(u'\n');
    const QStringList sure = certain.outside.keys();
    findFramework(needs, scan, frameworkAmong(sure) == Framework::None ? all.outside.keys() : sure);

    // With no list at all, what the script itself imports further in is worth having too.
    QStringList modules = sure;
    for (const auto &[module, file] : all.outside.asKeyValueRange()) {
        if (needs.dependencies.isEmpty() && file == script &&
            frameworkAmong({module}) == Framework::None && module != u"deepspeed")
            modules.append(module);
    }
    needs.unlisted = unlistedPackages(needs.dependencies, modules, code);
    for (const QString &module : sure) {
        if (needs.dependencies.isEmpty() && !packageOfModule(module) && !isPartOfPython(module) &&
            frameworkAmong({module}) == Framework::None)
            needs.unknown.append(module);
    }
    findDroppedModule(needs, certain);
    needs.usesMpi = sure.contains(u"mpi4py") || sure.contains(u"horovod");
    needs.isYoloV5 = script == u"train.py" && scan.has(u"models/yolo.py"_s);
    needs.compilesAtRunTime =
        codeHas(code,
                uR"(torch[._]compile|cpp_extension|^\h*(import|from) (triton|deepspeed))"_s) ||
        needs.dependencies.names(u"deepspeed"_s) || needs.dependencies.names(u"bitsandbytes"_s);
    needs.compilesCudaAtRunTime =
        code.contains(u"cpp_extension") &&
        std::ranges::any_of(scan.files, [](const QString &file) { return file.endsWith(u".cu"); });
    if (needs.compilesCudaAtRunTime && !needs.dependencies.names(u"ninja"_s))
        needs.unlisted.append(u"ninja"_s);
    needs.loadsPickles =
        std::ranges::any_of(findCalls(code, uR"(torch\.load)"_s), [](const PythonCall &call) {
            return !call.named.contains(u"weights_only"_s);
        });
    return needs;
}

} // namespace td
