"""The facts that spare a client from working out what the server knows."""

from tests.http.kinds import CAMPAIGN, SESSION, unique
from tests.support.games import Game, problem


def read_last_passage(seat):
    return seat.read("/passages")["items"][-1]


def test_a_whisper_and_its_replies_say_who_else_can_read_them(game):
    ann = game.invite("player")
    bob = game.invite("player")
    seq = game.do("/notes", text="Psst", secret=True, to=[ann.seat, bob.seat])["seq"]
    ann.do("/notes", text="To both", follows=seq)
    ann.do("/notes", text="To the owner", follows=seq, secret=True, to=[])
    passage = read_last_passage(ann)
    assert passage["to"] == sorted([ann.seat, bob.seat])
    assert [note["to"] for note in passage["after"]] == [[bob.seat], []]


def test_a_secret_roll_names_those_who_see_it_and_no_owner(game):
    ann = game.invite("player")
    bob = game.invite("spectator")
    ann.do("/rolls", expression="d6", secret=True, to=[bob.seat, game.state["you"]["id"]])
    assert read_last_passage(bob)["to"] == [bob.seat]


def test_words_that_only_a_card_hides_name_nobody(game):
    card = game.do("/dossier", kind="clue", name="The key", secret=True)["created_id"]
    game.do("/notes", text="Under the mat", about=[card])
    assert (read_last_passage(game)["secret"], read_last_passage(game)["to"]) == (True, [])


def test_a_passage_has_typed_words_just_while_erasing_it_would_take_more_than_narration(api):
    game = CAMPAIGN.start(api)
    game.do("/moves/fortune-roll", pool=1, note="Only narration")
    game.do("/moves/fortune-roll", pool=1, question="Does it hold?", secret=True)
    game.do("/characters/1", "PATCH", notes="Limps")
    game.do("/characters/1", "PATCH", notes="Limps", stress=1)
    game.do("/dossier", kind="place", name="The ford")
    game.do("/dossier/1", "PATCH", status="closed")
    game.do("/moves/declare", character=1, action="scout", goal="Find a way")
    game.do("/moves/judge", attempt=1)
    game.do("/moves/roll", attempt=1)
    passages = game.read("/passages", after=2)["items"]
    assert [item["has_typed_words"] for item in passages] == [False, True, True, False, True, False, True, False, False]
    game.do("/erase", entries=[item["seq"] for item in passages if item["has_typed_words"]])
    assert not any(item["has_typed_words"] for item in game.read("/passages", after=2)["items"])


def test_a_sheets_private_fields_are_typed_words_only_for_the_owner(api):
    game = CAMPAIGN.start(api)
    game.do("/characters/1", "PATCH", stress=1, metadata={"token": "red"})
    assert read_last_passage(game)["has_typed_words"]
    assert not read_last_passage(game.invite("player"))["has_typed_words"]


def test_a_command_is_found_by_its_key_only_by_its_sender_and_also_once_erased(game):
    ann = game.invite("player")
    key = unique()
    assert ann.read("/log", idempotency_key=key) == {"items": [], "next_cursor": None}
    entry = ann.send("POST", "/notes", {"text": "Landed"}, {"Idempotency-Key": key}).json()["entry"]
    ann.do("/notes", text="Later")
    assert ann.read("/log", idempotency_key=key) == {"items": [entry], "next_cursor": None}
    assert game.read("/log", idempotency_key=key)["items"] == []
    ann.do("/erase", entries=[entry["seq"]])
    (erased,) = ann.read("/log", idempotency_key=key)["items"]
    assert (erased["seq"], erased["note"]) == (entry["seq"], None)


def test_only_the_fortune_roll_may_be_secret(api):
    actions = [*CAMPAIGN.start(api).state["next"], *SESSION.start(api).state["next"]]
    assert [action["id"] for action in actions if action["may_be_secret"]] == ["fortune-roll"]


def test_either_reading_of_an_unclear_file_can_be_picked_by_its_charset(api):
    game = Game.create(api)
    content = "La città è deserta\nRain\n".encode("cp1252")

    def upload(media_type):
        return game.send("PUT", "/tables/own", headers={"Content-Type": media_type}, content=content)

    readings = problem(upload("text/plain"), 422)["readings"]
    assert len({reading["text"] for reading in readings}) == 2
    for reading in readings:
        assert upload(f"text/plain; charset={reading['charset']}").is_success
        assert reading["text"] in [row["text"] for row in game.read("/tables/own")["rows"]]


def test_the_odds_of_resisting_count_the_dice_that_resisting_rolls(api):
    game = Game.create(api, "campaign")
    game.do("/characters", name="Vey", actions={"skirmish": 1}, specialist={"action": "grit", "rating": 1})
    game.do("/moves/inflict", character=1, harm=2)
    odds = game.read("/consequences/1/odds", specialist=True, bonus_dice=1)["resist"]["prowess"]
    rolled = game.do("/moves/resist", consequence=1, attribute="prowess", specialist=True, bonus_dice=1)["roll"]
    assert odds["pool"] == rolled["pool"] == 1 + 2 + 1
