"""Writes each tool's answer as text for a model to read.

Some hosts show the model nothing else, so the text leaves out nothing that it needs.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from domain.core.text.wording import join_sentences, normalise_name

Answer = Mapping[str, Any]
"""One of the shapes in `schemas.short.answers`, as JSON. Most of them leave out nulls and empty lists."""

_PRACTICALLY_UNLIMITED = 10**9
"""A range that goes as high as this is not worth mentioning."""
_ONE_PERCENT = 0.01


def format_new_game(answer: Answer) -> str:
    """Writes the answer of `new_game`."""
    lines = [f"The game's id is {answer['id']}"]
    if "token" in answer:
        lines.append(f"Its token, for the `token` argument: {answer['token']}")
    lines.append(answer["summary"])
    lines.extend(answer.get("who", ()))
    lines.extend(_describe_turn(answer))
    return _join_lines(lines)


def format_game_list(answer: Answer) -> str:
    """Writes the answer of `list_games`."""
    lines = [_describe_listed_game(game) for game in answer["items"]]
    if not lines:
        lines.append("No games.")
    if answer["next_cursor"]:
        lines.append(f"For more, send cursor={answer['next_cursor']}")
    return _join_lines(lines)


def format_look(answer: Answer) -> str:
    """Writes the answer of `look`."""
    lines = [answer["recap"]]
    lines.extend(answer.get("who", ()))
    lines.extend(_describe_turn(answer))
    return _join_lines(lines)


def format_outcome(answer: Answer, unchanged: Collection[str]) -> str:
    """Writes the answer of `act`. Of `sheet`, `next` and `also`, it leaves out those that are named as unchanged."""
    headline = f"Entry {answer['seq']}: {answer['summary']}"
    if answer.get("created_id"):
        headline += f" (New id: {answer['created_id']})"
    if answer.get("advice"):
        headline += f" {answer['advice']}"

    lines = [headline]
    if answer.get("secret"):
        lines.append(f"SECRET: {answer['secret']}")
    if answer.get("envision"):
        lines.append(_describe_envision(answer["envision"]))
    lines.extend(_describe_turn(answer, unchanged))
    return _join_lines(lines)


def format_explanation(answer: Answer) -> str:
    """Writes the answer of `explain`."""
    lines = [f"{answer['id']}: {answer['label']}. {answer['description']}"]
    if answer.get("odds"):
        lines.append(f"Pool {answer['pool']}: {_describe_chances(answer['odds'])}.")
    if "stakes" in answer:
        lines.append(f"Stakes: {_describe_chances(answer['stakes'])}.")
    if "warning" in answer:
        lines.append(f"WARNING: {answer['warning']}")
    if "inputs" in answer:
        lines.extend(_describe_input(field) for field in answer["inputs"])
    else:
        lines.append("It takes no inputs.")
    return _join_lines(lines)


def format_search_results(answer: Answer) -> str:
    """Writes the answer of `search`."""
    lines = list(answer.get("who", ()))
    lines.extend(_describe_card(card) for card in answer["cards"])
    lines.extend(_describe_entry(entry) for entry in answer["entries"])
    if not any(lines):
        return join_sentences("Nothing found.", answer.get("advice"))
    if answer.get("next_cursor"):
        lines.append(f"For more cards, send cursor={answer['next_cursor']}")
    return _join_lines(lines)


def _join_lines(lines: Sequence[str]) -> str:
    return "\n".join(line for line in lines if line)


def _describe_chances(chances: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {_format_chance(chance)}" for name, chance in chances.items())


def _format_chance(chance: float) -> str:
    """Writes a chance as a whole percentage, without rounding a small risk down to none."""
    if 0 < chance < _ONE_PERCENT:
        return "under 1%"
    return f"{chance:.0%}"


def _describe_listed_game(game: Answer) -> str:
    title = "untitled"
    if game["title"]:
        title = game["title"]
    line = f"{game['id']}: {title} ({game['game']}), version {game['version']}, last played {game['updated_at']}"
    if game["external_id"]:
        line += f" [{game['external_id']}]"
    return line


def _describe_envision(envision: Answer) -> str:
    parts = ["Envision:", envision["question"]]
    if "card" in envision:
        parts.append(f"(add-card: {envision['card']})")
    return join_sentences(*parts)


def _describe_turn(answer: Answer, unchanged: Collection[str] = ()) -> list[str]:
    """Returns the lines that give the sheet and the open actions, apart from those that are unchanged."""
    lines = []
    if "sheet" in unchanged:
        lines.append(f"Now at version {answer['version']}. What is not shown is unchanged.")
    else:
        lines.append(f"Sheet (version {answer['version']}): {answer['sheet']}")
    if "next" not in unchanged:
        lines.append(_describe_next(answer))
    if "also" in answer and "also" not in unchanged:
        lines.append(f"also: {', '.join(answer['also'])}")
    return lines


def _describe_next(answer: Answer) -> str:
    if "next" not in answer:
        return "next: nothing"
    actions = "; ".join(_describe_action(action) for action in answer["next"])
    return f"next: {actions}"


def _describe_action(action: Answer) -> str:
    """Describes an open action. Its label is shown only where that says something that its id does not."""
    move_id, _, qualifier = action["id"].partition(":")
    parts = [action["id"]]
    if qualifier.isdigit() or not normalise_name(action["label"]).startswith(move_id):
        parts.append(f"“{action['label']}”")
    if "pool" in action:
        parts.append(f"{action['pool']}d")
    if "needs" in action:
        parts.append(f"[{', '.join(action['needs'])}]")
    if "warning" in action:
        parts.append(f"WARNING: {action['warning']}")
    return join_sentences(*parts)


def _describe_input(field: Answer) -> str:
    """Describes an input as an item of a list. Its label is shown only where that adds to its name."""
    name = field["name"]
    heading = f"- {name}"
    if field["required"]:
        heading += " (required)"
    parts = [f"{heading}:"]
    if normalise_name(field["label"]) not in normalise_name(name.replace(".", " ")):
        parts.append(field["label"].rstrip(".") + ".")
    if field["multiple"]:
        parts.append("a list of")
    if "options" in field:
        parts.append(" | ".join(_describe_option(option) for option in field["options"]))
    else:
        parts.append(field["type"])
    if "max" in field and field["max"] < _PRACTICALLY_UNLIMITED:
        parts.append(f"{field['min']} to {field['max']}")
    if "default" in field:
        parts.append(f"(suggested: {field['default']})")
    return join_sentences(*parts)


def _describe_option(option: Answer) -> str:
    parts = [str(option["value"])]
    if normalise_name(option["label"]) != option["value"]:
        parts.append(f"“{option['label']}”")
    if "warning" in option:
        parts.append(f"WARNING: {option['warning']}")
    return join_sentences(*parts)


def _describe_card(card: Answer) -> str:
    facts = [card["kind"]]
    if card["status"] == "closed":
        facts.append("closed")
    if card["pinned"]:
        facts.append("pinned")
    if card["secret"]:
        facts.append("SECRET")
    clock = card.get("clock")
    if clock:
        facts.append(f"clock {clock['filled']}/{clock['segments']}")
    if "links" in card:
        linked_ids = " ".join(str(card_id) for card_id in card["links"])
        facts.append(f"linked to {linked_ids}")
    return join_sentences(f"Card {card['id']}, {card['name']} ({', '.join(facts)}).", card["text"])


def _describe_entry(entry: Answer) -> str:
    heading = f"Entry {entry['seq']}"
    if entry.get("secret"):
        heading += " (SECRET)"
    if entry.get("guess"):
        heading += " (a guess from the name)"
    parts = [f"{heading}: {entry['summary']}"]
    if entry.get("note"):
        parts.append(f"“{entry['note']}”")
    for later_note in entry.get("after", ()):
        parts.append(f"Then, entry {later_note['seq']}: “{later_note['text']}”")
    return join_sentences(*parts)
