"""What a developer's own environment would hide: whether an install elsewhere has all it needs."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from itertools import chain
from pathlib import Path

import grimp
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
IN_WHEEL = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
PACKAGES = [path for path in IN_WHEEL if (ROOT / path).is_dir()]
NEEDED = PYPROJECT["project"]["dependencies"]
EXTRAS = PYPROJECT["project"]["optional-dependencies"]


def by_name(lines):
    return {canonicalize_name(it.name): it.specifier for it in map(Requirement, lines)}


def test_all_that_the_source_imports_is_in_the_wheel_or_declared():
    graph = grimp.build_graph(*PACKAGES, include_external_packages=True, cache_dir=None)
    imported = {module.partition(".")[0] for module in graph.modules}
    providers = packages_distributions()
    declared = by_name(NEEDED + EXTRAS["postgres"] + EXTRAS["demo"])
    for module in imported - set(PACKAGES) - sys.stdlib_module_names:
        assert declared.keys() & map(canonicalize_name, providers.get(module, ())), module


def test_every_dependency_is_locked_at_a_version_that_the_project_allows():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    locked = by_name(line for line in lines if not line.startswith("#"))
    for name, allowed in by_name(chain(NEEDED, *EXTRAS.values())).items():
        (pin,) = locked[name]
        assert (pin.operator, pin.version in allowed) == ("==", True), name


def test_a_docker_build_is_given_the_package_and_nothing_else():
    rules = (ROOT / ".dockerignore").read_text()
    assert "*" in rules.splitlines()
    given = set(re.findall(r"^!(.*)", rules, re.MULTILINE))
    assert given == {*IN_WHEEL, "pyproject.toml", "constraints.txt", PYPROJECT["project"]["readme"]}
