//! C and C++, as today's compilers take them, or else as Visual C++ and Dev-C++ did.
//!
//! | Module | Job |
//! | --- | --- |
//! | `standards`, `dialects` | the ways to read a source |
//! | `compiler` | the compiler and its options |
//! | `build` | finds the first reading that builds |
//! | `headers`, `prelude` | compile headers once: for a class, and for one program's drafts |

mod build;
mod compiler;
mod dialects;
mod headers;
mod prelude;
mod standards;

pub use self::build::build;
pub use self::compiler::{C_COMPILERS, CPP_COMPILERS, Reading, stack_option};
pub use self::headers::Headers;
pub use self::prelude::Prelude;
