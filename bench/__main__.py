"""Runs every benchmark in turn, or those that are named: `python -m bench [NAME...]`."""

import subprocess
import sys

NAMES = (
    "pictures",
    "taps_to_win",
    "tap",
    "neighbours",
    "load",
    "postgres",
    "memory",
    "kills",
    "waiting",
    "starts",
    "scale",
    "stats",
    "posts",
    "solver",
    "reviews",
    "puzzles",
    "graded",
)


def main():
    failed = []
    for name in sys.argv[1:] or NAMES:
        print(f"\npython -m bench.{name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"bench.{name}"], check=False).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
