"""The repository keeps the promises of `domain.ports`, on both databases."""

import asyncio
import json
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest
from sqlalchemy import column, text

from api.games import GAMES
from api.runtime.system import RealSystem
from api.storage.database import migrate, parse_database_url
from api.wiring import open_database
from domain.core.access import Token, make_key_caller
from domain.core.cards import CardMetadata, DossierCard
from domain.core.chance.tables import Row, Table
from domain.core.errors import RuleConflict, Unavailable
from domain.core.history.log import Report
from domain.core.webhooks import Webhook
from domain.devils_dice.moves.beginning import NewSession
from domain.ports import GameFilter, ImportedLine, Services, TokenGrant
from domain.services import commands
from domain.services.commands import Decision, build_command
from domain.services.hosting import lifecycle
from domain.services.moves.notes import Note
from domain.services.moves.rewrites import NoteRemoval
from domain.services.moves.undo import Redo, Undo
from domain.services.play import play
from domain.services.preconditions import Preconditions
from tests.storage.direct import is_sqlite, query, row_counts

pytestmark = pytest.mark.anyio
RULES = GAMES.by_noun["session"].rules
BOT = make_key_caller("bot")
ODD_TEXT = "é語🎲 '%s' :name \\ \"withdrawn\":false"
WEATHER = Table("weather", ODD_TEXT, (Row(1, 6, ODD_TEXT),))
Command = partial(commands.Command, needs="player")
NOTHING = Command(kind="start", decide=lambda context: Decision(context.game, Report(summary="Nothing happens.")))
UNDO = build_command(Undo())


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def services(database_url):
    migrate(parse_database_url(database_url))
    repository = open_database(parse_database_url(database_url))
    yield Services(repository, RealSystem(), lambda _: None)
    await repository.close()


async def start(services, key=BOT, external_id=None):
    new = NewSession(title=ODD_TEXT, prologue="guided")
    creator = lifecycle.Creator(key=key, external_id=external_id)
    return (await lifecycle.start(services, RULES, new, creator)).played.game


async def do(services, game, command, key=None):
    return await play(services, game.id, BOT, command, Preconditions(idempotency_key=key))


def note(text):
    return build_command(Note(text=text))


def entries(uow, game, after=0):
    return [logged.entry for logged in uow.log.load_slice(game, range(after + 1, game.version + 1))]


def end(context):
    ended = replace(context.game.state, phase="ended")
    return Decision(replace(context.game, state=ended), Report(summary=ODD_TEXT))


async def test_a_game_and_its_entries_come_back_as_they_were_stored(services):
    played = await do(services, await start(services), note(ODD_TEXT))
    read = services.repository.read
    game = played.game
    assert replace(await read(lambda uow: uow.games.get(game.id)), state_size=game.state_size) == game
    assert await read(lambda uow: entries(uow, game, 1)) == [played.entry]
    assert await read(lambda uow: uow.log.get(game, [3])) == []
    assert await read(lambda uow: uow.games.get("missing")) is None


async def test_undo_restores_the_state_and_an_earlier_version_still_reads_as_it_stood(services):
    game = await start(services)
    ended = (await do(services, game, Command(kind="ending", decide=end))).game
    undone = (await do(services, game, UNDO)).game
    assert undone.state == game.state != ended.state
    then, now = await services.repository.read(lambda uow: [entries(uow, at) for at in (ended, undone)])
    assert [entry.withdrawn for entry in then] == [False, False]
    assert now[:2] == [then[0], replace(then[1], withdrawn=True)]


async def test_a_retry_key_replays_only_in_its_own_game(services):
    one = await start(services)
    other = await start(services)
    first, again, elsewhere = [await do(services, game, note("Once"), "key") for game in (one, one, other)]
    assert (first.replayed, again.replayed, elsewhere.replayed) == (False, True, False)
    assert again.entry == first.entry


async def test_a_removed_note_is_known(services):
    game = await start(services)
    await do(services, game, note("Gone"))
    await do(services, game, note("Kept"))
    removal = build_command(NoteRemoval(seq=2))
    game = (await do(services, game, removal)).game
    logged = await services.repository.read(lambda uow: uow.log.get(game, [2, 3]))
    assert [each.latest.entry.note for each in logged] == [None, "Kept"]


async def test_a_failed_write_leaves_nothing_and_spares_those_beside_it(services):
    game = await start(services)

    def fail(context):
        context.uow.tables.put(game.id, WEATHER, 1)
        raise RuleConflict("no", "No.")

    commands = [note("Before"), Command(kind="fail", decide=fail), note("After")]
    before, failed, after = await asyncio.gather(
        *(do(services, game, each) for each in commands), return_exceptions=True
    )
    assert isinstance(failed, RuleConflict)
    assert {before.entry.seq, after.entry.seq} == {2, 3}
    assert await services.repository.read(lambda uow: uow.tables.load_all(game.id)) == []


