//! Every shader of the project is valid for every version of Vulkan.

use std::path::{Path, PathBuf};

use crate::{VERSIONS, from_mlir, from_wgsl};

const OPTIONAL: &str = "+float16,+float64,+int8,+int16,+int64,+storage_buffer_8bit,+storage_buffer_16bit,\
                        +sampled_cube_array,+sample_rate_shading,\
                        +signed_zero_inf_nan_preserve,+denorm_preserve,+rounding_mode_rte";

fn shaders_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { shaders_in(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "wgsl")).collect()
}

#[test]
#[ignore = "needs spirv-val"]
fn every_shader_is_valid_for_each_version() {
    let shaders = shaders_in(Path::new(".."));
    assert!(shaders.iter().any(|path| path.ends_with("histogram.wgsl")));
    let standard_ops = std::fs::read_to_string("../../tests/cases/spv/standard_ops.mlir").unwrap();
    let precise = standard_ops.replace("@main() {", "@main() attributes {shader.precise} {");
    let targets = VERSIONS.map(|version| Some(format!("{version},{OPTIONAL}")));
    for target in targets.iter().chain([&None]).map(Option::as_deref) {
        for passes in ["", "inline, cse, lower-to-spv-intrinsics, canonicalize, cse"] {
            for path in &shaders {
                println!("{} after `{passes}`", path.display());
                from_wgsl(target, &std::fs::read_to_string(path).unwrap(), passes);
            }
            for text in [&standard_ops, &precise] {
                from_mlir(target, text, passes);
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn an_old_validator_is_refused() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("old-validator");
    let program = folder.join("spirv-val");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(&program, "#!/bin/sh\necho 'SPIRV-Tools v2023.1 unknown hash'\n").unwrap();
    std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o755)).unwrap();

    let mut this_test = std::process::Command::new(std::env::current_exe().unwrap());
    let output =
        this_test.args(["--ignored", "every_shader_is_valid"]).env("PATH", &folder).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stdout).contains("v2023.1 is too old"));
}
