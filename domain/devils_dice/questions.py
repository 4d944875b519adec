"""The Devil's eight questions, each with an answer for 1-3, for 4 or 5, and for 6."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Reply:
    """What she remembers on a die from `min` to `max`."""

    min: int
    max: int
    text: str
    rating: int | None
    """The attribute's rating, where the question sets one."""
    contact: str | None
    """The contact's name, where the question gives her one."""


@dataclass(frozen=True)
class Question:
    """One question of the prologue."""

    question: str
    prompt: str
    options: tuple[Reply, ...]

    def reply_to(self, face: int) -> Reply:
        return next(reply for reply in self.options if face <= reply.max)


def _question(slug: str, prompt: str, *replies: str | tuple[str, str], rated: bool = False) -> Question:
    named = [reply if isinstance(reply, tuple) else (None, reply) for reply in replies]
    spans = ((1, 3), (4, 5), (6, 6))
    return Question(
        slug,
        prompt,
        tuple(
            Reply(*span, text, rating if rated else None, contact)
            for rating, (span, (contact, text)) in enumerate(zip(spans, named, strict=True), 1)
        ),
    )


QUESTIONS = (
    _question(
        "identity",
        "Start simple. Who do you think you are?",
        "A hired hand for the External Containment Bureau, chasing cursed relics, stray cryptids and rich men "
        "with otherworldly secrets. One botched mission, and they haven't trusted me since.",
        "A private eye, until one big case went wrong and the External Containment Bureau made it go away. "
        "Now I do their dirty laundry: hush money, cover stories, collecting from angels in arrears.",
        "The last woman you want to cross. I buy holy water wholesale, my gun is loaded with relics and bad "
        "arithmetic, and I know where this city hides its bodies. Something terrible happened, and it's a blank.",
    ),
    _question(
        "incident",
        "And what went so wrong that you came to me?",
        "I was one step from cracking a Bureau cover-up, with their eyes on my back. That last step had your "
        "price tag on it.",
        "Somebody I cared about needed protecting, and I didn't have the muscle. Every other door was shut.",
        "I slipped up, and I was dying of it. You were the only one who picked up the phone.",
    ),
    _question(
        "health",
        "You've looked better. Who sews you back together?",
        ("Sam Khan", "A vet with a steady needle and a cabinet full of pills meant for horses."),
        ("Zacharia Aum", "A sour old alchemist whose potions keep me on my feet."),
        ("Dr. Taylor", "My late uncle, still haunting his condemned clinic and still taking walk-ins."),
        rated=True,
    ),
    _question(
        "gear",
        "Cold iron doesn't grow on trees. Who keeps you stocked?",
        (
            "Sister Marianna",
            "An exorcist who fell out with the church and sells its relics out the back door.",
        ),
        (
            "Dr. Chapman",
            "A scientist, run out of an English university, whose crank theories make fine weapons.",
        ),
        ("Chessa", "A vampire pawnbroker. Rope, ammunition, a slightly stolen time machine: she has it."),
        rated=True,
    ),
    _question(
        "soul",
        "Where do you go when you need to feel like a person?",
        (
            "The Garret",
            "A cash-only bar tucked inside an old tenement. Gull lets me smoke, if I mind my manners.",
        ),
        ("Gilgamesh", "A club down a back alley, with otherworldly cocktails and a karaoke room."),
        (
            "Morgan's coven",
            "A houseful of witches with a spare couch, a bottomless jukebox and Friday poker.",
        ),
        rated=True,
    ),
    _question(
        "vices",
        "Spare a cigarette?",
        "No. I'm down to the butts.",
        "No. I have a pack, and it's mine.",
        "I have a carton and a bottle, and you can want.",
        rated=True,
    ),
    _question(
        "handler",
        "A freelancer has to eat. Who at the Bureau throws you work?",
        (
            "Agent Jerusalem",
            "Runs the Bureau's freelancers. Old, sharp, and ready to bury me if it comes to that.",
        ),
        ("Luke Collins", "A fixer who stands between me and the Bureau, with crooked sidelines of his own."),
        (
            "Jean Jules Pierre",
            "A psychographer. The jobs reach him as visions, and reach me as scribbled riddles.",
        ),
    ),
    _question(
        "home",
        "One more. Where do you lay your head?",
        "On the couch in my old detective's office. The clients stopped coming, but the springs held.",
        "In a 1971 Dodge Charger: bedroom in the back, office in the front, no rent.",
        "Four flights up on Main Street, in the old town. Thin walls, low rent, and the last place anyone looks.",
    ),
)
