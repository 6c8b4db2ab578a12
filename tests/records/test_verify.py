import hashlib
import hmac
import io
import json
import random

import pytest

from records.formats import json_record
from records.formats.text import lines_of
from records.verify import Invalid, verify
from tests.support.playing import Sitting


@pytest.fixture
def sitting():
    sitting = Sitting(clock={"initial": 60, "increment": 1})
    for move in "abab":
        sitting.wait(2)
        sitting.play(move)
    sitting.agree(1, "takeback")
    sitting.play("b a b a")
    return sitting


def rehash(record):
    """The chain as docs/record.md describes it, written without the product's code."""
    seed, previous = bytes.fromhex(record["seed"]), ""
    for event in record["events"]:
        content = {name: value for name, value in event.items() if name != "hash"}
        salt = hmac.new(seed, f"salt:{event['seq']}".encode(), "sha256").hexdigest()
        canonical = json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        event["hash"] = previous = hashlib.sha256((previous + salt + canonical).encode()).hexdigest()
    record["head"] = previous
    return record


def test_the_documented_hash_is_the_real_one(sitting):
    record = sitting.record()
    assert rehash(sitting.record()) == record
    assert record["events"][0]["seed_hash"] == hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest()


@pytest.mark.usefixtures("toys")
def test_the_documented_dice_are_the_real_ones_and_a_forged_roll_is_found():
    sitting = Sitting("race")
    sitting.act(0, "resign")
    record = sitting.record()
    roll = record["events"][4]
    face = int.from_bytes(hmac.digest(sitting.seed, b"dice:1:0", "sha256")) % 6 + 1
    assert roll["move"] == f"roll:{face}"
    roll["move"] = f"roll:{face % 6 + 1}"
    with pytest.raises(Invalid, match="event 5: the rules call for move"):
        verify(rehash(record))


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (lambda r: r["events"][5].update(move="c"), "event 6: its hash"),
        (lambda r: r["events"][5].update(move="z"), "event 6: Name a column"),
        (lambda r: r["events"][5].update(actor=0), "event 6: It is not your turn"),
        (lambda r: r["events"][5].update(at="2027-01-01T00:00:04.001Z"), "event 6: its hash"),
        (lambda r: r["events"][5].update(at="2026-01-01T00:00:00.000Z"), "event 6: it is dated before"),
        (lambda r: r["events"][5].update(at="2027-01-01T01:00:00.000Z"), "event 6: the rules call for abort"),
        (lambda r: r["events"][5].update(extra=1), "event 6"),
        (lambda r: r["events"].pop(5), "event 6: it is missing"),
        (lambda r: r["events"].pop(), "event 15 is missing"),
        (lambda r: r["outcome"].update(winners=[1]), "outcome"),
        (lambda r: r.update(game="chess"), "game"),
        (lambda r: r.update(seed="00"), "event 1: the seed"),
        (lambda r: r.update(seed=None), "seed is missing"),
        (lambda r: r["events"][0].update(format=2), "newer Yonder"),
    ],
)
def test_tampering_is_named(sitting, tamper, named):
    record = sitting.record()
    tamper(record)
    with pytest.raises(Invalid, match=named):
        verify(record)


def test_a_takeback_that_was_not_agreed_fails_even_with_good_hashes(sitting):
    record = sitting.record()
    next(event for event in record["events"] if event["kind"] == "accept")["kind"] = "decline"
    with pytest.raises(Invalid, match="nothing calls for this takeback"):
        verify(rehash(record))


def test_a_running_record_has_no_seed_and_is_checked_by_the_rules_alone():
    sitting = Sitting()
    sitting.play("a b")
    assert sitting.seed.hex() not in sitting.export().decode()
    assert not verify(sitting.record()).seed


def test_any_change_to_an_event_is_a_clean_refusal(sitting):
    rng, junk = (
        random.Random(1),
        [None, True, -1, 2**70, 1.5, "", "x", "\ud800", [], [[]], {}, {"days": None}],
    )
    for _ in range(2000):
        record = sitting.record()
        event = rng.choice([record["events"][0], rng.choice(record["events"])])
        name, value = rng.choice(list(event)), rng.choice(junk)
        if json.dumps(event[name]) != json.dumps(value):
            event[name] = value
            with pytest.raises(Invalid):
                verify(record)


@pytest.mark.parametrize(
    "save",
    [
        lambda line: (line * 2).encode("utf-8-sig"),
        lambda line: (line * 2).encode("utf-16"),
        lambda line: line.encode("utf-8-sig") * 2,
        lambda line: f"\n{line}\n\n{line}".replace("\n", "\r\n").encode(),
        lambda line: (json.dumps(json.loads(line), indent=2) * 2).encode(),
        lambda line: f"[{line},{line}]".encode(),
        lambda line: (line.replace("Red", "Zoë") * 2).encode("cp1252"),
    ],
    ids=["bom", "utf-16", "joined files", "blank lines and crlf", "indented", "an array", "windows-1252"],
)
def test_a_record_reads_however_it_was_saved(sitting, save):
    records = json_record.split(lines_of(io.BytesIO(save(sitting.export().decode()))))
    assert [verify(record).log.seq for _, record in records] == [sitting.match.seq] * 2


@pytest.mark.parametrize(
    ("content", "named"),
    [("\n\n{oops", "3: It is not JSON"), ('{"format": "x"}', "format"), ('{"a":' * 100_000, "deeply")],
    ids=["not json", "another format", "endless nesting"],
)
def test_a_file_that_is_no_record_is_named(content, named):
    [(_, fault)] = json_record.split(content.splitlines(keepends=True))
    assert named in f"{fault.line}: {fault.detail}"
