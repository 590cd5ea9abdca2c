"""The longest route for SCIP, on one thread.

Reads one case, and prints what `tempter --longest` would and the seconds that solving took. The
argument is the time limit in seconds.
"""
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any

from pyscipopt import SCIP_RESULT, Conshdlr, Model, quicksum  # type: ignore

Point = tuple[int, int]
Link = tuple[Point, Point]


def around(point: Point) -> list[Point]:
    r, c = point
    return [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]


def link(one: Point, other: Point) -> Link:
    return min(one, other), max(one, other)


def forest(points: Iterable[Point], joins: Callable[[Link], bool]) -> list[dict[Point, Point]]:
    """The connected parts in order of their first points, each as a map from point to parent."""
    seen: set[Point] = set()
    parts = []
    for root in points:
        if root not in seen:
            parents, queue = {root: root}, [root]
            for point in queue:
                for near in around(point):
                    if near not in parents and joins(link(point, near)):
                        parents[near] = point
                        queue.append(near)
            seen.update(parents)
            parts.append(parents)
    return parts


def crossing(pair: Link) -> Link:
    """The corners on either side of a link. Corner (r, c) is at the top left of cell (r, c)."""
    (r, c), far = pair
    return ((r, c + 1) if far[0] == r else (r + 1, c)), (r + 1, c + 1)


class Subtours(Conshdlr):  # type: ignore
    """A piece of the solution that lacks the start must be entered and left."""

    def __init__(self, start: Point, door: Point, links: dict[Link, Any], cells: dict[Point, Any]):
        self.start, self.door, self.links, self.cells = start, door, links, cells

    def strays(self, solution: Any) -> list[dict[Point, Point]]:
        taken = {pair for pair, x in self.links.items() if self.model.getSolVal(solution, x) > 1e-4}
        parts = forest([self.start, self.door, *self.cells], taken.__contains__)
        return [part for part in parts[1:] if len(part) > 1 and self.door not in part]

    def forbid(self, otherwise: Any) -> dict[str, Any]:
        strays = self.strays(None)
        for part in strays:
            exits = [link(cell, near) for cell in part for near in around(cell) if near not in part]
            fullest = max((self.cells[cell] for cell in part), key=lambda y: self.model.getSolVal(None, y))
            crossings = quicksum(self.links[pair] for pair in exits if pair in self.links)
            self.model.addCons(crossings >= 2 * fullest, removable=True)
        return {"result": SCIP_RESULT.CONSADDED if strays else otherwise}

    def conssepalp(self, *_: Any) -> dict[str, Any]:
        return self.forbid(SCIP_RESULT.DIDNOTFIND)

    def consenfolp(self, *_: Any) -> dict[str, Any]:
        return self.forbid(SCIP_RESULT.FEASIBLE)

    def consenfops(self, *_: Any) -> dict[str, Any]:
        return self.forbid(SCIP_RESULT.FEASIBLE)

    def conscheck(self, _: Any, solution: Any, *__: Any) -> dict[str, Any]:
        return {"result": SCIP_RESULT.INFEASIBLE if self.strays(solution) else SCIP_RESULT.FEASIBLE}

    def conslock(self, _: Any, __: Any, up: int, down: int) -> None:
        for x in self.links.values():
            self.model.addVarLocks(self.model.getTransformedVar(x), up + down, up + down)


def longest(rows: list[str], limit: float) -> str:
    floor = {(r, c): ch for r, row in enumerate(rows) for c, ch in enumerate(row) if ch != "X"}
    start, door = (next(cell for cell in floor if floor[cell] == ch) for ch in "SD")
    [towards_start] = forest([start], lambda pair: pair[0] in floor and pair[1] in floor)
    known, at = set(), door
    while at != start:
        known.add(link(at, towards_start[at]))
        at = towards_start[at]

    model = Model()
    cells = {cell: model.addVar(vtype="B", lb=int(cell in (start, door))) for cell in towards_start}
    pairs = [(cell, near) for cell in cells for near in around(cell)[1:3] if near in cells]
    links = {pair: model.addVar(vtype="B") for pair in pairs}
    for cell, y in cells.items():
        own = [links[link(cell, near)] for near in around(cell) if near in cells]
        model.addCons(quicksum(own) == (1 if cell in (start, door) else 2) * y)
        for x in own:
            model.addCons(x <= y)

    # Each face is inside or outside the closed curves by which the route differs from a known one.
    corners = {(r, c): None for r in range(len(rows) + 1) for c in range(len(rows[0]) + 1)}
    borders, inside = set(map(crossing, links)), {}
    for face in forest(corners, lambda pair: pair not in borders and all(end in corners for end in pair)):
        z = model.addVar(vtype="B", ub=int((0, 0) not in face))
        model.chgVarBranchPriority(z, 1)
        inside.update(dict.fromkeys(face, z))
    for pair, x in links.items():
        trio = [1 - x if pair in known else x, *(inside[corner] for corner in crossing(pair))]
        model.addCons(quicksum(trio) <= 2)
        for member in trio:
            model.addCons(2 * member <= quicksum(trio))

    # All routes have the same parity, which a whole number of pairs of steps tells the solver.
    doubles = model.addVar(vtype="I", obj=-1)
    model.addCons(quicksum(links.values()) == len(known) + 2 * doubles)
    subtours = Subtours(start, door, links, cells)
    model.includeConshdlr(subtours, "subtours", "", sepafreq=1, enfopriority=-1, chckpriority=-1, needscons=False)
    # These three reason from the constraints in sight, and most subtour constraints are not.
    model.setParams({"misc/allowstrongdualreds": False, "misc/allowweakdualreds": False, "misc/usesymmetry": 0})
    model.setParams({"limits/time": limit, "display/verblevel": 0})
    began = time.perf_counter()
    model.optimize()
    seconds = time.perf_counter() - began
    found = len(known) + 2 * round(-model.getPrimalbound()) if model.getNSols() else len(known)
    bound = min(len(cells) - 1, len(known) + 2 * int(1e-6 - model.getDualbound()))
    return f"{found}{f' (at most {bound})' * (found < bound)}\n{seconds}"


height, _, _, *rest = sys.stdin.read().split()
print(longest(rest[: int(height)], float(sys.argv[1])))
