"""Hold each resource of a large input to its own bound on nodes."""

from typing import Any

from .findings import Unscreenable
from .limits import INPUT_LIMIT
from .places import members_of, resource_type


class ResourceTally:
    """Follows a snapshot's queue of containers as it grows.

    A resource and a Bundle entry each have a count of their own, so that neither
    weighs on what contains it.
    """

    def __init__(self, queue: list[Any], max_nodes: int) -> None:
        self._queue = queue
        self._max_nodes = max_nodes
        self._visited = 0
        # For each container in the queue: its owner's count, and if it lists entries.
        self._owners: list[tuple[list[int], bool]] = [([1], False)]

    def count_members_through(self, last: Any) -> None:
        """Count the containers in each one that is not yet visited, up to `last`."""
        node = None
        while node is not last:
            node = self._queue[self._visited]
            count, lists_entries = self._owners[self._visited]
            self._visited += 1
            for key, member in members_of(node):
                if type(member) is dict:
                    is_own = lists_entries or "resourceType" in member
                    self._add([1] if is_own else count, len(member), False)
                elif type(member) is list:
                    is_entries = key == "entry" and resource_type(node) == "Bundle"
                    self._add(count, 0 if is_entries else len(member), is_entries)

    def _add(self, count: list[int], nodes: int, lists_entries: bool) -> None:
        count[0] += nodes
        if count[0] > self._max_nodes:
            raise Unscreenable(INPUT_LIMIT)
        self._owners.append((count, lists_entries))
