"""Discord's documented rules for a request. Every request of every test that uses the bot is held to them."""

import re

_BUTTON, _MENU, _TEXT_BOX = 2, 3, 4
_FORM = 9


def _size(text):
    return len((text or "").encode("utf-16-le")) // 2


def _within(text, most, least=0):
    assert least <= _size(text) <= most, (
        f"{_size(text)} characters, where {least} to {most} fit: {text!r:.200}"
    )
    return _size(text)


def _distinct(values):
    assert len(values) == len(set(values)), f"one is repeated: {values}"


def check_request(body):
    if isinstance(body, list):
        _check_commands(body)
    elif isinstance(body, dict) and body.get("type") == _FORM:
        _check_form(body["data"])
    elif isinstance(body, dict):
        data = body.get("data") or body
        _check_choices(data.get("choices", ()))
        _check_message(data)


def _check_choices(choices):
    assert len(choices) <= 25
    return sum(_within(each["name"], 100, 1) + _within(str(each["value"]), 100, 1) for each in choices)


def _check_commands(commands):
    assert len(commands) <= 100
    for command in commands:
        assert _check_option(command) <= 8000, f"/{command['name']} has too many characters"


def _check_option(option):
    """A command, a subcommand or an option. Returns the characters that it counts for."""
    name, inner = option["name"], option.get("options") or ()
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", name)
    assert len(inner) <= 25, f"{name} has too many options"
    _distinct([each["name"] for each in inner])
    required = [bool(each.get("required")) for each in inner]
    assert required == sorted(required, reverse=True), f"{name}: required options come first"
    assert not (option.get("choices") and option.get("autocomplete"))
    own = len(name) + _within(option["description"], 100, 1) + _check_choices(option.get("choices") or ())
    return own + sum(map(_check_option, inner))


def _check_message(message):
    _within(message.get("content"), 2000)
    attachments, embeds = message.get("attachments") or (), message.get("embeds") or ()
    assert len(attachments) <= 10
    for attachment in attachments:
        _within(attachment.get("description"), 1024)
    assert len(embeds) <= 10
    assert sum(map(_check_embed, embeds)) <= 6000
    assert len((message.get("allowed_mentions") or {}).get("users", ())) <= 100

    rows = [row["components"] for row in message.get("components") or ()]
    assert len(rows) <= 5
    for row in rows:
        assert 1 <= len(row) <= (5 if all(each["type"] == _BUTTON for each in row) else 1)
    _check_controls([control for row in rows for control in row])


def _check_embed(embed):
    fields = embed.get("fields", ())
    assert len(fields) <= 25
    assert all(field["name"].strip() and field["value"].strip() for field in fields)
    return (
        _within(embed.get("title"), 256)
        + _within(embed.get("description"), 4096)
        + _within(embed.get("author", {}).get("name"), 256)
        + _within(embed.get("footer", {}).get("text"), 2048)
        + sum(_within(field["name"], 256) + _within(field["value"], 1024) for field in fields)
    )


def _check_form(form):
    _within(form["custom_id"], 100, 1)
    _within(form["title"], 45, 1)
    assert 1 <= len(form["components"]) <= 5
    for labelled in form["components"]:
        _within(labelled["label"], 45, 1)
        _within(labelled.get("description"), 100)
    _check_controls([each["component"] for each in form["components"]])


def _check_controls(controls):
    _distinct([control["custom_id"] for control in controls])
    for control in controls:
        _within(control["custom_id"], 100, 1)
        if control["type"] == _BUTTON:
            _within(control.get("label"), 80, 1)
        elif control["type"] == _MENU:
            _check_menu(control)
        elif control["type"] == _TEXT_BOX:
            _check_text_box(control)


def _check_menu(menu):
    options, least, most = menu["options"], menu.get("min_values", 1), menu.get("max_values", 1)
    _within(menu.get("placeholder"), 150)
    assert 0 <= least <= most
    assert 1 <= most <= len(options) <= 25
    assert least or menu.get("required") is False, "a menu that may be left empty cannot be required"
    assert sum(bool(each.get("default")) for each in options) <= most
    _distinct([each["value"] for each in options])
    for option in options:
        _within(option["label"], 100, 1)
        _within(option["value"], 100, 1)
        _within(option.get("description"), 100)


def _check_text_box(box):
    most = box.get("max_length") or 4000
    assert 0 <= (box.get("min_length") or 0) <= most <= 4000
    _within(box.get("value"), most)
    _within(box.get("placeholder"), 100)
