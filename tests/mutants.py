"""How many of a seeded sample of mutmut's mutants the tests kill. Not part of CI.

    uv run --group mutants python -m tests.mutants [--seed N] [NUMBER…]

Each mutant meets the tests that reach its line, the likeliest first, in a copy of the tree.
"""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from difflib import unified_diff
from itertools import pairwise
from pathlib import Path
from queue import Queue
from random import Random
from typing import NamedTuple

from tests.support.servers import ROOT, server_program

SAMPLE = 200
# Those that play in the test's own process, where coverage can see them.
TESTS = (
    *(f"tests/{name}" for name in ("rules", "fsm", "text", "systems", "engine", "features")),
    "tests/inbound",
    *(f"tests/process/test_{name}.py" for name in ("crowding", "journal", "standstill", "store")),
    *(f"tests/process/test_{name}.py" for name in ("kept_tables", "rewinds", "turn_taking")),
)
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
# For each test and not for them all, or a mutant would die of having many tests to pass.
UNLESS_HUNG = ["-o", "faulthandler_timeout=150", "-o", "faulthandler_exit_on_timeout=true"]
HUNG_ON_IMPORT = 1800
# It reads the source, so it holds each sentence to its translations without reaching its line.
WORDING = "tests/test_catalogues.py::test_no_entry_is_missing_or_stale[ru]"
# Tests are run in parts, since collecting thousands takes longer than most mutants live.
PARTS = (0, 15, 300, None)
NEARBY = 25


class Mutant(NamedTuple):
    file: str
    line: int
    source: str

    def __str__(self):
        before = (ROOT / self.file).read_text(encoding="utf-8").splitlines()
        changed = list(unified_diff(before, self.source.splitlines(), n=0))[3:]
        return "\n".join([f"{self.file}:{self.line}", *changed])


def sample(seed):
    from libcst.metadata import MetadataWrapper, PositionProvider
    from mutmut.configuration import config
    from mutmut.mutation.file_mutation import create_mutations

    found = []
    sources = [ROOT / source for source in config().source_paths]
    for path in sorted(p for s in sources for p in (s.rglob("*.py") if s.is_dir() else [s])):
        file = str(path.relative_to(ROOT))
        module, mutations, *_ = create_mutations(file, path.read_text(encoding="utf-8"))
        # Only what is within a function or a class.
        found += [(file, module, m) for m in mutations if m.contained_by_top_level_function]
    for file, module, mutation in Random(seed).sample(found, SAMPLE):
        places = MetadataWrapper(module, unsafe_skip_copy=True).resolve(PositionProvider)
        mutated = module.deep_replace(mutation.original_node, mutation.mutated_node)
        yield Mutant(file, places[mutation.original_node].start.line, mutated.code)


def survey(tree):
    """Which tests reach each line, and how long each takes. They must all pass."""
    from coverage import CoverageData

    flags = ["--cov=.", "--cov-context=test", "--cov-report=", "--durations=0", "-vv"]
    run = subprocess.run([*PYTEST, *flags, *TESTS], cwd=tree, capture_output=True, text=True)
    assert not run.returncode, run.stdout[-3000:]
    rows = (line.split(maxsplit=2) for line in run.stdout.splitlines() if "s call  " in line)
    data = CoverageData(tree / ".coverage")
    data.read()
    reached = {
        str(Path(file).relative_to(tree)): data.contexts_by_lineno(file)
        for file in data.measured_files()
    }
    return reached, {test: float(seconds[:-1]) for seconds, _, test in rows}


def likeliest_first(mutant, reached, seconds):
    """Test files take turns, and those go first that reach the rarer lines around the mutant."""

    def reaching(line):
        contexts = reached.get(mutant.file, {}).get(line, [])
        # A line that runs on import is reached by every test.
        return set(seconds) if "" in contexts else {c.rpartition("|")[0] for c in contexts}

    worth, turns = Counter(), Counter()
    for line in range(mutant.line - NEARBY, mutant.line + NEARBY):
        for test in (tests := reaching(line)):
            worth[test] += 1 / len(tests)

    def turn(test):
        turns[file := test.partition("::")[0]] += 1
        return turns[file] / (5 if Path(mutant.file).stem in file else 1)

    tests = sorted(reaching(mutant.line), key=lambda t: (-worth[t] / (seconds.get(t, 0) + 0.1), t))
    tests.sort(key=turn)
    return [*tests[: PARTS[1]], WORDING, *tests[PARTS[1] :]]


def dies(mutant, tests, tree):
    if not tests:
        return False
    path, listed = tree / mutant.file, tree / "chosen.txt"
    original = path.read_bytes()
    path.write_text(mutant.source, encoding="utf-8")
    listed.write_text("\n".join(tests))
    run = subprocess.Popen(
        [*PYTEST, *UNLESS_HUNG, "-x", "-n0", f"@{listed}"],
        cwd=tree,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        # 1 is a failed test. 2 and 4 are a module that no longer imports.
        return run.wait(HUNG_ON_IMPORT) != 0
    except subprocess.TimeoutExpired:
        return True
    finally:
        with suppress(ProcessLookupError):
            os.killpg(run.pid, signal.SIGKILL)
        path.write_bytes(original)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("numbers", nargs="*", type=int, help="only these of the sample")
    args = parser.parse_args()
    mutants = dict(enumerate(sample(args.seed)))
    os.environ["PATH"] = f"{Path(server_program()).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        trees = Queue()
        for number in range(os.cpu_count()):
            tree = Path(folder, str(number))
            trees.put(shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".*")))
        reached, seconds = survey(tree)

        def judge(number):
            mutant, tree = mutants[number], trees.get()
            tests = likeliest_first(mutant, reached, seconds)
            died = any(dies(mutant, tests[start:end], tree) for start, end in pairwise(PARTS))
            trees.put(tree)
            print(f"{number} died" if died else f"{number} SURVIVED {mutant}", flush=True)
            return died

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            verdicts = list(pool.map(judge, args.numbers or mutants))
    print(f"{sum(verdicts)} of {len(verdicts)} died")


if __name__ == "__main__":
    main()
