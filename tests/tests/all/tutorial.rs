//! The tutorial shows exactly the crate `examples/tutorial`, whose own tests compile and run it.

use std::fs::read_to_string;

use opweave::testing::same_text;

fn blocks(language: &str) -> Vec<String> {
    let page = read_to_string("../docs/tutorial.md").unwrap();
    let opening = format!("```{language}\n");
    page.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

fn file(path: &str) -> String {
    read_to_string(format!("../examples/tutorial/{path}")).unwrap()
}

#[test]
fn its_blocks_are_the_files_of_the_crate() {
    let code = ["src/lib.rs", "src/main.rs", "tests/jobs.rs"].map(file).join("\n");
    same_text(&blocks("rust").join("\n"), &code).unwrap();
    assert_eq!(blocks("mlir"), [file("tests/cases/queues.mlir")]);
    assert!(file("tests/cases/queues.mlir.out").contains(&blocks("text")[0]));
}
