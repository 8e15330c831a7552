"""Runs JupyterLab for a Live.

Usage: jupyter_main.py TOOLS_FOLDER PRIVATE_FOLDER THEME

The token comes in JUPYTER_TOKEN. JupyterLab takes its packages from the tools' folder if there is one. Kernels look
there last, so a notebook imports the same versions as a run.
"""

import json
import os
import sys

KERNEL = (
    "import os, runpy, sys; os.environ.pop('JUPYTER_TOKEN', None); "
    "sys.path.append(os.environ['TRAINDOCK_JUPYTER_TOOLS']); "
    "runpy.run_module('ipykernel_launcher', run_name='__main__')"
)


def write_json(path: str, value: object) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w") as file:
        json.dump(value, file)


def prepare(tools: str, private: str, theme: str) -> None:
    arguments = [sys.executable, "-c", KERNEL, "-f", "{connection_file}"]
    kernel = {"argv": arguments, "display_name": "Python 3", "language": "python"}
    write_json(private + "/kernels/python3/kernel.json", kernel)
    # The server may well be offline.
    quiet = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}
    write_json(private + "/labconfig/page_config.json", quiet)
    # Only what is saved comes back to the desktop, and counts as work.
    often = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 20}}
    look = {"@jupyterlab/apputils-extension:themes": {"theme": theme}}
    write_json(private + "/labconfig/default_setting_overrides.json", {**often, **look})
    os.environ.update(
        TRAINDOCK_JUPYTER_TOOLS=tools,
        JUPYTER_PATH=f"{private}:{tools}/share/jupyter",
        JUPYTER_CONFIG_PATH=f"{private}:{tools}/etc/jupyter",
        JUPYTER_RUNTIME_DIR=private + "/runtime",
        JUPYTERLAB_WORKSPACES_DIR=private + "/workspaces",
    )
    if os.path.isdir(tools):
        os.environ["JUPYTERLAB_DIR"] = tools + "/share/jupyter/lab"


def main() -> None:
    tools, private, theme = sys.argv[1:]
    sys.path[0] = tools
    prepare(tools, private, theme)
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    # These would put the token, or the key of its cookies, into files.
    for name in ("write_server_info_file", "write_browser_open_files", "_write_cookie_secret_file"):
        setattr(ServerApp, name, lambda *_: None)
    options = {
        "ServerApp.sock": private + "/jupyter.sock",
        "ServerApp.root_dir": os.getcwd(),
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": False,
        "LabApp.open_browser": False,
        "KernelManager.transport": "ipc",
    }
    LabApp.launch_instance([f"--{name}={value}" for name, value in options.items()])


if __name__ == "__main__":
    main()
