"""Rebuilds a stored log from the entries of an export, so that what was secret stays secret.

An export holds each entry as its caller saw it, so this is the reverse of the `visibility` module.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from domain.core.history.log import CARD_KINDS, Entry
from domain.core.history.logged import LoggedEntry
from domain.journal.privacy.visibility import VisibilityContext, find_secrecy


def to_stored_log(log: Sequence[Entry], secret_since: Mapping[int, int]) -> list[LoggedEntry]:
    """Converts an exported log, which must have passed the audit, to the form in which it is stored.

    `secret_since` maps each of the game's secret cards to the seq that made it so.
    """
    context = VisibilityContext(secret_cards=secret_since)
    entries = [_restore_entry(exported) for exported in log]
    latest_amendments = {entry.amends: entry for entry in entries if entry.amends}

    restored: list[LoggedEntry] = []
    for exported, entry in zip(log, entries, strict=True):
        parent = None
        parent_seq = entry.amends or entry.follows
        if parent_seq:
            parent = restored[parent_seq - 1]
        amendment = latest_amendments.get(entry.seq)
        logged = LoggedEntry(entry=entry, seats=_find_sealed_seats(exported), parent=parent, amendment=amendment)
        if exported.secret and find_secrecy(logged, context) is None:
            # A player's export does not always say which secret card hides their own words, so these are sealed.
            logged = replace(logged, seats=exported.secret.to)
        restored.append(logged)
    return restored


def list_cards_named(log: Sequence[Entry]) -> set[int]:
    """Lists the ids of all the cards that an exported log names, including in its secrets."""
    card_ids: set[int] = set()
    for exported in log:
        card_ids.update(LoggedEntry(entry=exported.with_secret_restored()).cards)
    return card_ids


def find_removed_secrets(log: Sequence[Entry], gone: Collection[int], *, hides_secret_ids: bool) -> set[int]:
    """Finds which of the removed cards in `gone` were secret. They are those that no public entry names.

    Set `hides_secret_ids` for format 3 or later, which names a secret card only inside an entry's `secret`.
    In an earlier format, a card is known to have been public only if its removal names it.
    """
    secret_cards = set(gone)
    for entry in log:
        if entry.face_down:
            continue
        if hides_secret_ids or entry.kind == "remove-card":
            secret_cards.difference_update([entry.card_id], entry.about)
    return secret_cards


def find_when_made_secret(log: Sequence[Entry], secrets: Collection[int]) -> dict[int, int]:
    """Finds for each secret card the seq that last made it so. Where the log does not say, it always was."""
    secret_since: dict[int, int] = {}
    for exported in log:
        card = exported.with_secret_restored().card
        if card is None:
            continue
        if card.secret:
            secret_since.setdefault(card.id, exported.seq)
        else:
            secret_since.pop(card.id, None)
    return {card_id: secret_since.get(card_id, 1) for card_id in secrets}


def find_when_touched(log: Sequence[Entry], secrets: Collection[int]) -> dict[int, int]:
    """Finds for each card the seq of the last entry that changed it or was about it.

    A secret entry that was about a public card does not count.
    """
    touched_at = {}
    for exported in log:
        entry = exported.with_secret_restored()
        if entry.card_id:
            touched_at[entry.card_id] = entry.seq
        for card_id in entry.about:
            if exported.secret is None or card_id in secrets:
                touched_at[card_id] = entry.seq
    return touched_at


def _restore_entry(exported: Entry) -> Entry:
    """Returns an entry as it is stored: with its secret put back in its own fields, and with no external id."""
    entry = exported.with_secret_restored()
    if entry.actor.external_id:
        entry = replace(entry, actor=replace(entry.actor, external_id=None))
    if entry.kind in CARD_KINDS and not entry.card and not entry.erased:
        # Format 2 logged nothing of a secret card.
        entry = replace(entry, face_down=True)
    return entry


def _find_sealed_seats(exported: Entry) -> tuple[str, ...] | None:
    """Returns the seats that an entry was sent to if it was written in secret, and otherwise None."""
    card = exported.with_secret_restored().card
    if card and card.secret:
        return ()
    if exported.secret and exported.secret.sealed:
        return exported.secret.to
    return None
