## Explanations

rules = Each step goes up, down, left or right to the next cell, and never through a wall. No cell may be entered twice, not even S or D, and the dog may not stand still.
question = Is there a route from S to D of exactly { $time } { $time ->
        [one] step
       *[other] steps
    }?
headline = { $outcome } for T = { $time }
escapes = The dog reaches the door in exactly { $time } { $time ->
        [one] step
       *[other] steps
    } and enters no cell twice.
route = Route, checked by replay: { $route }
long-route = The route was checked by replay; --json spells it out.
undecided = The time limit came before either a route of { $time } { $time ->
        [one] step
       *[other] steps
    } or a proof that there is none.
walled-off = The door is walled off: no route leads from S to D.
no-time-reaches = The door is walled off: no route leads from S to D, so no time works.
too-far = The door is too far. It opens at second { $time }, but the shortest route takes { $least } { $least ->
        [one] step
       *[other] steps
    }.
parity-same = Colour the maze like a chessboard: every step changes colour. S and D stand on the same colour, so every route from S to D has an even length, and { $time } is odd.
parity-different = Colour the maze like a chessboard: every step changes colour. S and D stand on different colours, so every route from S to D has an odd length, and { $time } is even.
period = Apart from dead ends and those at S and D, each corridor takes a multiple of { $corridor } steps. Every route here is { $shortest } { $shortest ->
        [one] step
       *[other] steps
    } plus a multiple of { $period }, and { $time } is not.
remainders = Apart from dead ends and those at S and D, each corridor takes a multiple of { $corridor } steps. Divided by { $period }, the steps of every route here leave { $others } or { $last }, and { $time } leaves { $own }.
too-few-reachable = A route of { $time } { $time ->
        [one] step
       *[other] steps
    } needs { $needed } cells, but only { $usable } cells can be used, S and D included.
too-few-passable = A route of { $time } { $time ->
        [one] step
       *[other] steps
    } needs { $needed } cells, but only { $usable } cells can be used, S and D included. The dog cannot reach the others, or could not go on from them without entering a cell twice.
too-few-by-colour = A route of { $time } { $time ->
        [one] step
       *[other] steps
    } needs { $needed } cells. Every step changes chessboard colour, so from the shaded S to { $odd ->
        [1] an unshaded
       *[other] a shaded
    } D it needs { $shaded } shaded cells and { $unshaded } unshaded. There are { $own } and { $other } to pass through, so only { $usable } cells can be used.
only-search = No route takes exactly { $time } { $time ->
        [one] step
       *[other] steps
    }. The door is near enough, the parity fits and the cells are not plainly too few, so only a complete search shows it.
nearest-time = The nearest time that works is { $one }.
nearest-times = The nearest times that work are { $below } and { $above }.
some-time = One time that does work is { $one }.
some-times = Times that do work include { $below } and { $above }.
key-reachable = the cells that the dog can reach
key-passable = the cells that a route can use
key-useless = of no use: no route from S to D passes through
key-shortest = a shortest route
key-colour = the chessboard colour of S

## Every time

times-question = At which times can the dog be on D?
times-headline = { $working ->
        [0] no time works
        [one] 1 time works
       *[other] { $working } times work
    }
times-headline-undecided = { $working } times work, { $undecided } undecided
times = The dog can be on D at these times: { $times }.
times-undecided = The time limit left { $times } undecided.
and-more-times = { $times } and more
longest-takes = The longest route takes { $steps } { $steps ->
        [one] step
       *[other] steps
    }.
longest-found-takes = The longest route found takes { $steps } { $steps ->
        [one] step
       *[other] steps
    }.

## The longest route

longest-question = How long can a route from S to D be?
no-route = no route
no-route-found = no route found
only-bound = The time limit came first. No route has more than { $bound } steps.
longest-headline = the longest route takes { $steps } { $steps ->
        [one] step
       *[other] steps
    }
longest-proved = This route was checked by replay, and it is proved that none is longer.
longest-range = the longest route takes { $steps } to { $bound } steps
longest-unproved = This route of { $steps } steps was checked by replay. When the time limit came, it was proved that none has more than { $bound }.
progress = { $seconds } s, longest route found { $longest }, best bound { $bound }

## Counting

count-question = How many routes lead from S to D?
count-question-of-time = How many routes of exactly { $time } { $time ->
        [one] step
       *[other] steps
    } lead from S to D?
count-headline = { $routes ->
        [0] no route
        [one] 1 route
       *[other] { $routes } routes
    }
count-in-digits = a { $digits }-digit number of routes
count = { $routes ->
        [0] No route leads from S to D.
        [one] There is only one route.
       *[other] There are { $routes } routes.
    }
count-of-time = { $routes ->
        [0] No route of length { $time } leads from S to D.
        [one] There is only one route of length { $time }.
       *[other] There are { $routes } routes of length { $time }.
    }
