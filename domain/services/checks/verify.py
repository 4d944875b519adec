"""Checks a log's dice against the seeds that the log reveals, and each result against its dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from domain.core.chance.dice import Die, compute_commitment, draw_face
from domain.core.chance.expressions import DiceDialect, NotDice, RolledExpression, parse_expression, roll_expression
from domain.core.chance.rolls import Roll, read_faces
from domain.core.chance.tables import OracleResult
from domain.core.chance.throws import list_throws
from domain.core.history.log import Entry


@dataclass
class Verdict:
    """Holds what was found in a log. Besides the dice, it counts the other ways in which a table can steer a game."""

    checked: int = 0
    """The number of dice that show what their seed gives."""
    unchecked: int = 0
    """The number of dice that were drawn under a seed which the log never reveals."""
    entered: int = 0
    """The number of dice that were rolled by hand."""
    wrong: list[str] = field(default_factory=list)
    """A sentence for each thing that is wrong."""
    undone_rolls: int = 0
    overrides: int = 0
    rule_changes: int = 0


def verify(log: Sequence[Entry]) -> Verdict:
    """Checks every die in a log, including those of any secrets that the log shows."""
    log = [entry.with_secret_restored() for entry in log]
    verdict = Verdict(
        undone_rolls=sum(1 for entry in log if entry.withdrawn and entry.dice),
        overrides=sum(1 for entry in log if entry.is_override()),
        rule_changes=sum(1 for entry in log if _changes_house_rules(entry)),
    )

    for expected_seq, entry in enumerate(log, start=1):
        if entry.seq != expected_seq:
            verdict.wrong.append(f"Entry {expected_seq} is missing or out of order.")
            break

    for entries, seed in _group_by_seed(log):
        if seed is not None and compute_commitment(seed) != entries[0].commitment:
            verdict.wrong.append(
                f"Entry {entries[0].seq}: the revealed seed does not match the hash that the game published earlier."
            )
        _check_draws(entries, seed, verdict)

    for entry in log:
        if not _result_follows_from_dice(entry):
            verdict.wrong.append(f"Entry {entry.seq}: its result does not follow from its dice.")
    return verdict


def _changes_house_rules(entry: Entry) -> bool:
    return any(change.field.startswith("/house_rules") for change in entry.changes)


def _group_by_seed(log: Sequence[Entry]) -> Iterator[tuple[Sequence[Entry], str | None]]:
    """Yields each run of entries that were made under one seed, with that seed if the log reveals it.

    A run begins at the entry that commits to its seed. The entry that begins the next run may reveal it.
    """
    first_index = 0
    for index, entry in enumerate(log):
        if index > 0 and entry.commitment is not None:
            yield log[first_index:index], entry.seed
            first_index = index
    yield log[first_index:], None


def _check_draws(entries: Sequence[Entry], seed: str | None, verdict: Verdict) -> None:
    """Checks the dice that were made under one seed. Its draws must be numbered from 0, with none skipped."""
    next_draw = 0
    may_skip_draws = False
    for entry in entries:
        # A secret's dice are left out until their seed is revealed.
        if entry.face_down and seed is None:
            may_skip_draws = True
        for die in entry.dice:
            if may_skip_draws and die.draw is not None:
                next_draw = max(next_draw, die.draw)
            _check_die(entry.seq, die, next_draw, seed, verdict)
            if die.draw is not None:
                next_draw = die.draw + 1
                may_skip_draws = False


def _check_die(seq: int, die: Die, expected_draw: int, seed: str | None, verdict: Verdict) -> None:
    """Counts one die in the verdict, or adds what is wrong with it."""
    if not 1 <= die.face <= die.sides:
        verdict.wrong.append(f"Entry {seq}: a d{die.sides} cannot show {die.face}.")
    elif die.draw is None:
        verdict.entered += 1
    elif die.draw != expected_draw:
        verdict.wrong.append(
            f"Entry {seq}: a die is numbered as draw {die.draw}, but the next draw should be {expected_draw}."
        )
    elif seed is None:
        verdict.unchecked += 1
    else:
        true_face = draw_face(seed, die.draw, die.sides)
        if die.face == true_face:
            verdict.checked += 1
        else:
            verdict.wrong.append(f"Entry {seq}: draw {die.draw} shows {die.face}, but the seed gives {true_face}.")


def _result_follows_from_dice(entry: Entry) -> bool:
    """Says whether the result that an entry shows is the one that its dice give."""
    if entry.expression:
        readings = (DiceDialect.USUAL, DiceDialect.STORED)
        return any(_expression_follows(entry.expression, entry.dice, reading) for reading in readings)
    shown_faces = entry.list_faces_shown()
    # An entry without dice may still carry a roll, as when a bargain repeats the one that it improves.
    if not entry.dice or not shown_faces:
        return True
    if entry.oracle and not entry.roll:
        return _oracle_results_follow(entry.oracle.results, entry.dice)
    if entry.roll and not _is_read_correctly(entry.roll):
        return False
    return shown_faces == [die.face for die in entry.dice]


def _is_read_correctly(roll: Roll) -> bool:
    """Says whether a pool's kept die and its outcome follow from its faces."""
    if not roll.faces:
        return False
    return read_faces(roll.pool, roll.faces) == (roll.kept, roll.outcome)


def _oracle_results_follow(results: Sequence[OracleResult], dice: Sequence[Die]) -> bool:
    """Says whether the dice, taken in order, give these results with none left over."""
    unused_dice = dice
    for result in results:
        count = _count_dice_behind(result, unused_dice)
        if count == 0:
            return False
        unused_dice = unused_dice[count:]
    return not unused_dice


def _count_dice_behind(result: OracleResult, dice: Sequence[Die]) -> int:
    """Returns how many of the first dice make up the result, or 0 if they do not."""
    if not result.dice:
        if dice and dice[0].face == result.roll:
            return 1
        return 0
    for throw in list_throws(result.dice):
        first_dice = dice[: len(throw.sides)]
        sides = tuple(die.sides for die in first_dice)
        faces = [die.face for die in first_dice]
        if sides == throw.sides and throw.compute_total(faces) == result.roll:
            return len(first_dice)
    return 0


def _expression_follows(expression: RolledExpression, dice: Sequence[Die], reading: DiceDialect) -> bool:
    """Rolls an expression again on the logged dice, and says whether that uses them all and gives the same result."""
    unused_dice = list(dice)

    def take_face(sides: int) -> int:
        """Returns the next die's face, or 0, which no die shows, if that die is missing or of another size."""
        if not unused_dice:
            return 0
        die = unused_dice.pop(0)
        if die.sides != sides:
            return 0
        return die.face

    try:
        result = roll_expression(parse_expression(expression.text, reading), take_face)
    except NotDice:
        return False
    return result == expression and not unused_dice
