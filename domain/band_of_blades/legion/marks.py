"""Marks stress, corruption, harm, healing and experience on a soldier's sheet. Each function returns a new soldier."""

from dataclasses import replace

from domain.band_of_blades.legion.soldier import (
    FATAL_HARM,
    HARM_SLOTS,
    MOST_BLIGHT,
    MOST_CORRUPTION,
    MOST_TRAUMA,
    MOST_XP,
    Harm,
    Soldier,
    TraumaOn,
    XpTrack,
)


def add_stress(soldier: Soldier, stress: int, trauma_on: TraumaOn) -> Soldier:
    """Adds stress, or clears some if it is negative. Too much stress is all cleared, and becomes a trauma."""
    total = max(0, soldier.stress + stress)
    breaking_point = soldier.stress_boxes
    if trauma_on == "overflow":
        breaking_point += 1
    if stress <= 0 or total < breaking_point:
        return replace(soldier, stress=total)
    trauma = min(soldier.trauma + 1, MOST_TRAUMA)
    return lose_if_worn_out(replace(soldier, stress=0, trauma=trauma))


def add_corruption(soldier: Soldier, corruption: int) -> Soldier:
    """Adds corruption. Too much corruption is all cleared, and becomes a blight."""
    total = soldier.corruption + corruption
    if total <= MOST_CORRUPTION:
        return replace(soldier, corruption=total)
    blight = min(soldier.blight + 1, MOST_BLIGHT)
    return lose_if_worn_out(replace(soldier, corruption=0, blight=blight))


def lose_if_worn_out(soldier: Soldier) -> Soldier:
    """Marks an active soldier as lost if they have their last trauma or blight."""
    if soldier.is_active and soldier.is_worn_out:
        return replace(soldier, status="lost")
    return soldier


def add_harm(soldier: Soldier, level: int, text: str | None = None) -> Soldier:
    """Adds a wound in the first free slot at this level or above. With no such slot, the soldier dies."""
    if level <= 0:
        return soldier
    level = find_free_harm_level(soldier, level)
    if level >= FATAL_HARM:
        return replace(soldier, status="dead")
    if text is None:
        text = ""
    return replace(soldier, harm=(*soldier.harm, Harm(level=level, text=text)))


def find_free_harm_level(soldier: Soldier, level: int) -> int:
    """Returns the level at which a new wound lands, since harm moves up past each level that is full."""
    levels = [harm.level for harm in soldier.harm]
    while level < FATAL_HARM and levels.count(level) >= HARM_SLOTS[level]:
        level += 1
    return level


def add_healing(soldier: Soldier, level: int, ticks: int) -> Soldier:
    """Adds ticks of healing at one level. At as many ticks as the level's number, all its wounds clear."""
    healing = list(soldier.healing)
    healing[level - 1] += ticks
    if healing[level - 1] < level:
        return replace(soldier, healing=tuple(healing))
    healing[level - 1] = 0
    other_wounds = tuple(harm for harm in soldier.harm if harm.level != level)
    return replace(soldier, healing=tuple(healing), harm=other_wounds)


def add_xp(soldier: Soldier, track: XpTrack, xp: int) -> Soldier:
    """Adds experience to one track, or spends some if it is negative."""
    total = min(soldier.xp.by_track[track] + xp, MOST_XP)
    return replace(soldier, xp=replace(soldier.xp, **{track: total}))


def clear_assist_and_footing(soldier: Soldier) -> Soldier:
    """Clears the two things that last only until a soldier's next roll."""
    return replace(soldier, assisted_by=None, footing=None)