uncounted = The routes were not counted: { $why }.
uncounted-time = the time limit came first
uncounted-memory = the count needs more memory than the limit allows
uncounted-wide-for-memory = the maze is too wide for the memory limit: the narrowest sweep found is { $width } across
uncounted-wide = the maze is too wide to count in: the narrowest sweep found is { $width } across
uncounted-open-square = the maze is too wide to count in: routes can cross an open square { $width } cells wide

## The trace

trace-title = T = { $time }, cuts: { $cuts }
heading-second = second
heading-visited = visited
heading-step = step
heading-comparison = cuts          visits
cuts = { $name }
starts = start on { $cell }
goes = go { $direction } to { $cell }
door-opens = the door opens, and the dog is on it
turns-back = turn back: { $reason }
gives-up = give up: { $reason }
door-shut = the door is shut until second { $time }
time-up = the time is up, and this is not the door
dead-end = no way on is left to try
cut-cells = cells cut, there are too few open cells for { $time } step(s)
cut-parity = parity cut, { $left } step(s) cannot end on the door's colour
cut-distance = distance cut, the door is more than { $left } step(s) away
cut-reach = reach cut, no way to the door is left
steps-left-out = Only the first { $shown } steps are shown.
search-ended = { $outcome } after { $visits } visit(s).
search-stopped = The search was stopped after { $visits } visits. The tuned solver says { $outcome }.
and-more-visits = { $row } and more: stopped there

## Maps

legend = walls are `#` `X` `█`, floor is `.`, the start `S` and the door `D` `E` `G`
legend-moving-ai = walls are `@` `O` `T` `W`, and floor is `.` `G` `S`
read-rooms = read each room as one cell
read-rooms-otherwise = --wall with the walls' symbols makes a cell of each character
read-route = read the route that is drawn between the ends as floor
read-route-otherwise = --wall with its symbol makes it a wall
read-gaps = read every second column as the gap between two cells
read-pairs-otherwise = with --floor ' ' each character is a cell
read-spaces = read the spaces as floor; if they only part the cells, remove them
read-second-floor = read the spaces as floor, though the map has another symbol for floor too
read-second-wall = the map has two kinds of wall, and both were read as walls
read-second-wall-otherwise = if one marks a route, name it with --floor
read-pairs = read every two columns as one cell, since each wall is drawn twice
read-double = read each character as a cell, though the columns come in equal pairs; if a pair is one cell, keep one of each
start = start
door = door
map-header = the map's header needs { $expected } here
wrong-size = the header gives a { $side } of { $declared }, but the map's is { $found }
missing-end = the map marks no { $end }
repeated-end = this is a second { $end }; the map needs exactly one
end-in-wall = the { $end }, at { $pos }, is in a wall
end-outside = the { $end }, at { $pos }, is outside the grid of { $rows }×{ $cols }
same-ends = the start and the door are both at { $pos }
off-lattice = this does not fit the drawing's rooms, whose posts must be evenly spaced, with one mark at most in each
thin-walls = the map has thin walls, which a grid of cells cannot hold
scenario = this is a Moving AI scenario, which lists ends for a map and holds none itself
wall-or-route = this map has other walls, so `{ $found }` may be a wall or mark a route
blank-edge = the column at this edge of the map is all spaces, which may be floor or only a margin
fault-and-cure = { $fault }; { $cure }
cure-symbols = name { $symbols } with --floor or --wall
cure-mark = { $cure }; if { $symbol } marks an end, name it with --floor, and add --start or --door with { $row },{ $col }
cure-judge-input = this is judge input, which takes no --map
cure-slope = --floor { $symbols } makes plain floor of the slopes, so that they go both ways
cure-stroke = thin walls are read if they are drawn with posts, as in +--+--+
cure-spaces = if spaces of floor were trimmed from the ends of the rows, --floor ' ' fills them in
cure-blank-edge = if the column is a margin, remove it; if it is floor, give --floor ' '
cure-scenario = a .scen file is not a map: give the .map that it names to --map, with --start and --door as Y+1,X+1
cure-ends = place the ends with --start ROW,COL and --door ROW,COL
cure-end = choose an open cell with --{ $option } ROW,COL, counted from 1

## Errors

too-large = the maze is past the limit of { $limit } cells
not-exactly-one = a maze needs exactly one `{ $letter }`
out-of-memory = this maze does not fit the memory limit; { $mib } MiB to work in is enough
memory-limit-too-low = --memory-limit { $limit } is too low for this maze; { $enough } is enough
unknown-cut = { $word } is not a cut; give none, all, or any of cells, parity, distance and reach
cannot-trace = cannot --trace
too-large-for-mask = the visited mask of the plain search has { $bits } bits, and this maze has { $cells } cells
must-be-positive = it must be more than 0
not-a-place = it must be a row and a column, counted from 1, such as 2,5
wall-and-floor = --wall and --floor both name { $symbol }
map-needs-time = a map gives no time: add --time T, or ask for --longest, --count-all or --all-times
