"""Each answer as text for a model to read. Some hosts show it nothing else, so nothing needed is left out."""

from collections.abc import Mapping
from typing import Any

from domain.core.wording import canonical, sentences

Answer = Mapping[str, Any]


def started(answer: Answer) -> str:
    token = f"Its token, for the `token` argument: {answer['token']}" if "token" in answer else None
    return _lines(f"The game's id is {answer['id']}", token, answer["summary"], *answer.get("who", ()), *_turn(answer))


def games(answer: Answer) -> str:
    lines = [
        sentences(
            f"{each['id']}: {each['title'] or 'untitled'} ({each['game']}), version {each['version']},",
            f"last played {each['updated_at']}",
            each["external_id"] and f"[{each['external_id']}]",
        )
        for each in answer["items"]
    ]
    return _lines(*lines or ["No games."], answer["next_cursor"] and f"For more, send after={answer['next_cursor']}")


def looked(answer: Answer) -> str:
    return _lines(answer["recap"], *answer.get("who", ()), *_turn(answer))


def acted(answer: Answer) -> str:
    made, envision = answer.get("created_id"), answer.get("envision", {})
    card = f"(add-card: {envision['card']})" if "card" in envision else None
    return _lines(
        sentences(f"Entry {answer['seq']}: {answer['summary']}", made and f"(New id: {made})", answer.get("advice")),
        answer.get("secret") and f"SECRET: {answer['secret']}",
        sentences("Envision:", envision["question"], card) if envision else None,
        *_turn(answer),
    )


def explained(answer: Answer) -> str:
    odds = ", ".join(f"{outcome} {chance:.0%}" for outcome, chance in answer.get("odds", {}).items())
    return _lines(
        f"{answer['id']}: {answer['label']}. {answer['description']}",
        odds and f"Pool {answer['pool']}: {odds}.",
        answer.get("warning"),
        *(map(_input, answer["inputs"]) if "inputs" in answer else ["It takes no inputs."]),
    )


def found(answer: Answer) -> str:
    return (
        _lines(*answer.get("who", ()), *map(_card, answer["cards"]), *map(_entry, answer["entries"]))
        or "Nothing found."
    )


def _entry(entry: Answer) -> str:
    return sentences(
        f"Entry {entry['seq']}{' (SECRET)' * entry.get('secret', False)}: {entry['summary']}",
        entry.get("note") and f"“{entry['note']}”",
        *(f"Then, entry {each['seq']}: “{each['text']}”" for each in entry.get("after", ())),
    )


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))


def _turn(answer: Answer) -> list[str | None]:
    return [
        f"Sheet (version {answer['version']}): {answer['sheet']}",
        f"next: {'; '.join(map(_action, answer['next']))}" if "next" in answer else "next: nothing",
        f"also: {', '.join(answer['also'])}" if "also" in answer else None,
    ]


def _action(action: Answer) -> str:
    """A label is shown only where it says what the id does not."""
    name, _, way = action["id"].partition(":")
    is_plain = canonical(action["label"]).startswith(name) and not way.isdigit()
    return sentences(
        action["id"],
        None if is_plain else f"“{action['label']}”",
        f"{action['pool']}d" if "pool" in action else None,
        f"[{', '.join(action['needs'])}]" if "needs" in action else None,
        f"WARNING: {action['warning']}" if "warning" in action else None,
    )


def _input(field: Answer) -> str:
    kind = " | ".join(map(_option, field["options"])) if "options" in field else field["type"]
    span = f"{field['min']} to {field['max']}" if field.get("max", 10**9) < 10**9 else None
    return sentences(
        f"- {field['name']}{' (required)' * field['required']}:",
        None
        if canonical(field["label"]) in canonical(field["name"].replace(".", " "))
        else f"{field['label'].rstrip('.')}.",
        "a list of" if field["multiple"] else None,
        kind,
        span,
        f"(suggested: {field['default']})" if "default" in field else None,
    )


def _option(option: Answer) -> str:
    label = None if canonical(option["label"]) == option["value"] else f"“{option['label']}”"
    return sentences(str(option["value"]), label, f"WARNING: {option['warning']}" if "warning" in option else None)


def _card(card: Answer) -> str:
    clock = card.get("clock")
    marks = [
        card["kind"],
        *(["closed"] if card["status"] == "closed" else []),
        *(["SECRET"] if card["secret"] else []),
        *([f"clock {clock['filled']}/{clock['segments']}"] if clock else []),
        *([f"linked to {' '.join(map(str, card['links']))}"] if "links" in card else []),
    ]
    return sentences(f"Card {card['id']}, {card['name']} ({', '.join(marks)}).", card["text"])
