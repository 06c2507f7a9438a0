"""The messages that the bot has sent. Each is a value: an edit makes a new one."""

from tests.standin.payloads import LOADING, snowflake
from tests.standin.wire import ApiError

_PARTS = {"content": "", "embeds": [], "components": []}


class Messages:
    def __init__(self, *, keep_files):
        self.by_id = {}
        self.files = {}
        self._keep_files = keep_files

    def find(self, message_id):
        if message_id not in self.by_id:
            raise ApiError(404, 10008)
        return self.by_id[message_id]

    def answering(self, exchange):
        asked = exchange.asked["id"]
        messages = self.by_id.values()
        return [it for it in messages if it.get("interaction_metadata", {}).get("id") == asked]

    def write(self, message, changes, uploads):
        """Store a message with these changes. Their `attachments` are the whole new set."""
        message = message | {key: changes[key] or _PARTS[key] for key in _PARTS if key in changes}
        message["flags"] &= ~LOADING
        if "attachments" in changes:
            message["attachments"] = [
                self._attach(*uploads[str(it["id"])], it.get("description"))
                for it in changes["attachments"]
            ]
        self.by_id[message["id"]] = message
        return message

    def delete(self, message_id):
        del self.by_id[self.find(message_id)["id"]]

    def _attach(self, name, content, description):
        ident = snowflake()
        if self._keep_files:
            self.files[ident] = content
        url = f"http://127.0.0.1/attachments/{ident}/{name}"
        about = {"filename": name, "size": len(content), "description": description}
        return about | {"id": ident, "url": url, "proxy_url": url}
