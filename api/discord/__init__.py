"""The Discord bot, which sends the same commands as every other adapter and has no rules of its own.

A request goes from `endpoint` through `deferring` to `bot`, which hands it to `clicks` or to a subcommand. The
subcommands that all games share are in `commands`, and each game's own are under `api/games`. The package `wire` holds
the formats that Discord sends and accepts.
"""
