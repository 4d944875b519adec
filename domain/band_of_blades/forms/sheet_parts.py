"""Declares the nested inputs of a soldier's sheet, for the moves that add and edit a character."""

from typing import Annotated

from domain.band_of_blades.legion.soldier import RATING, Harm, Specialist, SpecialistAction, Xp
from domain.core.play.inputs import Ask, Inputs, WrongInput


class Ratings(Inputs):
    """The ratings of a soldier's actions. Those that are left out stay as they are."""

    names_as_typed = True

    research: Annotated[int | None, Ask("Research", limit=RATING)] = None
    rig: Annotated[int | None, Ask("Rig", limit=RATING)] = None
    scout: Annotated[int | None, Ask("Scout", limit=RATING)] = None
    maneuver: Annotated[int | None, Ask("Maneuver", limit=RATING)] = None
    shoot: Annotated[int | None, Ask("Shoot", limit=RATING)] = None
    skirmish: Annotated[int | None, Ask("Skirmish", limit=RATING)] = None
    wreck: Annotated[int | None, Ask("Wreck", limit=RATING)] = None
    consort: Annotated[int | None, Ask("Consort", limit=RATING)] = None
    discipline: Annotated[int | None, Ask("Discipline", limit=RATING)] = None
    marshal: Annotated[int | None, Ask("Marshal", limit=RATING)] = None
    sway: Annotated[int | None, Ask("Sway", limit=RATING)] = None


class Wound(Inputs):
    """One wound on a sheet."""

    limits_from = Harm

    level: Annotated[int, Ask()]
    text: Annotated[str, Ask(typed=True)] = ""


class SpecialistEdit(Inputs):
    """A whole specialist action, which replaces the one on the sheet."""

    limits_from = Specialist

    action: Annotated[SpecialistAction, Ask()]
    rating: Annotated[int, Ask()] = 1
    used: Annotated[int, Ask()] = 0

    def check(self) -> None:
        if self.used > self.rating:
            raise WrongInput("used", why="must be at most the rating")


class XpEdit(Inputs):
    """A soldier's marks of xp. Those that are left out stay as they are."""

    limits_from = Xp

    insight: Annotated[int | None, Ask()] = None
    prowess: Annotated[int | None, Ask()] = None
    resolve: Annotated[int | None, Ask()] = None
    free: Annotated[int | None, Ask()] = None


class AttributesAsRead(Inputs):
    """The attributes that a sheet showed. They follow from its actions, so edit those."""

    insight: Annotated[int | None, Ask(limit=RATING)] = None
    prowess: Annotated[int | None, Ask(limit=RATING)] = None
    resolve: Annotated[int | None, Ask(limit=RATING)] = None
