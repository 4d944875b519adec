"""What `devils-dice verify` says of a game's export, besides its dice."""

from tests.support.server import run_cli


def test_verify_counts_what_was_bent(kind, api, tmp_path):
    game = kind.start(api, house_rules={"undo": "owner"})
    kind.roll(game)
    game.do("", "PATCH", house_rules={"entered_dice": "nobody"})
    game.do("/undo")
    game.do(*{"session": ("/character", "PATCH"), "campaign": ("/tracks", "PATCH")}[kind.noun], **{kind.rating[1]: 1})
    (tmp_path / "game.json").write_bytes(game.send("GET", "/export").content)
    assert "1 undone roll, 1 override, 1 change of house rules" in run_cli("verify", tmp_path / "game.json").stdout
