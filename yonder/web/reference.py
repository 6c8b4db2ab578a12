"""The OpenAPI schema as a page. Swagger UI would need a looser content security policy."""

from functools import cache
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

Schema = dict[str, Any]


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api.html", _outline())


class SchemaView(APIView):
    @extend_schema(operation_id="get_schema", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponse:
        """This API, as OpenAPI 3."""
        return HttpResponse(written(), content_type="application/json")


@cache
def written() -> bytes:
    """Making it takes far longer than any other reply, and any visitor can ask."""
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return bytes(JSONRenderer().render(schema))


@cache
def _outline() -> dict[str, Any]:
    schema = orjson.loads(written())
    components = schema["components"]["schemas"]
    operations = [
        {
            "method": method.upper(),
            "path": path,
            "description": operation.get("description", ""),
            "query": [
                _field(parameter["name"], parameter | parameter["schema"], [], components)
                for parameter in operation.get("parameters", [])
                if parameter["in"] == "query"
            ],
            "body": _shape_of(operation.get("requestBody", {})),
            "responses": {status: _shape_of(reply) for status, reply in operation["responses"].items()},
        }
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    shapes = {
        name: [
            _field(key, value, shape.get("required", []), components)
            for key, value in shape["properties"].items()
        ]
        for name, shape in components.items()
        if "properties" in shape
    }
    return {"operations": operations, "shapes": shapes}


def _shape_of(message: Schema) -> str:
    schema = message.get("content", {}).get("application/json", {}).get("schema", {})
    return str(schema.get("$ref", "")).rpartition("/")[2]


def _field(name: str, schema: Schema, required: list[str], components: Schema) -> dict[str, Any]:
    # An enum's generated description only repeats its values.
    note = schema.get("description", "").partition("* `")[0]
    return {"name": name, "type": _type(schema, components), "required": name in required, "note": note}


def _type(schema: Schema, components: Schema) -> str:
    if reference := schema.get("$ref"):
        name = str(reference).rpartition("/")[2]
        return name if "properties" in components[name] else _type(components[name], components)
    if parts := schema.get("allOf") or schema.get("oneOf") or schema.get("anyOf"):
        return " or ".join(_type(part, components) for part in parts)
    if "enum" in schema:
        return " | ".join(map(str, schema["enum"]))
    if "items" in schema:
        return f"list of {_type(schema['items'], components)}"
    return str(schema.get("type", "any"))
