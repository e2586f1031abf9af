"""Counts the small changes to `rules/core` that its tests notice.

    python -m uv run --group mutation python -m tests.benchmarks.mutation [--survivors] [FILE ...]

The changes are all of mutmut's, and three that leave a rule out: a statement, an `if`, or half of an `and`
or `or`. They reach every function, method and property, decorated or not, and every module's constants and
tables. Only declarations are passed over: imports, annotations, decorators, enum members and records' fields.
A mutant survives if no test reaches it, if it changes nothing, or if it is in an argument's default.

mutmut's own runner starts pytest for each mutant, and skips constants and decorated functions. This one
collects the tests once, in a scratch copy. Each mutant is a fork (so not on Windows) that runs the tests
which reach its statement, until one fails or they hang.
"""

import argparse
import ast
import gc
import os
import shutil
import signal
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import chdir
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

import hypothesis
import libcst as cst
import pytest
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

PROJECT = Path(__file__).resolve().parents[2]
CORE = "rules/core"
# Walls and doors are tested with the index and the referee that they need.
TESTS = ("tests/rules/core", "tests/rules/maps/test_index.py", "tests/rules/referee/test_doors.py")
# A test hangs once it takes this many CPU seconds more than it did while traced.
PATIENCE = 1.0
# These drop an argument or put in None. Most merely crash, which flatters the score.
BLUNT = ("argument.removal", "assignment")


def drop_statement(node):
    """Locals stay, as a missing one is only a crash."""
    if isinstance(node, cst.Assign) and isinstance(node.targets[0].target, cst.Name):
        return
    if not (isinstance(node, cst.Expr) and isinstance(node.value, cst.BaseString | cst.Ellipsis)):
        yield cst.Pass()


def drop_half(node):
    for half in (node.left, node.right):
        yield half.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])


OPERATORS = [
    *mutation_operators,
    (cst.Assign | cst.AugAssign | cst.Expr, "omission", drop_statement),
    (cst.BooleanOperation, "omission", drop_half),
]


class Mutant(NamedTuple):
    path: Path
    source: str
    kind: str
    owner: ast.stmt  # the outermost function, or the module's assignment
    lines: range  # of its statement
    line: int
    old: str
    new: str

    def __str__(self):
        old, new = (" ".join(code.split()) for code in (self.old, self.new))
        return f"{self.path}:{self.line}: {old}  ->  {new}"


def owners(body, in_class=False):
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from owners(node.body, in_class=True)
        elif isinstance(node, ast.FunctionDef) or (is_assignment(node) and not in_class):
            yield node


def is_assignment(node):
    return isinstance(node, ast.Assign | ast.AnnAssign)


def changes(node):
    """Every change within a node, as its kind, the old node and the new."""
    if isinstance(node, cst.Annotation | cst.Decorator):
        return
    for fits, kind, operator in OPERATORS:
        if isinstance(node, fits):
            yield from ((kind, node, new) for new in operator(node))
    if isinstance(node, cst.If):
        yield "omission", node.test, cst.Name("False")
    for child in node.children:
        yield from changes(child)


def mutants_of(path):
    source = path.read_text("utf-8")
    starts = [0, 0]
    for line in source.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    wrapper = MetadataWrapper(cst.parse_module(source))
    places = wrapper.resolve(PositionProvider)
    owner_of = {line: owner for owner in owners(ast.parse(source).body) for line in lines_of(owner)}
    for kind, old, new in changes(wrapper.module):
        first, last = places[old].start, places[old].end
        if owner := owner_of.get(first.line):
            start, end = starts[first.line] + first.column, starts[last.line] + last.column
            code = wrapper.module.code_for_node(new)
            around = [n for n in ast.walk(owner) if isinstance(n, ast.stmt) and first.line in lines_of(n)]
            lines = min(map(lines_of, around), key=len)
            mutated = source[:start] + code + source[end:]
            yield Mutant(path, mutated, kind, owner, lines, first.line, source[start:end], code)


def lines_of(node):
    return range(node.lineno, node.end_lineno + 1)


def codes_in(code):
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from codes_in(inner)


def place_of(code):
    return code.co_filename, code.co_qualname, code.co_firstlineno


def prepare(mutant, functions):
    """What puts the mutant into the running program. A mutant that does not compile is an error here."""
    filename = str(mutant.path.resolve())
    if is_assignment(mutant.owner):
        # The later constants may follow from this one.
        later = [n for n in ast.parse(mutant.source).body if is_assignment(n) and n.lineno >= mutant.lines[0]]
        code = compile(ast.Module(later, []), filename, "exec")
        return lambda: rebind(".".join(mutant.path.with_suffix("").parts), code)
    top = min(node.lineno for node in (mutant.owner, *mutant.owner.decorator_list))
    code = next(c for c in codes_in(compile(mutant.source, filename, "exec")) if c.co_firstlineno == top)
    function = functions[place_of(code)]
    return lambda: setattr(function, "__code__", code)


