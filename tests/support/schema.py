"""Holds replies to the OpenAPI schema. Under pytest, every reply that a `Client` gets comes through here."""

import json
import re
from functools import cache

import jsonschema_rs


@cache
def document():
    from yonder.web.reference import written

    return _strict(json.loads(written()))


def _strict(schema):
    """As JSON Schema, in which an object has no fields but those that are described."""
    if isinstance(schema, list):
        return list(map(_strict, schema))
    if not isinstance(schema, dict):
        return schema
    schema = {key: _strict(value) for key, value in schema.items()}
    if schema.get("type") == "object" and "properties" in schema:
        schema.setdefault("additionalProperties", schema.get("x-other-fields", False))
    return {"anyOf": [schema, {"type": "null"}]} if schema.pop("nullable", None) is True else schema


@cache
def _routes():
    paths = sorted(document()["paths"], key=lambda path: path.count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), path) for path in paths]


@cache
def _validator(route, method, status):
    """None for a file or no content. An error is alike on all routes."""
    schema = {"$ref": "#/components/schemas/Error"}
    if status < 400:
        described = document()["paths"][route][method]["responses"]
        assert str(status) in described, f"{method} {route} does not describe a {status}"
        schema = described[str(status)].get("content", {}).get("application/json", {}).get("schema")
    if schema and schema.get("format") != "binary":
        return jsonschema_rs.Draft202012Validator(schema | {"components": document()["components"]})
    return None


def faults(method, path, status, read):
    """`read` gives the reply's body."""
    route = next((route for pattern, route in _routes() if pattern.fullmatch(path)), None)
    if not route or method not in ("GET", "POST", "PATCH", "DELETE"):
        return []
    validator = _validator(route, method.lower(), status)
    errors = validator.iter_errors(json.loads(read())) if validator else ()
    return [f"{method} {route} {status} at {error.instance_path}: {error.message[-300:]}" for error in errors]


def check(reply):
    if reply.headers.get("Content-Type") == "application/json":
        found = faults(reply.request.method, reply.request.url.path, reply.status_code, reply.read)
        assert not found, found[:3]
