"""Checks replies against Discord's limits, which every reply in these tests must keep."""

# These are Discord's numbers for types of reply, and then for types of component.
_MESSAGE = 4
_UPDATE = 7
MODAL = 9
_BUTTON = 2
_MENU = 3
_LABEL = 18


def _measure(text):
    """Returns the length of a text in UTF-16 code units."""
    return len(text.encode("utf-16-le")) // 2


def check_reply(reply):
    """Fails if Discord would reject a reply."""
    if reply["type"] == MODAL:
        _check_modal(reply["data"])
    elif reply["type"] in (_MESSAGE, _UPDATE):
        check_message(reply["data"])


def _check_modal(modal):
    assert 1 <= len(modal["components"]) <= 5
    assert _measure(modal["title"]) <= 45
    assert len(modal["custom_id"]) <= 100
    for label in modal["components"]:
        assert label["type"] == _LABEL
        assert _measure(label["label"]) <= 45
        assert _measure(label.get("description", "")) <= 100


def check_message(message):
    """Fails if Discord would reject a message, or if it could ping anyone."""
    assert set(message) <= {"content", "allowed_mentions", "embeds", "components", "flags"}
    assert message["allowed_mentions"] == {"parse": []}
    assert 0 < _measure(message["content"]) <= 2000
    _check_rows(message.get("components", []))
    _check_embeds(message.get("embeds", []))


def _check_rows(rows):
    assert len(rows) <= 5
    ids = []
    for row in rows:
        types = [control["type"] for control in row["components"]]
        assert types == [_MENU] or (set(types) == {_BUTTON} and len(types) <= 5)
        for control in row["components"]:
            assert 0 < len(control["custom_id"]) <= 100
            assert len(control.get("options", [])) <= 25
            assert _measure(control.get("label", "")) <= 80
            ids.append(control["custom_id"])
    assert len(ids) == len(set(ids))


def _check_embeds(embeds):
    total_length = 0
    for embed in embeds:
        texts_and_limits = [
            (embed.get("title", ""), 256),
            (embed.get("description", ""), 4096),
            (embed.get("footer", {}).get("text", ""), 2048),
        ]
        for field in embed.get("fields", []):
            texts_and_limits.append((field["name"], 256))
            texts_and_limits.append((field["value"], 1024))
        for text, limit in texts_and_limits:
            assert _measure(text) <= limit
            total_length += _measure(text)
    assert total_length <= 6000
