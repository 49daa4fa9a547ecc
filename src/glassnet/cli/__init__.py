"""The `glassnet` command. Each subcommand imports its machinery when it runs, so that `--help` is quick."""

import atexit
import errno
import gc
import sys

import typer

from glassnet.cli import columns, export, lab, learn, predict, study, terminal
from glassnet.errors import InputError

app = typer.Typer(
    help="A glass-box neural-network lab. With no command, opens the lab.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (lab.lab, learn.learn, study.study, columns.columns, predict.predict, export.export):
    app.command()(command)


def main() -> None:
    """Run the command line. Bad input exits with status 2 and one message."""
    atexit.register(gc.freeze)  # or Python spends up to a third of a second sweeping up pandas and numba
    try:
        app(sys.argv[1:] or ["lab"], prog_name="glassnet")
    except InputError as error:
        print(terminal.plain(error), file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        if error.errno != errno.ENOSPC:  # files explain their own failures, but standard output cannot
            raise
        sys.exit("The disk is full, so the output is incomplete. Make room, and run it again.")
