import sys

from fewest.distributed._command import run

if __name__ == "__main__":
    sys.exit(run())
