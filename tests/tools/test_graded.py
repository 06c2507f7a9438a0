import runpy

from solitaire import graded
from solitaire.solver import Difficulty
from tools import graded as script


def test_the_script_writes_the_lists_as_they_stand(tmp_path, monkeypatch):
    package = script.PACKAGE
    monkeypatch.setattr(script, "PACKAGE", tmp_path)
    script.Lists(afresh=False).save()
    written = {file.name: file.read_text() for file in tmp_path.iterdir()}
    assert written == {
        name: (package / name).read_text() for name in ("gentle.py", "graded_lists.py")
    }


def test_lists_that_were_stopped_while_empty_can_be_imported(tmp_path, monkeypatch):
    monkeypatch.setattr(script, "PACKAGE", tmp_path)
    script.Lists(afresh=True).save()
    written = runpy.run_path(str(tmp_path / "graded_lists.py"))
    assert (written["HARD_DEALS"], written["HARD_PUZZLES"]) == ((), {})


def test_a_list_goes_on_from_its_last_number():
    lists = script.Lists(afresh=True)
    first, second, *_ = graded.puzzles(Difficulty.GENTLE).items()
    lists.puzzles[Difficulty.GENTLE] = dict([first])
    lists.add(Difficulty.GENTLE, "puzzle")
    assert lists.puzzles[Difficulty.GENTLE] == dict([first, second])
