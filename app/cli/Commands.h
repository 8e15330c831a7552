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
    int exitCode = 0; ///< That of a command of the user's, which becomes this program's.
};

struct Subcommand
{
    QString name;
    QStringList
        operands; ///< Those in brackets, which come last, may be left out. With dots, any number.
    QString summary;
    QList<QCommandLineOption> options;
    std::function<Result<>(Invocation &)> run;
    /// Says what is wrong with the command line, if anything.
    std::function<std::optional<QString>(const QCommandLineParser &)> findMisuse = {};
};

QList<Subcommand> subcommands();

} // namespace td::cli
