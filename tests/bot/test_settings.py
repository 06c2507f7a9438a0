import re
from pathlib import Path

import pytest

from bot.errors import SettingsError
from bot.settings import Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"
NAMES = [name.upper() for name in Settings.model_fields]
SECRET = "hunter2"


@pytest.fixture(autouse=True)
def no_settings_but_the_tests(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


def load(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return load_settings()


def test_the_example_explains_every_setting_and_no_other():
    explained = re.findall(r"^#.*\n(\w+)=$", EXAMPLE.read_text(), re.MULTILINE)
    assert explained == NAMES


def test_the_manual_lists_every_setting():
    manual = (EXAMPLE.parent / "docs/hosting.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE) == NAMES


@pytest.mark.parametrize("nothing", ["", "  ", '""', "' '"])
def test_an_empty_value_means_unset(nothing):
    assert load(EXAMPLE.read_text().replace("=\n", f"={nothing}\n")) == Settings.model_construct()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffDISCORD_TOKEN=a.b-c\r\nTIMEZONE=America/New_York\r\n",
        "DISCORD_TOKEN=\"a.b-c\"\r\nTIMEZONE='America/New_York'",
        '  DISCORD_TOKEN = " a.b-c " \n\n\tTIMEZONE =America/New_York\u00a0\n',
        "DISCORD_TOKEN=“a.b-c”\nTIMEZONE=‘America/New_York’\n",
        "export DISCORD_TOKEN=a.b-c # mine\ntimezone=america/new york\n",
    ],
    ids=["notepad", "quotes", "spaces", "curly quotes", "shell"],
)
def test_a_file_is_read_however_it_was_saved(text):
    settings = load(text)
    assert (settings.token(), settings.timezone.key) == ("a.b-c", "America/New_York")


def test_the_environment_wins_over_the_file_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", '"debug"\r')
    monkeypatch.setenv("METRICS_PORT", "")
    settings = load("LOG_LEVEL=ERROR\nMETRICS_PORT=9100")
    assert (settings.log_level, settings.metrics_port) == ("DEBUG", 9100)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DAILY_SEED", " # leave this empty unless two bots share"),
        ("DAILY_SEED", "#leave this empty unless two bots share"),
        ("DAILY_SEED", f'"{SECRET * 5}"\t# ours'),
        ("DATABASE_URL", "sqlite:///forty-thieves.db # my games"),
        ("METRICS_HOST", "0.0.0.0 #docker"),
    ],
)
def test_a_comment_that_docker_left_in_a_value_is_refused(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=f"{name} has a # comment") as refusal:
        load_settings()
    assert SECRET not in str(refusal.value)


@pytest.mark.parametrize("written", [f"#{SECRET * 5}", f"{SECRET * 5}#1", f"'{SECRET * 5} # 1'"])
def test_a_hash_that_belongs_to_a_value_is_kept(monkeypatch, written):
    from_file = load(f"DAILY_SEED={written}")
    monkeypatch.setenv("DAILY_SEED", written)
    assert load("") == from_file
    assert from_file.daily_seed.get_secret_value() == written.strip("'")


@pytest.mark.parametrize("ids", ["0,2", "0, 2,", "0 2", "[0, 2]"])
def test_shards_are_listed_in_any_usual_way(ids):
    assert load(f"SHARD_COUNT=4\nSHARD_IDS={ids}").shard_ids == [0, 2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"DISCORD_TOKEN=Bot {SECRET}", "DISCORD_TOKEN: should be the token alone"),
        (f"DISCORD_PROXY=socks5://me:{SECRET}@localhost:1080", "DISCORD_PROXY: .*SOCKS"),
        (f"DISCORD_PROXY=http://me:{SECRET}/@localhost:3128", "DISCORD_PROXY: .*%2F"),
        ("DISCORD_PROXY=localhost:3128", "DISCORD_PROXY: should look like"),
        (f"DAILY_SEED={SECRET}", "DAILY_SEED: must be 32 characters or more"),
        (f"DATABASE_URL=mysql://me:{SECRET}@localhost/games", "DATABASE_URL: should look like"),
        ("DAILY_SEED=#leave this empty unless two bots share", "DAILY_SEED has a # comment"),
        ("DATABASE_URL=games.db", "DATABASE_URL: should look like"),
        (r'DATABASE_URL="sqlite:///C:\bots\forty.db"', "DATABASE_URL: .* forward slashes"),
        (f"TIMEZONE=UTC DISCORD_TOKEN={SECRET}", "TIMEZONE: there is no such time zone"),
        ("TIMEZONE=new york", "such as America/New_York"),
        ("TIMEZONE=Europe/Lisbonn", "such as Europe/Lisbon"),
        ("LOG_LEVEL=loud", "LOG_LEVEL: .*'INFO'"),
        ("METRICS_PORT=70000", "METRICS_PORT: .*65535"),
        ("SHARD_COUNT=0", "SHARD_COUNT: .*equal to 1"),
        ("SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "SHARD_IDS must be different numbers, 0 to 1"),
        ("SHARD_COUNT=2\nSHARD_IDS=-1", "SHARD_IDS must be different numbers, 0 to 1"),
        ("SHARD_COUNT=2\nSHARD_IDS=1,1", "SHARD_IDS must be different numbers, 0 to 1"),
        (f'# Mine\n\n\nDATABASE_URL="postgres://me:{SECRET}@localhost\n', "line 4: .*quotes"),
        (f"LOG_LEVEL=INFO\r\nDISCORD_TOKEN: {SECRET}", "line 2: write NAME=value"),
        (SECRET, "line 1: write NAME=value"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(text, message):
    with pytest.raises(SettingsError, match=message) as refusal:
        load(text)
    assert SECRET not in str(refusal.value)


def test_a_file_that_powershell_saved_as_utf_16_is_refused_with_the_cure():
    with pytest.raises(SettingsError, match="Save it again as UTF-8"):
        load("DISCORD_TOKEN=abc", "utf-16")


def test_a_misspelt_name_is_pointed_out_and_other_programs_settings_are_not(caplog):
    load("POSTGRES_PASSWORD=x\nTIME_ZONE=Asia/Tokyo\nlog_level=info\n")
    assert caplog.messages == [".env, line 2 sets nothing. Did you mean TIMEZONE?"]


def test_printed_settings_hold_no_secret():
    url = f"postgres://me:{SECRET}@localhost/games"
    settings = load(f"DISCORD_TOKEN={SECRET}\nDAILY_SEED={SECRET * 5}\nDATABASE_URL={url}")
    assert SECRET not in f"{settings} {settings!r}"


@pytest.mark.parametrize(("written", "days"), [("", 7), ("0", 0), (' "30" ', 30)])
def test_backups_are_kept_for_a_week_unless_the_host_says_otherwise(written, days):
    assert load(f"BACKUP_DAYS={written}").backup_days == days


@pytest.mark.parametrize("written", ["-1", "1.5", "off", "7 days"])
def test_backup_days_must_be_a_count(written):
    with pytest.raises(SettingsError, match=r"^BACKUP_DAYS: "):
        load(f"BACKUP_DAYS={written}")