def rebind(module_name, assignments):
    """Assigns anew in a module, and wherever its names were imported."""
    names = vars(sys.modules[module_name])
    before = dict(names)
    exec(assignments, names)
    changed = [name for name, value in before.items() if names[name] is not value]
    for other_name, other in sys.modules.items():
        for name in changed:
            if other_name.startswith(("rules.", "tests.")) and vars(other).get(name) is before[name]:
                setattr(other, name, names[name])


def run(test):
    test.ihook.pytest_runtest_setup(item=test)
    test.runtest()
    test.ihook.pytest_runtest_teardown(item=test, nextitem=None)


class Trial:
    """A pytest plugin that, in place of running the tests, tries them on each mutant."""

    def __init__(self, mutants):
        self.mutants, self.survivors = mutants, []
        self.seconds, self.reach = {}, defaultdict(set)

    def trace(self, test):
        """Notes how long a test takes and which lines of the core it reaches. It must pass."""
        core = str(Path(CORE).resolve())

        def note(frame, event, arg):
            if frame.f_code.co_filename.startswith(core):
                self.reach[frame.f_code.co_filename, frame.f_lineno].add(test)
                return note
            return None

        start = time.process_time()
        sys.settrace(note)
        try:
            run(test)
        finally:
            sys.settrace(None)
        self.seconds[test] = time.process_time() - start

    def killer(self, install, tests):
        """The first test that fails or hangs, if any."""
        reader, writer = os.pipe()
        if (child := os.fork()) == 0:
            try:
                for test in tests:
                    os.write(writer, b".")
                    signal.setitimer(signal.ITIMER_PROF, self.seconds[test] + PATIENCE)
                    if test is tests[0]:
                        install()
                    run(test)
                os._exit(0)
            finally:
                os._exit(1)
        os.close(writer)
        with os.fdopen(reader, "rb") as pipe:
            begun = len(pipe.read())
        return tests[begun - 1] if os.waitpid(child, 0)[1] else None

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            raise session.Failed("the tests cannot be collected")
        for test in session.items:
            self.trace(test)
        functions = {place_of(f.__code__): f for f in gc.get_objects() if type(f) is FunctionType}
        gc.freeze()
        if failed := self.killer(lambda: None, session.items):
            raise session.Failed(f"{failed.nodeid} fails with no mutant")
        last_kill = {}
        for number, mutant in enumerate(self.mutants, 1):
            filename = str(mutant.path.resolve())
            reaching = set().union(*(self.reach[filename, line] for line in mutant.lines))
            tests = session.items if is_assignment(mutant.owner) else reaching
            # Neighbouring mutants mostly fall to the same test.
            tests = sorted(tests, key=lambda test: (-last_kill.get(test, 0), self.seconds[test]))
            tests.sort(key=lambda test: self.seconds[test] > 0.1)
            if tests and (killer := self.killer(prepare(mutant, functions), tests)):
                last_kill[killer] = number
            else:
                self.survivors.append(mutant)
            if sys.stderr.isatty():
                print(f"{number} of {len(self.mutants)}", end="\r", file=sys.stderr)
        return True


def survivors_of(mutants):
    phases = [hypothesis.Phase.explicit, hypothesis.Phase.generate]
    hypothesis.settings.register_profile("mutation", phases=phases, database=None)
    hypothesis.settings.load_profile("mutation")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = "-qq -s --assert=plain --import-mode=importlib --noconftest -p no:logging -p no:cacheprovider"
    trial = Trial(mutants)
    if pytest.main([*TESTS, *options.split()], plugins=[trial]) != pytest.ExitCode.OK:
        sys.exit(f"{', '.join(TESTS)} must pass first.")
    return trial.survivors


def report(mutants, survivors):
    groups = {str(path): lambda m, path=path: m.path == path for path in sorted({m.path for m in mutants})}
    groups["All but dropped arguments and Nones"] = lambda m: m.kind not in BLUNT
    groups["All"] = lambda m: True
    for name, holds in groups.items():
        if total := sum(map(holds, mutants)):
            killed = total - sum(map(holds, survivors))
            print(f"{name:42}{killed:5} of{total:5}{killed / total:8.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", metavar="FILE", help="only these of the core, such as turns.py")
    parser.add_argument("--survivors", action="store_true", help="list the mutants that no test noticed")
    parser.add_argument("--retry", type=Path, metavar="LIST", help="only the survivors in this saved output")
    given = parser.parse_args()
    listed = given.retry and set(given.retry.read_text("utf-8").splitlines())
    os.nice(10)
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for folder in ("rules", "scenarios", "tests"):
            shutil.copytree(PROJECT / folder, folder, ignore=shutil.ignore_patterns("__pycache__", "node_*"))
        sys.path[:] = [str(Path.cwd()), *(entry for entry in sys.path if Path(entry) != PROJECT)]
        names = {Path(name).name for name in given.files}
        paths = [path for path in sorted(Path(CORE).rglob("*.py")) if not names or path.name in names]
        if unknown := names - {path.name for path in paths}:
            parser.error(f"not in {CORE}: {', '.join(sorted(unknown))}")
        mutants = [m for path in paths for m in mutants_of(path) if listed is None or str(m) in listed]
        survivors = survivors_of(mutants)
    if given.survivors:
        print(*survivors, sep="\n")
    report(mutants, survivors)


if __name__ == "__main__":
    main()
