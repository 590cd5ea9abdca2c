"""Tempter of the Bone for OR-Tools CP-SAT, with one worker.

Reads one case, and prints YES, NO or UNKNOWN and the seconds that building and solving the model
took. The argument is the time limit in seconds.
"""
import sys
import time

from ortools.sat.python import cp_model


def decide(rows, steps, limit):
    letters = {(r, c): ch for r, row in enumerate(rows) for c, ch in enumerate(row) if ch != "X"}
    start, door = (next(cell for cell in letters if letters[cell] == ch) for ch in "SD")

    def beside(cell):
        r, c = cell
        return [n for n in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)) if n in letters]

    def distances(source):
        found, queue = {source: 0}, [source]
        for cell in queue:
            for neighbour in beside(cell):
                if neighbour not in found:
                    found[neighbour] = found[cell] + 1
                    queue.append(neighbour)
        return found

    out, back = distances(start), distances(door)
    if out.get(door, steps + 1) > steps or (steps - out[door]) % 2:
        return "NO"
    node = {cell: i for i, cell in enumerate(c for c in out if out[c] + back[c] <= steps)}

    # The route is a circuit, closed by an arc from the door to the start. A cell that the route
    # skips has an arc to itself.
    model = cp_model.CpModel()
    arcs, skipped = [(node[door], node[start], True)], ([], [])
    for cell, index in node.items():
        if cell not in (start, door):
            skipped[out[cell] % 2].append(model.NewBoolVar(""))
            arcs.append((index, index, skipped[out[cell] % 2][-1]))
        for to in beside(cell):
            if to in node and cell != door and to != start:
                arcs.append((index, node[to], model.NewBoolVar("")))
    model.AddCircuit(arcs)
    # The steps between the ends alternate in colour, so each colour's count is known.
    for colour, used in enumerate(((steps - 1) // 2, steps // 2)):
        model.Add(sum(skipped[colour]) == len(skipped[colour]) - used)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.max_time_in_seconds = limit
    answers = {cp_model.OPTIMAL: "YES", cp_model.FEASIBLE: "YES", cp_model.INFEASIBLE: "NO"}
    return answers.get(solver.Solve(model), "UNKNOWN")


height, _, steps, *rest = sys.stdin.read().split()
began = time.perf_counter()
print(decide(rest[: int(height)], int(steps), float(sys.argv[1])), time.perf_counter() - began, sep="\n")
