"""Discord's limits on a message. Every request of every test that uses the bot is held to them."""


def _size(text):
    return len((text or "").encode("utf-16-le")) // 2


def _within(text, most, least=0):
    assert least <= _size(text) <= most, (
        f"{_size(text)} characters, where {least} to {most} fit: {text!r:.200}"
    )
    return _size(text)


def check_request(body):
    if not isinstance(body, dict):
        return
    body = body.get("data") or body
    _within(body.get("content"), 2000)
    assert len(body.get("choices", ())) <= 25
    for choice in body.get("choices", ()):
        _within(choice["name"], 100, 1)
        _within(str(choice["value"]), 100, 1)
    for attachment in body.get("attachments") or ():
        _within(attachment.get("description"), 1024)
    assert len(body.get("embeds") or ()) <= 10
    assert sum(map(_check_embed, body.get("embeds") or ())) <= 6000
    _check_components(body.get("components") or ())


def _check_embed(embed):
    fields = embed.get("fields", ())
    assert len(fields) <= 25
    return (
        _within(embed.get("title"), 256)
        + _within(embed.get("description"), 4096)
        + _within(embed.get("author", {}).get("name"), 256)
        + _within(embed.get("footer", {}).get("text"), 2048)
        + sum(_within(field["name"], 256, 1) + _within(field["value"], 1024, 1) for field in fields)
    )


def _check_components(rows):
    assert len(rows) <= 5
    ids = []
    for row in rows:
        controls = row.get("components") or [row["component"]]
        assert 1 <= len(controls) <= 5
        for control in controls:
            ids.append(control["custom_id"])
            _within(control["custom_id"], 100, 1)
            _within(control.get("label"), 80)
            assert len(control.get("options", ())) <= 25
            assert control.get("min_values", 1) or control.get("required") is False, (
                "an empty choice is required"
            )
    assert len(ids) == len(set(ids))
