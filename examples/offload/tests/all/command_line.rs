//! The binary, as a user calls it.

use std::process::Command;

const ARGUMENTS: [&str; 4] = [
    "5 : index",
    "-2.0 : f32",
    "dense<[1.0, 2.0, 3.0, 4.0, 5.0]> : tensor<5xf32>",
    "dense<10.0> : tensor<6xf32>",
];

fn saxpy() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_offload"));
    command.args(["saxpy.mlir", "--entry", "saxpy"]);
    command
}

/// Standard output and standard error.
#[track_caller]
fn run(command: &mut Command, succeeds: bool) -> [String; 2] {
    let output = command.output().unwrap();
    let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(i32::from(!succeeds)), "{texts:?}");
    texts
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn prints_each_memref_and_nothing_else() {
    let [out, err] = run(saxpy().args(ARGUMENTS).arg("--print-launches"), true);
    let y = "dense<[8.000000e+00, 6.000000e+00, 4.000000e+00, 2.000000e+00, 0.000000e+00, 1.000000e+01]> : tensor<6xf32>";
    assert_eq!(out.lines().skip(1).collect::<Vec<_>>(), [y]);
    assert!(err.contains("saxpy_kernel0: gangs 256x1x1, workers 1, lanes 128"), "{err}");
    let [long, _] = run(saxpy().args(&ARGUMENTS[..3]).arg("dense<10.0> : tensor<200xf32>"), true);
    assert_eq!(long.matches("1.000000e+01").count(), 195);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn says_which_argument_is_wrong() {
    for (position, text, message) in [
        (0, "5 : i32", "takes `index` as argument 1, which has `i32`"),
        (1, "2.0 :", "cannot read argument 2"),
        (2, "dense<1.0> : tensor<2x2xf32>", "their shapes and elements must agree"),
        (3, "dense<1.0> : tensor<9223372036854775807xf32>", "smaller than 4 GiB"),
    ] {
        let mut arguments = ARGUMENTS;
        arguments[position] = text;
        let [_, err] = run(saxpy().args(arguments), false);
        assert!(err.contains(message), "{err}");
    }
    assert!(run(&mut saxpy(), false)[1].contains("takes 4 arguments, not 0"));
}

#[test]
fn without_a_driver_it_compiles_and_says_what_to_install() {
    let folder = tempfile::tempdir().unwrap();
    let (nothing, binary) = (folder.path().join("none.json"), folder.path().join("saxpy.spv"));
    let mut command = saxpy();
    command.envs([("VK_DRIVER_FILES", &nothing), ("VK_ICD_FILENAMES", &nothing)]);
    let [out, err] = run(command.args(ARGUMENTS).arg("--print-ir").arg("--save-spirv").arg(&binary), false);
    assert_eq!(out, "");
    for part in [
        "// after lower-vector-mask",
        "// after convert-acc-to-shader",
        "kernel.launch",
        "mesa-vulkan-drivers",
    ] {
        assert!(err.contains(part), "`{part}` is not in {err}");
    }
    assert!(std::fs::read(binary).unwrap().starts_with(&0x0723_0203_u32.to_le_bytes()));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn arguments_can_give_the_launch_shape() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "func.func @f(%gangs: index, %workers: i32, %half: i64) {
      %lanes = arith.addi %half, %half : i64
      acc.parallel num_gangs({%gangs : index}) num_workers(%workers : i32) vector_length(%lanes : i64) {
        acc.yield
      }
      return
    }";
    std::fs::write(&file, text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_offload"));
    command.arg(file.path()).args(["--entry", "f", "--print-launches", "7 : index", "3 : i32", "5 : i64"]);
    let [_, err] = run(&mut command, true);
    assert!(err.contains("gangs 7x1x1, workers 3, lanes 10"), "{err}");
}
