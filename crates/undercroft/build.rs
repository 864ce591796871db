//! Sets `cfg(optimize_for_size)` at `opt-level` "s" and "z".
//!
//! Hot paths force inlining for speed. rustc obeys that at every level, which would enlarge the page's
//! first download.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimize_for_size)");
    if matches!(std::env::var("OPT_LEVEL").as_deref(), Ok("s" | "z")) {
        println!("cargo::rustc-cfg=optimize_for_size");
    }
}
