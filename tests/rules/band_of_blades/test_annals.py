"""How a campaign tells what happened, and where it stands."""


def test_the_journal_bolds_only_headings_and_tells_healing(squad):
    squad.roll(1, 1)
    squad.play("suffer", consequence=1, option="harm", text="Cut")
    squad.edit(harm=[])
    assert squad.edit()["summary"] == "Nothing changes."
    assert [line for line in squad.journal().splitlines() if line.startswith("> ")][-2:] == [
        "> **Vey rolls Skirmish (risky):** a failure (1, 1). Vey waded in. It went wrong. Vey: level 2 harm (Cut). "
        "(Dice entered by hand.)",
        "> Vey's sheet is edited. Vey: healed of level 2 harm (Cut).",
    ]


def test_a_full_clock_is_no_longer_at_stake(legion):
    legion.play("add-clock", name="Done", segments=4, filled=4)
    legion.play("add-clock", name="Begun", segments=4, filled=3)
    assert legion.standing["at_stake"] == ["Clock 2, Begun: 3 of 4."]
