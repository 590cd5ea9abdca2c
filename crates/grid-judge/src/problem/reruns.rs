//! When a run is repeated.
//!
//! **For its time.** Other runs on the machine can slow a program, by up to [`MOST_SLOWDOWN`] times,
//! but never speed it up. So a run beside others counts only if that cannot have decided it:
//!
//! ```text
//! 0 ───────────── limit ───────────── 2 × limit ─────────────
//!   ended: it counts   run again, alone          stopped: it counts
//! ```
//!
//! A caller chooses only how long it lets the first run go on. One program's tests get a small part of
//! the limit, so that little is lost when one must be run again. A class's programs get twice the
//! limit, since to run one alone holds up all the others.
//!
//! **For its output.** To see whether a program does the same again, first [`wait_for_new_seed`].

use std::thread;
use std::time::{Duration, Instant};

use judge_runner::{Run, Runnable};

/// Programs that run side by side can halve each other's speed.
pub const MOST_SLOWDOWN: u32 = 2;

/// `srand(time(0))` gives the same numbers for a whole second. This is a second and a margin.
const SEED_LIFETIME: Duration = Duration::from_millis(1050);

/// Whether `run`, which was made beside others and given the time `allowed`, stands as a run under
/// `limit`. If it does not, the program must be run again while no other runs.
pub fn stands(run: &Run, allowed: Duration, limit: Duration) -> bool {
    if run.has_timed_out() {
        allowed >= MOST_SLOWDOWN * limit
    } else {
        run.time + run.idle <= limit
    }
}

/// Waits until a program that seeds its random numbers from the clock gets another seed than it got
/// at the time `since`. A program that cannot read the clock is not waited for.
pub fn wait_for_new_seed(program: &dyn Runnable, since: Instant) {
    if program.may_read_clock() {
        thread::sleep(SEED_LIFETIME.saturating_sub(since.elapsed()));
    }
}

#[test]
fn a_run_beside_others_stands_only_if_they_cannot_have_decided_it() {
    let limit = Duration::from_secs(1);
    for (millis, allowed, is_final) in [
        (50, 100, true),
        (150, 100, false),
        (900, 2000, true),
        (1500, 2000, false),
        (2100, 2000, true),
    ] {
        let allowed = Duration::from_millis(allowed);
        let run = Run::simulated(String::new(), Duration::from_millis(millis), allowed);
        assert_eq!(stands(&run, allowed, limit), is_final, "{millis} ms of {allowed:?}");
    }
}
