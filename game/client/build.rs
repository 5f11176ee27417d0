//! Rebuilds the client when its built-in art changes, and gives the Windows program its icon.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=../../assets");
    println!("cargo::rerun-if-changed=packaging/peercade.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let mut resources = winresource::WindowsResource::new();
    resources.set_icon("packaging/peercade.ico");
    // The description is what the firewall's question and the task manager call it.
    resources.set("ProductName", "Peercade").set("FileDescription", "Peercade").compile()
}
