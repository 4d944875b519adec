"""The subcommands of /blades that need a campaign."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from api.discord import story
from api.discord.access import open_seat
from api.discord.campaign.forms import choices_for
from api.discord.campaign.seats import Seat
from api.discord.campaign.slips import slip_for
from api.discord.campaign.table import buttons_for, table_of
from api.discord.controls import DANGER, button, row
from api.discord.replies import Reply, message
from domain.band_of_blades.soldier import ACTIONS
from domain.band_of_blades.state import CampaignState
from domain.core.access import BOT_KEY, require_role
from domain.core.errors import Forbidden, NotFound
from domain.services import lifecycle, tokens
from domain.services.play import CommandContext, Decision, Preconditions, play
from schemas.band_of_blades.campaign import CAMPAIGNS
from schemas.band_of_blades.settings import NewCampaign
from schemas.catalogue import COMMANDS
from schemas.fields import Body
from schemas.housekeeping import GameEdit


class _Person(Body):
    user: Annotated[str, Field(pattern=r"^[0-9]{1,20}$")]


async def start(seat: Seat) -> Reply:
    if seat.current is None:
        return await _begin(seat)
    _require_authority(seat)
    yes = button("Yes, start a new campaign", slip_for("again", seat.game), DANGER)
    buttons = row(yes, button("No, keep playing", slip_for("stay", seat.game)))
    question = "This channel already has a campaign. Start a new one? The old one is kept."
    return message(question, private=True, components=[buttons])


async def start_again(seat: Seat) -> Reply:
    _require_authority(seat)
    shelve = GameEdit(external_id=f"{seat.place}:{seat.game.id}").command()
    await play(seat.services, seat.game.id, seat.bot, shelve, Preconditions(f"shelve:{seat.interaction.id}"))
    reply = await _begin(seat)
    reply["data"]["content"] += f"\nThe last campaign is kept: /blades token game:{seat.game.id}"
    return reply


def _require_authority(seat: Seat) -> None:
    if seat.caller.role != "owner" and not seat.interaction.manages_channel:
        who = "Only its game master, or someone with Manage Channels, may replace it."
        raise Forbidden("forbidden", f"This channel already has a campaign. {who}")


async def _begin(seat: Seat) -> Reply:
    opening, author = NewCampaign.model_validate({"house_rules": {"terms": "owner"}}).opening(), seat.interaction.author

    def seating_the_master(context: CommandContext[CampaignState]) -> Decision[CampaignState]:
        (first,) = context.uow.tokens.all(context.game.id)
        context.uow.tokens.change(context.game.id, replace(first, label=author.label, external_id=author.id))
        return opening.command.decide(context)

    creator = lifecycle.Creator(key=seat.bot, external_id=seat.place, idempotency_key=seat.interaction.id or None)
    seated = replace(opening, command=replace(opening.command, decide=seating_the_master))
    played = (await lifecycle.start(seat.services, seated, creator)).played
    return seat.post(played.game, played.entry)


async def join(seat: Seat) -> Reply:
    options, author = seat.interaction.options, seat.interaction.author
    sheet = {name: options[name] for name in ("name", "playbook") if name in options}
    ratings = {name: options[name] for name in ACTIONS if name in options}
    adding = COMMANDS["campaign"]["add-character"].read(sheet | {"actions": ratings})

    def seating_the_player(context: CommandContext[CampaignState]) -> Decision[CampaignState]:
        decision, uow, game_id = adding.decide(context), context.uow, context.game.id
        new = decision.game.state.characters[-1].id
        held = uow.tokens.seat(game_id, author.id)
        if held.role not in ("owner", "player") if held else uow.tokens.was_revoked(game_id, external_id=author.id):
            raise Forbidden("no-seat", "The game master has taken your seat away. They can give it back: /blades seat.")
        if held:
            uow.tokens.change(game_id, replace(held, characters=(*held.characters, new)))
        else:
            tokens.require_room_for_token(uow, game_id)
            tokens.mint(uow, context.system, game_id, "player", author.label, [new], external_id=author.id)
        return decision

    return await seat.play_as(seat.bot, replace(adding, decide=seating_the_player))


async def table(seat: Seat) -> Reply:
    return message("The table.", embeds=[table_of(seat.game)], components=buttons_for(seat.game))


async def act(seat: Seat, page: int = 0) -> Reply:
    seat.require_taken()
    return choices_for(seat.game, CAMPAIGNS.actions(seat.game, seat.caller), page)


async def token(seat: Seat) -> Reply:
    wanted, game = str(seat.interaction.options.get("game", "")).strip().removeprefix("/campaigns/"), seat.current
    if wanted and not (game and game.id == wanted):
        game = await seat.services.repository.read(lambda uow: uow.games.find(BOT_KEY, f"{seat.place}:{wanted}"))
        if game is None:
            raise NotFound("not-found", "This channel has no earlier campaign with that id.")
    return await open_seat(seat.services, seat.interaction, game or seat.game)


async def seat(master: Seat) -> Reply:
    """Gives back a seat that was taken away."""
    game, person = master.game, _Person.model_validate(master.interaction.options).user
    require_role(master.caller, "owner", game.rules.owner)
    held = await master.services.repository.read(lambda uow: uow.tokens.seat(game.id, person))
    if held is None:
        await tokens.issue(master.services, game.id, master.bot, "player", None, (), person)
    elif held.role != "owner":
        await tokens.change(master.services, game.id, master.caller, held.id, {"role": "player"})
    return message(f"<@{person}> has a player's seat, and may `/blades join`.")


SUBCOMMANDS: dict[str, Callable[[Seat], Awaitable[Reply]]] = {
    each.__name__: each for each in (start, join, seat, table, act, token, *story.SUBCOMMANDS)
}
