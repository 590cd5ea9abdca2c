## Explanations

rules = The robot enters at ▼ and follows the arrow of each cell that it comes to, which is one step. Say how many steps take it off the grid, or else how many come before its loop and how many the loop has.
question = Where does the robot go from column { $entry }?
exits = The robot enters at column { $entry } and obeys { $steps } { $steps ->
        [one] cell
       *[other] cells
    }. The last, at { $last }, sends it out by the { $side } side.
reaches-loop = The robot enters at column { $entry } and obeys { $steps } { $steps ->
        [one] cell
       *[other] cells
    } on its way to a loop.
enters-on-loop = The robot enters at column { $entry }, which is already on a loop.
closes-loop = Step { $last } brings it back to { $knot }, where it took step { $first }. From there it repeats the same { $length } steps for ever.
lead-in = the lead-in, walked once
the-loop = the loop, walked for ever

## Every entry

entries-question = Where does the robot go from each column?
entries-headline = { $exits } of { $cols } entries exit, { $loops } loop
a-loop = a loop, walked for ever
from-column = column { $entry }: { $outcome }
more-columns = Plain --all-entries lists all { $cols } columns.

## The trace

trace-heading = steps  the robot
stamps = stamp { $cell } with { $stamp }, and go { $arrow }
stamps-and-leaves = stamp { $cell } with { $stamp }, and go { $arrow } off the grid
meets-stamp = { $cell } already has stamp { $stamp }, so the loop has { $steps } - { $stamp } = { $length } step(s)
steps-left-out = Only the first { $shown } steps and the last are shown, of { $all }.

## Errors

too-large = the grid is past the limit of { $limit } cells
no-such-entry = the entry column is { $entry }, outside 1 to { $cols }
entry-option-outside = --entry { $entry } is outside columns 1 to { $cols }
legend = the arrows are all from one of `NSEW`, `^v<>`, `↑↓←→` and `UDLR`
map-needs-entry = a map gives no entry: add --entry COL, or ask for --all-entries
needs-no-map = this is judge input, which takes no --map
