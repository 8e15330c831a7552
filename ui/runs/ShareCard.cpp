#include "ui/runs/ShareCard.h"

#include "core/services/Workspace.h"
#include "core/share/Share.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Parts.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>

namespace td::ui {

ShareCard::ShareCard(const RunRef &subject, Workspace &workspace, QString server)
    : m_subject(subject),
      m_workspace(workspace),
      m_server(std::move(server)),

      m_problem(new Banner(u"shareBanner"_s)),
      m_link(makeLineEdit(u"sharedLink"_s)),
      m_command(makeLineEdit(u"sharedCommand"_s)),
      m_files(new QCheckBox(tr(
          "Share its curves and files too, read-only, with all who have an account on the server")))
{
    QFormLayout *form = makeForm();
    for (const auto &[title, field] :
         {std::pair(tr("Link"), m_link), std::pair(tr("Without Traindock"), m_command)}) {
        field->setReadOnly(true);
        field->setAccessibleName(title);
        QPushButton *copy = makeButton(field->objectName() + u"Copy"_s, tr("Copy"));
        connect(copy, &QPushButton::clicked, this,
                [source = field] { QGuiApplication::clipboard()->setText(source->text()); });
        form->addRow(title, makeRow({field, copy}));
    }
    m_files->setObjectName(u"shareFiles"_s);
    form->addRow(m_files);
    connect(m_files, &QCheckBox::clicked, this, [this](bool isWanted) {
        m_files->setEnabled(false);
        shareWith(isWanted ? FileSharing::On : FileSharing::Off);
    });
    QPushButton *close = makeButton(u"closeShare"_s, tr("Done"));
    QHBoxLayout *last =
        makeRow({makeParagraph(tr("Neither holds a secret: viewers log in as themselves. The ssh "
                                  "line puts the dashboard on their port %1.")
                                   .arg(kPreferredLocalPort),
                               TextRole::Muted),
                 close});
    last->setStretch(0, 1);
    form->addRow(last);
    m_card = makeCard(tr("The link is copied"), form);
    setLayout(makeColumn({m_problem, m_card}));
    m_files->setVisible(subject.run.isInCharge());
    connect(close, &QPushButton::clicked, this, &QWidget::hide);

    hide();
}

void ShareCard::share()
{
    shareWith(FileSharing::Unchanged);
}

void ShareCard::shareWith(FileSharing files)
{
    const SavedServer *saved = m_workspace.settings().findServer(m_server);
    m_workspace.activities().start(
        {tr("Share %1").arg(m_subject.run.record.name)},
        [files, subject = m_subject, address = saved ? std::optional(saved->address) : std::nullopt,
         config = m_workspace.sshConfigFile()](const Context &context) {
            return shareRun(*subject.machine, address, config, subject.run, context, files);
        },
        this,
        [this, files](const Result<Link> &link) {
            m_files->setEnabled(true);
            m_card->setVisible(link.has_value());
            m_problem->clear();
            show();
            if (!link) {
                m_problem->showError(link.error(), [this, files] { shareWith(files); });
                return;
            }
            m_files->setChecked(link->filesPort != 0);
            m_link->setText(link->toText());
            m_link->setCursorPosition(0);
            m_command->setText(link->sshCommand().toShell());
            QGuiApplication::clipboard()->setText(link->toText());
        });
}

} // namespace td::ui
