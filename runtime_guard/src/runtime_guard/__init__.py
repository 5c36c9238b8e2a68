"""Runtime controls for clinical agents."""

from .screening import *  # noqa: F403
