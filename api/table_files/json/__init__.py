"""Tables in JSON: Foundry's RollTable and packs, Datasworn's oracles, and our own."""

from api.table_files.found import Found
from api.table_files.json import datasworn, foundry
from api.table_files.json.own import read_own
from domain.core.errors import Malformed
from schemas.jsontext import parse_json, refuse_file


def read_json(content: bytes) -> Found:
    pack = foundry.read_pack(content)
    if pack:
        return pack
    try:
        document = parse_json(content or b"{}")
    except Malformed as refusal:
        raise refuse_file("This file cannot be read. It may be damaged or cut short.", refusal.faults) from None
    return foundry.read_document(document) or datasworn.read_document(document) or read_own(document)
