"""Tables in JSON: Foundry's RollTable and packs, Datasworn's oracles, and our own."""

from api.table_files.found import Found
from api.table_files.json import datasworn, foundry
from api.table_files.json.own import read_own
from api.table_files.json.rollables import settled
from schemas.jsontext import parse_json


def read_json(content: bytes) -> Found:
    rollables = foundry.rollables_in_pack(content)
    if rollables is not None:
        return settled(rollables)
    document = parse_json(content or b"{}")
    rollables = foundry.rollables_in(document) or datasworn.rollables_in(document)
    return read_own(document) if rollables is None else settled(rollables)
