"""The `dreadfish` command."""

import signal
import sys

from _dreadfish import native


def main() -> None:
    # Python's own handler would wait until the command is over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(native.command_line(["dreadfish", *sys.argv[1:]], [sys.executable, __file__]))


if __name__ == "__main__":
    main()
