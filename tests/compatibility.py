"""Finds what would break a program that was written against an earlier release."""

import subprocess
from pathlib import Path
from zipfile import ZipFile

import griffe

ROOT = Path(__file__).parents[1]
PACKAGES = ("bot", "render", "solitaire")
RELEASE_1 = "d6b5fecd4c43947b2d8065565d171d06611df719"


def in_history(commit):
    """False in a shallow clone, and in a source archive."""
    ask = ["git", "-C", ROOT, "cat-file", "-e", commit]
    return (ROOT / ".git").exists() and subprocess.run(ask, capture_output=True).returncode == 0


def extract(commit, folder):
    archive = folder / "source.zip"
    subprocess.run(["git", "-C", ROOT, "archive", "-o", archive, commit, *PACKAGES], check=True)
    with ZipFile(archive) as source:
        source.extractall(folder)


def breaks(old_folder, new_folder, packages=PACKAGES):
    """One line for each import, call or unpacking that worked in the old source and now fails."""
    before, after = _load(old_folder, packages), _load(new_folder, packages)
    found = []
    for name in packages:
        for old, new in _counterparts(before[name], after[name]):
            if _fields(old) not in (None, _fields(new)):
                found.append(f"{old.path}: no longer unpacks as {', '.join(_fields(old))}")
            if ("async" in old.labels) != ("async" in new.labels):
                found.append(f"{old.path}: gained or lost `async`")
        found += [
            f"{it.obj.path}: {it.kind.value} ({getattr(it.old_value or it.new_value, 'name', '')})"
            for it in griffe.find_breaking_changes(before[name], after[name])
            if it.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE
        ]
    return found


def _load(folder, packages):
    loader = griffe.GriffeLoader(search_paths=[folder], allow_inspection=False)
    return {name: loader.load(name, try_relative_path=False) for name in packages}


def _counterparts(old, new):
    """Each public definition that still exists, with what its name now leads to."""
    for name, was in old.members.items():
        if was.is_alias or not was.is_public or name not in new.all_members:
            continue
        # griffe doesn't look behind a re-export, so the definition is put in its place.
        now = new.all_members[name]
        now = new.members[name] = now.final_target if now.is_alias else now
        yield was, now
        if not was.is_function:
            yield from _counterparts(was, now)


def _fields(it):
    if not it.is_class or not any(str(base).endswith("NamedTuple") for base in it.bases):
        return None
    return [
        name
        for name, member in it.members.items()
        if member.is_attribute and member.annotation and "property" not in member.labels
    ]
