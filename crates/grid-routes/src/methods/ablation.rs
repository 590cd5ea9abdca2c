//! Lets a benchmark leave a method out, to show what it is worth.

/// The method, or [`ROOMS`], that this build lacks. Only the benchmark turns the feature on.
pub const WITHOUT: Option<&str> =
    if cfg!(feature = "ablation") { option_env!("GRID_ROUTES_WITHOUT") } else { None };
/// The name of a bound within `long-routes`.
pub const ROOMS: &str = "rooms";
