#pragma once

#include "core/base/EnumNames.h"
#include "core/machine/Machine.h"

namespace td {

enum class TestOutcome { Gpu, Cpu, Failed };
constexpr EnumNames<TestOutcome, 3> kTestOutcomeNames{{"gpu", "cpu", "failed"}};

/// How one framework fared with a tiny computation.
struct FrameworkReport
{
    QString name;
    QString version;
    TestOutcome outcome = TestOutcome::Failed;
    QString device; ///< The GPU's name, if the framework tells it.
};

/// What came of testing an image on a server.
struct ImageTestReport
{
    QList<FrameworkReport> frameworks = {};
    QString output = {};
    QList<int> gpus = {};  ///< Those that the container got.
    QString whyNoGpu = {}; ///< If it got none.
    bool hasTimedOut = false;

    /// Failed if any framework failed, and Gpu if any used one.
    [[nodiscard]] TestOutcome outcome() const;
    [[nodiscard]] QString verdict(const QString &server) const;
    /// Empty if all is well.
    [[nodiscard]] QString remedy() const;
};

/// Multiplies two small matrices with each framework in the image, on an idle GPU if the server has
/// GPUs. The image is shipped first if `source` is another machine and has it.
Result<ImageTestReport> tryImage(Machine &source, Machine &server, const QString &reference,
                                 const Context &context);

/// Reads the test container's log.
ImageTestReport imageTestFromLog(const QByteArray &log);

} // namespace td
