"""Discord's limits, which every reply in these tests must keep."""


def units(text):
    return len(text.encode("utf-16-le")) // 2


def check_reply(reply):
    data = reply.get("data", {})
    if reply["type"] == 9:
        assert 1 <= len(data["components"]) <= 5
        assert units(data["title"]) <= 45
        assert len(data["custom_id"]) <= 100
        assert all(label["type"] == 18 and units(label["label"]) <= 45 for label in data["components"])
        assert all(units(label.get("description", "")) <= 100 for label in data["components"])
    elif reply["type"] in (4, 7):
        assert set(data) <= {"content", "allowed_mentions", "embeds", "components", "flags"}
        assert data["allowed_mentions"] == {"parse": []}
        assert 0 < units(data["content"]) <= 2000
        _check_rows(data.get("components", []))
        _check_embeds(data.get("embeds", []))


def _check_rows(rows):
    assert len(rows) <= 5
    ids = [each["custom_id"] for row in rows for each in row["components"]]
    assert len(ids) == len(set(ids))
    assert all(0 < len(each) <= 100 for each in ids)
    for row in rows:
        kinds = [each["type"] for each in row["components"]]
        assert kinds == [3] or (set(kinds) == {2} and len(kinds) <= 5)
        assert all(
            len(each.get("options", [])) <= 25 and units(each.get("label", "")) <= 80 for each in row["components"]
        )


def _check_embeds(embeds):
    total = 0
    for embed in embeds:
        fields = embed.get("fields", [])
        parts = [
            (embed.get("title", ""), 256),
            (embed.get("description", ""), 4096),
            (embed.get("footer", {}).get("text", ""), 2048),
        ]
        parts += [(field["name"], 256) for field in fields] + [(field["value"], 1024) for field in fields]
        assert all(units(text) <= most for text, most in parts)
        total += sum(units(text) for text, _ in parts)
    assert total <= 6000
