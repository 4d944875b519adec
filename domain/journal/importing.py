"""From the entries of an export back to the log as it is kept."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from domain.core.log import CARD_KINDS, NOTE_KINDS, Entry, Logged


def as_kept(log: Sequence[Entry]) -> list[Logged]:
    """The log has passed the audit."""
    kept: list[Logged] = []
    for seen in log:
        entry = seen.unfolded()
        if entry.actor.external_id:
            entry = replace(entry, actor=replace(entry.actor, external_id=None))
        if entry.kind in CARD_KINDS and not entry.card and not entry.erased:
            # Format 2 logged nothing of a secret card.
            entry = replace(entry, face_down=True)
        above = entry.amends or entry.follows
        kept.append(
            Logged(entry, _seats_of(seen, log[above - 1] if above else None), kept[above - 1] if above else None)
        )
    return kept


def removed_secrets(log: Sequence[Entry], gone: Collection[int], *, names_no_secret: bool) -> set[int]:
    """Of the cards that are gone, those that were secret.

    Since format 3, only `secret` names a secret card. Before, only a public card's removal named it.
    """
    open_entries = [each for each in log if not each.face_down and (names_no_secret or each.kind == "remove-card")]
    return set(gone) - {card for each in open_entries for card in (each.card_id, *each.about)}


def _seats_of(seen: Entry, parent: Entry | None) -> tuple[str, ...] | None:
    if seen.secret is None:
        return () if seen.card and seen.card.secret else None
    # A player's export does not say which secret card hides their own note, so there it is sealed.
    is_explained = seen.kind not in NOTE_KINDS or seen.secret.about or (parent and (parent.secret or parent.face_down))
    is_sealed = seen.secret.sealed or (seen.secret.card and seen.secret.card.secret)
    return seen.secret.to if is_sealed or not (is_explained or seen.secret.amends) else None
