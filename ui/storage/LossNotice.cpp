#include "ui/storage/LossNotice.h"

#include "core/diagnosis/Rescue.h"
#include "core/storage/Loss.h"
#include "ui/widgets/Parts.h"

namespace td::ui {
namespace {

/// Files that lie outside the outputs are listed under their paths in the container.
Result<> addStrays(Loss &loss, const RunRef &part, const Context &context)
{
    TD_TRY(strays,
           diagnosis::findStrays(*part.machine, part.run, context, diagnosis::StrayScope::All));
    for (const diagnosis::Stray &stray :
         strays.needRescue() ? strays.items : QList<diagnosis::Stray>()) {
        const FileEntry entry{.path = stray.path.toUtf8(), .size = stray.size};
        loss.outputs.append(Output{{entry, Shape::File, {entry}}});
    }
    return {};
}

/// Empty if nothing would be lost.
Result<QString> describeLoss(const Settings &settings, const QList<RunRef> &runs,
                             LossNotice::Scope scope, const Context &context)
{
    constexpr qsizetype kMostNamed = 5;
    FileCount count;
    QStringList names;
    std::optional<Error> doubt;
    for (const RunRef &part : runs) {
        TD_CHECK(context.checkStop());
        const Result<Loss> found = findLoss(settings, part, context);
        Loss loss = found ? *found : Loss{{}, found.error()};
        if (const auto added =
                scope == LossNotice::Scope::All ? addStrays(loss, part, context) : Result<>();
            !added)
            loss.doubt = added.error();
        doubt = doubt ? doubt : loss.doubt;
        const FileCount own = countFiles(loss.outputs);
        count = {count.files + own.files, count.bytes + own.bytes};
        if (runs.size() == 1)
            names = describeOutputs(loss.outputs, kMostNamed);
        else if (own.files > 0)
            names.append(Tr::tr("%1: %2").arg(part.run.record.name, own.toText()));
    }
    if (const qsizetype more = names.size() - kMostNamed; more > 1)
        names = names.mid(0, kMostNamed) << Tr::tr("and %1 more").arg(more);
    QStringList lines;
    if (count.files > 0)
        lines.append(
            Tr::tr("What has no copy on this computer will be lost (%1):").arg(count.toText()));
    for (const QString &name : std::as_const(names))
        lines.append(u"•  "_s + name);
    if (doubt) {
        lines.append(Tr::tr("Not all files can be listed, so some may exist nowhere else. %1")
                         .arg(doubt->message));
    }
    return lines.join(u'\n');
}

} // namespace

LossNotice::LossNotice(const Settings &settings, const QList<RunRef> &runs, Scope scope)
{
    QLabel *calm = makeParagraph(tr("Looking for files that exist nowhere else…"), TextRole::Muted);
    QLabel *alarm = makeParagraph({}, TextRole::Problem);
    calm->setObjectName(u"lossNotice"_s);
    alarm->setObjectName(u"lossNotice"_s);
    setLayout(makeColumn({calm, alarm}));
    alarm->hide();
    m_job.start(
        [=](const Context &context) { return describeLoss(settings, runs, scope, context); },
        [=, this](const Result<QString> &text) {
            m_isLooking = false;
            m_warns = !text || !text->isEmpty();
            calm->setText(tr("There is no output that this computer lacks."));
            alarm->setText(text ? *text : text.error().message);
            calm->setVisible(!m_warns);
            alarm->setVisible(m_warns);
            emit settled();
        });
}

} // namespace td::ui
