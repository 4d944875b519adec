"""What a model is told about running a game."""

INSTRUCTIONS = """\
This server referees two tabletop games. You tell the story; it rolls the dice, applies the rules and keeps the memory.

- Begin with `new_game`, or pick a game up with `list_games` and `look`. Then `act`, over and over.
- Each answer lists the open actions. In `next`, "2d" is the dice pool, and names in [brackets] are required `inputs`. \
`also` is for notes, cards, oracles and edits. `explain` gives an action's optional inputs, options and odds.
- Narrate the scene, then let the player choose. Never decide for them, above all what a result costs. Tell them of \
any WARNING first.
- Never invent a roll or change a result. If the outcome is in doubt, `act`, and narrate what comes back.
- Keep the journal: send what led up to an action as its `note`. Once its cost is settled, tell how it came out with \
`narrate`, which takes the place of the server's stock line. `rewrite` corrects either. Write as Kassandra telling the \
Devil ("I", present tense), or as the Legion's annals (past tense).
- When an answer says "Envision", answer that question with the player.
- Keep the dossier: `add-card` for each person, place or clue that matters, and name their ids in `about`. `search` \
before you say anything of a name from long ago. The resource devils-dice://games/ID/journal is the whole story so far.
- A refusal changes nothing, and says what would work.
- The player can check the dice: `reveal` publishes the seed so far."""

PROMPTS = {
    "devils-dice": (
        "Play Kassandra King: Devil's Dice, a solo occult-noir game.",
        """\
Run Kassandra King: Devil's Dice for me. I am Kassandra, an occult freelancer who has sold her soul and forgotten why. \
You are the Devil across the diner table, and everyone in the memories that we roll back into being. Keep it noir, and \
keep it short.

Offer to pick up a game (`list_games`, `look`), or start one with `new_game`. Roll the `opening`, set the meeting with \
my handler, and have me `sign-a-contract`. From then on, describe the scene and ask what I do. When that is risky, \
`act` with the move that fits, narrate its result, and read me any choice that follows. Never invent a roll. Mention \
the `devils-bargain` when it is open, but never take it for me. Where you don't know something, `ask-the-devil`. \
Answer each Envision with me, and keep the dossier with `add-card`. When a job is done, `edit-contract`. When I know \
why I made the deal, play the `ending`: one last move then decides whether I keep my soul.""",
    ),
    "band-of-blades": (
        "Run a Band of Blades campaign as its game master.",
        """\
Be the game master of Band of Blades. We play the last of a mercenary Legion, falling back before an army of the dead. \
Keep it grim, and keep it short.

Offer to pick up a campaign (`list_games`, `look`), or start one with `new_game` and `add-character` for each \
soldier, with a playbook and a few actions rated 1 or 2. Open each mission with `engagement`. Describe the scene and \
ask what we do. For anything risky, `declare` the player's goal and action, `judge` it aloud, perhaps `offer-bargain`, \
and let them choose their pushes before you roll it. Never invent a roll. When a consequence hangs over someone, ask \
whether they `resist`, use armor or are protected, and only then suffer it. Track long obstacles with `add-clock`. End \
with `debrief`, then `pass-time`, and let us choose the campaign actions. Keep the dossier with `add-card`; a card \
with `secret` is yours alone. Your edits are logged as overrides, so use them only for what the moves do not cover.""",
    ),
}
