import pytest

from api.discord.controls import field_for
from domain.core.offers import Input


@pytest.mark.parametrize(
    ("text", "label", "description"),
    [
        ("a" * 45, "a" * 45, None),
        ("a" * 45 + " rest", "a" * 45, "rest"),
        ("a" * 40 + " unbroken words", "a" * 40, "unbroken words"),
        ("語" * 50, "語" * 45, "語" * 5),
        ("🎲" * 23, "🎲" * 22, "🎲"),
        ("a" * 200, "a" * 45, "a" * 99 + "…"),
    ],
)
def test_a_long_label_goes_on_in_its_description(text, label, description):
    field = field_for(Input("name", text, "text"), None)
    assert (field["label"], field.get("description")) == (label, description)
