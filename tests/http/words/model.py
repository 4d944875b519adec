"""Who may see what, as docs/story.md has it, over marker words. It shares no code with the server."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Card:
    id: int
    filer: str
    secret: bool
    removed: bool = False


@dataclass(eq=False)
class Told:
    """A note or a play."""

    seq: int
    author: str
    is_play: bool = False
    to: set | None = None
    cards: list = field(default_factory=list)
    parent: "Told | None" = None
    undone: bool = False

    def circle(self):
        """The seats that see its words besides the owner, or None for all."""
        circles = [self.to] if self.to is not None else [set()] if any(card.secret for card in self.cards) else []
        if self.parent and (above := self.parent.circle()) is not None:
            circles.append(set() if self.parent.is_play and self.parent.to is None else above)
        return set.intersection(*circles) | {self.author} if circles else None

    def admits(self, seat):
        return seat == "owner" or self.circle() is None or seat in self.circle()

    def is_filed_under(self, card):
        return card in self.cards or bool(self.parent and self.parent.is_filed_under(card))


@dataclass(eq=False)
class Words:
    marker: str
    author: str
    of: Told | Card
    part: str = "note"
    is_current: bool = True
    is_sealed: bool = False
    is_erased: bool = False

    def may_be_seen_by(self, seat):
        if self.is_erased or seat == "owner":
            return not self.is_erased
        if isinstance(self.of, Told):
            return self.of.admits(seat) and (self.is_current or seat == self.author)
        if self.of.secret:
            return False
        return (self.is_current and not self.of.removed) or (seat == self.author and not self.is_sealed)

    def is_in_the_story_for(self, seat):
        told = self.of
        if not isinstance(told, Told) or not self.is_current or not self.may_be_seen_by(seat):
            return False
        head = told.parent or told
        return not head.undone and (head.admits(seat) or (head.is_play and head.to is None))
