"""The columns that a rating officer asks for: title, federation, sex, birth, FIDE id and club."""

import re
from collections.abc import Mapping

from records.formats.record import Unreadable
from yonder.spreadsheets import births
from yonder.spreadsheets.reading import Meaning

LONGEST_CLUB = 60
MEANINGS = (
    Meaning("title", "Title", "fidetitle chesstitle title titel tit titre titulo título"),
    Meaning("federation", "Federation", "federation fed fidefederation föderation fédération land country"),
    Meaning("sex", "Sex", "sex gender geschlecht sexe sexo sexmf gendermf"),
    Meaning(
        "born",
        "Date of birth",
        "dateofbirth birthdate birthday dob born birth bday geburt geburtsdatum geburtstag datedenaissance "
        "yourdateofbirth dateofbirthddmmyyyy dateofbirthyyyymmdd dobddmmyyyy birthdateddmmyyyy "
        "yearofbirth birthyear yob byear geburtsjahr jahrgang",
    ),
    Meaning(
        "born_month_first", "Date of birth, month first", "dateofbirthmmddyyyy dobmmddyyyy birthdatemmddyyyy"
    ),
    Meaning(
        "fide_id",
        "FIDE id",
        "fideid fideident fideno fidenr fidenumber fideidnumber fidecode idfide yourfideid fideidifany "
        "fideidoptional fideidifyouhaveone",
    ),
    Meaning("club", "Club", "club klub verein clubname clubcity chessclub yourclub vereinort"),
)
LABELS = {one.key: one.label for one in MEANINGS}

TITLES = {title: title for title in ("GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM")}
TITLES |= {title: title for title in ("NM", "WNM", "LM", "AGM", "AIM", "AFM", "ACM")}
TITLES |= {"G": "GM", "M": "IM", "F": "FM", "C": "CM", "WG": "WGM", "WM": "WIM", "WF": "WFM", "WC": "WCM"}
SEXES = dict.fromkeys(("m", "male", "man", "boy", "männlich", "homme", "h"), "m")
SEXES |= dict.fromkeys(("w", "f", "female", "woman", "girl", "weiblich", "femme"), "w")


def read(said: Mapping[str, str], month_first: bool | None) -> tuple[dict[str, str], list[str]]:
    """What a row gives, and remarks on what was assumed or left out.

    A form's "Title" or "Country" may be no chess title or federation, so those do not refuse the row.
    """
    given = {key: " ".join(said.get(key, "").split()) for key in LABELS}
    code = re.fullmatch(r"([A-Z]{3})|.*\(([A-Z]{3})\)", given["federation"].upper())
    details = {
        "title": TITLES.get(given["title"].upper(), ""),
        "federation": code[1] or code[2] if code else "",
        "sex": SEXES.get(given["sex"].lower(), ""),
    }
    remarks = [
        f"The {key} {given[key][:30]!r} is left out, as it is not such as {example}."
        for key, example in (("title", "GM"), ("federation", "SUI"), ("sex", "m or f"))
        if given[key] and not details[key]
    ]
    details["born"] = births.read(given["born"], bool(month_first)) or births.read(
        given["born_month_first"], month_first=True
    )
    if month_first is None and births.is_ambiguous(given["born"]):
        remarks.append("The date of birth is read with the day first. Its column can say otherwise.")
    details |= {"fide_id": _fide_id(given["fide_id"]), "club": _club(given["club"])}
    return {key: value for key, value in details.items() if value}, remarks


def _fide_id(cell: str) -> str:
    plain = re.sub(
        r"(?<=[0-9])[,.'’ ](?=[0-9]{3}\b)", "", cell.removeprefix("https://ratings.fide.com/profile/")
    )
    if not (number := re.fullmatch(r"([0-9]{0,11})([.,]0{1,2})?", plain)):
        raise Unreadable(f"The FIDE id {cell[:30]!r} is not a number of up to 11 digits.")
    return number[1].lstrip("0")


def _club(cell: str) -> str:
    if len(cell) > LONGEST_CLUB or re.search(r"[\x00-\x1f\x7f-\x9f]", cell):
        raise Unreadable(f"A club's name has at most {LONGEST_CLUB} characters, and no control character.")
    return cell
