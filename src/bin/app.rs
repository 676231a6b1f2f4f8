//! The one WebAssembly module. `public/boot.js` starts it in the page and in every worker.

fn main() {
    #[cfg(target_arch = "wasm32")]
    benchscope_page::browser::start(benchscope_page::ui::mount);
}
