"""What the moves menu says beside the moves themselves."""

from domain.core.rolls import Outcome

FOES = {
    "troublesome": "One or two ordinary people, such as a doorman or a beat cop, or a creature no bigger than you.",
    "dangerous": "A crowd, a professional or a real monster: a cell of cultists, a hired killer, a vampire, a witch.",
    "extraordinary": "What you should be running from: a demon, a god from elsewhere, a whole mob, the Devil himself.",
}
TWISTS: dict[Outcome, str] = {
    "failure": "it is even worse than it looks, in a way you never saw coming.",
    "mixed": "something strange walks in and complicates things.",
    "success": "a twist hands you an opening.",
    "critical": "a twist hands you an opening.",
}


def name_of(move: str) -> str:
    """Of a move that is rolled or owed."""
    return " ".join(word if word in ("a", "the", "to") else word.title() for word in move.split("-"))