async def test_a_read_sees_one_snapshot(services, database_url):
    game = await start(services)

    def read_around_a_write(uow):
        before = uow.games.get(game.id).title
        query(database_url, "UPDATE games SET title = 'Changed'")
        return before, uow.games.get(game.id).title

    assert await services.repository.read(read_around_a_write) == (ODD_TEXT, ODD_TEXT)
    assert await services.repository.read(read_around_a_write) == ("Changed", "Changed")


async def test_a_keys_games_are_paged_and_an_external_id_is_unique_to_its_key(services, database_url):
    ids = [(await start(services, external_id=name)).id for name in (ODD_TEXT, None, None)]
    others = await start(services, make_key_caller("other"), ODD_TEXT)
    with pytest.raises(RuleConflict, match="external-id-taken"):
        await start(services, external_id=ODD_TEXT)
    assert row_counts(database_url) == [4, 4, 4, 0]

    def check(uow):
        games = uow.games
        assert [game.id for game in games.list_owned("bot", "session", "", 2)] == ids[:2]
        assert [game.id for game in games.list_owned("bot", "session", ids[1], 2)] == ids[2:]
        assert games.list_owned("bot", "campaign", "", 2) == []
        assert (games.find("bot", ODD_TEXT).id, games.find("other", ODD_TEXT).id) == (ids[0], others.id)
        assert (games.find_key_name("session", others.id), games.find_key_name("campaign", others.id)) == (
            "other",
            None,
        )

    await services.repository.read(check)


async def test_tokens_are_found_changed_and_removed_and_each_change_moves_the_mark(services):
    game = await start(services)
    token = Token("z", "player", ODD_TEXT, (1, 2))
    changed = replace(token, role="spectator", label=None, characters=())

    async def after(step):
        await services.repository.write(lambda uow: step(uow.tokens))
        return await services.repository.read(
            lambda uow: (uow.tokens.find("digest"), uow.games.load_change_markers([game.id, "missing"]))
        )

    steps = [
        await after(lambda tokens: tokens.add(game.id, token, "digest")),
        await after(lambda tokens: tokens.change(game.id, changed)),
        await after(lambda tokens: tokens.remove(game.id, token.id)),
    ]
    grants, marks = zip(*steps, strict=True)
    assert grants == (TokenGrant(game.id, "session", token), TokenGrant(game.id, "session", changed), None)
    assert list(marks[0]) == [game.id]
    assert len({mark[game.id] for mark in marks}) == 3


async def test_tables_are_replaced_listed_in_order_and_removed(services):
    game = await start(services)

    def check(uow):
        tables = uow.tables
        tables.put(game.id, replace(WEATHER, id="ab", name="Replaced"), 1)
        sizes = {slug: tables.put(game.id, replace(WEATHER, id=slug), 2) for slug in ("ab", "a-c", "aa")}
        assert tables.load_sizes(game.id) == sizes
        assert tables.load_all(game.id) == [replace(WEATHER, id=slug) for slug in ("a-c", "aa", "ab")]
        tables.remove(game.id, "ab")
        assert (tables.get(game.id, "ab"), tables.get(game.id, "aa").name) == (None, ODD_TEXT)

    await services.repository.write(check)


async def test_a_log_of_several_slices_is_restored_and_erased_whole(services, database_url):
    count = 2 * lifecycle.SLICE_ENTRIES + 1
    lines = [ImportedLine(seq, "note", json.dumps({"seq": seq})) for seq in range(1, count + 1)]
    archive = lifecycle.ImportedGame(state=RULES.state(), title=None, tables=[(WEATHER, 1)], lines=lines, size=0)
    game = (await lifecycle.restore(services, RULES, archive, lifecycle.Creator())).played.game
    assert query(database_url, "SELECT body FROM entries ORDER BY seq")[:-1] == [(line.text,) for line in lines]
    assert row_counts(database_url) == [1, count + 1, 1, 1]
    await lifecycle.erase(services, game.id, Preconditions())
    assert row_counts(database_url) == [0, 0, 0, 0]


async def test_a_half_imported_game_is_hidden_and_swept_once_abandoned(services, database_url):
    whole = await start(services)

    def half_import(uow):
        for game_id, age in (("abandoned", lifecycle.ABANDONED_AFTER + timedelta(minutes=1)), ("going", timedelta())):
            uow.games.add(replace(whole, id=game_id), services.system.now() - age)
            uow.log.restore(game_id, [ImportedLine(1, "note", "{}")])
            uow.tables.put(game_id, WEATHER, 1)
            assert (uow.games.get(game_id), uow.games.find_key_name("session", game_id)) == (None, None)
            assert uow.games.load_change_markers([game_id]) == {}
        assert [game.id for game in uow.games.list_owned("bot", "session", "", 9)] == [whole.id]

    await services.repository.write(half_import)
    await lifecycle.sweep(services)
    assert set(query(database_url, "SELECT id FROM games")) == {(whole.id,), ("going",)}
    assert row_counts(database_url) == [2, 2, 1, 1]


async def test_a_game_saved_by_a_newer_release_is_not_played(services, database_url):
    game = await start(services)
    query(database_url, "UPDATE games SET format = format + 1")
    with pytest.raises(Unavailable, match="newer release"):
        await do(services, game, note("Too late"))


