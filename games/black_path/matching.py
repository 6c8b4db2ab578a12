"""Pairs off the nodes of a graph along its edges, by Edmonds' method."""

from collections.abc import Collection, Mapping

Graph = Mapping[int, Collection[int]]


def can_pair_off(graph: Graph) -> bool:
    """Whether every node can have a neighbour as its own partner."""
    partners: dict[int, int] = {}
    return all(node in partners or _add(graph, partners, node) for node in graph)


def _add(graph: Graph, partners: dict[int, int], root: int) -> bool:
    """Looks for a path to another single node, along which all can change partners."""
    came_from: dict[int, int] = {}
    base = {node: node for node in graph}  # an odd cycle is treated as one node: its base
    queue = [root]

    def bases_to_root(node: int) -> list[int]:
        found = [base[node]]
        while found[-1] != root:
            found.append(base[came_from[partners[found[-1]]]])
        return found

    def shrink_cycle(one: int, other: int) -> None:
        above = bases_to_root(one)
        stem, inside = next(node for node in bases_to_root(other) if node in above), set()
        for node, across in (one, other), (other, one):
            while base[node] != stem:
                inside |= {base[node], base[partners[node]]}
                came_from[node], across = across, partners[node]
                node = came_from[across]
        for node in [node for node in graph if base[node] in inside]:
            base[node] = stem
            if node not in queue:
                queue.append(node)

    for node in queue:
        for other in graph[node]:
            if base[node] == base[other] or partners.get(node) == other:
                continue
            if other in queue:
                shrink_cycle(node, other)
            elif other not in came_from:
                came_from[other] = node
                if other not in partners:
                    _switch(partners, came_from, other)
                    return True
                queue.append(partners[other])
    return False


def _switch(partners: dict[int, int], came_from: Mapping[int, int], single: int | None) -> None:
    while single is not None:
        other = came_from[single]
        jilted = partners.get(other)
        partners[single], partners[other], single = other, single, jilted
