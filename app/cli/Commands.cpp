#include "app/cli/Commands.h"

#include "app/cli/CodeCommands.h"
#include "app/cli/DiagnosisCommands.h"
#include "app/cli/DoctorCommand.h"
#include "app/cli/FileCommands.h"
#include "app/cli/GpuCommands.h"
#include "app/cli/ImageCommands.h"
#include "app/cli/LiveCommand.h"
#include "app/cli/ProjectCommands.h"
#include "app/cli/ResultCommands.h"
#include "app/cli/RunCommands.h"
#include "app/cli/SweepCommands.h"
#include "app/cli/TableCommand.h"

namespace td::cli {

QList<Subcommand> subcommands()
{
    return runCommands() + QList{liveCommand()} + sweepCommands() + QList{tableCommand()} +
           resultCommands() + codeCommands() + QList{doctorCommand()} + diagnosisCommands() +
           imageCommands() + QList{fetchCommand(), pushCommand()} + gpuCommands() +
           projectCommands();
}

} // namespace td::cli