async def test_commits_wait_for_the_disk(services, database_url):
    if is_sqlite(database_url):
        wanted = {
            "PRAGMA journal_mode": "wal",
            "PRAGMA synchronous": 2,
            "PRAGMA foreign_keys": 1,
            "PRAGMA fullfsync": 1,
        }
    else:
        query(database_url, f"ALTER DATABASE {parse_database_url(database_url).database} SET synchronous_commit = off")
        wanted = {"SHOW synchronous_commit": "on"}

    def settings(uow):
        return {ask: uow.games._sql.fetch_one(text(ask).columns(column("value"))).value for ask in wanted}

    assert await services.repository.write(settings) == wanted


async def test_a_log_reads_as_it_stood_however_often_a_play_has_been_undone_and_redone(services):
    redo = build_command(Redo())
    game = await start(services)
    moments = [
        (await do(services, game, each)).game for each in (Command(kind="ending", decide=end), *[UNDO, redo] * 2)
    ]
    seen = await services.repository.read(lambda uow: [entries(uow, at)[1].withdrawn for at in moments])
    assert seen == [False, True, False, True, False]


async def test_a_slice_is_light_and_goes_either_way(services):
    game = await start(services)
    for _ in range(20):
        game = (await do(services, game, note("x" * 10_000))).game
    for seqs in (range(2, 22), range(21, 1, -1)):
        entries_read = await services.repository.read(lambda uow, seqs=seqs: uow.log.load_slice(game, seqs))
        assert 1 <= len(entries_read) < 20
        assert [logged.entry.seq for logged in entries_read] == list(seqs[: len(entries_read)])


async def test_cards_are_kept_marked_and_removed(services):
    game = await start(services)
    cards = [DossierCard(id=number, kind="clue", name=ODD_TEXT, secret=number == 10) for number in (10, 2, 3)]

    def check(uow):
        sizes = [uow.cards.put(game.id, card, 1, "me", secret_since=4 if card.secret else 0) for card in cards]
        uow.cards.touch(game.id, [10], 7)
        uow.cards.remove(game.id, 3, filed_by="me", secret_since=5)
        assert uow.cards.get(game.id, [10, 3, 2]) == [cards[1], cards[0]]
        assert list(uow.cards.load_metadata(game.id)) == [2, 10]
        assert uow.cards.load_metadata(game.id, [10])[10] == CardMetadata(
            kind="clue", status="open", pinned=False, secret_since=4, touched=7, size=sizes[0], filed_by="me"
        )
        assert uow.cards.find_secret_cards(game.id, [2, 3, 10]) == {3: 5, 10: 4}

    await services.repository.write(check)


async def test_cards_are_ranked_and_counted_with_or_without_the_secret_ones(services):
    game = await start(services)
    cards = [
        DossierCard(id=1, kind="person", name="Pinned", status="closed", pinned=True),
        DossierCard(id=2, kind="thread", name="Secret", secret=True),
        DossierCard(id=3, kind="thread", name="Open"),
        DossierCard(id=4, kind="thread", name="Closed", status="closed"),
        DossierCard(id=5, kind="person", name="Minor"),
    ]

    def check(uow):
        for card in cards:
            uow.cards.put(game.id, card, card.id, "me", secret_since=int(card.secret))
        uow.cards.touch(game.id, [2], 9)
        uow.cards.remove(game.id, 6, filed_by="me", secret_since=0)
        assert uow.cards.rank(game.id, 9, with_secrets=True) == [1, 2, 3, 5]
        assert uow.cards.rank(game.id, 2, with_secrets=False) == [1, 3]
        assert uow.cards.count_by_kind(game.id, with_secrets=True) == {"person": 2, "thread": 3}
        assert uow.cards.count_by_kind(game.id, with_secrets=False) == {"person": 2, "thread": 2}

    await services.repository.write(check)


async def test_a_keys_games_are_listed_by_any_filter(services):
    games = [await start(services, external_id=name) for name in ("a_%/1", "ab%/2", None)]
    wanted = {
        GameFilter(): games,
        GameFilter(kind="campaign"): [],
        GameFilter(external_id_prefix="a_%", kind="session", updated_since=games[0].updated_at): games[:1],
        GameFilter(external_id="ab%/2"): games[1:2],
        GameFilter(updated_since=games[2].updated_at + timedelta(seconds=1)): [],
    }

    def check(uow):
        for game_filter, expected_games in wanted.items():
            summaries = uow.games.list_summaries("bot", game_filter, "", 9)
            assert [summary.id for summary in summaries] == [game.id for game in expected_games]

    await services.repository.read(check)


async def test_a_key_has_ten_webhooks_however_they_race(services):
    def add(number):
        return services.repository.write(lambda uow: uow.webhooks.add("bot", Webhook(f"{number}", "url", None), "s"))

    assert sorted(await asyncio.gather(*map(add, range(16)))) == [False] * 6 + [True] * 10
