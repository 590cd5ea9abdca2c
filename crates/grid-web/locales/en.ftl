## The header

title = grid-walk: Tempter of the Bone and Robot Motion
other-language = 中文
problem = Problem
tempter = Tempter of the Bone
robot-motion = Robot Motion
examples = Examples
open = Paste or open…
copy-input = Copy input
copy-link = Copy link
save = Save picture
save-blank = Save worksheet
print = Print
print-blank = Print blank
scope = The cases to copy, save as a worksheet or print
scope-all = Copy and print all
scope-one = Copy and print this case

## Examples

example-detour = A detour
example-parity = The wrong parity
example-too-far = The door is too far
example-walled-off = The door is walled off
example-few-cells = Too few open cells
example-dead-ends = Dead ends do not help
example-gap = A gap in the times that work
example-every-cell = A route through every cell
example-large = A larger maze
example-lead-in = A lead-in and a loop
example-exit = A way out
example-entry-loop = A loop through the entry
example-short-loop = The shortest loop
example-sample = The statement's sample

## The editor

editor = The case
grid = The grid
maze-question = Can the dog walk from S to the door D in exactly T steps, entering no cell twice?
robot-question = The robot enters from above and follows each arrow. Does it leave the grid, or loop?
maze-hint = Click or drag to draw walls, and drag S or D. Keys: arrows, Space, S and D.
robot-hint = Click an arrow to turn it, drag to lay a path, and drag ▼. Keys: arrows, Space, N, E, S, W, and R for the entry.
touch-hint = Tap a cell, or hold and then drag. Swipe to scroll, and pinch to zoom.
case = Case
case-count = of { $count }
rows = Rows
columns = Columns
entry = Entry
undo = Undo
redo = Redo
clear = Clear
dismiss = Dismiss
refused-number = { $field } must be a whole number from { $least } to { $most }, so it stays { $value }.
cursor-floor = Row { $row }, column { $col }: floor
cursor-wall = Row { $row }, column { $col }: wall
cursor-letter = Row { $row }, column { $col }: { $letter }
covered-wall = { $end } has replaced a wall.
dropped-walls = The new size drops { $count ->
        [one] 1 wall
       *[other] { $count } walls
    }.
dropped-rooms = The new size drops { $count ->
        [one] 1 cell and its thin walls
       *[other] { $count } cells and their thin walls
    }.
dropped-arrows = The new size drops { $count ->
        [one] 1 arrow
       *[other] { $count } arrows
    }.
restored-walls = The new size brings back { $count ->
        [one] 1 wall
       *[other] { $count } walls
    }.
restored-rooms = The new size brings back { $count ->
        [one] 1 cell and its thin walls
       *[other] { $count } cells and their thin walls
    }.
restored-arrows = The new size brings back { $count ->
        [one] 1 arrow
       *[other] { $count } arrows
    }.
moved-end = { $end } has moved to row { $row }, column { $col }.
moved-entry = The entry has moved to column { $col }.
grow-again = Make the grid larger again to bring that back.
not-kept = This browser cannot keep all of your work through a reload.

## Times, entries and counts

maze-strip = Which times work
robot-strip = What happens at each entry
lower = ‹ lower
higher = higher ›
time-works = T = { $time }: there is a route
time-fails = T = { $time }: there is no route
time-undecided = T = { $time }: not decided within the time limit
entry-line = Column { $col }: { $line }
entry-exit = exit
entry-loop = loop
longest = Longest route
draw-longest = Draw it
longest-none = no route
longest-unknown = unknown (at most { $bound })
longest-unproved = { $steps } (at most { $bound })
count = Routes of T steps
count-all = Routes of any length
count-unknown = unknown
count-one = the only one

## The answer

answer = The answer
solving = Solving…
for-time = for T = { $time }
arrows-too-small = The cells' arrows are too small to draw.
no-worker = This browser cannot start the solvers. Try a recent Chrome, Edge or Firefox.

## The player

maze-search = Watch the search
robot-search = Watch the robot stamp its table
no-trace = The search cannot be shown: { $reason }.
play = Play
pause = Pause
back = ‹ Back
back-label = Step back
forward = Step ›
forward-label = Step forward
show-answer = Show answer
speed = Speed
slow = Slow
normal = Normal
fast = Fast
very-fast = Very fast
scrubber = Step of the search
visited = visited
press-play = Press Play to follow each step on the grid.
step-count = { $total ->
        [one] 1 step
       *[other] { $total } steps
    }
