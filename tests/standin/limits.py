"""The sizes that Discord's documentation allows a message or a form."""

from collections import Counter

_CHARACTERS = {
    "content": 2_000,
    "custom_id": 100,
    "placeholder": 100,
    "buttons.label": 80,
    "options.label": 100,
    "options.description": 100,
    "options.value": 100,
    "choices.name": 100,
    "choices.value": 100,
    "attachments.description": 1_024,
    "embeds.title": 256,
    "embeds.description": 4_096,
}
_ITEMS = {"components": 5, "options": 25, "choices": 25, "attachments": 10, "embeds": 10}
_ALL_EMBEDS = 6_000
_BUTTON = 2


def units(text):
    """The length in UTF-16, the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def too_large(body):
    """What is past a limit in a request's body, each as "where: why"."""
    found, ids = [], Counter()
    for parent, key, value in _fields(body):
        most = _CHARACTERS.get(f"{parent}.{key}") or _CHARACTERS.get(key)
        if most and isinstance(value, str) and units(value) > most:
            found.append(f"{parent}.{key}: over {most} characters")
        if isinstance(value, list) and len(value) > _ITEMS.get(key, len(value)):
            found.append(f"{parent}.{key}: over {_ITEMS[key]} items")
        if key == "embeds" and units(str(value)) > _ALL_EMBEDS:
            found.append(f"embeds: over {_ALL_EMBEDS} characters")
        if key == "custom_id":
            ids[value] += 1
    return found + [f"custom_id: {it} is used twice" for it, count in ids.items() if count > 1]


def _fields(node, parent="message"):
    if isinstance(node, list):
        for item in node:
            yield from _fields(item, parent)
    elif isinstance(node, dict):
        if parent == "components" and node.get("type") == _BUTTON:
            parent = "buttons"
        for key, value in node.items():
            yield parent, key, value
            yield from _fields(value, key)
