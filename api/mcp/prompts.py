"""Serves the instructions and the prompts that tell a model how to run a game."""

import mcp_types as types
from mcp import MCPError

from domain.core.text.wording import format_list
from schemas.game_types import GameTypes

_INSTRUCTIONS = """\
Play a tabletop role-playing game (RPG): start or continue a game of {names}, make moves, roll dice and keep its story.
You tell the story; this server rolls the dice, applies the rules and keeps the memory.

- Begin with `new_game`, or pick a game up with `list_games` and `look`. Then `act`, over and over.
- Each answer lists the open actions. In `next`, "2d" is the dice pool, and names in [brackets] are required `inputs`. \
`also` is for notes, cards, oracles and edits. `explain` gives an action's optional inputs, options and odds.
- Narrate the scene, then let the player choose. Never decide for them, above all what a result costs. Tell them of \
any WARNING first.
- Never invent a roll or change a result. If the outcome is in doubt, `act`, and narrate what comes back.
- Keep the journal: send what led up to an action as its `note`. Once its cost is settled, tell how it came out with \
`narrate`, which takes the place of the server's stock line. `rewrite` corrects either.{how_to_write}
- When an answer says "Envision", answer that question with the player.
- Keep the dossier: `add-card` for each person, place or clue that matters, and name their ids in `about`. `search` \
before you say anything of a name from long ago. With no `q`, it lists the cards.
- `look` is all that you will remember next time. Set `pinned` on the main threads, and on one `secret` card that you \
keep up to date with the story so far and the player's tone and limits.
- Head each evening with a `note` that has `chapter`. The resource devils-dice://games/ID/journal is the story so far.
- A refusal changes nothing, and says what would work.
- The player can check the dice: `reveal` publishes the seed so far."""


def write_instructions(games: GameTypes) -> str:
    """Returns the instructions for a server that referees these games.

    Some hosts show a model only the first line until it searches for tools, so that has the words that a player uses.
    """
    names = format_list([game_type.rules.name for game_type in games], "or")
    voices = [f"as {game_type.voice}" for game_type in games if game_type.voice]
    how_to_write = ""
    if voices:
        how_to_write = f" Write {', or '.join(voices)}."
    return _INSTRUCTIONS.format(names=names, how_to_write=how_to_write)


class PromptHandlers:
    """Answers the MCP requests about prompts. A game's prompt is named by the game's slug."""

    def __init__(self, games: GameTypes) -> None:
        self._prompts = {game_type.slug: game_type.prompt for game_type in games if game_type.prompt}

    async def list_prompts(self, _context: object, _params: object) -> types.ListPromptsResult:
        """Lists the name and the description of each prompt."""
        prompts = [types.Prompt(name=name, description=prompt.description) for name, prompt in self._prompts.items()]
        return types.ListPromptsResult(prompts=prompts)

    async def get_prompt(self, _context: object, params: types.GetPromptRequestParams) -> types.GetPromptResult:
        """Returns one prompt, as a message from the user."""
        if params.name not in self._prompts:
            raise MCPError(types.INVALID_PARAMS, f"There is no such prompt. There are {format_list(self._prompts)}.")
        prompt = self._prompts[params.name]
        message = types.PromptMessage(role="user", content=types.TextContent(text=prompt.text))
        return types.GetPromptResult(description=prompt.description, messages=[message])
