"""How the Legion's annals tell what happened: in the past tense, and without numbers."""

from collections import Counter
from collections.abc import Iterator

from domain.band_of_blades.legion.numbered import find
from domain.band_of_blades.legion.soldier import Soldier
from domain.band_of_blades.legion.state import CampaignState
from domain.core.wording import clip, listed, stopped

_WOUNDS = {1: "was hurt", 2: "was badly hurt", 3: "was cut down, and barely lived"}
_FATES = {"dead": "died", "lost": "was lost to the Legion", "active": "came back to the ranks"}
_TEXT = """
research
{Who} went through what was known.
{Who} bent over the old records.
{Who} worked at the riddle.

rig
{Who} got out the tools.
{Who} set to work with wire and powder.
{Who} improvised.

scout
{Who} slipped ahead.
{Who} went in low and quiet.
{Who} watched from the dark.

maneuver
{Who} made a run for it.
{Who} took the hard way across.
{Who} moved fast.

shoot
{Who} took aim.
{Who} opened fire.
{Who} waited for a clear shot.
Powder smoke hid {who} for a moment.

skirmish
{Who} waded in.
{Who} met them steel to steel.
{Who} held the line.
It came to close work for {who}.

wreck
{Who} tried brute force.
{Who} started breaking things.
{Who} chose the loud way.

consort
{Who} went looking for a friendly face.
{Who} shared a fire and listened.
{Who} called on old ties.

discipline
{Who} gave an order, and meant it.
{Who} stared them down.
{Who} would hear no argument.

marshal
{Who} called the squad together.
{Who} took charge of the field.
{Who} gave the signal.

sway
{Who} tried talking.
{Who} made the case.
{Who} found some honeyed words.

failure
It went wrong.
It was not enough.
Nothing came of it but trouble.
The moment slipped away.
The plan did not outlive its first step.
Luck was with the enemy.
It fell apart in their hands.

mixed
It worked, at a price.
It was done, though not cleanly.
They got what they wanted, and more than they bargained for.
It was a near thing.
It served, but it would be paid for.
Ground was gained, dearly.
It half went to plan.

success
It worked.
It was cleanly done.
For once, nothing went wrong.
The drill paid off.
It went as planned.
Nobody could have done it better.

critical
They still tell of it round the fires.
It went better than anyone had dared to hope.
Even the veterans stopped to stare.

resist
{Who} would not give in to it.
{Who} bore the worst of it, teeth gritted.
{Who} fought it off, in part.
{Who} twisted away from the worst.
It took all the nerve that {who} had.

armor
{Who} had armor to thank that it was no worse.
Steel took some of what was meant for {who}.
{Who} would have a new dent to show.

complication
Then things got complicated for {who}.
That brought fresh trouble down on {who}.
It did not go unnoticed.

reduced-effect
{Who} got less done than was hoped.
The work was left half finished.

worse-position
It left {who} in a worse spot.
{Who} had less room now, and fewer ways out.

withdraw
{Who} pulled back, to try another way.
{Who} thought better of it.

risky-opportunity
{Who} pressed on regardless.
{Who} saw one more chance, and a worse one.

lost-opportunity
That chance would not come again.
{Who} would have to find another way.

unhurt
{Who} came through without a scratch.
Somehow, {who} got away with it.
It came to nothing.

flashback
But {who} had seen this coming: {said}
{Who} had planned for this: {said}

fortune
It was down to chance. {said}
Nobody could do more than wait. {said}

fortune:failure
It went badly.
Fortune was elsewhere.

fortune:mixed
It went partly the Legion's way.
It could have been worse.

fortune:success
It went well.
Fortune smiled, thinly.

fortune:critical
It could hardly have gone better.

pass-time
Time passed, and the dead drew closer.
The days went by, and the pickets saw more fires each night.
The Legion lingered, and the enemy did not.

advance
The Legion struck camp and marched.
The column moved on, east.
They took to the road again.

hunger
The cookfires had nothing on them.
Belts went in another notch.

engagement
{Who} set out.
The orders named {who}.
It fell to {who}.
Before dawn, {who} slipped past the pickets.

engagement:failure
The enemy found them first.
It was going wrong before it had begun.
They walked straight into it.

engagement:mixed
They met the enemy on even ground.
There was no surprise, for either side.
They reached the place, and found it guarded.

engagement:success
They arrived unseen.
They had the ground, and time to choose their moment.

engagement:critical
They were past the worst of it before anyone knew.

debrief
So the mission ended. {said}
The Lorekeeper opened the annals. {said}
That night they made their report. {said}

liberty
For a night or two, the Legion drank and forgot.
The Marshal looked away, and there was singing in the camp.

recuperate
The wounded were given time to mend.
The surgeons' tent was busy, and then it was quiet.

recruit
New names went into the annals: {said}
Others came forward to fill the gaps: {said}

draw
Then came something that they knew: {said}
The past caught up with the column: {said}
"""
PHRASES = {beat: ways for beat, *ways in map(str.splitlines, _TEXT.strip().split("\n\n"))}


def upshot(before: CampaignState, after: CampaignState) -> Iterator[str]:
    """What a reader would want to know of all that has changed."""
    for clock in after.clocks:
        if (old := find(before.clocks, clock.id)) and old.filled < clock.filled == clock.segments:
            yield f"So it came to pass: {stopped(clip(clock.name, 60))}"
    for soldier in after.characters:
        was = find(before.characters, soldier.id)
        if was and was is not soldier and (scars := listed(_scars(was, soldier))):
            yield f"{soldier.called} {scars}."
    for earlier, season in zip(before.time_clocks, after.time_clocks, strict=True):
        if earlier.filled < season.filled == season.segments:
            yield f"{clip(season.name, 80)}: {stopped(clip(season.omen, 200))}"


def _scars(before: Soldier, after: Soldier) -> Iterator[str]:
    for harm in Counter(after.harm) - Counter(before.harm):
        yield _WOUNDS[harm.level] + (f" ({clip(harm.text, 60)})" if harm.text else "")
    if after.trauma > before.trauma:
        yield "broke under the strain"
    if after.blight > before.blight:
        yield "showed the marks of blight"
    elif after.corruption > before.corruption:
        yield "felt the corruption take hold"
    if before.status != after.status:
        yield _FATES[after.status]
