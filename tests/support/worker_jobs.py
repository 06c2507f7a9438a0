"""Jobs for a search worker, apart from the tests so that it needn't import pytest and the bot."""

import os
import time


def wait_for(gate):
    while not gate.exists():
        time.sleep(0.01)
    return os.getpid()
