"""The `gaemi` command, which also runs as `python -m gaemi`."""

import signal
import sys

from gaemi._core import run_command


def main() -> int:
    """Run the command on this process's arguments, and return its exit status."""
    # Python's handler would only note a Ctrl-C, for when the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["gaemi", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
