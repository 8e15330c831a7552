"""Python runs this at its start in every run, since the supervisor puts its folder first on PYTHONPATH.

It makes the process write its stacks to a file with no name when stacks.sh asks for them with a signal. It must do no
harm in any version of Python, so its annotations are comments.
"""

import os
import sys

SIGURG, LAST_RESORT_SIGNAL = 23, 57


def offer_stacks():
    # type: () -> None
    import _signal  # The module `signal` takes a while to import.
    import faulthandler

    folder = "/dev/shm" if os.access("/dev/shm", os.W_OK) else "/tmp"
    path = "%s/traindock-stacks-%d" % (folder, os.getpid())
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | os.O_APPEND, 0o600)
    os.unlink(path)
    # Reading the stack of a running thread can crash. A handler in Python holds the GIL, so no other thread runs.
    _signal.signal(SIGURG, lambda *_: faulthandler.dump_traceback(descriptor))
    # That handler cannot run while the main thread is in C code. This one can, and reads only one thread's stack.
    faulthandler.register(LAST_RESORT_SIGNAL, descriptor, all_threads=False)


def restore_sys_path():
    # type: () -> None
    """Makes sys.path what it would be without this folder."""
    here = os.path.dirname(os.path.abspath(__file__))
    place = [os.path.abspath(folder) for folder in sys.path].index(here)
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]
    # `PYTHONPATH=src:$PYTHONPATH` would have left an empty entry, which means the current folder.
    entries = os.environ.get("PYTHONPATH", "").split(":")
    own = os.environ.get("TRAINDOCK_PYTHON")
    if not os.environ.get("TRAINDOCK_FORMER_PYTHONPATH") and own in entries and len(entries) > 1:
        sys.path.insert(place, os.getcwd())


def run_shadowed_sitecustomize():
    # type: () -> None
    """The environment may have a sitecustomize of its own."""
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if __name__ not in str(error):
            raise
    finally:
        sys.modules.setdefault(__name__, this)


try:
    offer_stacks()
except Exception:  # The program matters more than its stacks.
    pass
restore_sys_path()
run_shadowed_sitecustomize()
if os.environ.get("TRAINDOCK_DEBUG_HOOK"):
    __import__("runpy").run_path(os.environ["TRAINDOCK_DEBUG_HOOK"])
