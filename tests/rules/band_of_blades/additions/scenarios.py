"""Checks that run in a process whose soldiers have a `nickname` and `medals`, and whose game has the move Rally.

Each check that passes prints its name.
"""

import json

from domain.band_of_blades.legion.state import CampaignState
from schemas.codec import decode, encode
from tests.rules.band_of_blades.campaign import Campaign
from tests.rules.games import refused


def check_that_a_field_starts_at_its_default_and_is_set_by_adding_and_by_editing(squad):
    assert squad.sheet(1)["nickname"] == ""
    squad.play("add-character", name="Pell", nickname="Crow")
    squad.edit(1, nickname="Fox")
    squad.edit(1, stress=1)
    assert [soldier["nickname"] for soldier in squad.state["characters"]] == ["Fox", "", "", "Crow"]


def check_that_the_summary_names_a_field_and_undo_restores_it(squad):
    entry = squad.edit(1, nickname="Fox", medals=[1, 2])
    assert entry["summary"] == "Vey's sheet is edited. Nickname “” → “Fox”, medals none → 1/2."
    squad.play("undo")
    assert squad.sheet(1)["nickname"] == ""


def check_that_the_form_and_the_body_have_the_fields_limit(squad):
    assert squad.inputs("edit-character")["nickname"]["max_length"] == 30
    assert squad.refuses("invalid-request", "edit-character", 1, nickname="x" * 31)["pointers"] == ["#/nickname"]
    assert squad.refuses("invalid-request", "edit-character", 1, medals=[10])["pointers"] == ["#/medals/0"]


def check_that_a_field_is_stored_and_that_a_game_stored_without_it_loads(squad):
    squad.edit(1, nickname="Fox")
    stored = json.loads(encode(squad._game.state))
    del stored["characters"][1]["nickname"]
    legion = decode(CampaignState, json.dumps(stored))
    assert [soldier.nickname for soldier in legion.characters] == ["Fox", "", ""]


def check_that_a_field_is_exported_and_that_an_import_keeps_to_its_limit(squad):
    squad.edit(1, nickname="Fox")
    assert squad.import_copy().sheet(1)["nickname"] == "Fox"
    for name, value in [("nickname", "x" * 2_000_000), ("medals", [1, 2, 3])]:
        export = squad.export()
        export["campaign"]["characters"][0][name] = value
        assert refused("invalid-export", squad.import_copy, export)["pointers"] == [f"#/campaign/characters/0/{name}"]


def check_that_erasing_takes_the_words_in_a_field(squad):
    entry = squad.edit(1, nickname="Foxglove")
    squad.play("erase", entries=[entry["seq"]])
    assert "Foxglove" not in json.dumps(squad.export())


def check_that_the_move_is_offered_played_told_and_undone(squad):
    assert "rally" not in squad.next_ids
    squad.edit(1, stress=2)
    assert squad.next_ids.index("rally") > squad.next_ids.index("add-clock")
    assert squad.play("rally", character=1)["summary"] == "Vey rallies. Vey: stress 2 → 1."
    assert "Vey took heart." in squad.journal("story")
    squad.play("undo")
    assert squad.sheet(1)["stress"] == 2


if __name__ == "__main__":
    for check_name, check in list(globals().items()):
        if check_name.startswith("check_that_"):
            check(Campaign.muster())
            print(check_name)
