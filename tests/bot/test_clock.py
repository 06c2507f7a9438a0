from datetime import UTC, datetime, timedelta

import pytest

from bot.clock import DiscordClock

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)


def minutes_past_noon(clock):
    return round((clock() - NOON) / timedelta(minutes=1))


@pytest.fixture
def clock():
    clock = DiscordClock()
    clock.note_present(NOON)
    return clock


def test_the_time_runs_on_from_discords_whatever_the_hosts_date(clock):
    assert NOON <= clock() <= clock()
    assert minutes_past_noon(clock) == 0


def test_an_interaction_that_arrives_late_does_not_set_it_back(clock):
    clock.note_past(NOON - timedelta(minutes=5))
    assert minutes_past_noon(clock) == 0


def test_an_interaction_after_the_machine_has_slept_sets_it_forward(clock):
    clock.note_past(NOON + timedelta(hours=8))
    assert minutes_past_noon(clock) == 480


def test_an_answer_sets_it_back_only_if_it_has_run_well_ahead(clock):
    clock.note_present(NOON - timedelta(seconds=2))
    assert clock() >= NOON
    clock.note_present(NOON - timedelta(minutes=3))
    assert minutes_past_noon(clock) == -3
