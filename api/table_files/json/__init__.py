"""Tables in JSON: Foundry's RollTable and packs, Datasworn's oracles, and our own."""

from api.table_files.found import Found
from api.table_files.json import datasworn, foundry
from api.table_files.json.own import read_own
from schemas.jsontext import parse_json


def read_json(content: bytes) -> Found:
    pack = foundry.read_pack(content)
    if pack:
        return pack
    document = parse_json(content or b"{}")
    return foundry.read_document(document) or datasworn.read_document(document) or read_own(document)
