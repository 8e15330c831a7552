#pragma once

namespace td::test {

/// In each trial a writer on the server saves folders of shards: it overwrites best/ in place, adds
/// numbered ones and removes the oldest, until it is killed at a seeded moment. Meanwhile
/// `traindock-cli keep` copies them, the link is cut, and the program is killed and started again.
/// The local folders are read without pause, and each has to be whole and from one save.
void runFolderTrials(int trials);

} // namespace td::test
