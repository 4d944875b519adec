"""Refusals are shown to players, less any sentence that has backticks. What is left must hold nothing but plain words.

The source is read for every message that could be given, and random play shows what is put into their gaps.
"""

import ast
import random
import re

import pytest

from api.games import GAMES
from domain.core.access import Caller
from domain.core.chance.expressions import NotDice
from domain.core.errors import Fault, Refusal
from domain.core.play.forms import get_form
from domain.core.play.inputs import WrongInput, get_input_fields
from domain.core.text.wording import list_ids
from domain.oracles.catalogue import ORACLES
from domain.services.actions import get_all_moves
from schemas.requests.bodies import read
from schemas.requests.faults import refuse_file
from schemas.resources.tables import Skipped
from schemas.short.forms import build_body
from tests.http.bare_game import OWNER, BareGame
from tests.support.server import ROOT

SOURCES = [*ROOT.glob("domain/**/*.py"), *ROOT.glob("api/table_files/**/*.py")]
SOURCES += [ROOT / "schemas/export.py", ROOT / "api/http/routes/tables.py"]
# These are for programmers alone: the faults of an export are given in backticks, and a model reads the short way.
NOT_SHOWN = {
    ROOT / "domain/band_of_blades/invariants.py",
    ROOT / "domain/core/invariants.py",
    ROOT / "domain/devils_dice/invariants.py",
    ROOT / "domain/services/actions.py",
    ROOT / "domain/services/checks/audit.py",
    ROOT / "domain/services/checks/verify.py",
}
WARNINGS = ROOT / "domain/band_of_blades/rolls/warnings.py"
MOVES = [move for game_type in GAMES for move in get_all_moves(game_type.rules).values()]
FIELDS = [field for move in MOVES for field in get_form(move).values()]
INPUT_NAMES = {field.name for field in FIELDS} | {name for move in MOVES for name in get_input_fields(move)}
IDS = {move.spec.id for move in MOVES} | {*ORACLES}
IDS |= {str(option.value) for field in FIELDS for option in field.options or ()}
CODE = re.compile(
    r"\b\w+_\w+\b|\b(GET|PUT|POST|PATCH|DELETE|curl|seq|slugs?|null)\b|\b[A-Z]\w+-(Type|Match|Key)\b|\w=|\btext/|\bapplication/"
    + "".join(rf"|\b{slug}\b" for slug in IDS if "-" in slug)
)
PLAYER = Caller("player", "player", characters=(1,))


def list_class_names(base):
    names = [base.__name__]
    for subclass in base.__subclasses__():
        names += list_class_names(subclass)
    return names


REFUSING_NAMES = list_class_names(Refusal)
REFUSING_NAMES += [maker.__name__ for maker in (Fault, NotDice, Skipped, WrongInput, refuse_file)]
REFUSING_CALL = re.compile("|".join([*REFUSING_NAMES, r"_?make_\w*(error|fault)"]))


def list_faults(message):
    sentences = re.split(r"(?<=[.!?]) +|(?<=^…) (?=[A-Z])", message)
    faults = ["It begins with advice for programmers."] if "`" in sentences[0] else []
    for sentence in sentences:
        if "`" not in sentence:
            shown = re.sub(r"“([a-z_.]+)”", lambda name: "" if name[1] in INPUT_NAMES else name[0], sentence)
            faults += [found[0] for found in CODE.finditer(shown)]
            faults += [name for name in re.findall(r"“([a-z-]+)”", shown) if name in IDS]
    return faults


def spell(node):
    """Writes out a string of the source, with a stand-in for each gap."""
    if isinstance(node, ast.Constant):
        return str(node.value)
    if isinstance(node, ast.JoinedStr):
        return "".join(map(spell, node.values))
    return "`…`" if list_ids.__name__ in ast.unparse(node) else "…"


def find_sentences(node):
    """Yields each string that is prose. Docstrings and what OpenAPI is told are left out."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.keyword) and node.arg in ("about", "description", "summary"):
        return
    if isinstance(node, ast.keyword) and node.arg == "api_advice":
        yield f"It follows a reason. {spell(node.value)}"
        return
    if isinstance(node, ast.Constant | ast.JoinedStr):
        if len(re.findall(r"[a-z]{2} ", spell(node))) > 1:
            yield spell(node)
        return
    for child in ast.iter_child_nodes(node):
        yield from find_sentences(child)


def list_messages(path):
    """Lists the prose that goes into a refusal, by way of a variable too, and all of a file that only warns."""
    tree = ast.parse(path.read_text())
    if path == WARNINGS or (path.is_relative_to(ROOT / "api/table_files") and "vtt" not in path.parts):
        return list(find_sentences(tree))
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    calls = [call for call in calls if REFUSING_CALL.fullmatch(ast.unparse(call.func))]
    names = {node.id for call in calls for node in ast.walk(call) if isinstance(node, ast.Name)}
    values = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            values += [node.value] if node.value and ast.unparse(target) in names else []
    return [sentence for node in (*calls, *values) for sentence in find_sentences(node)]


def test_no_message_in_the_source_shows_a_player_any_code():
    assert {*NOT_SHOWN, WARNINGS} <= set(SOURCES)
    messages = [message for path in SOURCES if path not in NOT_SHOWN for message in list_messages(path)]
    assert len(messages) > 200
    assert {message: list_faults(message) for message in messages if list_faults(message)} == {}


def pick_value(field, rng):
    if field.options:
        value = rng.choice(field.options).value
    elif field.type == "integer":
        value = rng.randint(max(field.min, -1), min(field.max, field.min + 3) if field.min >= 0 else 3)
    else:
        value = rng.random() < 0.5 if field.type == "boolean" else "Words"
    return [value] if field.multiple else value


def try_a_move(game, rng):
    """Plays any move, open or not, with any of the values that it declares."""
    move = rng.choice(list(game.rules.plays.values()))
    form = list(get_form(move).values())
    values = {field.name: pick_value(field, rng) for field in form if field.required or rng.random() < 0.15}
    body = build_body(form, values, {}, keeps_nulls=False)
    game.play_as(rng.choice([OWNER, OWNER, PLAYER]), read(move, body))


def list_wordings(offer):
    options = [option for field in offer.inputs for option in field.options or ()]
    labels = [offer.label, *(part.label for part in (*offer.inputs, *options))]
    return labels + [part.warning for part in (offer, *options) if part.warning]


@pytest.mark.parametrize("noun", GAMES.by_noun)
def test_no_refusal_warning_or_label_that_play_meets_shows_a_player_any_code(noun):
    rng = random.Random(noun)
    refusals = set()
    wordings = set()
    for _ in range(20):
        game = BareGame(noun)
        for _ in range(200):
            try:
                try_a_move(game, rng)
            except Refusal as refusal:
                refusals.update([fault.detail for fault in refusal.faults] or [refusal.detail])
                continue
            for offer in game.game.list_offers(OWNER):
                wordings.update(list_wordings(offer))
                assert [field.label for field in offer.inputs if ". " in field.label] == []
    assert len(refusals) > 20
    assert {text: list_faults(text) for text in refusals | wordings if list_faults(text)} == {}
