#include "core/project/SpecReader.h"

#include "core/project/SpecKeys.h"
#include "core/project/SpecRules.h"

#include <QRegularExpression>

#include <yaml-cpp/depthguard.h>

namespace td {
namespace {

/// Comes before all else, since a newer file may well have keys that this release does not know.
Result<> checkVersion(const YAML::Node &root)
{
    if (!root.IsMap() || !root["version"])
        return {};
    const Field field{u"version"_s, root["version"], root["version"].Mark().line};
    TD_TRY(text, valueOf(field));
    if (text.isEmpty() || text == QString::number(kSpecVersion))
        return {};
    return field.problem(Tr::tr("This release of Traindock reads format version %1, not “%2”.")
                             .arg(QString::number(kSpecVersion), text),
                         Tr::tr("Update Traindock, or correct the number."));
}

int lineOf(const SpecProblem &problem, const std::vector<Field> &fields)
{
    const auto field = std::ranges::find(fields, kSpecKeyNames.name(problem.key), &Field::key);
    if (field == fields.end())
        return 0;
    const auto parts = problem.key == SpecKey::Env ? entriesOf(*field, {}, {}) : itemsOf(*field);
    const bool known = parts && problem.item >= 0 && problem.item < std::ssize(*parts);
    return known ? (*parts)[size_t(problem.item)].line : field->line;
}

Result<Spec> specOf(const YAML::Node &root, const QString &defaultName)
{
    TD_CHECK(checkVersion(root));
    TD_TRY(fields, specKeys().entries({u"traindock.yaml"_s, root, root.Mark().line}));
    Spec spec{defaultName};
    for (const Field &field : fields) {
        if (!field.node.IsNull())
            TD_CHECK(specKeys().readEntry(field, spec));
    }
    const YAML::Node outputs = root.IsMap() ? root["outputs"] : YAML::Node();
    if (!spec.code.isEmpty() && (!outputs || outputs.IsNull()))
        spec.outputs.clear();
    if (const auto problem = findProblem(spec))
        return errorAtLine(lineOf(*problem, fields), problem->error);
    return spec;
}

/// Slips that are hard to see, and that yaml-cpp reports as something else, often on another line.
std::optional<Error> findSlip(const QString &text)
{
    const struct
    {
        QRegularExpression pattern;
        QString message;
        QString remedy;
    } slips[] = {{QRegularExpression(uR"(\A\t\s*[^#\s])"_s),
                  Tr::tr("This line is indented with a tab."), Tr::tr("YAML needs spaces.")},
                 {QRegularExpression(uR"(\A[ -]*(\w+:)?[\x{a0}\x{3000}])"_s),
                  Tr::tr("This line has a no-break or full-width space."),
                  Tr::tr("Type a plain space in its place.")},
                 {QRegularExpression(uR"(\A[ -]*\w+\x{ff1a})"_s),
                  Tr::tr("This line has a full-width colon."),
                  Tr::tr("Type a plain colon and a space in its place.")},
                 {QRegularExpression(u"\\A```"_s), Tr::tr("This line is a Markdown fence."),
                  Tr::tr("Remove the lines that begin with ```.")}};
    const QStringList lines = text.split(u'\n');
    for (int index = 0; index < lines.size(); ++index) {
        for (const auto &[pattern, message, remedy] : slips) {
            if (lines[index].contains(pattern))
                return errorAtLine(index, {ErrorCode::InvalidInput, message, remedy});
        }
    }
    return {};
}

/// The parser would pass over all that follows such a line.
std::optional<int> secondDocumentLine(const QString &text)
{
    static const QRegularExpression separator(uR"(\A(---|\.\.\.)(\s|\z))"_s);
    static const QRegularExpression filler(uR"(\A(%.*|(---|\.\.\.)?\s*(#.*)?)\z)"_s);
    const QStringList lines = text.split(u'\n');
    bool begun = false;
    std::optional<int> ended;
    for (int index = 0; index < lines.size(); ++index) {
        if (begun && !ended && lines[index].contains(separator))
            ended = index;
        if (lines[index].contains(filler))
            continue;
        if (ended)
            return ended;
        begun = true;
    }
    return {};
}

Result<Spec> readDocument(const QString &text, const QString &defaultName)
{
    const auto broken = [](int line, const QString &message, const QString &remedy) {
        return errorAtLine(line, {ErrorCode::InvalidInput, message, remedy});
    };
    if (const auto line = secondDocumentLine(text)) {
        return broken(*line, Tr::tr("A second YAML document begins here."),
                      Tr::tr("Remove this line; the file describes one project."));
    }
    try {
        return specOf(YAML::Load(text.toStdString()), defaultName);
    } catch (const YAML::DeepRecursion &exception) {
        return broken(exception.mark.line, Tr::tr("The file nests too deeply."),
                      Tr::tr("No setting needs more than four levels."));
    } catch (const YAML::Exception &exception) {
        return broken(
            exception.mark.line,
            Tr::tr("This is not valid YAML (%1).").arg(QString::fromStdString(exception.msg)),
            Tr::tr("Check the indentation, brackets and quotes here and just above. A "
                   "value that holds “: ” needs quotes."));
    }
}

} // namespace

Result<Spec> parseSpec(const QString &text, const QString &defaultName)
{
    Result<Spec> spec = readDocument(text, defaultName);
    return spec ? spec : findSlip(text).value_or(spec.error());
}

} // namespace td
