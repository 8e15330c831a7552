#include "ui/projects/TemplateCard.h"

#include "ui/projects/NoticeCard.h"

namespace td::ui {

TemplateCard::TemplateCard(Workspace &workspace)
    : m_workspace(workspace),
      m_templates(makeComboBox(u"template"_s)),
      m_about(makeParagraph(tr("Reading the project's dependencies…"), TextRole::Muted))
{
    setObjectName(u"templates"_s);
    m_templates->setAccessibleName(tr("Template"));
    m_templates->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_about->setObjectName(u"templateAbout"_s);
    QPushButton *write = makeButton(u"writeTemplate"_s, tr("Write Dockerfile"), Icon::File);
    write->setToolTip(tr("Also has .dockerignore leave out the datasets and the outputs."));
    setLayout(makeColumn({makeNoticeCard(Icon::Images, tr("There is no Dockerfile yet"),
                                         {m_templates, write}, makeShortScrollable(m_about))}));

    connect(m_templates, &QComboBox::activated, this, [this] {
        m_choice = ImageTemplate(m_templates->currentData().toInt());
        plan();
    });
    connect(write, &QPushButton::clicked, this, &TemplateCard::writeRequested);
}

void TemplateCard::describe(const Project &project, const QString &server)
{
    if (project.folder == m_project.folder && project.spec == m_project.spec && server == m_server)
        return;
    m_project = project;
    // The server may be slow or away, so the card first says what it can without it.
    if (std::exchange(m_server, server) != server) {
        m_target = {};
        m_asking.abandon();
        if (const std::shared_ptr<Machine> machine = m_workspace.machine(server)) {
            m_asking.start(
                [machine](const Context &context) { return readTargetServer(*machine, context); },
                [this](const Result<TargetServer> &target) {
                    m_target = target.value_or(TargetServer());
                    plan();
                });
        }
    }
    plan();
}

void TemplateCard::plan()
{
    m_planning.start([project = m_project, choice = TemplateChoice{m_choice, m_target}](
                         const Context &context) { return planTemplate(project, choice, context); },
                     [this](const Result<ImageRecipe> &recipe) {
                         if (recipe)
                             present(*recipe);
                         else
                             m_about->setText(recipe.error().message);
                     });
}

void TemplateCard::present(const ImageRecipe &recipe)
{
    QList<ImageTemplate> offered;
    for (size_t index = 0; index < kImageTemplateNames.names.size(); ++index) {
        if (recipe.framework == Framework::MindSpore || !isForMindSpore(ImageTemplate(index)))
            offered.append(ImageTemplate(index));
    }
    if (m_templates->count() != offered.size()) {
        m_templates->clear();
        for (const ImageTemplate which : std::as_const(offered))
            m_templates->addItem(templateTitle(which), int(which));
    }
    m_templates->setCurrentIndex(m_templates->findData(int(recipe.which)));
    const QString start = getsDockerfile(m_project) ? tr("Run writes one that starts from %1.")
                                                    : tr("It would start from %1.");
    m_about->setText(start.arg(recipe.base) + u' ' + recipe.reasons.join(u' '));
}

void TemplateCard::write(const Project &project)
{
    m_writing.start([project, choice = TemplateChoice{m_choice, m_target}](
                        const Context &context) { return writeTemplate(project, choice, context); },
                    [this](const Result<ImageRecipe> &recipe) { emit written(recipe); });
}

} // namespace td::ui
