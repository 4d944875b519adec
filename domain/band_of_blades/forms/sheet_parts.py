"""Declares the nested inputs of a soldier's sheet, for the moves that add and edit a character."""

from typing import Annotated

from domain.band_of_blades.legion.soldier import RATING, Harm, Specialist, SpecialistAction, Xp
from domain.core.play.inputs import Ask, Inputs, WrongInput


class Ratings(Inputs):
    """These rate a character's actions, and each action rolls as many dice as its rating. Those that are left out stay
    as they are."""

    names_as_typed = True

    research: Annotated[
        int | None,
        Ask("Research", limit=RATING, about="The character rolls this many dice to study something, or to look it up."),
    ] = None
    rig: Annotated[
        int | None,
        Ask("Rig", limit=RATING, about="The character rolls this many dice to build, mend or tamper with a device."),
    ] = None
    scout: Annotated[
        int | None,
        Ask("Scout", limit=RATING, about="The character rolls this many dice to move or watch without being noticed."),
    ] = None
    maneuver: Annotated[
        int | None, Ask("Maneuver", limit=RATING, about="The character rolls this many dice to run, climb or ride.")
    ] = None
    shoot: Annotated[
        int | None, Ask("Shoot", limit=RATING, about="The character rolls this many dice to attack from a distance.")
    ] = None
    skirmish: Annotated[
        int | None,
        Ask("Skirmish", limit=RATING, about="The character rolls this many dice to fight at close quarters."),
    ] = None
    wreck: Annotated[
        int | None, Ask("Wreck", limit=RATING, about="The character rolls this many dice to break something by force.")
    ] = None
    consort: Annotated[
        int | None,
        Ask("Consort", limit=RATING, about="The character rolls this many dice to mix with friends and contacts."),
    ] = None
    discipline: Annotated[
        int | None, Ask("Discipline", limit=RATING, about="The character rolls this many dice to make someone obey.")
    ] = None
    marshal: Annotated[
        int | None,
        Ask("Marshal", limit=RATING, about="The character rolls this many dice to organise and direct a group."),
    ] = None
    sway: Annotated[
        int | None, Ask("Sway", limit=RATING, about="The character rolls this many dice to persuade someone.")
    ] = None


class Wound(Inputs):
    """This is one wound on a character's sheet."""

    limits_from = Harm

    level: Annotated[int, Ask()]
    text: Annotated[str, Ask(typed=True)] = ""


class SpecialistEdit(Inputs):
    """A specialist action is a talent that is not rolled. This one replaces the whole of the one on the sheet."""

    limits_from = Specialist

    action: Annotated[SpecialistAction, Ask()]
    rating: Annotated[int, Ask()] = 1
    used: Annotated[int, Ask()] = 0

    def check(self) -> None:
        if self.used > self.rating:
            raise WrongInput("used", why="must be at most the rating")


class XpEdit(Inputs):
    """These set a character's experience points. Those that are left out stay as they are."""

    limits_from = Xp

    insight: Annotated[int | None, Ask()] = None
    prowess: Annotated[int | None, Ask()] = None
    resolve: Annotated[int | None, Ask()] = None
    free: Annotated[int | None, Ask()] = None


class AttributesAsRead(Inputs):
    """These are taken only so that a sheet can be sent back as it was read. They follow from its actions, so edit
    those."""

    insight: Annotated[
        int | None,
        Ask(limit=RATING, about="This must be the character's insight, before or after the change. It sets nothing."),
    ] = None
    prowess: Annotated[
        int | None,
        Ask(limit=RATING, about="This must be the character's prowess, before or after the change. It sets nothing."),
    ] = None
    resolve: Annotated[
        int | None,
        Ask(limit=RATING, about="This must be the character's resolve, before or after the change. It sets nothing."),
    ] = None
