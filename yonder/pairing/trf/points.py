"""What results are worth, as records 162 (FIDE), XXS (JaVaFo) and BB? (bbpPairings) say it."""

import re
from collections.abc import Mapping

from yonder.pairing.crosstable import USUAL_SCORING, Scoring
from yonder.pairing.trf.file import BadFile

# Each code as JaVaFo's single ones, in which the other records are read too.
XXS = {code: code for code in ("WW", "BW", "WD", "BD", "WL", "BL", "FW", "FL", "ZPB", "HPB", "FPB", "PAB")}
XXS |= {"W": "WW BW FW FPB", "D": "WD BD HPB", "L": "WL BL"}
FIDE = {"W": XXS["W"], "D": XXS["D"], "L": XXS["L"], "A": "ZPB FL", "Z": "ZPB FL", "P": "PAB", "X": ""}
BBP = {"BBW": XXS["W"], "BBD": XXS["D"], "BBL": XXS["L"], "BBZ": "ZPB", "BBF": "FL", "BBU": "PAB"}
CODES = ("162", "XXS", *BBP)
NUMBER = r"[0-9]{1,3}(?:[.,][0-9]*)?|[.,][0-9]+"
UNSTATED = (USUAL_SCORING, Scoring(3, 1, 0, 3), Scoring(2, 1, 0, 2))  # that a file's totals may show
RESULTS = {
    "BW": "a win with Black",
    "FW": "a win by forfeit",
    "FPB": "a full-point bye",
    "BD": "a draw with Black",
    "HPB": "a half-point bye",
    "BL": "a loss with Black",
    "FL": "a loss by forfeit",
    "ZPB": "an absence",
}


def number_of(text: str) -> float:
    if not re.fullmatch(NUMBER, text):
        raise BadFile(f"{text[:20]!r} is not a number of points")
    return float(text.replace(",", "."))


def read(code: str, value: str) -> dict[str, float]:
    if code in BBP:
        return dict.fromkeys(BBP[code].split(), number_of(value))
    known, item = XXS if code == "XXS" else FIDE, rf"([A-Z]{{1,3}}) ?=? {{0,4}}({NUMBER})"
    items = re.findall(item, value.upper())
    if re.sub(item, "", value.upper()).strip(" \t,;") or any(name not in known for name, _ in items):
        raise BadFile(f"record {code} must give points for some of {', '.join(known)}")
    return {single: number_of(points) for name, points in items for single in known[name].split()}


def candidates(stated: Mapping[str, float]) -> list[Scoring]:
    """What the file may mean, the likeliest first. Its totals settle what it leaves unsaid."""
    systems = [_stated(stated)] if stated else UNSTATED
    if "PAB" in stated:
        return [systems[0]._replace(bye=stated["PAB"])]
    return [
        system._replace(bye=bye)
        for system in systems
        for bye in dict.fromkeys((system.win, system.draw, system.loss, min(1, system.win), 0))
    ]


def _stated(stated: Mapping[str, float]) -> Scoring:
    win, draw, loss = stated.get("WW", 1), stated.get("WD", 0.5), stated.get("WL", 0)
    if not loss <= draw <= win or loss == win or stated.get("PAB", 0) > win:
        raise BadFile("By its points, a win must give more than a loss, and no less than a draw or a bye.")
    ours = {"BW": win, "FW": win, "FPB": win, "BD": draw, "HPB": draw, "BL": loss, "FL": 0, "ZPB": 0}
    for code, points in ours.items():
        if stated.get(code, points) != points:
            raise BadFile(
                f"It gives {stated[code]:g} for {RESULTS[code]}. With {describe(Scoring(win, draw))}, "
                f"Yonder can give only {points:g} for that."
            )
    return Scoring(win, draw, loss, win)


def describe(scoring: Scoring) -> str:
    return f"{scoring.win:g} for a win and {'½' if scoring.draw == 0.5 else f'{scoring.draw:g}'} for a draw"


def in_columns(points: float) -> str:
    """As exactly as four columns allow."""
    forms = [f"{points:4.1f}", f"{points:4.2f}", f"{min(points, 9999):4.0f}"]
    return min((form for form in forms if len(form) == 4), key=lambda form: abs(float(form) - points))


def records(scoring: Scoring) -> list[str]:
    win, draw, loss, bye = scoring[:4]
    fide = zip("WDLAP", (win, draw, loss, 0, bye), strict=True)
    return [
        "162  " + "    ".join(f"{code}{in_columns(points)}" for code, points in fide),
        f"XXS WW={win:g} BW={win:g} WD={draw:g} BD={draw:g} WL={loss:g} BL={loss:g} FW={win:g} FL=0 "
        f"FPB={win:g} HPB={draw:g} ZPB=0 PAB={bye:g}",
    ]
