"""Rechecks a log's dice against the seeds that it reveals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from domain.core.dice import Die, commitment_to, drawn_face
from domain.core.expressions import NotDice, Reading, RolledExpression, rolled, terms_of
from domain.core.log import Entry
from domain.core.rolls import read_faces
from domain.core.tables import OracleResult
from domain.core.throws import throws_of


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
        return not any(_follows(entry.expression, entry.dice, each) for each in (Reading.USUAL, Reading.STORED))
    shown = entry.faces_shown()
    if not entry.dice or not shown:
        return False
    if entry.oracle and not entry.roll:
        return not _add_up(entry.oracle.results, entry.dice)
    roll = entry.roll
    misread = roll is not None and (not roll.faces or read_faces(roll.pool, roll.faces) != (roll.kept, roll.outcome))
    return misread or shown != [die.face for die in entry.dice]


def _add_up(results: Sequence[OracleResult], dice: Sequence[Die]) -> bool:
    for result in results:
        count = _count_dice_behind(result, dice)
        if not count:
            return False
        dice = dice[count:]
    return not dice


def _count_dice_behind(result: OracleResult, dice: Sequence[Die]) -> int:
    """Returns how many of the first dice make up the result, or 0 if they do not."""
    if not result.dice:
        return int(bool(dice) and dice[0].face == result.roll)
    for throw in throws_of(result.dice):
        own = dice[: len(throw.sides)]
        if tuple(die.sides for die in own) == throw.sides and throw.total([die.face for die in own]) == result.roll:
            return len(own)
    return 0


def _follows(expression: RolledExpression, dice: Sequence[Die], reading: Reading) -> bool:
    unread = list(dice)

    def next_face(sides: int) -> int:
        return die.face if unread and (die := unread.pop(0)).sides == sides else 0

    try:
        return rolled(terms_of(expression.text, reading), next_face) == expression and not unread
    except NotDice:
        return False
