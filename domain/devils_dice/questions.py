"""The Devil's eight questions. Each has one reply for a roll of 1 to 3, one for 4 or 5, and one for 6."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Reply:
    """Kassandra remembers this answer when the six-sided die shows from `min` to `max`."""

    min: int
    """This is the lowest face that gives the answer. Send it as `die` to pick the answer without rolling."""
    max: int
    """This is the highest face that gives the answer."""
    text: str
    """She answers the question in these words."""
    rating: int | None
    """The attribute that the question is about starts at this rating. It is null if the question sets none."""
    contact: str | None
    """The answer gives her a contact with this name. It is null if the question gives her none."""


@dataclass(frozen=True)
class Question:
    """The prologue asks eight questions, whose answers make Kassandra's sheet."""

    question: str
    """This slug says what the question decides, such as `identity`, `health` or `handler`."""
    prompt: str
    """The Devil asks the question in these words."""
    options: tuple[Reply, ...]
    """One six-sided die picks among these three answers."""

    def find_reply(self, face: int) -> Reply:
        """Returns the reply that this face of the die gives."""
        return next(reply for reply in self.options if face <= reply.max)


QUESTIONS = (
    Question(
        question="identity",
        prompt="Start simple. Who do you think you are?",
        options=(
            Reply(
                min=1,
                max=3,
                text=(
                    "A hired hand for the External Containment Bureau, chasing cursed relics, stray cryptids and "
                    "rich men with otherworldly secrets. One botched mission, and they haven't trusted me since."
                ),
                rating=None,
                contact=None,
            ),
            Reply(
                min=4,
                max=5,
                text=(
                    "A private eye, until one big case went wrong and the External Containment Bureau made it go "
                    "away. Now I do their dirty laundry: hush money, cover stories, collecting from angels in "
                    "arrears."
                ),
                rating=None,
                contact=None,
            ),
            Reply(
                min=6,
                max=6,
                text=(
                    "The last woman you want to cross. I buy holy water wholesale, my gun is loaded with relics and "
                    "bad arithmetic, and I know where this city hides its bodies. Something terrible happened, and "
                    "it's a blank."
                ),
                rating=None,
                contact=None,
            ),
        ),
    ),
    Question(
        question="incident",
        prompt="And what went so wrong that you came to me?",
        options=(
            Reply(
                min=1,
                max=3,
                text=(
                    "I was one step from cracking a Bureau cover-up, with their eyes on my back. That last step had "
                    "your price tag on it."
                ),
                rating=None,
                contact=None,
            ),
            Reply(
                min=4,
                max=5,
                text=(
                    "Somebody I cared about needed protecting, and I didn't have the muscle. Every other door was shut."
                ),
                rating=None,
                contact=None,
            ),
            Reply(
                min=6,
                max=6,
                text="I slipped up, and I was dying of it. You were the only one who picked up the phone.",
                rating=None,
                contact=None,
            ),
        ),
    ),
    Question(
        question="health",
        prompt="You've looked better. Who sews you back together?",
        options=(
            Reply(
                min=1,
                max=3,
                text="A vet with a steady needle and a cabinet full of pills meant for horses.",
                rating=1,
                contact="Sam Khan",
            ),
            Reply(
                min=4,
                max=5,
                text="A sour old alchemist whose potions keep me on my feet.",
                rating=2,
                contact="Zacharia Aum",
            ),
            Reply(
                min=6,
                max=6,
                text="My late uncle, still haunting his condemned clinic and still taking walk-ins.",
                rating=3,
                contact="Dr. Taylor",
            ),
        ),
    ),
    Question(
        question="gear",
        prompt="Cold iron doesn't grow on trees. Who keeps you stocked?",
        options=(
            Reply(
                min=1,
                max=3,
                text="An exorcist who fell out with the church and sells its relics out the back door.",
                rating=1,
                contact="Sister Marianna",
            ),
            Reply(
                min=4,
                max=5,
                text="A scientist, run out of an English university, whose crank theories make fine weapons.",
                rating=2,
                contact="Dr. Chapman",
            ),
            Reply(
                min=6,
                max=6,
                text="A vampire pawnbroker. Rope, ammunition, a slightly stolen time machine: she has it.",
                rating=3,
                contact="Chessa",
            ),
        ),
    ),
    Question(
        question="soul",
        prompt="Where do you go when you need to feel like a person?",
        options=(
            Reply(
                min=1,
                max=3,
                text="A cash-only bar tucked inside an old tenement. Gull lets me smoke, if I mind my manners.",
                rating=1,
                contact="The Garret",
            ),
            Reply(
                min=4,
                max=5,
                text="A club down a back alley, with otherworldly cocktails and a karaoke room.",
                rating=2,
                contact="Gilgamesh",
            ),
            Reply(
                min=6,
                max=6,
                text="A houseful of witches with a spare couch, a bottomless jukebox and Friday poker.",
                rating=3,
                contact="Morgan's coven",
            ),
        ),
    ),
    Question(
        question="vices",
        prompt="Spare a cigarette?",
        options=(
            Reply(
                min=1,
                max=3,
                text="No. I'm down to the butts.",
                rating=1,
                contact=None,
            ),
            Reply(
                min=4,
                max=5,
                text="No. I have a pack, and it's mine.",
                rating=2,
                contact=None,
            ),
            Reply(
                min=6,
                max=6,
                text="I have a carton and a bottle, and you can want.",
                rating=3,
                contact=None,
            ),
        ),
    ),
    Question(
        question="handler",
        prompt="A freelancer has to eat. Who at the Bureau throws you work?",
        options=(
            Reply(
                min=1,
                max=3,
                text="Runs the Bureau's freelancers. Old, sharp, and ready to bury me if it comes to that.",
                rating=None,
                contact="Agent Jerusalem",
            ),
            Reply(
                min=4,
                max=5,
                text="A fixer who stands between me and the Bureau, with crooked sidelines of his own.",
                rating=None,
                contact="Luke Collins",
            ),
            Reply(
                min=6,
                max=6,
                text="A psychographer. The jobs reach him as visions, and reach me as scribbled riddles.",
                rating=None,
                contact="Jean Jules Pierre",
            ),
        ),
    ),
    Question(
        question="home",
        prompt="One more. Where do you lay your head?",
        options=(
            Reply(
                min=1,
                max=3,
                text="On the couch in my old detective's office. The clients stopped coming, but the springs held.",
                rating=None,
                contact=None,
            ),
            Reply(
                min=4,
                max=5,
                text="In a 1971 Dodge Charger: bedroom in the back, office in the front, no rent.",
                rating=None,
                contact=None,
            ),
            Reply(
                min=6,
                max=6,
                text=(
                    "Four flights up on Main Street, in the old town. Thin walls, low rent, and the last place "
                    "anyone looks."
                ),
                rating=None,
                contact=None,
            ),
        ),
    ),
)
