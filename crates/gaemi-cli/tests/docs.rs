//! Every `console` block of the README and the docs is run, from the repository's root.

#[test]
fn the_examples_in_the_docs_run() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new()
        .register_bin("gaemi", std::path::Path::new(env!("CARGO_BIN_EXE_gaemi")))
        .env("COLUMNS", "100")
        .case("README.md")
        .case("docs/*.md");
}
