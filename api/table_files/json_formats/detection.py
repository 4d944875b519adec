"""Works out which format a JSON file is in, and hands it to that format's reader."""

from api.table_files.json_formats import datasworn, foundry, native
from api.table_files.parsed import ParsedFile
from domain.core.errors import InvalidRequest
from schemas.requests.faults import refuse_file
from schemas.requests.json_parsing import parse_json


def read_json(content: bytes) -> ParsedFile:
    """Reads every table in a JSON file. A file in no other program's format is taken to be in ours."""
    pack = foundry.read_pack(content)
    if pack is not None:
        return pack
    try:
        document = parse_json(content or b"{}")
    except InvalidRequest as error:
        raise refuse_file("This file cannot be read. It may be damaged or cut short.", error.faults) from None

    for read_document in (foundry.read_document, datasworn.read_document):
        parsed = read_document(document)
        if parsed is not None:
            return parsed
    return native.read_document(document)
