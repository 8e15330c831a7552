#pragma once

class QObject;
class QWebEngineProfile;

/// How Chromium is started. Nothing here leaves a variable in the environment, where the browser or
/// the editor that Traindock starts would inherit it.
namespace td::ui {

/// The state of Chromium's sandbox, which keeps a server's page away from the user's files.
enum class Sandbox {
    On,
    Denied,     ///< The system refuses the namespaces for it, and Chromium would abort.
    OffForRoot, ///< Chromium has none for root.
    OffByUser,  ///< The user's environment turns it off.
};

/// Call before QApplication is made.
void prepareWebEngine();

Sandbox webSandbox();

/// Stores nothing on disk. The first one starts the engine, so the sandbox must not be Denied.
QWebEngineProfile *makeWebProfile(QObject *parent);

} // namespace td::ui
