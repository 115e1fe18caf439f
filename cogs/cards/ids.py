"""What a button says about itself. All that it needs is in its id, so it outlives a restart."""


def button_id(campaign: int, verb: str, *values: object) -> str:
    """Campaign 0 is for a button that belongs to none. Cards stay posted, so an id's format never changes."""
    return ":".join([f"b:{campaign:x}:{verb}", *map(str, values)])
