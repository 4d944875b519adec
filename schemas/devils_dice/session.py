"""A session as clients see it, and as an export holds it."""

from dataclasses import dataclass, field
from typing import Any

from domain.core.cards import DossierCard
from domain.core.tables import Table
from domain.devils_dice.character import CONDITIONS, Character
from domain.devils_dice.entry import SessionEntry
from domain.devils_dice.moves.beginning import NewSession
from domain.devils_dice.pending import Pending, pending_in
from domain.devils_dice.prologue import open_question
from domain.devils_dice.questions import Reply
from domain.devils_dice.rules import DEVILS_DICE
from domain.devils_dice.state import (
    Bonus,
    Contract,
    Ending,
    Foe,
    OpeningScene,
    Phase,
    PrologueAnswer,
    SessionEngine,
    SessionHouseRules,
    SessionState,
)
from schemas.answers import Action, Header, UndoState, You
from schemas.game_types import GameType, Shapes


@dataclass
class Conditions:
    """Each attribute's rating as a word. Null at 0."""

    health: str | None
    soul: str | None
    gear: str | None
    vices: str | None
    resonance: str | None


@dataclass(frozen=True)
class Sheet(Character):
    """Kassandra. Resonance runs from 0 to 6, and the other attributes from 0 to 3."""

    conditions: Conditions


@dataclass
class Prologue:
    """The open question of a guided prologue."""

    question: str
    prompt: str
    options: tuple[Reply, ...]
    answers: tuple[PrologueAnswer, ...]
    """The answers so far."""


@dataclass
class SavedSession(Header):
    """A session, less what belongs to one server or one caller."""

    phase: Phase
    prologue: Prologue | None
    character: Sheet | None
    """Null until the prologue is complete."""
    bonus: Bonus | None
    foe: Foe | None
    contracts: tuple[Contract, ...]
    pending: Pending | None
    ending: Ending | None
    opening: OpeningScene | None = field(default=None, kw_only=True)
    house_rules: SessionHouseRules = field(default_factory=SessionHouseRules, kw_only=True)


@dataclass
class Session(UndoState, SavedSession):
    """One game of Devil's Dice."""

    external_id: str | None
    you: You
    next: list[Action]
    """Every play that the rules accept from this caller now, most pressing first."""


@dataclass
class SessionAnswer:
    """What happened, and the session as it is now."""

    entry: SessionEntry
    session: Session


@dataclass
class CreatedSession(SessionAnswer):
    """A new session."""

    token: str
    """The owner's token, shown this once. Send it as `Authorization: Bearer …`."""


@dataclass
class SessionList:
    """An API key's sessions, oldest first."""

    items: list[Session]
    next_cursor: str | None


@dataclass
class SessionLog:
    """Entries, oldest first."""

    items: list[SessionEntry]
    next_cursor: int | None


@dataclass
class SessionExport:
    """A whole session in one file, without its tokens, its live seed or its external id."""

    format: int
    session: SavedSession
    engine: SessionEngine
    last_card: int = field(default=0, kw_only=True)
    """The last id given to a card."""
    dossier: list[DossierCard] = field(default_factory=list, kw_only=True)
    """Only the owner's export has the secret cards."""
    tables: list[Table]
    log: list[SessionEntry]


def _sheet(kassandra: Character) -> Sheet:
    return Sheet(**vars(kassandra), conditions=Conditions(*map(kassandra.condition, CONDITIONS)))


def _public(session: SessionState, _: bool) -> dict[str, Any]:
    asked = open_question(session)
    return {
        "phase": session.phase,
        "prologue": asked and Prologue(asked.question, asked.prompt, asked.options, session.engine.answers),
        "character": session.character and _sheet(session.character),
        "bonus": session.bonus,
        "foe": session.foe,
        "contracts": session.contracts,
        "pending": pending_in(session),
        "ending": session.ending,
        "opening": session.opening,
        "house_rules": session.house_rules,
    }


def _state_of(saved: SavedSession, engine: SessionEngine) -> SessionState:
    sheet = vars(saved.character) if saved.character else {}
    return SessionState(
        phase=saved.phase,
        character=Character(**{name: sheet[name] for name in sheet if name != "conditions"}) if sheet else None,
        bonus=saved.bonus,
        foe=saved.foe,
        contracts=saved.contracts,
        ending=saved.ending,
        opening=saved.opening,
        house_rules=saved.house_rules,
        engine=engine,
    )


def _derived(saved: SavedSession) -> dict[str, Any]:
    pending, prologue = saved.pending, saved.prologue
    return {
        "/prologue": prologue and (prologue.question, prologue.answers),
        "/character/conditions": saved.character and saved.character.conditions,
        "/pending": pending and (pending.kind, pending.move, [option.id for option in pending.options]),
    }


SESSIONS = GameType(
    rules=DEVILS_DICE,
    shapes=Shapes(
        view=Session,
        saved=SavedSession,
        answer=SessionAnswer,
        created=CreatedSession,
        games=SessionList,
        log=SessionLog,
        export=SessionExport,
    ),
    new=NewSession,
    public=_public,
    state_of=_state_of,
    derived=_derived,
    slug="devils-dice",
    tag="Devil's Dice",
)
