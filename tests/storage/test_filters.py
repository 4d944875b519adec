"""The database finds entries by its indexes, and finds just what a reading of the whole log would."""

import re

import pytest
from sqlalchemy.dialects import sqlite

from api.storage.database import migrate, parse_database_url
from api.storage.stores import log_statements as statements
from tests.storage.direct import connected
from tests.support.games import Game
from tests.support.in_process import running_app


def read_seqs(game, path, **query):
    """Reads every page, and returns the seqs."""
    seqs = []
    cursor = 0
    while cursor is not None:
        page = game.read(path, cursor=cursor, **query)
        seqs += [item["seq"] for item in page["items"]]
        cursor = page["next_cursor"]
    return seqs


def check_filters(game):
    """Checks each filter against the whole log, which is filtered here."""
    log = game.read("/log", limit=1000)["items"]
    passages = game.read("/passages", limit=1000)["items"]
    cases = [("/log", {"withdrawn": True}, [entry for entry in log if entry["withdrawn"]])]
    for kinds in [*([kind] for kind in {entry["kind"] for entry in log}), ["note", "dice", "undo"]]:
        cases.append(("/log", {"kind": kinds}, [entry for entry in log if entry["kind"] in kinds]))
    for card in (1, 2):
        about = [entry for entry in log if card in (entry["secret"] or entry)["about"]]
        cases.append(("/log", {"about": card}, about))
        guesses = read_seqs(game, "/passages", card=card, filed=False)
        concerned = set(read_seqs(game, "/passages", card=card)) - set(guesses)
        filed = [passage for passage in passages if passage["seq"] in concerned]
        cases.append(("/passages", {"card": card, "filed": True}, filed))

    for path, query, items in cases:
        expected = [item["seq"] for item in items]
        assert read_seqs(game, path, limit=150, **query) == expected, query
        assert read_seqs(game, path, limit=40, order="desc", **query) == expected[::-1], query


def test_filters_find_what_the_whole_log_holds(database_url):
    with running_app(database_url) as client:
        game = Game.create(client)
        player = game.invite("player")
        for number in range(1, 13):
            game.do("/dossier", kind="person", name=f"Pell{number}", secret=number == 2)
        for number in range(130):
            rolled = game.do("/rolls", expression="2d6")["seq"]
            game.do("/notes", text="Rain", about=[12 if number % 9 == 0 else 1], follows=rolled if number % 2 else None)
            if number % 20 == 0:
                game.do("/undo")
            if number % 40 == 0:
                game.do("/redo")
                game.do(f"/notes/{rolled}", "PUT", text="It is about him after all.", about=[2])
                game.do("/notes", text="A whisper", about=[1], secret=True)
        assert len(read_seqs(game, "/log", about=1)) == 115 + 4
        check_filters(game)
        check_filters(player)
        check_filters(Game.created(client, "session", client.post("/sessions/import", json=game.read("/export"))))


@pytest.mark.parametrize(
    ("statement", "search"),
    [
        (statements.select_weights_of_kind(ascending=False), "COVERING INDEX entries_by_kind (game_id=? AND kind=?"),
        (statements.select_weights_about_card(ascending=True), "COVERING INDEX filed_entries (game_id=? AND seq>?"),
        (
            statements.select_passage_weights(ascending=True, excluded_kinds=(), is_about_card=True),
            "COVERING INDEX entries_by_cards",
        ),
        (statements.SELECT_FOLLOWERS.by_dialect["sqlite"], "entries_by_parent (game_id=? AND parent=?)"),
        (statements.SELECT_AMENDMENTS, "entries_by_parent (game_id=? AND parent=?)"),
        (statements.SELECT_LATEST_AMENDMENT, "entries_by_parent (game_id=? AND parent=?)"),
        (statements.SELECT_CARD_EDITS, "filed_entries"),
        (statements.SELECT_PASSAGES_WITH_HEADINGS, "entries_by_heading"),
        (statements.SELECT_BY_RETRY_KEY, "entries_by_retry_key"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_sqlite_plans_each_search_on_the_index_that_was_made_for_it(tmp_path, statement, search):
    """A new index can lure the planner away, and the answers would stay right while they grew slow."""
    url = f"sqlite:///{tmp_path / 'games.db'}"
    migrate(parse_database_url(url))
    text = str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))
    with connected(url) as connection:
        plan = connection.execute(f"EXPLAIN QUERY PLAN {text}", dict.fromkeys(re.findall(r":(\w+)", text), 1))
        assert search in "\n".join(row[-1] for row in plan)