step-place = { $place } of { $total }
dog-headline = Step { $place } of the search, for T = { $time }
dog-trail = the dog's route so far
dog-colour = the chessboard colour of S
dog-found = This search found the route { $moves }.
dog-goes-on = The search goes on, but the page keeps no more steps.
robot-headline = The robot after { $steps ->
        [one] 1 step
       *[other] { $steps } steps
    }
robot-trail = a stamp: the steps taken before that cell
robot-skipped = This is the last step. The page skips those after the first { $kept }.

## Cuts

cuts = Cuts, and what each saves
cuts-when = Backtrack when…
cuts-visits = Visits
cuts-chosen = The ticked cuts
cut-cells = Open-cell cut: too few cells are open
cut-parity = Parity cut: the door has the wrong colour
cut-distance = Distance cut: the door is too far
cut-reach = Reach cut: the door is cut off
cuts-none = No cut
cuts-all = All four cuts
cut-saves = saves { $percent }%
cut-uncounted = over { $most }

## Opening

opener = Paste or open judge input, or a map
judge-input = Judge input
open-file = Open a file…
cancel = Cancel
close = Close
load = Load
unreadable = This cannot be read as a file.
in-file = { $name }: { $words }
other-problem = Its cases are open under { $problem }.
replaced = This has replaced what was open.
no-case = There is no case in this text.
partly-opened = Only the cases before this error were opened:
too-many-bytes = The page opens at most { $most } MiB.
too-many-cases = The page opens only the first { $most } cases.
case-too-large = Case { $number } is { $rows }×{ $cols }, and the page takes at most { $most } cells to a side. Use the command for it.
map-too-large = The map is { $rows }×{ $cols }, and the page takes at most { $most } cells to a side. Use the command for it.
link-unread = The case in the link cannot be read, so another is shown.
link-problem = The link names no problem that this page knows.
link-thin-walls = The link's thin walls do not fit its grid.
map-entry = A map gives no entry, so the robot enters at column 1.
map-slopes = Slopes (< > ^ v) count as floor, so they go both ways.
map-digits = 0 counts as floor, and 1 as a wall.
map-squares = White squares count as floor, and black ones as walls.
map-no-ends = The map has no two open cells that can be S and D.
map-far-ends = The map does not mark both ends, so the page puts them far apart: S at { $start }, and D at { $door }.
map-time = A map gives no time, so T is { $steps }, the length of the shortest route.
map-time-no-route = A map gives no time, and no route joins its ends, so T is 1.
note = Line { $line }: { $words }.

## Copying, saving and printing

copied-input = Judge input copied
copied-map = Copied as a map with its T, since judge input cannot hold thin walls
copied-link = Link copied
taken-all = { $done }: all { $count } cases
taken-one = { $done }: only case { $number } of { $count }
link-too-long = These cases are too long for a link. Use Copy input.
saved-picture = Picture saved
saved-worksheet = Worksheet saved
copy-by-hand = The browser does not let the page copy. Copy this text yourself.
save-waits = The picture will be saved when the answer is known.
print-waits = Printing waits for the answers: { $solved } of { $count } solved. Escape cancels.
print-cancelled = Printing is cancelled, because the open cases have changed.
maze-asked = Is there a route from S to D of exactly { $time ->
        [one] 1 step
       *[other] { $time } steps
    } that enters no cell twice?
maze-rules = Each step goes up, down, left or right to the next cell, and never through a wall. No cell may be entered twice, not even S or D, and the dog may not stand still.
robot-rules = The robot enters at ▼ and follows the arrow of each cell that it comes to, which is one step. Say how many steps take it off the grid, or else how many come before its loop and how many the loop has.
robot-asked = Where does the robot go from column { $col }?
worksheet = { $problem }: worksheet
answer-key = { $problem }: answer key
first-cases = These are the first { $printed } of { $count } cases.
numbered = { $number }. { $headline }
unsolved = Not solved yet. Use the page's Print button, which waits for every answer.
