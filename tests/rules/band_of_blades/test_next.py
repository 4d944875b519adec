"""What `next` lists, and in which order."""

from tests.rules.band_of_blades.campaign import Campaign
from tests.support.forms import plainest_body


def test_next_differs_by_role(squad):
    shared = ["action-roll", "teamwork", "setup", "assist", "flashback", "fortune-roll"]
    masters = ["inflict", "pass-time", "advance"]
    assert squad.player(1).next_ids == ["declare", *(action_id for action_id in shared if action_id != "teamwork")]
    assert squad.next_ids[:11] == ["declare", *shared, *masters, "engagement"]
    assert squad.next_ids[-2:] == ["add-character", "add-clock"]
    assert squad.invite("spectator").next_ids == []


def test_the_first_values_of_every_form_work_together(squad):
    squad.edit(armor=1)
    squad.play("inflict", character=1, harm=1)
    actions = squad.state["next"]
    assert {"protect", "teamwork", "assist"} <= {action["id"] for action in actions}
    for action in actions:
        move = action["id"].partition(":")[0]
        assert squad.play(move, **plainest_body(action))["kind"] == move
        squad.play("undo")


def test_next_lists_every_consequence_first_and_the_oldest_on_top(squad):
    for _ in range(12):
        squad.play("inflict", character=1, harm=1)
    assert squad.next_ids[:14] == [*(f"suffer:{n}" for n in range(1, 13)), "resist", "protect"]


def test_next_is_whole(squad):
    for _ in range(30):
        squad.play("inflict", character=1, harm=1)
    assert {"suffer:30", "add-clock", "engagement"} <= set(squad.next_ids)


def test_next_lists_every_action_however_many_there_are():
    legion = Campaign.enlist(active=12)
    for character in range(1, 13):
        legion.judged(character)
    legion.play("inflict", character=1, harm=1)
    ids = legion.next_ids
    assert (ids[:4], ids[-1]) == (["suffer:1", "resist", "protect", "roll:1"], "add-clock")
    assert [action_id for action_id in ids if action_id.startswith("roll:")] == [
        f"roll:{number}" for number in range(1, 13)
    ]


def test_a_campaign_with_nobody_in_it_leads_with_adding_someone():
    ids = Campaign.start("campaign").next_ids
    assert (ids[0], {"declare", "inflict", "engagement", "flashback"} & set(ids)) == ("add-character", set())


def test_an_edit_or_a_removal_is_open_only_where_there_is_something_to_work_on(squad):
    ids = {"edit-character", "remove-character", "edit-clock", "remove-clock", "edit-consequence"}
    assert not ids & set(Campaign.start("campaign").also)
    squad.play("inflict", character=1, harm=1)
    assert ids <= set(squad.also)
