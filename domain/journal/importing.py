"""From the entries of an export back to the log as it is kept."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from domain.core.log import CARD_KINDS, Entry
from domain.core.logged import Logged
from domain.journal.visibility import Hindsight, secrecy_of


def as_kept(log: Sequence[Entry], secret_since: Mapping[int, int]) -> list[Logged]:
    """The log has passed the audit. `secret_since` has the game's secret cards."""
    hindsight = Hindsight(secret_since)
    entries = [_as_stored(seen) for seen in log]
    amendments = {entry.amends: entry for entry in entries if entry.amends}
    kept: list[Logged] = []
    for seen, entry in zip(log, entries, strict=True):
        above = entry.amends or entry.follows
        parent = kept[above - 1] if above else None
        logged = Logged(entry, _seats_of(seen), parent, amendments.get(entry.seq))
        if seen.secret and secrecy_of(logged, hindsight) is None:
            # A player's export does not always say which secret card hides their own words, so there they are sealed.
            logged = replace(logged, seats=seen.secret.to)
        kept.append(logged)
    return kept


def list_cards_named(log: Sequence[Entry]) -> set[int]:
    return {card for seen in log for card in Logged(seen.unfolded()).cards}


def removed_secrets(log: Sequence[Entry], gone: Collection[int], *, names_no_secret: bool) -> set[int]:
    """Of the cards that are gone, those that were secret.

    Since format 3, only `secret` names a secret card. Before, only a public card's removal named it.
    """
    open_entries = [each for each in log if not each.face_down and (names_no_secret or each.kind == "remove-card")]
    return set(gone) - {card for each in open_entries for card in (each.card_id, *each.about)}


def find_when_made_secret(log: Sequence[Entry], secrets: Collection[int]) -> dict[int, int]:
    """Finds for each secret card the seq that last made it so. Where the log does not say, it always was."""
    since: dict[int, int] = {}
    for entry in log:
        card = entry.unfolded().card
        if card and card.secret:
            since.setdefault(card.id, entry.seq)
        elif card:
            since.pop(card.id, None)
    return {number: since.get(number, 1) for number in secrets}


def find_when_touched(log: Sequence[Entry], secrets: Collection[int]) -> dict[int, int]:
    """Finds for each card the last entry that changed it or was about it. A secret counts only for secret cards."""
    touched = {}
    for seen in log:
        entry = seen.unfolded()
        for card in (entry.card_id, *entry.about):
            if card and (seen.secret is None or card in secrets or card == entry.card_id):
                touched[card] = entry.seq
    return touched


def _as_stored(seen: Entry) -> Entry:
    entry = seen.unfolded()
    if entry.actor.external_id:
        entry = replace(entry, actor=replace(entry.actor, external_id=None))
    if entry.kind in CARD_KINDS and not entry.card and not entry.erased:
        # Format 2 logged nothing of a secret card.
        entry = replace(entry, face_down=True)
    return entry


def _seats_of(seen: Entry) -> tuple[str, ...] | None:
    """Returns the seats that an entry was sent to, if it was written in secret."""
    card = seen.unfolded().card
    if card and card.secret:
        return ()
    return seen.secret.to if seen.secret and seen.secret.sealed else None
