/// All that the engine knows of a maze. Cells are numbered row by row.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
    /// The open cell where routes begin.
    pub start: usize,
    /// The open cell where they end.
    pub door: usize,
    /// A bit for each cell, set if it is a wall.
    pub walls: Vec<u64>,
}

impl Layout {
    pub(crate) fn size(&self) -> usize {
        self.rows * self.cols
    }

    pub(crate) fn is_open(&self, cell: usize) -> bool {
        self.walls[cell / 64] >> (cell % 64) & 1 == 0
    }

    pub(crate) fn open_cells(&self) -> usize {
        self.size() - self.walls.iter().map(|word| word.count_ones() as usize).sum::<usize>()
    }

    /// The times that the chessboard colours of the ends and the size of the maze allow.
    pub fn conceivable_times(&self) -> impl Iterator<Item = usize> + use<> {
        let Self { cols, start, door, .. } = *self;
        let manhattan = (start / cols).abs_diff(door / cols) + (start % cols).abs_diff(door % cols);
        (manhattan..self.size()).step_by(2)
    }
}
