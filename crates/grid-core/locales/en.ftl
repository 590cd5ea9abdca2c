## Names

position = row { $row }, column { $col }
north = north
east = east
south = south
west = west
number-of-rows = number of rows
number-of-columns = number of columns
time = time
entry-column = entry column
a-space = a space
one-space = one space
a-line-end = a line end
a-line-feed = a line feed
a-carriage-return = a carriage return
a-byte-order-mark = a byte-order mark
a-zero-byte = a zero byte (UTF-16 without a byte-order mark?)
a-bad-byte = a byte that is not UTF-8
full-width = the full-width `{ $found }`
a-header = a header or `0 0 0`
a-cell = a cell
a-number = a number
end-of-input = the end of the input

## Errors in judge input

in-case = case { $case }: { $words }
row-too-short = row { $row } is too short: it has { $found } of { $cols } cells
row-too-long = row { $row } is too long: the header gives it { $cols } { $cols ->
        [one] cell
       *[other] cells
    }
ends-inside-case = the input ends inside this case, after { $found } of { $rows } rows
missing-row = a number stands where row { $row } of { $rows } should begin; is a row missing?
not-a-cell = { $found } is not a cell; the cells are { $cells }
near-miss = { $found } is not a cell; did you mean `{ $meant }`?
ellipsis = { $found } is not a cell; an editor may have turned `...` into it
missing-header = this row has no header above it, or the case before it has too many rows
comma = separate the header's numbers with spaces, not commas
fourth-number = the header has a fourth number; it takes only rows, columns and the { $name }
missing-number = the { $name } is missing from the header
not-a-number = the { $name } must be a whole number, but { $found } stands here
negative = the { $name } is negative
overflow = the { $name } is too large a number
zero-size = a grid cannot have zero rows or columns; the input ends with `0 0 0`
grid-too-large = a grid of { $rows }×{ $cols } is past the limit of { $limit } cells
out-of-range = the { $name } is { $found }, outside { $least } to { $most }
missing-cell = the grid has no `{ $cell }`; it needs exactly one
repeated-cell = this is a second `{ $cell }`; the grid needs exactly one
text-after-ctrl-z = text follows a Ctrl-Z, which marks the end of a file
not-exact = the statement's format has { $expected } here, not { $found }
no-cases = the statement promises at least one case before `0 0 0`
no-cells = the grid has no cells
row-differs = row { $row } differs in length from the first row
no-cell-at = { $found } at { $pos } is not a cell

## Errors in a map

map-empty = the map has no rows
map-too-large = the map is past the limit of { $limit } cells
map-too-long = the map's text is past the limit of { $bytes } bytes
not-text = { $found } is not text; save the map as UTF-8
unknown-symbol = { $found } is not a symbol of this map; { $legend }
stray-blank = a blank stands in a row whose other cells touch
ragged = row { $row } has { $found } { $found ->
        [one] cell
       *[other] cells
    }, but the first row has { $cols }
unparted = in a table or a list, each cell is one symbol or a whole number from 0 to 9, with a separator between every two
text-among-rows = text stands beside or between the map's rows; remove it, or put it on a line above or below them that does not begin like a row
row-outside-fence = this line looks like a row, but it is outside the code block that holds the map
empty-line = the empty line above this row may be a row of spaces that an editor has trimmed; delete it, or fill it with a space for each cell
second-map = a second map seems to begin here; give each map a file of its own, or join the rows if they are one map
long-size-line = numbers above a map may give its rows and columns, and nothing more
size-differs = this line gives the map's size, but the rows below it make a grid of { $rows }×{ $cols }

## Notes on what was read

titles = skipped { $count } title { $count ->
        [one] line
       *[other] lines
    }
text-after-end = ignored the text after the terminator
filled-rows = filled { $count } short { $count ->
        [one] row
       *[other] rows
    } with floor
text-below-map = ignored the text below the map
joined-rows = joined the rows on both sides of an empty line; if they are two maps, give each a file of its own, and if the line is a row, fill it in
empty-cells = read each empty cell as floor
choice = { $choice }; { $otherwise }

## Pictures

case = Case { $case }
titled = { $title }: { $headline }
too-large-for-text = (The { $rows }×{ $cols } grid is too large to draw here; use --svg DIR for a picture.)
too-large-to-draw = (The { $rows }×{ $cols } grid is too large to draw here; it is past the limit of --svg too, but --json has the details.)
too-large-for-picture = a { $rows }×{ $cols } grid is too large for a picture; the limit is { $cells } cells and { $side } to a side
arrows-too-small = The cells' own arrows are too small to draw.

## The command

type-rows = type the rows, and then press the end-of-file key
type-cases = type the rows, the columns and the { $name }, and then the grid; `0 0 0` ends the input
try-map = if this is one grid with no header, read it with --map
no-such-case = there is no case { $wanted }: the input has { $count } { $count ->
        [one] case
       *[other] cases
    }
valid-cases = { $name }: { $count } valid case(s)
cannot-read = cannot read { $path }: { $error }
cannot-write = cannot write { $path }: { $error }
cannot-write-answers = cannot write the answers: { $error }
