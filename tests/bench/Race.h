#pragma once

#include "tests/support/Lab.h"

/// The frame of the benchmarks that tests/bench/run prints as one table. Whole processes race
/// each other over a shaped link; docs/performance.md has the method.
namespace td::test::bench {

/// For tuning: one round, on the fast link only.
bool isQuick();

enum class Link { Fast, Slow, Unshaped };

QList<Link> links();
void shape(Link link);

struct Lap
{
    double seconds = 0;
    double megabytes = 0; ///< Both ways over the link, with all headers.
    double peakMb = 0;    ///< Of the script's biggest process.
};

/// Runs a script on the desktop. `$ssh` and `$cli` are OpenSSH and traindock-cli, both with the
/// lab's ssh_config, whose path is `$config`.
Lap measure(const QString &script);

/// Script after which all uses of `$ssh` share one login. That has its socket in `folder`, and ends
/// `persists` seconds after them.
QString shareLogin(const QString &folder, int persists = 1);

struct Contender
{
    std::function<void()> prepare; ///< Before each lap, off the clock.
    QString script;
};

/// Lets the contenders take turns for some rounds, and gives the medians of each. The first is
/// Traindock if there are more than two. A peer that takes half as long again as another drops out.
QList<Lap> race(const QList<Contender> &contenders, int rounds = 3);

QString seconds(const Lap &lap);

struct Row
{
    QString work;
    Link link = Link::Fast;
    QString ours;
    QString peer = {};
    QString outcome = {};
    std::optional<bool> met = {}; ///< Nothing for a figure that has no target.
};

/// Adds a row to the table.
void print(const Row &row);
/// Adds a row whose target is at most `limit` times the peer's time.
void printRatio(const QString &work, Link link, const Lap &ours, const QString &peerName,
                const Lap &peer, double limit);
/// Adds a row for the limit on memory.
void printMemory(const QString &work, Link link, const Lap &ours);

} // namespace td::test::bench
