"""How a session's journal opens and closes."""

from domain.devils_dice.character import CONDITIONS, CONTACT_ROLES, Character
from domain.devils_dice.story import Fate, Story
from domain.game import Frame
from domain.markdown import inline
from domain.wording import spoken

_SCENE = "*The Crossroads 24/7 Cafe, some time after midnight. The Devil is buying, and the dice are on the table.*"
_CREDIT = "*Played with* Kassandra King: Devil's Dice, *by Michael Elliott.*"
_LAST_WORDS: dict[Fate | None, str] = {
    None: "She has one move left.",
    "soul-regained": "She won back her soul.",
    "regained-at-a-cost": "She won back her soul, at a cost.",
    "soul-lost": "The Devil kept her soul.",
}


def frame_of(story: Story) -> Frame:
    if story.character is None:
        answers = [inline(answer.text) for answer in story.engine.answers]
        return Frame([_SCENE, *answers], ["---", _CREDIT])
    closing = [*_ending(story), "## Where things stand", _ratings(story.character), _contracts(story)]
    return Frame([_SCENE, *_portrait(story.character), "## What she remembers"], [*closing, "---", _CREDIT])


def _portrait(kassandra: Character) -> list[str]:
    contacts = [(role, kassandra.contacts[role]) for role in CONTACT_ROLES]
    return [
        f"## {inline(kassandra.name)}",
        f"**Who I am.** {inline(kassandra.identity)}",
        f"**What went wrong.** {inline(kassandra.incident)}",
        f"**Where I sleep.** {inline(kassandra.home)}",
        "\n".join(
            f"- **My {role}{', lost' if each.lost else ''}:** {inline(each.name)}. {inline(each.description)}"
            for role, each in contacts
        ),
    ]


def _ending(story: Story) -> list[str]:
    return ["## The ending", _LAST_WORDS[story.ending.outcome]] if story.ending else []


def _ratings(kassandra: Character) -> str:
    conditions = {attribute: kassandra.condition(attribute) for attribute in CONDITIONS}
    return " · ".join(
        f"{attribute.title()} {kassandra[attribute]}" + (f" ({spoken(condition)})" if condition else "")
        for attribute, condition in conditions.items()
    )


def _contracts(story: Story) -> str:
    return "\n".join(f"- **Contract, {contract.status}:** {inline(contract.task)}" for contract in story.contracts)
