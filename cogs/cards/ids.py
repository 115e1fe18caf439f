"""What a button says about itself. All that it needs is in its id, so it outlives a restart."""

PATTERN = r"b:(?P<campaign>[0-9a-f]+):(?P<verb>[a-z]+)(?P<rest>(?::[^:]*)*)"


def button_id(campaign: int, verb: str, *values: object) -> str:
    """Campaign 0 is for a button that belongs to none."""
    return ":".join([f"b:{campaign:x}:{verb}", *map(str, values)])
