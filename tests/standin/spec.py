"""Checks what the bot sends against Discord's limits, and against its OpenAPI document if at hand.

The document is large and Discord's (discord-api-spec, MIT), so it is not in this repository.
"""

import functools
import json
import os
import re
from pathlib import Path

from jsonschema import Draft202012Validator

from tests.standin.limits import too_large

DOCUMENT = os.environ.get("DISCORD_OPENAPI")


def problems(method, path, body):
    """What Discord would find wrong with a request, each as "where: why".

    `path` is the part after /api/v10.
    """
    return too_large(body) + (_against_document(method, path, body) if DOCUMENT else [])


def _against_document(method, path, body):
    errors = _validator(method.lower(), _template(path)).iter_errors(_normalised(body))
    found = (
        f"{'/'.join(map(str, cause.absolute_path))}: {cause.message[-70:]}"
        for error in errors
        for cause in _causes(error)
    )
    return list(dict.fromkeys(found))


@functools.cache
def _document():
    return json.loads(Path(DOCUMENT).read_text(encoding="utf-8"))


@functools.cache
def _validator(method, template):
    body = _document()["paths"][template][method]["requestBody"]["content"]["application/json"]
    return Draft202012Validator(body["schema"] | {"components": _document()["components"]})


def _template(path):
    """The document's path that fits most literally: `@original` also fits `{message_id}`."""
    fitting = (
        template
        for template in _document()["paths"]
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path)
    )
    return min(fitting, key=lambda template: template.count("{"))


def _normalised(node):
    """discord.py numbers attachments where the document wants strings. Discord takes both."""
    if isinstance(node, list):
        return [_normalised(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _normalised(value) for key, value in node.items()}
    if node.get("attachments"):
        node["attachments"] = [each | {"id": str(each["id"])} for each in node["attachments"]]
    return node


def _causes(error):
    """Follow unions into the branches that were meant, rather than blame every branch."""
    branches = {}
    for child in error.context:
        branches.setdefault(child.relative_schema_path[0], []).append(child)
    meant = [branch for branch in branches.values() if not any(map(_is_wrong_type, branch))]
    return [cause for branch in meant for child in branch for cause in _causes(child)] or [error]


def _is_wrong_type(error):
    path = list(error.relative_path)
    return path == ["type"] or (not path and error.validator == "type")
