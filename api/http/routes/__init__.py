"""A module for each resource. Those that take a `Kind` serve every game."""

from api.http.routes import (
    campaigns,
    discord,
    events,
    exports,
    games,
    history,
    oracles,
    plays,
    service,
    sessions,
    tables,
    tokens,
)
from api.http.routing import Routes
from api.settings import Settings
from schemas.band_of_blades.campaign import CAMPAIGNS
from schemas.devils_dice.session import SESSIONS


def add_routes(routes: Routes, settings: Settings) -> None:
    for kind, name, own in ((SESSIONS, "Devil's Dice", sessions), (CAMPAIGNS, "Band of Blades", campaigns)):
        everywhere = routes.under(name, "", kind.noun)
        game = everywhere.under(name, f"{kind.base}/{{id}}")
        games.add_founding(everywhere, kind)
        plays.add(game, kind)
        own.add(game)
        shared = game.under(f"{kind.noun.title()} records")
        games.add(shared, kind)
        history.add(shared, kind)
        events.add(shared, kind)
        oracles.add_to_game(shared, kind)
        tables.add(shared, kind)
        tokens.add(shared, kind)
        own.add_reference(routes.under("Reference"))
    oracles.add(routes.under("Oracles and dice"))
    discord.add(routes.under("Integrations"), settings.discord_public_key)
    exports.add(routes.under("Integrations"))
    service.add(routes.under("Service"))
