"""Takes words out of an entry for a reader who may not see them. The `visibility` module decides when to."""

from collections.abc import Set
from dataclasses import replace

from domain.core.cards import DossierCard
from domain.core.history.log import CARD_KINDS, NOTE, NOTE_EDIT, NOTE_KINDS, Entry, Telling, choose_note_stand_in
from domain.core.text.wording import add_full_stop, join_sentences, unslugify
from domain.journal.texts.plain_lines import describe_card_change, describe_rewrite, write_plain_line


def turn_face_down(entry: Entry, *, is_seed_revealed: bool) -> Entry:
    """Returns an entry that shows little more than its seq, its time, its kind and its actor.

    It is built afresh, so that a field stays hidden unless it is listed here. Once the seed is revealed, the dice that
    were drawn from it are shown too, since anyone could work them out.
    """
    dice = []
    if is_seed_revealed:
        dice = [die for die in entry.dice if die.draw is not None]
    entry_class = type(entry)
    return entry_class(
        seq=entry.seq,
        at=entry.at,
        kind=entry.kind,
        actor=entry.actor,
        created_id=entry.created_id,
        erased=entry.erased,
        face_down=True,
        summary=_describe_face_down(entry.kind),
        dice=tuple(dice),
        withdrawn=False,
        request={},
        note=None,
        changes=(),
    )


def hide_narration(entry: Entry) -> Entry:
    """Takes out an entry's narration, which has since been rewritten or removed."""
    if entry.kind == NOTE:
        summary = "This note was later rewritten or removed."
    elif entry.kind == NOTE_EDIT:
        summary = describe_rewrite(entry)
    else:
        return replace(entry, note=choose_note_stand_in(entry))
    return replace(entry.without_inputs({"text"}), note=None, summary=summary)


def hide_question(entry: Entry) -> Entry:
    """Shows a play that asks a question as if it had been made without one. Any other entry is left as it is."""
    redacted = entry.without_question()
    if redacted is entry:
        return entry

    telling = entry.telling or Telling()
    toll = redacted.describe_result()
    # A question with no text has only its answer in its toll, and the answer may be hidden too.
    if telling.said:
        toll = join_sentences(toll, telling.toll)
    redacted = replace(redacted, telling=replace(telling, said=None, beats=(), toll=toll or None))

    line = write_plain_line(redacted, unslugify(entry.kind))
    return replace(redacted, summary=line, brief=line)


def hide_old_tables(entry: Entry, slugs_in_use: Set[str]) -> Entry:
    """Takes out the tables that an entry added, except those that the game still has in that version."""
    if entry.tables:
        return replace(entry, tables=tuple(table for table in entry.tables if table.id in slugs_in_use))
    if slugs_in_use:
        return entry
    return entry.without_inputs({"rows"})


def hide_old_card_words(entry: Entry, current_card: DossierCard | None, *, is_author: bool) -> Entry:
    """Takes out of a card's entry any name or text that the card has since lost, unless the reader sent it.

    `current_card` is None if the card has been removed. Otherwise its current name stands in for an earlier one.
    """
    outdated = _list_outdated_fields(entry, current_card)
    if is_author:
        outdated.difference_update(entry.request)
    # The summary of a renaming quotes the name that the card had before.
    is_renaming = entry.kind == "edit-card" and "name" in entry.request
    if not outdated and not is_renaming:
        return entry

    shown_name = f"Card {entry.card_id}"
    if current_card and current_card.name:
        shown_name = current_card.name
    if entry.kind == "draw-card":
        return _rename_drawn_card(entry, shown_name, is_in_story=current_card is not None)

    card = entry.card
    if card:
        if "name" in outdated:
            card = replace(card, name=shown_name)
        if "text" in outdated:
            card = replace(card, text="")
        shown_name = card.name

    summary = entry.summary
    if "name" in outdated or is_renaming:
        summary = describe_card_change(entry.kind, shown_name)
    return replace(entry.without_inputs(outdated), card=card, summary=summary)


def _list_outdated_fields(entry: Entry, current_card: DossierCard | None) -> set[str]:
    """Lists which of `name` and `text` an entry holds in a version that differs from the card's current one."""
    logged_words = {}
    if entry.oracle:
        logged_words = {"name": entry.oracle.text}
    elif entry.card:
        logged_words = {"name": entry.card.name, "text": entry.card.text}
    for field in ("name", "text"):
        if field in entry.request:
            logged_words[field] = entry.request[field]

    current_words = {}
    if current_card:
        current_words = {"name": current_card.name, "text": current_card.text}
    return {field for field, words in logged_words.items() if words != current_words.get(field)}


def _rename_drawn_card(entry: Entry, name: str, *, is_in_story: bool) -> Entry:
    """Shows the draw of a card under another name. The draw of a card that has been removed is not in the story."""
    summary = f"From the dossier: {add_full_stop(name)}"
    oracle = entry.oracle
    if oracle:
        results = tuple(replace(result, text=name) for result in oracle.results)
        oracle = replace(oracle, text=name, results=results)
    if not is_in_story:
        return replace(entry, summary=summary, oracle=oracle, brief=None, telling=None)

    telling = entry.telling
    if telling:
        telling = replace(telling, said=add_full_stop(name))
    return replace(entry, summary=summary, oracle=oracle, brief=summary, telling=telling)


def _describe_face_down(kind: str) -> str:
    if kind == "remove-card":
        return "Something face down goes into the fire."
    if kind in CARD_KINDS or kind in NOTE_KINDS:
        return "Something is filed away, face down."
    return "A roll is made, face down."
