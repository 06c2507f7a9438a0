import pytest

from tests.standin.limits import too_large


def message(*rows, **fields):
    return {"data": {"components": [{"type": 1, "components": it} for it in rows], **fields}}


def button(custom_id, label="Draw"):
    return {"type": 2, "custom_id": custom_id, "label": label}


def test_a_message_at_every_limit_passes():
    rows = [[button(f"{row}{n}" * 50, "x" * 80) for n in range(5)] for row in range(5)]
    assert too_large(message(*rows, content="x" * 2_000)) == []


@pytest.mark.parametrize(
    ("body", "where"),
    [
        (message(content="😀" * 1_001), "content"),
        (message(attachments=[{"description": "x" * 1_025}]), "attachments.description"),
        (message([button("a", "x" * 81)]), "buttons.label"),
        (message([button("a" * 101)]), "custom_id"),
        (message([button("a")], [button("a")]), "used twice"),
        (message(*([button(it)] for it in "abcdef")), "data.components"),
        (message([button(it) for it in "abcdef"]), "components.components"),
        (message([{"type": 3, "options": [{"label": "a"}] * 26}]), "options"),
    ],
)
def test_one_step_past_a_limit_is_found(body, where):
    (found,) = too_large(body)
    assert where in found
