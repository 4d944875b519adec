from tests.rules.band_of_blades.squad import Squad


def warned(squad, action_id, name):
    action = next(each for each in squad.state["next"] if each["id"] == action_id)
    options = next(each for each in action["inputs"] if each["name"] == name)["options"]
    return {option["value"]: option["warning"] for option in options if option["warning"]}


def test_a_death_a_trauma_and_a_loss_are_warned_of(api):
    squad = Squad.muster(api)
    squad.roll(1, 1, position="desperate")
    assert warned(squad, "suffer:1", "option") == warned(squad, "action-roll", "push") == {}
    squad.edit(1, harm=[{"level": 3}], stress=4)
    squad.edit(2, stress=5, trauma=1)
    assert warned(squad, "suffer:1", "option") == {"harm": "Taking it would kill Vey."}
    assert warned(squad, "assist", "character") == {2: "This would lose Osk to the Legion for good."}
    assert "give Vey a trauma" in warned(squad, "action-roll", "push")["die"]


def test_an_edits_summary_names_all_that_it_changed(api):
    summary = Squad.muster(api).edit(1, name="Veyra", threat=3, actions={"sway": 2}, stress=1)["summary"]
    assert all(part in summary for part in ("“Vey” → “Veyra”", "threat 2 → 3", "Sway 0 → 2", "stress 0 → 1"))
