#pragma once

#include "core/base/Context.h"

#include <QCommandLineOption>

#include <functional>

class QCommandLineParser;

namespace td::cli {

struct Invocation
{
    const QCommandLineParser &parser;
    QStringList operands;
    Context context;
    /// Cleared by a command that has printed its result and fails all the same.
    bool succeeded = true;
};

struct Subcommand
{
    QString name;
    QStringList operands;
    QString summary;
    QList<QCommandLineOption> options;
    std::function<Result<>(Invocation &)> run;
};

QList<Subcommand> subcommands();

} // namespace td::cli
