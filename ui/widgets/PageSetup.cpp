#include "ui/widgets/PageSetup.h"

#include "core/base/Json.h"
#include "ui/theme/Theme.h"

namespace td::ui {
namespace {

PageSetup setupOfMindInsight(const QUrl &url)
{
    // It opens on a list that does not refresh. Once a run's only summary has curves, go to them.
    const QString script = uR"js(localStorage.miTheme = '%1';
localStorage.timeReloadValue ||= '5';
(async () => {
    const get = async path => (await fetch('v1/mindinsight/datavisual/' + path)).json();
    const isOnList = () => /^(#\/(summary-manage)?)?$/.test(location.hash);
    while (!sessionStorage.hasOpened && isOnList()) {
        const jobs = await get('train-jobs').then(list => list.train_jobs, () => []) || [];
        if (jobs.length > 1)
            return;
        const query = 'train_id=' + encodeURIComponent(jobs[0]?.train_id);
        const found = jobs.length && await get('plugins?' + query).catch(() => null);
        if (found?.plugins?.scalar?.length && isOnList()) {
            sessionStorage.hasOpened = true;
            location.hash = '#/train-manage/scalar?' + query;
        }
        await new Promise(resume => setTimeout(resume, 2000));
    }
})())js"_s;
    return {url, script.arg(theme().scheme == Scheme::Dark ? 1 : 0), 0.75};
}

PageSetup setupOfTensorBoard(QUrl url, bool showsRuns)
{
    // Its settings and its list of runs start closed, to leave the room to the charts.
    const QString script = uR"js(localStorage._tb_global_settings ||= JSON.stringify({
    timeSeriesSettingsPaneOpened: false, sideBarWidthInPercent: %1});
addEventListener('DOMContentLoaded', () => {
    document.documentElement.style.colorScheme = '%2';
    document.head.appendChild(document.createElement('style')).textContent = %3;
}))js"_s.arg(QString::number(showsRuns ? 22 : 0), kSchemeNames.name(theme().scheme),
             QString::fromUtf8(jsonText(Json(themedSheet(u":/tensorboard.css"_s)))));
    // Charts in SVG need no GPU on this side.
    url.setQuery(
        u"forceSVG=true&darkMode=%1"_s.arg(theme().scheme == Scheme::Dark ? u"true" : u"false"));
    return {url, script, 0.85};
}

} // namespace

PageSetup setupOf(WebContent content, const QUrl &url)
{
    if (content == WebContent::Any)
        return {url};
    if (content == WebContent::MindInsight)
        return setupOfMindInsight(url);
    return setupOfTensorBoard(url, content == WebContent::TensorBoardOfRuns);
}

} // namespace td::ui
