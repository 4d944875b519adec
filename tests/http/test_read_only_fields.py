"""The OpenAPI document lets a client send back what it has read."""

import pytest


@pytest.mark.parametrize(
    ("answer", "body", "read_only"),
    [
        ("DossierCard", "CardEdit", {"id"}),
        ("DossierCard", "NewCard", {"id"}),
        ("Legionnaire", "CharacterEdit", {"id", "attributes"}),
        ("Legionnaire", "NewCharacter", {"id", "attributes"}),
        ("Clock", "ClockEdit", {"id"}),
        ("Consequence", "ConsequenceEdit", {"id"}),
        ("Sheet", "SheetEdit", {"conditions"}),
        ("Contract", "ContractEdit", {"id", "contact"}),
    ],
)
def test_the_openapi_document_takes_each_field_that_it_gives_and_marks_the_read_only(api, answer, body, read_only):
    schemas = api.get("/openapi.json").json()["components"]["schemas"]
    taken = schemas[body]["properties"]
    assert schemas[answer]["properties"].keys() <= taken.keys()
    assert {name for name, field in taken.items() if field.get("readOnly")} == read_only
