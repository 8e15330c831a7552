#pragma once

#include "core/settings/Settings.h"

namespace td {

/// Chinese if `uiLanguages` has it before English, or else English.
Language preferredLanguage(const QStringList &uiLanguages);

/// Sets the language of `tr()`, of Qt's own texts and of the default `QLocale`. Call it on the main
/// thread, once the application exists, and again to switch; text that is already made stays.
void installLanguage(Language language);

} // namespace td
