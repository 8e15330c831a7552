#include "core/environment/Requirement.h"

#include <QHash>
#include <QRegularExpression>

namespace td {
namespace {

QString normalName(const QString &name)
{
    static const QRegularExpression separators(u"[-_.]+"_s);
    return name.toLower().replace(separators, u"-"_s);
}

bool startsWithVersion(const QVersionNumber &version, const QVersionNumber &prefix, qsizetype count)
{
    for (qsizetype index = 0; index < count; ++index) {
        if (version.segmentAt(index) != prefix.segmentAt(index))
            return false;
    }
    return true;
}

bool meetsSpecifier(const QString &specifier, const QVersionNumber &version)
{
    static const QRegularExpression form(uR"(\A\s*(===?|!=|~=|<=?|>=?)\s*v?([\d.]*\d)(\.\*)?)"_s);
    const auto match = form.match(specifier);
    const QString relation = match.captured(1);
    const QVersionNumber other = QVersionNumber::fromString(match.captured(2));
    const int order = QVersionNumber::compare(version.normalized(), other.normalized());
    const bool isSame =
        match.hasCaptured(3) ? startsWithVersion(version, other, other.segmentCount()) : order == 0;
    if (!match.hasMatch())
        return true;
    if (relation == u"~=")
        return order >= 0 && startsWithVersion(version, other, other.segmentCount() - 1);
    if (relation.startsWith(u"==") || relation == u"!=")
        return isSame != (relation == u"!=");
    return relation.contains(order < 0 ? u'<' : order > 0 ? u'>' : u'=');
}

} // namespace

std::optional<Requirement> parseRequirement(const QString &line)
{
    static const QRegularExpression form(
        uR"(\A([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?((?:[=!~<>]=?=?\s*[\w.*+!-]+\s*,?\s*)*)\)?\s*(?:[;@].*|--.*)?\z)"_s);
    const QString text = line.simplified();
    const auto match = form.match(text);
    if (!match.hasMatch() || match.captured(1).endsWith(u".whl"))
        return {};
    return Requirement{normalName(match.captured(1)), match.captured(2).remove(u' '), text};
}

std::optional<Requirement> parseCondaPackage(const QString &entry)
{
    static const QRegularExpression form(
        uR"(\A(?:\S+::)?([A-Za-z0-9][\w.-]*)\s*(?:(={0,2})\s*([\d.]*\d)[^\s=]*(?:[ =]\S+)?|([<>!~].*))?\z)"_s);
    static const QRegularExpression native(
        uR"(\A(pip|(py)?torch-(cuda|mutex)|cpuonly|cuda.*|cudnn|nccl|magma.*|lib(?!rosa).*|mkl.*|(open)?blas.*)"
        uR"(|intel-.*|(gcc|gxx|ld|sysroot|binutils)(-.*)?|.*compilers?|git|make|ffmpeg|openmpi|openssl)"
        uR"(|ca-certificates|ncurses|readline|sqlite|tk|xz|zlib|zstd|bzip2|jpeg|freetype|python-abi)\z)"_s);
    static const QHash<QString, QString> renamed{{u"pytorch"_s, u"torch"_s},
                                                 {u"pytorch-gpu"_s, u"torch"_s},
                                                 {u"opencv"_s, u"opencv-python-headless"_s},
                                                 {u"py-opencv"_s, u"opencv-python-headless"_s},
                                                 {u"matplotlib-base"_s, u"matplotlib"_s},
                                                 {u"pytables"_s, u"tables"_s},
                                                 {u"pyg"_s, u"torch-geometric"_s}};
    const auto match = form.match(entry.trimmed());
    const QString own = normalName(match.captured(1));
    if (!match.hasMatch() || own.contains(native))
        return {};
    const QString name = renamed.value(own, own);
    const QString specifiers =
        match.hasCaptured(3) ? u"==%1.*"_s.arg(match.captured(3)) : match.captured(4).remove(u' ');
    return Requirement{name, specifiers, name + specifiers};
}

QString specifiersFromPoetry(const QString &constraint)
{
    QString text = QString(constraint).remove(u' ');
    if (text.isEmpty() || text == u"*" || text.contains(u'|'))
        return {};
    if (text.front().isDigit())
        return u"=="_s + text;
    if (!text.startsWith(u'^') && (!text.startsWith(u'~') || text.startsWith(u"~=")))
        return text;
    const QVersionNumber least = QVersionNumber::fromString(text.mid(1));
    const bool mayChangeMinor = text.startsWith(u'^') && least.majorVersion() > 0;
    const QVersionNumber above =
        mayChangeMinor ? QVersionNumber(least.majorVersion() + 1)
                       : QVersionNumber(least.majorVersion(), least.minorVersion() + 1);
    return u">=%1,<%2"_s.arg(text.mid(1), above.toString());
}

bool allowsVersion(const QString &specifiers, const QVersionNumber &version)
{
    return std::ranges::all_of(specifiers.split(u','), [&version](const QString &specifier) {
        return meetsSpecifier(specifier, version);
    });
}

bool isPartOfPython(const QString &module)
{
    static const QStringList names =
        u"__future__ _thread abc aifc antigravity argparse array ast asynchat asyncio asyncore "
        u"atexit audioop base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb "
        u"chunk cmath cmd code codecs codeop collections colorsys compileall concurrent "
        u"configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses "
        u"datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum "
        u"errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc "
        u"genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http "
        u"idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword "
        u"lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap "
        u"modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path "
        u"numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes "
        u"pkg_resources pkgutil platform plistlib poplib posix posixpath pprint profile pstats "
        u"pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline "
        u"reprlib resource rlcompleter runpy sched secrets select selectors setuptools shelve "
        u"shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 "
        u"sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct "
        u"subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile "
        u"termios textwrap this threading time timeit tkinter token tokenize tomllib trace "
        u"traceback tracemalloc tty turtle turtledemo types typing typing_extensions unicodedata "
        u"unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref "
        u"xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo"_s.split(u' ');
    return names.contains(module);
}

std::optional<QString> packageOfModule(const QString &module)
{
    static const QHash<QString, QString> renamed{{u"PIL"_s, u"pillow"_s},
                                                 {u"absl"_s, u"absl-py"_s},
                                                 {u"cv2"_s, u"opencv-python-headless"_s},
                                                 {u"dateutil"_s, u"python-dateutil"_s},
                                                 {u"dotenv"_s, u"python-dotenv"_s},
                                                 {u"haiku"_s, u"dm-haiku"_s},
                                                 {u"hydra"_s, u"hydra-core"_s},
                                                 {u"open_clip"_s, u"open-clip-torch"_s},
                                                 {u"orbax"_s, u"orbax-checkpoint"_s},
                                                 {u"skimage"_s, u"scikit-image"_s},
                                                 {u"sklearn"_s, u"scikit-learn"_s},
                                                 {u"yaml"_s, u"pyyaml"_s}};
    static const QStringList same =
        u"accelerate albumentations bitsandbytes chex click clu colorama datasets deepspeed "
        u"diffusers easydict einops equinox evaluate fire flax ftfy fvcore gym gymnasium h5py "
        u"huggingface_hub imageio jax joblib jsonargparse keras kornia librosa lightning lmdb "
        u"loguru lpips matplotlib ml_collections mlflow mmengine monai mpi4py natsort networkx "
        u"nibabel "
        u"nltk numba numpy omegaconf onnx optax optuna pandas peft psutil pyarrow pycocotools "
        u"pydantic pytorch_lightning regex requests rich rootutils sacrebleu safetensors scipy "
        u"seaborn segmentation_models_pytorch sentence_transformers sentencepiece six soundfile "
        u"spacy stable_baselines3 tabulate tensorboard tensorboardX tensorflow tensorflow_datasets "
        u"termcolor thop tiktoken timm tokenizers toml torch torch_geometric torchaudio torchinfo "
        u"torchmetrics torchsummary torchvision tqdm transformers trl typer tyro ultralytics wandb "
        u"webdataset xgboost yacs"_s.split(u' ');
    if (renamed.contains(module))
        return renamed[module];
    return same.contains(module) ? std::optional(normalName(module)) : std::nullopt;
}

} // namespace td
