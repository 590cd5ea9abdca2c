"""Runs many candidates in one process. `src/harness/batch.rs` describes the jobs and the marks."""

import itertools
import os
import sys
import threading
import warnings
from pathlib import Path


def run(source: Path, fuel: int) -> bool:
    """Whether the candidate ends well. Its ticks raise StopIteration when the fuel is spent."""
    names = {"__name__": "__main__", "driver_tick": itertools.repeat(None, fuel).__next__}
    try:
        exec(compile(source.read_text("utf-8"), source.name, "exec"), names)  # noqa: S102
    except SystemExit as ending:
        return not ending.code
    except Exception:  # noqa: BLE001
        return False
    finally:
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
    return True


def forget_modules(folder: str) -> None:
    """Makes the next job load the program's own modules anew, with fresh variables."""
    for name, module in list(sys.modules.items()):
        if name != "__main__" and str(getattr(module, "__file__", "")).startswith(folder):
            del sys.modules[name]


def main() -> None:
    warnings.simplefilter("ignore")
    folder, out = Path(__file__).parent, os.dup(1)
    own_modules = sys.path[0]
    for job in sys.stdin.buffer.read().decode().splitlines():
        candidate, fuel, _, probe = job.split(" ", 3)
        # A candidate may use the descriptors themselves, and close them.
        opened = os.open(probe, os.O_RDONLY)
        if opened != 0:
            os.dup2(opened, 0)
            os.close(opened)
        os.dup2(out, 1)
        os.write(out, b"\x1e")
        with open(0, closefd=False) as sys.stdin, open(os.dup(out), "w") as sys.stdout:
            sys.setrecursionlimit(1000)
            has_ended = run(folder / f"c{candidate}.py", int(fuel))
        forget_modules(own_modules)
        os.write(out, b"\x1f0" if has_ended else b"\x1f1")


main()
