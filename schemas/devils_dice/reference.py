"""Builds the answers that describe the game: the moves menu, the prologue, the attributes and the odds."""

from dataclasses import dataclass

from domain.core.chance.odds import Odds, compute_odds
from domain.core.chance.rolls import Outcome, Source, sum_pool
from domain.core.text.wording import capitalise
from domain.devils_dice.all_moves import MOVES
from domain.devils_dice.character import CONDITIONS, MEANINGS, Attribute, ContactRole
from domain.devils_dice.ids import ACTION_MOVES, BOOK_ORDER, PoolMove, sort_ids
from domain.devils_dice.moves.actions.base import NO_EFFECT, RolledAction
from domain.devils_dice.moves.base import MenuKind, SessionMove
from domain.devils_dice.moves.rolling import PoolRoll
from domain.devils_dice.pending import list_due_crises
from domain.devils_dice.pools import MovePool
from domain.devils_dice.questions import Question
from domain.devils_dice.state import HARM_BY_RANK, Rank, SessionState


@dataclass
class MoveOutcome:
    """This says what one outcome of a move means."""

    outcome: Outcome
    """The roll has to come out this way for the rest to apply."""
    text: str
    """This tells the player what happens in the story."""
    bonus: bool
    """If true, the outcome gives an extra die on the next roll. Some moves give it only if that roll is of a certain
    move."""
    owes: str | None
    """The move with this id must follow, such as `pay-the-price`. It is null if none must."""


@dataclass
class RankOfFoe:
    """A foe's rank says how hard they hit."""

    rank: Rank
    """Send this as `rank` with Get Bloody to fight such a foe."""
    harm: int
    """A mixed success against such a foe can cost Kassandra this many points of an attribute."""
    text: str
    """This gives examples of foes who deserve the rank."""


@dataclass
class MenuMove:
    """A move is one of the things that a player can do in Devil's Dice."""

    id: str
    """This slug names the move in paths, in `next` and in an entry's `kind`."""
    name: str
    """People see the move under this title."""
    kind: MenuKind
    """The player chooses to roll an `action`, and must roll a `crisis` when it is due. A `devil` move rolls no pool."""
    trigger: str
    """This tells the player when to make the move."""
    operation: str
    """The OpenAPI operation with this id makes the move."""
    pool: MovePool | None
    """This says how the move's dice are worked out from the sheet. It is null for a move that rolls no pool."""
    outcomes: list[MoveOutcome]
    """These say what each outcome means, from the worst to the best. The list is empty for a move that rolls no
    pool."""
    guidance: str | None = None
    """This gives advice on using the move, such as how to tell it from those that are like it. It is null if there is
    none."""
    ranks: tuple[RankOfFoe, ...] = ()
    """A foe can have these ranks. Only Get Bloody lists any."""


@dataclass
class Menu:
    """The menu describes the moves of Devil's Dice, for a client's help text."""

    items: list[MenuMove]
    """The moves are listed in the order of the rulebook."""
    next_cursor: str | None = None
    """It is always null, because the whole list comes in one answer."""


@dataclass
class QuestionList:
    """This lists the questions of the prologue, which makes Kassandra's sheet."""

    items: tuple[Question, ...]
    """All eight questions are here, in the order in which they are asked."""
    next_cursor: str | None = None
    """It is always null, because the whole list comes in one answer."""


@dataclass
class AttributeScale:
    """This describes one of Kassandra's attributes, which is rated from 0 to `max`."""

    id: Attribute
    """The attribute has this name on the session's `character`."""
    description: str
    """This tells the player what the attribute stands for."""
    max: int
    """The rating can go no higher than this."""
    conditions: tuple[str | None, ...]
    """The item at each index is the game's word for that rating. The first is null, since 0 has no word."""


@dataclass
class AttributeList:
    """This lists the attributes on Kassandra's sheet."""

    items: list[AttributeScale]
    """All five attributes are here, each with its range and its words."""
    next_cursor: str | None = None
    """It is always null, because the whole list comes in one answer."""


@dataclass
class MoveOdds:
    """This gives a move's pool as the session stands, and the chance of each outcome."""

    move: PoolMove
    """The odds are for the move with this id."""
    pool: int
    """The move would roll this many dice now. A pool of 0 rolls two dice and keeps the lower."""
    sources: list[Source]
    """These explain the size of the pool, one reason at a time."""
    odds: Odds
    """Each outcome has this exact probability, from 0 to 1."""


@dataclass
class OddsList:
    """This lists the odds of Kassandra's rolls, as her sheet stands now."""

    items: list[MoveOdds]
    """Every action move is here, followed by any crisis that is due. The list is empty during the prologue."""
    next_cursor: str | None = None
    """It is always null, because the whole list comes in one answer."""


def build_menu() -> dict[str, MenuMove]:
    """Builds the moves menu, by id."""
    entries = {}
    for move_id in sort_ids(MOVES, BOOK_ORDER):
        move = MOVES[move_id]
        if move.menu_kind:
            entries[move_id] = _build_menu_entry(move, move.menu_kind)
    return entries


def describe_attributes() -> AttributeList:
    """Describes each attribute and its scale."""
    scales = [
        AttributeScale(id=attribute, description=MEANINGS[attribute], max=len(conditions) - 1, conditions=conditions)
        for attribute, conditions in CONDITIONS.items()
    ]
    return AttributeList(items=scales)


def list_odds(session: SessionState, contact: ContactRole | None = None) -> OddsList:
    """Works out the odds of each roll. A contact who is not lost counts in the moves that take one."""
    if session.character is None:
        return OddsList(items=[])
    if contact and session.character.contacts[contact].lost:
        contact = None
    move_ids = list(ACTION_MOVES.ids)
    move_ids += [crisis.move for crisis in list_due_crises(session)]
    return OddsList(items=[_build_odds(session, move_id, contact) for move_id in move_ids])


def _build_odds(session: SessionState, move_id: str, contact: ContactRole | None) -> MoveOdds:
    move = MOVES[move_id]
    assert issubclass(move, PoolRoll)
    if not move.pool.contact:
        contact = None
    sources = move.list_sources(session, contact)
    pool = sum_pool(sources)
    return MoveOdds(move=move_id, pool=pool, sources=list(sources), odds=compute_odds(pool))


def _build_menu_entry(move: type[SessionMove], kind: MenuKind) -> MenuMove:
    ranks = [RankOfFoe(rank=rank, harm=HARM_BY_RANK[rank], text=text) for rank, text in move.foe_descriptions.items()]
    pool = None
    if issubclass(move, PoolRoll):
        pool = move.pool
    return MenuMove(
        id=move.spec.id,
        name=move.spec.title,
        kind=kind,
        trigger=move.get_description(),
        operation=move.spec.operation,
        pool=pool,
        outcomes=[_build_outcome(move, outcome) for outcome in move.meanings],
        guidance=move.guidance,
        ranks=tuple(ranks),
    )


def _build_outcome(move: type[SessionMove], outcome: Outcome) -> MoveOutcome:
    effect = NO_EFFECT
    if issubclass(move, RolledAction):
        effect = move.effects[outcome]
    return MoveOutcome(outcome=outcome, text=capitalise(move.meanings[outcome]), bonus=effect.bonus, owes=effect.owes)
