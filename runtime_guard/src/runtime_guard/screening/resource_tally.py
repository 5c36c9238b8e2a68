"""Hold each resource of a large or deep input to its bounds on nodes and depth."""

from typing import Any

from .findings import Unscreenable
from .limits import INPUT_LIMIT, ScreeningLimits
from .places import members_of, resource_type

# A container's owner's count of nodes, its own depth, and whether it lists entries.
_Standing = tuple[list[int], int, bool]


class ResourceTally:
    """Follows a snapshot's queue of containers as it grows.

    A resource and a Bundle entry each have a count of their own, so that neither
    weighs on what contains it.
    """

    def __init__(self, queue: list[Any], limits: ScreeningLimits) -> None:
        self._queue = queue
        self._limits = limits
        self._visited = 0
        self._standings: dict[int, _Standing] = {id(queue[0]): ([1], -1, False)}

    def catch_up(self) -> None:
        """Count the containers in each one that has been queued since."""
        for node in self._queue[self._visited :]:
            if standing := self._standings.pop(id(node), None):
                self._count_members(node, *standing)
        self._visited = len(self._queue)

    def _count_members(
        self, node: Any, outer_count: list[int], depth: int, lists_entries: bool
    ) -> None:
        depth += 1
        for key, member in members_of(node):
            if type(member) is dict:
                is_own = lists_entries or "resourceType" in member
                count, is_entries = [1] if is_own else outer_count, False
            elif type(member) is list:
                count = outer_count
                is_entries = key == "entry" and resource_type(node) == "Bundle"
            else:
                continue
            count[0] += 0 if is_entries else len(member)
            is_too_deep = member and depth >= self._limits.max_depth
            if is_too_deep or count[0] > self._limits.max_resource_nodes:
                raise Unscreenable(INPUT_LIMIT)
            if type(member) is list and len(member) == 1 and type(member[0]) is dict:
                self._count_members(member, count, depth, is_entries)  # A wrapper.
            else:
                self._standings[id(member)] = count, depth, is_entries
