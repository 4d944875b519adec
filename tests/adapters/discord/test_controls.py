import pytest

from api.discord.wire.fields import build_field
from domain.core.play.offers import Input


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
    field = build_field(Input(name="name", label=text, type="text"), None)
    assert (field["label"], field.get("description")) == (label, description)
