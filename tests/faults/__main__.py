"""`make faults`. docs/benchmarks.md has the method."""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path

from tests.faults.checks import examine
from tests.faults.cluster import PATIENCE, Cluster
from tests.faults.hangs import HANGS
from tests.faults.player import FRAME_FAULTS
from tests.faults.trial import KILLS, OTHERS, Trial, plan

MOST_SHOWN = 5


def tell(line):
    print(time.strftime("%X"), line, flush=True)


def main():
    parser = argparse.ArgumentParser(
        "make faults", description="Plays matches through faults, and checks them."
    )
    parser.add_argument("--faults", type=int, default=100, metavar="N")
    parser.add_argument("--kills", type=int, metavar="N", help="how many of the faults; by default 35 in 100")
    parser.add_argument("--hangs", type=int, metavar="N", help="how many of the faults; by default 10 in 100")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument(
        "--minutes",
        type=float,
        default=float("inf"),
        metavar="N",
        help="after this, the faults left are frame faults",
    )
    parser.add_argument(
        "--hasty", action="store_true", help="try a build that acknowledges before the commit"
    )
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="leave the club and its log in this new folder"
    )
    given = parser.parse_args()
    kills = given.faults * 35 // 100 if given.kills is None else given.kills
    hangs = given.faults // 10 if given.hangs is None else given.hangs
    if min(kills, hangs) < 0 or kills + hangs > given.faults:
        parser.error("--kills and --hangs must be 0 or more, and together at most --faults")
    if given.keep and given.keep.exists():
        parser.error(f"{given.keep} exists already")

    began = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch, Cluster(given.keep or Path(scratch)) as cluster:
        if given.hasty:
            cluster.make_webs_hasty()
        cluster.start(*OTHERS)
        trial = Trial(cluster, given.seed, weeks=float("inf"), tell=tell)
        try:
            trial.run(plan(given.faults, kills, hangs, random.Random(given.seed)), seconds=given.minutes * 60)
            findings, totals = examine(trial, PATIENCE)
        finally:
            (cluster.root / "log").write_text(cluster.output())

    for title, kinds in ("kills", KILLS), ("hangs", HANGS), ("frame faults", FRAME_FAULTS):
        each = ", ".join(f"{kind} {trial.counts[kind]}" for kind in kinds)
        print(f"{sum(trial.counts[kind] for kind in kinds)} {title}: {each}")
    print(", ".join(f"{count:,} {what}" for what, count in totals.items()))
    print(f"{trial.counts['try again']:,} told to try again, {(time.monotonic() - began) / 60:.1f} minutes")
    for name, sentences in findings.items():
        print(f"\nFAILED: {name} ({len(sentences)})", *sentences[:MOST_SHOWN], sep="\n")
    if not findings:
        print("Every check passed.")
    return bool(findings)


sys.exit(main())
