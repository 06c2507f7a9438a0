import pytest

from bot.chat import text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë O'Neil-Li", "Zoë O'Neil-Li"),
        ("<@1> <#2> <t:3>", "\\<@\u200b1\\> \\<\\#2\\> \\<t:3\\>"),
        ("||a|| `b` ~~c~~ _d_\\", "\\|\\|a\\|\\| \\`b\\` \\~\\~c\\~\\~ \\_d\\_\\\\"),
        ("discord.gg/abc", "discord.gg\u200b/\u200babc"),
        ("a\n# b", "a \\# b"),
        ("\u202eab", "ab"),
        ("سارة", "\u2068سارة\u2069"),
    ],
)
def test_a_name_is_shown_as_plain_text(name, shown):
    assert text.name(name) == shown


def test_suits_are_kept_from_becoming_emoji_once():
    assert text.with_text_suits(text.with_text_suits("7♠ 8♣")) == "7♠\ufe0e 8♣\ufe0e"
