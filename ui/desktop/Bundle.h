#pragma once

#include "core/base/Result.h"

namespace td::ui {

/// The unpacked archive of packaging/build-bundle.sh. No package manager has put its menu entry or
/// its fonts in place, so the program sees to both.
class Bundle
{
public:
    explicit Bundle(QString folder) : m_folder(std::move(folder)) {}

    /// The one that this program runs from, if any.
    static std::optional<Bundle> current();

    void loadFonts() const;

    /// Whether the user's menu entry, which also opens traindock:// links, starts this bundle.
    [[nodiscard]] bool isInMenu() const;
    /// Adding replaces the entry of another bundle, such as an older one. Removing leaves that
    /// entry alone for as long as its bundle exists.
    Result<> setInMenu(bool isWanted) const;

private:
    [[nodiscard]] QString launcher() const;
    [[nodiscard]] QByteArray execLine() const;

    QString m_folder;
};

} // namespace td::ui
