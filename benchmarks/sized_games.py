"""Games of a given size, which are played into being and can be reached through every interface."""

from itertools import cycle
from typing import NamedTuple

from benchmarks.rig import make_cards
from tests.adapters.discord.chat import Chat
from tests.adapters.discord.playing import open_campaign, open_session
from tests.http.openapi.live import SHORT_PAST, add_soldiers

COMMANDS = {"session": "devils-dice", "campaign": "blades"}
RATINGS = {"health": 3, "soul": 3, "gear": 3, "vices": 3}
CARD = 2
"""Only one early note is filed under this card, so a search for it has the whole log to get through."""
SPARE_CARD = {"kind": "faction", "name": "The Lamplighters"}
"""Every card that is added while timing is this one."""
ENTRIES_IN_A_CHAPTER = 100


class Size(NamedTuple):
    entries: int
    cards: int
    tables: int
    seats: int


SMALL = Size(entries=200, cards=10, tables=2, seats=3)
LARGE = Size(entries=10_000, cards=997, tables=197, seats=47)
"""This is three short of the limits on cards, tables and seats, which leaves room to time adding one."""


class SizedGame:
    """A game that was started in Discord and filled over HTTP. `chat` and `game` are the two ways into it."""

    def __init__(self, client, noun, size):
        self.size = size
        self.chat = Chat(client, [])
        self.chat.slash("start", COMMANDS[noun])
        self._open = open_session if noun == "session" else open_campaign
        self.open_over_http()
        if noun == "session":
            self.game.do("/character", "PATCH", **SHORT_PAST, **RATINGS)
        else:
            self.game.do("/clocks", name="The gate", segments=6)
            add_soldiers(self.game)
        self._add_belongings()
        self.game.do("/notes", text="I had heard of that street.", about=[CARD])
        self.play_until(size.entries)
        self._token_ids = self._list_token_ids()
        self._table_slugs = self._list_table_slugs()

    def open_over_http(self):
        self.game = self._open(self.chat)

    def _add_belongings(self):
        for card in make_cards(self.size.cards):
            del card["id"]
            self.game.do("/dossier", **card)
        for number in range(self.size.tables):
            rows = [{"min": face, "max": face, "text": f"Omen {face} of {number}"} for face in range(1, 21)]
            self.game.do(f"/tables/omens-{number}", "PUT", rows=rows)
        for number in range(len(self.game.read("/tokens")["items"]), self.size.seats):
            self.game.invite("player", label=f"Guest {number}")

    def play_until(self, version):
        """Fills the log with plays, rolls, notes and chapters. `put_back` leaves these."""
        game = self.game
        seq = game.state["version"]
        other_cards = cycle(range(CARD + 1, self.size.cards + 1))
        play = "/moves/ask-the-devil" if game.noun == "session" else "/moves/fortune-roll"
        pool = {} if game.noun == "session" else {"pool": 1}
        next_chapter = seq
        while seq < version:
            if seq >= next_chapter:
                game.do("/notes", text="Another night", chapter=True)
                next_chapter += ENTRIES_IN_A_CHAPTER
            played = game.do(play, question="Is the door locked?", note="I try the handle.", **pool)
            game.do(
                "/notes",
                text="It was raining, and the rain was going up.",
                about=[next(other_cards)],
                follows=played["seq"],
            )
            game.do("/rolls", expression="2d6")
            seq = game.do("/notes", text="Nobody had been down these stairs in years.")["seq"]
        self._undo_seq = game.state["undo_seq"]

    def _list_token_ids(self):
        """Lists every token but the one that is in use."""
        return {token["id"] for token in self.game.read("/tokens")["items"]} - {self.game.state["you"]["id"]}

    def _list_table_slugs(self):
        return {table["id"] for table in self.game.read("/tables")["items"]}

    def put_back(self):
        """Undoes every play since the game was built, and removes the cards, tables and seats that were added."""
        game = self.game
        while game.state["undo_seq"] != self._undo_seq:
            game.do("/undo")
        for card in game.read("/dossier", kind=SPARE_CARD["kind"])["items"]:
            if card["id"] > self.size.cards:
                game.do(f"/dossier/{card['id']}", "DELETE")
        for slug in self._list_table_slugs() - self._table_slugs:
            game.do(f"/tables/{slug}", "DELETE")
        for token_id in self._list_token_ids() - self._token_ids:
            game.send("DELETE", f"/tokens/{token_id}").raise_for_status()
