#include "core/base/Files.h"
#include "core/base/ShellWords.h"
#include "core/project/Blanks.h"
#include "core/project/YoloData.h"
#include "core/proposal/ProposalDraft.h"

#include <QDir>
#include <QRegularExpression>

namespace td {
namespace {

/// The dataset's folder holds both `images` and `labels`, for training and for validation.
void mountYoloImages(ProposalDraft &draft, const YoloData &data, const QString &val)
{
    const QDir root(draft.proposal.project.folder);
    QString folder = QFileInfo(val).isDir() ? val : QFileInfo(val).path();
    if (const qsizetype images = (folder + u'/').lastIndexOf(u"/images/"); images > 0)
        folder.truncate(images);
    const QStringList train = data.placesOf(data.train.value(0, val), root.path());
    const auto isInside = [&folder](const QString &place) { return isWithin(place, folder); };
    while (folder.count(u'/') > 1 && std::ranges::none_of(train, isInside))
        folder = folder.section(u'/', 0, -2);
    const QString relative = root.relativeFilePath(folder);
    const bool isCovered = relative.section(u'/', 0, 0) != u"data" &&
                           draft.scan.dataFolders.contains(relative.section(u'/', 0, 0));
    const bool isAbsolute = data.root.startsWith(u'/') || data.val.first().startsWith(u'/');
    if (!isWithin(root.path(), folder) && relative != u"data" && (isAbsolute || !isCovered))
        draft.addDataset(isAbsolute ? folder : relative);
}

/// The first data file whose images are on this computer; empty if there is none.
QString findYoloData(ProposalDraft &draft)
{
    const QDir root(draft.proposal.project.folder);
    static const QRegularExpression yaml(uR"(\A(?!models/|data/hyp).*\.ya?ml\z)"_s);
    QStringList files = draft.scan.files.filter(yaml);
    for (const QString &folder : std::as_const(draft.scan.dataFolders)) {
        for (const QString &name : QDir(root.filePath(folder)).entryList({u"*.yaml"_s}))
            files.append(folder + u'/' + name);
    }
    for (const QString &file : files.mid(0, 100)) {
        const auto data = parseYoloData(
            readSmallFile(root.filePath(file), kLargestYoloData).value_or(QByteArray()));
        if (!data || data->val.isEmpty())
            continue;
        for (const QString &place : data->placesOf(data->val.first(), root.path())) {
            if (!QFileInfo::exists(place))
                continue;
            draft.explain(Tr::tr("The images that %1 names are on this computer.").arg(file));
            mountYoloImages(draft, *data, place);
            return file;
        }
    }
    draft.explain(Tr::tr("No data file's images are on this computer. Put yours after --data, and "
                         "add its folder as a dataset."));
    return {};
}

/// The file with which YOLOv5 starts. Its offspring have other files, so those are asked for.
QString usualOrAsked(ProposalDraft &draft, const QString &option, const QString &usual,
                     const QString &others)
{
    const QStringList choices = draft.scan.files.filter(QRegularExpression(others));
    if (choices.isEmpty() || choices.contains(usual))
        return usual;
    const QString blank = blankFor(option.mid(2));
    draft.proposal.arguments.append({blank, option, {}, choices});
    draft.ask(Tr::tr("The script needs a value for %1.").arg(option));
    return blank;
}

} // namespace

void proposeForYolo(ProposalDraft &draft)
{
    draft.spec().outputs = u"runs"_s;
    draft.spec().gpus = {GpuRequest::Kind::Count, 1};
    draft.explain(
        Tr::tr("This looks like YOLOv5 or its offspring: train.py writes to runs, and resumes from "
               "a checkpoint. It gets one idle GPU."));
    const QString here = findYoloData(draft);
    const QString data = here.isEmpty() ? usualOrAsked(draft, u"--data"_s, u"data/coco128.yaml"_s,
                                                       uR"(\Adata/(?!hyp).*\.yaml\z)"_s)
                                        : joinShellWords({here});
    QString train = u"python train.py --data %1 --weights "_s.arg(data);
    const QStringList weights =
        draft.scan.files.filter(QRegularExpression(uR"(\A(weights/)?yolo[^/]*\.pt\z)"_s));
    if (weights.isEmpty()) {
        train += u"'' --cfg "_s + usualOrAsked(draft, u"--cfg"_s, u"models/yolov5s.yaml"_s,
                                               uR"(\A(models|cfg)/(?!deploy/).*\.yaml\z)"_s);
        draft.explain(
            Tr::tr("It starts from scratch, since a server may be unable to download "
                   "weights. To fine-tune, put weights here and name them after --weights."));
    } else {
        train += joinShellWords({weights.first()});
    }
    draft.spec().command = train;
    draft.spec().resume = u"python train.py --resume "_s + kCheckpointMark;
    for (const QString &script : {u"test.py"_s, u"val.py"_s}) {
        if (draft.scan.files.contains(script) && data != blankFor(u"data"_s))
            draft.spec().evaluate =
                u"python %1 --data %2 --weights %3"_s.arg(script, data, kCheckpointMark);
    }
}

} // namespace td
