//! The entry point that hydrates the console in the browser.
#![cfg(target_arch = "wasm32")]
#![recursion_limit = "256"]

/// Called by the page's script once the module has loaded.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(app::App);
}
