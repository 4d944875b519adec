"""Rechecks a log's dice against the seeds that it reveals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from domain.core.dice import Die, commitment_to, drawn_face
from domain.core.expressions import NotDice, RolledExpression, rolled, terms_of
from domain.core.log import Entry
from domain.core.rolls import read_faces
from domain.core.tables import OracleResult
from domain.core.throws import throw_of


@dataclass
class Verdict:
    checked: int = 0
    unchecked: int = 0
    """Drawn under a seed that the log never reveals."""
    entered: int = 0
    wrong: list[str] = field(default_factory=list)
    undone_rolls: int = 0
    overrides: int = 0
    rule_changes: int = 0


def verify(log: Sequence[Entry]) -> Verdict:
    log = [entry.unfolded() for entry in log]
    verdict = Verdict(
        undone_rolls=sum(entry.withdrawn and bool(entry.dice) for entry in log),
        overrides=sum(entry.is_override() for entry in log),
        rule_changes=sum(any(each.field.startswith("/house_rules") for each in entry.changes) for entry in log),
    )
    for place, entry in enumerate(log, 1):
        if entry.seq != place:
            verdict.wrong.append(f"Entry {place} is missing or out of order.")
            break
    for entries, seed in _by_commitment(log):
        if seed is not None and commitment_to(seed) != entries[0].commitment:
            verdict.wrong.append(f"Entry {entries[0].seq}: the seed revealed is not the one that it committed to.")
        _check_draws(entries, seed, verdict)
    verdict.wrong += [f"Entry {each.seq}: its result does not follow from its dice." for each in log if _lies(each)]
    return verdict


def _by_commitment(log: Sequence[Entry]) -> Iterator[tuple[Sequence[Entry], str | None]]:
    first = 0
    for place, entry in enumerate(log):
        if place and entry.commitment is not None:
            yield log[first:place], entry.seed
            first = place
    yield log[first:], None


def _check_draws(entries: Sequence[Entry], seed: str | None, verdict: Verdict) -> None:
    due, may_skip = 0, False
    for entry in entries:
        # A secret's dice are left out until their seed is revealed.
        may_skip = may_skip or (entry.face_down and seed is None)
        for die in entry.dice:
            _check_die(entry.seq, die, max(due, die.draw or 0) if may_skip else due, seed, verdict)
            if die.draw is not None:
                due, may_skip = die.draw + 1, False


def _check_die(seq: int, die: Die, due: int, seed: str | None, verdict: Verdict) -> None:
    if not 1 <= die.face <= die.sides:
        verdict.wrong.append(f"Entry {seq}: a d{die.sides} cannot show {die.face}.")
    elif die.draw is None:
        verdict.entered += 1
    elif die.draw != due:
        verdict.wrong.append(f"Entry {seq}: draw {die.draw} stands where draw {due} is due.")
    elif seed is None:
        verdict.unchecked += 1
    elif (face := drawn_face(seed, die.draw, die.sides)) != die.face:
        verdict.wrong.append(f"Entry {seq}: draw {die.draw} shows {die.face}, but the seed gives {face}.")
    else:
        verdict.checked += 1


def _lies(entry: Entry) -> bool:
    """An entry without dice may still carry a roll: a bargain repeats the one that it improves."""
    if entry.expression:
        return not _follows(entry.expression, entry.dice)
    shown = entry.faces_shown()
    if not entry.dice or not shown:
        return False
    if entry.oracle and not entry.roll:
        return not _add_up(entry.oracle.results, [die.face for die in entry.dice])
    roll = entry.roll
    misread = roll is not None and (not roll.faces or read_faces(roll.pool, roll.faces) != (roll.kept, roll.outcome))
    return misread or shown != [die.face for die in entry.dice]


def _add_up(results: Sequence[OracleResult], faces: list[int]) -> bool:
    for result in results:
        throw = throw_of(result.dice) if result.dice else None
        count = len(throw.sides) if throw else 1
        own, faces = faces[:count], faces[count:]
        if len(own) < count or result.roll != (throw.total(own) if throw else own[0]):
            return False
    return not faces


def _follows(expression: RolledExpression, dice: Sequence[Die]) -> bool:
    unread = list(dice)

    def next_face(sides: int) -> int:
        return die.face if unread and (die := unread.pop(0)).sides == sides else 0

    try:
        return rolled(terms_of(expression.text), next_face) == expression and not unread
    except NotDice:
        return False
