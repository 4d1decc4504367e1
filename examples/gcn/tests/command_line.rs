//! The `gcn` program.

use std::process::Command;

/// The exit code, the output and the errors.
fn gcn(arguments: &[&str]) -> (Option<i32>, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_gcn")).args(arguments).output().unwrap();
    let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), printed, errors)
}

#[test]
fn a_target_shortens_the_list() {
    let (all, some) = (gcn(&["--list"]).1, gcn(&["--list", "--target", "gfx803"]).1);
    assert!(all.contains("v_add3_u32") && !some.contains("v_add3_u32") && some.contains("v_add_f32"));
}

#[test]
fn compiles_a_file_to_assembly_or_to_mlir() {
    let (code, assembly, _) = gcn(&["--target=gfx900", "kernels.mlir"]);
    assert_eq!((code, assembly.lines().next()), (Some(0), Some("address:")));
    assert!(gcn(&["--target=gfx900", "--emit-mlir", "kernels.mlir"]).1.contains("gcn.v_add3_u32 %"));
}

#[test]
fn refuses_an_unknown_target_and_a_missing_file() {
    let (code, printed, errors) = gcn(&["--list", "--target", "gfx9000"]);
    assert_eq!((code, &*printed), (Some(1), ""));
    assert!(errors.contains("there is no processor `gfx9000`") && errors.contains("gfx90a"), "{errors}");
    assert!(gcn(&["--target=gfx900", "missing.mlir"]).2.starts_with("error: cannot read `missing.mlir`"));
}
