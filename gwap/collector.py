import gc


def relax_collector() -> None:
    """For a long-lived process that has started up: fewer and shorter pauses for garbage."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
