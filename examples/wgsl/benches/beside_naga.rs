//! Times our verify, lower and emit beside naga's validate and write, in alternation, on the same shaders.
//!
//! `cargo bench -p opweave-wgsl --features bench -- FOLDER...` takes every `.wgsl` below the folders. Both sides
//! start from a module in memory, run on one thread, clamp indices and zero workgroup memory. They keep their
//! tables from one shader to the next, but begin each round over all shaders afresh. Our clamps are made by the
//! import, so its time is shown too.

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{ValidationFlags, Validator};
use opweave::prelude::*;
use opweave_spirv::LowerToSpvIntrinsics;
use opweave_spirv::emit::Emitter;
use opweave_wgsl::{CAPABILITIES, Shader};

const ROUNDS: usize = 30;
const STEPS: [&str; 6] = [
    "naga: validate",
    "naga: write",
    "opweave: verify",
    "opweave: lower",
    "opweave: emit",
    "opweave: import",
];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn find_shaders(path: &Path, found: &mut Vec<PathBuf>) -> Outcome<()> {
    if path.is_dir() {
        return std::fs::read_dir(path)?.try_for_each(|entry| find_shaders(&entry?.path(), found));
    }
    found.extend(path.extension().is_some_and(|extension| extension == "wgsl").then(|| path.into()));
    Ok(())
}

/// Runs a step, and lowers `best` to its time.
fn timed<T>(best: &mut Duration, step: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(step());
    *best = start.elapsed().min(*best);
    result
}

struct Contestants {
    ctx: Context,
    validator: Validator,
    writer: spv::Writer,
    emitter: Emitter,
}

impl Contestants {
    fn new() -> Outcome<Self> {
        let restrict = BoundsCheckPolicy::Restrict;
        let options = spv::Options {
            lang_version: (1, 3),
            flags: spv::WriterFlags::empty(),
            force_loop_bounding: false,
            bounds_check_policies: BoundsCheckPolicies {
                index: restrict,
                buffer: restrict,
                image_load: restrict,
                ..Default::default()
            },
            ..Default::default()
        };
        Ok(Self {
            ctx: Context::new(&[&opweave_spirv::DIALECT]).threaded(false),
            validator: Validator::new(ValidationFlags::all(), CAPABILITIES),
            writer: spv::Writer::new(&options)?,
            emitter: Emitter::default(),
        })
    }

    /// Lowers `best` to the time of each step.
    fn race(&mut self, (module, shader): &(naga::Module, Shader), best: &mut [Duration; 6]) -> Outcome<()> {
        let [validate, write, verify, lower, emit, import] = best;
        let info = timed(validate, || self.validator.validate(module))?;
        let mut words = Vec::new();
        timed(write, || self.writer.write(module, &info, None, &None, &mut words))?;

        let mut ir = timed(import, || shader.import_unverified(&self.ctx))?;
        let root = ir.root().id();
        timed(verify, || ir.verify())?;
        timed(lower, || LowerToSpvIntrinsics {}.run(&mut ir, root))?;
        timed(emit, || self.emitter.emit(&ir))?;
        Ok(())
    }
}

/// The shader as each side takes it, if both can compile it.
fn load(path: &Path) -> Outcome<(naga::Module, Shader)> {
    let text = std::fs::read_to_string(path)?;
    let forms = (naga::front::wgsl::parse_str(&text)?, Shader::parse("shader", &text)?);
    let is_external = |ty: &naga::Type| {
        matches!(ty.inner, naga::TypeInner::Image { class: naga::ImageClass::External, .. })
    };
    if !forms.0.overrides.is_empty() || forms.0.types.iter().any(|(_, ty)| is_external(ty)) {
        return Err("naga's writer takes no `override` and no `texture_external`".into());
    }
    Contestants::new()?.race(&forms, &mut [Duration::MAX; 6]).map(|()| forms)
}

fn main() -> Outcome<()> {
    let mut folders: Vec<PathBuf> =
        std::env::args().skip(1).filter(|word| word != "--bench").map(Into::into).collect();
    if folders.is_empty() {
        folders.push(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/shaders"));
    }
    let mut paths = Vec::new();
    folders.iter().try_for_each(|folder| find_shaders(folder, &mut paths))?;
    paths.sort();
    let load =
        |path: &PathBuf| load(path).inspect_err(|error| eprintln!("left out {}: {error}", path.display()));
    let mut shaders: Vec<_> = paths.iter().flat_map(load).map(|forms| (forms, [Duration::MAX; 6])).collect();
    for _ in 0..ROUNDS {
        let mut contestants = Contestants::new()?;
        shaders.iter_mut().try_for_each(|(forms, best)| contestants.race(forms, best))?;
    }
    let (mut totals, mut ratios) = ([0.0; 6], Vec::new());
    let ratio = |times: &[f64]| (times[0] + times[1]) / (times[2] + times[3] + times[4]);
    for times in shaders.iter().map(|(_, best)| best.map(|time| time.as_secs_f64() * 1e6)) {
        totals.iter_mut().zip(times).for_each(|(total, time)| *total += time);
        ratios.push(ratio(&times));
    }
    ratios.sort_by(f64::total_cmp);
    let (least, median) =
        ratios.first().zip(ratios.get(ratios.len() / 2)).ok_or("there is no shader to time")?;
    println!("| Step | µs for {} shaders |\n|---|---|", ratios.len());
    STEPS.iter().zip(totals).for_each(|(step, total)| println!("| {step} | {total:.0} |"));
    println!(
        "\nValidate and write over verify, lower and emit: {:.2} in all, {median:.2} at the median, {least:.2} at least",
        ratio(&totals)
    );
    Ok(())
}
