"""What a reader raises about the inside of a replay."""


class DamageError(ValueError):
    """What is wrong inside a replay, in words that follow "it is damaged: "."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise DamageError(fault)
