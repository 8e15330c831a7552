#include "core/runtime/script/ScriptLines.h"

#include "core/base/Files.h"
#include "core/base/ShellWords.h"

#include <ranges>

namespace td {

ScriptLines::ScriptLines(const Workload &workload, const ScriptSite &site)
    : m_workload(workload), m_mounts(workload.mounts)
{
    for (Bind &bind : m_mounts) {
        if (bind.kind == Bind::Kind::Volume)
            bind.source =
                bind.source == kMarksVolume ? kSharedMarks : site.volumes + u'/' + bind.source;
    }
    std::ranges::stable_sort(m_mounts, {},
                             [](const Bind &bind) { return bind.target.count(u'/'); });
}

QString ScriptLines::modules(const RuntimeChoice &choice)
{
    return choice.modules.isEmpty()
               ? QString()
               : Command{"load_modules"}.addAll(choice.modules).toShell() + u'\n';
}

QString ScriptLines::word(const QString &text) const
{
    const QString &folder = m_workload.folder;
    if (folder.isEmpty() || !isWithin(text, folder))
        return joinShellWords({text});
    return uR"("$TRAINDOCK_RUN")"_s +
           (text == folder ? QString() : joinShellWords({text.mid(folder.size())}));
}

QString ScriptLines::onHost(const QString &path, const Bind *skipped) const
{
    for (const Bind &bind : m_mounts | std::views::reverse) {
        if (&bind != skipped && isWithin(path, bind.target))
            return bind.source + path.mid(bind.target.size());
    }
    return path;
}

QString ScriptLines::translated(const QString &text) const
{
    return word(text.startsWith(kOwnMounts) ? onHost(text) : text);
}

QString ScriptLines::prepareMounts(const char *function) const
{
    QString lines;
    for (const Bind &bind : m_mounts) {
        if (bind.source == kSharedMarks)
            lines += u"share_folder %1\n"_s.arg(kSharedMarks);
        else if (bind.kind == Bind::Kind::Volume || bind.target == kOwnHome)
            lines += u"mkdir -p %1\n"_s.arg(word(bind.source));
        if (const QString place = onHost(bind.target, &bind);
            place != bind.target && place != bind.source) {
            lines +=
                QLatin1StringView(function) + u' ' + word(bind.source) + u' ' + word(place) + u'\n';
        }
    }
    return lines.isEmpty() ? lines : Script::load("mount-places").text + lines;
}

QString ScriptLines::chooseCards() const
{
    if (m_workload.gpus.areInherited)
        return {};
    // A shell in a run that has waited is told which of the cards that has taken.
    return u"[ \"${1-}${CUDA_VISIBLE_DEVICES+ told}\" = '--inside told' ] || export CUDA_VISIBLE_DEVICES=%1\n"_s
        .arg(joinShellWords({m_workload.gpus.uuids.join(u',')}));
}

QString ScriptLines::chooseCommand(const QStringList &words)
{
    // The options of the supervisor come in pairs, so each gets a line.
    QString command;
    for (const QString &one : words)
        command += (one.startsWith(u"--") ? u" \\\n        "_s : u" "_s) + one;
    return u"if [ \"${1-}\" = --inside ]; then\n    shift\nelse\n    set --"_s + command +
           u" \"$@\"\nfi\n"_s;
}

QString ScriptLines::withoutContainer() const
{
    QString lines = prepareMounts("link_folder");
    if (!m_workload.workDir.isEmpty())
        lines += u"cd %1 || exit 125\n"_s.arg(word(onHost(m_workload.workDir)));
    for (const auto &[name, value] : m_workload.env)
        lines += u"export "_s + joinShellWords({name + u'='}) + translated(value) + u'\n';
    QStringList words;
    for (const QString &argument : m_workload.command.arguments())
        words.append(translated(argument));
    return lines + chooseCards() + chooseCommand(words) + u"exec \"$@\"\n"_s;
}

} // namespace td
