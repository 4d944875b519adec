"""Who may read what, and what an erasure takes, by docs/reference/secrets.md. It shares no code with the server."""

from dataclasses import dataclass, field

OWNER = "owner"


@dataclass(eq=False)
class Card:
    id: int
    filer: str
    secret: bool
    removed: bool = False
    is_shared: bool = False
    """Whether anyone but its filer has given it a clock or made it secret."""
    filing: "Told | None" = None


@dataclass(eq=False)
class Told:
    """An entry: a note, a play, or a change to a card or a table."""

    seq: int
    author: str
    is_note: bool = False
    to: set | None = None
    cards: list = field(default_factory=list)
    """The cards that it was filed under when it was sent."""
    unfiled: list = field(default_factory=list)
    refiled: list = field(default_factory=list)
    """The cards that a rewrite has filed it under."""
    held_by: list = field(default_factory=list)
    """The cards that were secret when it was unfiled from them, and have been ever since."""
    parent: "Told | None" = None
    card: Card | None = None
    """The card that it added, changed or removed."""
    drawn: Card | None = None
    undone: bool = False

    def is_face_down(self):
        return self.to is not None or any(card and card.secret for card in (self.card, self.drawn))

    def circle(self):
        """Returns the seats that read its narration besides the owner, or None for all."""
        if (self.card or self.drawn) and self.is_face_down():
            return set()
        circles = []
        if self.to is not None:
            circles.append(self.to)
        elif any(card.secret for card in (*self.filed_under(), *self.held_by)):
            circles.append(set())
        if self.parent and self.parent.circle() is not None:
            is_whole = self.parent.is_note or self.parent.is_face_down()
            circles.append(self.parent.circle() if is_whole else set())
        return set.intersection(*circles) | {self.author} if circles else None

    def admits(self, seat):
        return seat == OWNER or self.circle() is None or seat in self.circle()

    def filed_under(self):
        return [card for card in (*self.cards, *self.refiled) if card not in self.unfiled]

    def is_filed_under(self, card):
        return card in (*self.filed_under(), self.card, self.drawn)


@dataclass
class Version:
    """An entry that holds a narration: the first, or a rewrite."""

    sender: str
    cards: list
    """Those that it files the narration under, and the first did not. Only its sender reads it while one is secret."""

    def admits(self, seat):
        return seat in (OWNER, self.sender) or not any(card.secret for card in self.cards)


@dataclass(eq=False)
class Words:
    """One text that someone typed."""

    marker: str
    author: str
    seq: int
    """The entry that it was sent with."""
    told: Told
    part: str
    """`narration`, `question`, `public`, `private`, `card name`, `card text`, `table name` or `row`."""
    is_current: bool = True
    is_erased: bool = False
    is_rolled: bool = False
    """Whether this row is an oracle's result too."""
    senders: set = field(default_factory=set)
    """Those who sent it for a card, or sent it back unchanged, while the card was public."""
    versions: list = field(default_factory=list)

    @property
    def card(self):
        return self.told.card if self.part.startswith("card") else None

    def is_anywhere(self):
        return self.is_rolled or not self.is_erased

    def may_be_read_by(self, seat):
        if self.is_rolled or self.is_erased or seat == OWNER:
            return self.is_anywhere()
        if self.card:
            is_on_the_card = self.is_current and not self.card.removed
            return not self.card.secret and (is_on_the_card or seat in self.senders)
        if self.part == "narration":
            rewrites = self.versions[1:] if self.seq == self.told.seq else self.versions
            if any(version.sender == seat for version in rewrites):
                # A rewrite is a note of their own, even where it narrates an entry of a secret card.
                return True
            is_own = any(version.sender == seat for version in self.versions)
            return self.told.admits(seat) and (is_own or (self.is_current and self.versions[-1].admits(seat)))
        if self.part == "question":
            return self.told.admits(seat)
        return self.part in ("public", "table name") or (self.part == "row" and self.is_current)

    def is_in_the_story_for(self, seat):
        return self._is_told_to(seat) and not (self.told.parent or self.told).undone

    def is_undone_for(self, seat):
        return self._is_told_to(seat) and (self.told.parent or self.told).undone

    def _is_told_to(self, seat):
        if self.part != "narration" or not self.is_current or not self.may_be_read_by(seat):
            return False
        if not self.versions[-1].admits(seat):
            return False
        head = self.told.parent or self.told
        is_whole = head.is_note or head.is_face_down()
        return head.admits(seat) or not is_whole

    def is_in_force(self):
        return self.is_current and not (self.told.parent or self.told).undone


class Model:
    def __init__(self):
        self.words, self.told, self.cards = [], [], []

    def allowed(self, seat):
        return {words.marker for words in self.words if words.may_be_read_by(seat)}

    def erase_notes(self, who, told):
        self._erase([each for each in self._own(who) if each.told is told and each.part == "narration"], [])

    def erase_entry(self, who, told):
        cards = [card for card in self.cards if card.filing is told and self._is_the_filers_alone(card)]
        self._erase([each for each in self._own(who) if each.told is told], cards)

    def erase_card(self, who, card):
        is_whole = who == OWNER or (who == card.filer and self._is_the_filers_alone(card))
        filed = [each for each in self._own(who) if each.part == "narration" and each.told.is_filed_under(card)]
        self._erase(filed + [each for each in self._own(who) if each.card is card], [card] if is_whole else [])

    def erase_actor(self, actor):
        cards = [card for card in self.cards if card.filer == actor and self._is_the_filers_alone(card)]
        self._erase([each for each in self.words if each.author == actor], cards)

    def _own(self, who):
        return [each for each in self.words if who in (OWNER, each.author) and not each.is_erased]

    def _is_the_filers_alone(self, card):
        writers = {each.author for each in self.words if each.card is card and not each.is_erased}
        return writers <= {card.filer} and not card.is_shared

    def _erase(self, asked, cards):
        for card in cards:
            card.removed = True
        asked = asked + [each for each in self.words if each.card in cards]
        typed = {(each.author, each.marker) for each in asked if not each.is_erased}
        twins = [each for each in self.words if (each.author, each.marker) in typed and not each.is_in_force()]
        for words in asked + twins:
            is_in_use = words.part in ("row", "table name") and words.is_current
            words.is_erased = not is_in_use
