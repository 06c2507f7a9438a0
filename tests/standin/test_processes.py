import sys

import pytest

from tests.standin.processes import require_redirectable


def test_a_command_that_would_skip_the_redirect_is_refused_before_it_starts(tmp_path):
    launcher = tmp_path / "launcher"
    launcher.write_text(f"#!{sys.executable} -E\n")
    for command in ([launcher, "run"], [sys.executable, "-I", "bot.py"]):
        with pytest.raises(RuntimeError, match="would skip the redirect"):
            require_redirectable(command)
