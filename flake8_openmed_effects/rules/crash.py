"""Reporting a bug of ours without the text of its exception, which may quote source."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def describe_crash(error: BaseException) -> str:
    places = []
    frame = error.__traceback__
    while frame is not None:
        file = Path(frame.tb_frame.f_code.co_filename)
        if file.is_relative_to(_PACKAGE):
            places.append(f"{file.stem}:{frame.tb_lineno}")
        frame = frame.tb_next
    where = ", ".join(places[-3:])
    what = f"{type(error).__name__} at {where}"
    return f"This is a bug in openmed-effects ({what}); nothing was verified."
