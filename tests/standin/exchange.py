"""One interaction, and what the bot makes of it."""

import asyncio
import time

from tests.standin.payloads import EPHEMERAL, LOADING, Callback, blank_answer
from tests.standin.wire import ApiError

_DEFERRALS = (Callback.DEFER_SEND, Callback.DEFER_EDIT)


class Exchange:
    """It is timed, but never expires: on a busy machine that would fail tests by chance."""

    def __init__(self, asked, messages):
        self.asked = asked
        self.callback = None
        self.answer = None
        """The first message with something in it, or else the form or choices."""
        self.acknowledged, self.answered = asyncio.Event(), asyncio.Event()
        self.seconds_to_acknowledge = self.seconds_to_answer = None
        self._messages = messages
        self._original = asked.get("message", {}).get("id")
        self._follow_ups = set()
        self._began = time.monotonic()

    @property
    def deferred(self):
        return self.callback in _DEFERRALS

    def call_back(self, request):
        if self.callback:
            raise ApiError(400, 40060)
        kind, data = Callback(request.body["type"]), request.body.get("data") or {}
        resource = {"type": kind}
        match kind:
            case Callback.SEND:
                resource["message"] = self._send(data, request.files)
                self._original = resource["message"]["id"]
            case Callback.EDIT:
                resource["message"] = self._edit(self._original, data, request.files)
            case Callback.DEFER_SEND:
                loading = blank_answer(self.asked, data.get("flags", 0) | LOADING)
                self._original = loading["id"]
                self._messages.by_id[self._original] = loading
            case Callback.FORM | Callback.CHOICES:
                self._original = None
                self._note(data)
        self.callback, self.seconds_to_acknowledge = kind, time.monotonic() - self._began
        self.acknowledged.set()
        return {
            "interaction": {key: self.asked[key] for key in ("id", "type")}
            | {"response_message_id": self._original},
            "resource": resource,
        }

    def follow_up(self, request):
        self._check_token()
        original = self._messages.by_id.get(self._original)
        if original and original["flags"] & LOADING:
            return self._edit(self._original, request.body, request.files)
        sent = self._send(request.body, request.files)
        self._follow_ups.add(sent["id"])
        return sent

    def change(self, request, message_id):
        self._check_token()
        message_id = self._original if message_id == "@original" else message_id
        if message_id not in {self._original, *self._follow_ups}:
            raise ApiError(404, 10008)  # A token reaches only its own messages.
        if request.method == "DELETE":
            return self._messages.delete(message_id)
        return self._edit(message_id, request.body, request.files)

    def _check_token(self):
        if not self.callback:
            raise ApiError(404, 10015)

    def _send(self, data, uploads):
        blank = blank_answer(self.asked, data.get("flags", 0) & EPHEMERAL)
        return self._note(self._messages.write(blank, data, uploads))

    def _edit(self, message_id, data, uploads):
        return self._note(self._messages.write(self._messages.find(message_id), data, uploads))

    def _note(self, answer):
        if not self.answered.is_set():
            self.answer, self.seconds_to_answer = answer, time.monotonic() - self._began
            self.answered.set()
        return answer
