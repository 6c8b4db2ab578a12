"""The stylesheets are read as text, so these tests need no browser."""

import re
from pathlib import Path

import pytest

from games.core.marks import COLOURS

STATIC = Path(__file__).parents[2] / "yonder/static"
SHEETS = {
    path.name: re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL)
    for path in sorted(STATIC.glob("css/**/*.css"))
}
TOKENS = SHEETS["tokens.css"]
LAYER_ORDER = re.compile(r"@layer ([\w, ]+);")
UNLAYERED = {"admin.css"}  # it must beat Django's own styles, which are in no layer

WRITTEN_COLOUR = re.compile(r"#[0-9a-f]{3,8}\b|\b(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color)\(", re.IGNORECASE)
TAKES_A_COLOUR = re.compile(
    r"--.*|.*(color|shadow|filter)|background(-image)?|fill|stroke|outline|text-decoration|column-rule"
    r"|border(-(top|right|bottom|left|block|inline)(-start|-end)?)?"
)
# In such a property, any other word is taken for a colour's name.
KEYWORDS = {
    *("none", "inherit", "revert-layer", "currentcolor", "transparent"),
    *("solid", "dashed", "dotted", "inset", "underline"),
    *("to", "left", "right", "top", "bottom", "no-repeat", "local"),
}


def colours_in(css):
    """The declarations that write a colour out."""
    found = []
    for name, value in re.findall(r"([\w-]+)\s*:\s*([^;{}]+)[;}]", css):
        words = set(re.findall(r"(?<![\w-])[a-z][a-z-]*(?![\w(-])", value.lower()))
        if WRITTEN_COLOUR.search(value) or (TAKES_A_COLOUR.fullmatch(name) and words - KEYWORDS):
            found.append(f"{name}: {value}")
    return found


def outermost(css):
    """What stands before each block that is in no other."""
    count = 1
    while count:
        css, count = re.subn(r"\{[^{}]*\}", ";", css)
    return {part.strip() for part in css.split(";")} - {""}


@pytest.mark.parametrize("name", sorted(SHEETS.keys() - {"tokens.css"}))
def test_colours_come_from_the_tokens(name):
    assert colours_in(SHEETS[name]) == []


@pytest.mark.parametrize(
    "declaration",
    [
        "color: #fff",
        "fill: rgb(0 0 0 / 5%)",
        "border: 1px solid red",
        "--flaw: Teal",
        "color: var(--ink, red)",
    ],
)
def test_a_written_colour_is_found(declaration):
    assert colours_in(f"a:hover {{ {declaration}; }}") == [declaration]


@pytest.mark.parametrize("name", sorted(SHEETS.keys() - UNLAYERED))
def test_every_rule_is_in_a_declared_layer(name):
    layers = LAYER_ORDER.search(TOKENS)[1].split(", ")
    assert outermost(LAYER_ORDER.sub("", SHEETS[name])) <= {f"@layer {layer}" for layer in layers}


def test_every_variable_that_is_used_is_set():
    css = "".join(SHEETS.values())
    scripts = "".join(path.read_text() for path in STATIC.glob("js/**/*.js"))
    known = {*re.findall(r"(--[\w-]+):", css), *re.findall(r'setProperty\(\s*"(--[\w-]+)"', scripts)}
    assert set(re.findall(r"var\((--[\w-]+)", css)) - known == set()


def test_the_pens_have_the_colours_that_marks_are_drawn_in():
    assert dict(re.findall(r"--mark-(\w+): (#\w+);", TOKENS)) == COLOURS
