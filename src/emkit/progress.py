"""Which visible checks have passed in this kernel."""

passed: set[str] = set()


def ready(*names: str) -> bool:
    """Whether these answers have passed their checks, so that a demonstration can use them."""
    waiting = [name for name in names if name not in passed]
    if waiting:
        print(f"This cell will run once the check of {' and '.join(waiting)} has passed.")
    return not waiting
