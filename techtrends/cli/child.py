"""`techtrends` as a supervisor runs it: the same commands, ending when the parent does."""

import logging
import sys

from techtrends.cli import main
from techtrends.cli.terminal import log
from techtrends.operate.supervisor import end_with_parent


def program() -> list[str]:
    """The start of a child's command line, as quiet as this process is."""
    quiet = [] if log.isEnabledFor(logging.INFO) else ["--quiet"]
    # -P keeps a folder named techtrends in the working directory from being imported.
    return [sys.executable, "-P", "-m", "techtrends.cli.child", *quiet]


if __name__ == "__main__":
    end_with_parent()
    main(prog_name="techtrends")
