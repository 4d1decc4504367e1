//! The library of shuffle masks, alone and against LLVM.

use std::fmt::Write;
use std::process::Command;

use opweave::prelude::*;
use opweave_tests::{context, llvm, run_with_input};
use opweave_vector::shuffles::{ShuffleMask, from_constant, to_constant};

fn kinds(lanes: &[i64], source_len: i64) -> String {
    let kinds = ShuffleMask::new(lanes, source_len).unwrap().kinds();
    kinds.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// Every mask of `len` lanes.
fn all_masks(len: u32, source_len: i64) -> impl Iterator<Item = Vec<i64>> {
    let choices = 2 * source_len + 1;
    (0..choices.pow(len)).map(move |code| (0..len).map(|at| code / choices.pow(at) % choices - 1).collect())
}

/// A mask of some kind, since one that is random throughout has none, with some lanes poisoned or spoilt.
fn random_mask(rng: &mut fastrand::Rng) -> (Vec<i64>, i64) {
    let n = if rng.bool() { 1 << rng.u32(2..7) } else { rng.i64(5..70) };
    let (factor, start, width) = (rng.i64(2..=4), rng.i64(0..n), rng.i64(1..=n));
    let len = rng.choice([n, n, n, 2 * n, factor * n, factor * width, width]).unwrap();
    let (shape, group, source) = (rng.u32(0..11), 1 << (factor - 1), n * rng.i64(0..2));
    let (poisoned, spoilt) = (rng.choice([0.0, 0.1, 0.8]).unwrap(), rng.choice([0.0, 0.0, 0.02]).unwrap());
    let lane = |at: i64| {
        let exact = match shape {
            0 => source + at,
            1 => source + n - 1 - at,
            2 => source,
            3 => at + n * rng.i64(0..2),
            4 => start % 2 + at - at % 2 + at % 2 * n,
            5 => start + at,
            6 if (start..start + width).contains(&at) => n - source + at - start,
            6 => source + at,
            7 => at / factor,
            8 => at / factor + at % factor * width,
            9 => start % factor + at * factor,
            _ => at - at % group + (at + start) % group,
        };
        match rng.f64() {
            chance if chance < spoilt => rng.i64(0..2 * n),
            chance if chance < poisoned || !(0..2 * n).contains(&exact) => -1,
            _ => exact,
        }
    };
    ((0..len).map(lane).collect(), n)
}

#[test]
fn each_kind_is_found_with_its_parameters() {
    let samples: &[(&[i64], i64, &str)] = &[
        (&[4, -1, 6, 7], 4, "identity"),
        (&[0, 1, -1], 2, "identity_with_padding"),
        (&[4, 5], 4, "identity_with_extract"),
        (&[0, 1, -1, 3], 2, "concat"),
        (&[2, 1, 0], 3, "reverse"),
        (&[3, 3, -1], 3, "zero_splat"),
        (&[0, 5, 6, 3], 4, "select"),
        (&[1, 5, 3, 7], 4, "transpose"),
        (&[-1, 4, 5, 6], 4, "splice(3)"),
        (&[6, 7], 4, "extract_subvector(2)"),
        (&[0, 4, 5, 3], 4, "insert_subvector(1,2)"),
        (&[0, -1, 1, 1, 2, 2], 3, "replication(2,3)"),
        (&[1, 0, -1, -1, 0, 1], 2, "one_use_single_source"),
        (&[0, 2, 5, 1, 3, 6], 4, "interleave(0,2,5)"),
        (&[2, 5], 4, "deinterleave(3,2)"),
        (&[3, 0, 1, 2], 4, "bit_rotate(4,8)"),
    ];
    for &(lanes, source_len, kind) in samples {
        let found = kinds(lanes, source_len);
        assert!(found.split(' ').any(|other| other == kind), "{lanes:?} is `{found}`, without `{kind}`");
    }
    assert_eq!(kinds(&[4, 0, 0, 5, 1], 3), "");
}

#[test]
fn only_lanes_of_the_sources_are_valid() {
    for (lanes, source_len) in [(&[][..], 4), (&[8], 4), (&[-2], 4), (&[-1], 0), (&[0], i64::MAX)] {
        assert_eq!(ShuffleMask::new(lanes, source_len), None);
    }
    let scalable = |lanes: &Vec<i64>| ShuffleMask::new(lanes, 2).unwrap().is_valid_for_scalable();
    assert_eq!(all_masks(2, 2).filter(scalable).collect::<Vec<_>>(), [[-1, -1], [0, 0]]);
}

#[test]
fn a_commuted_mask_takes_the_same_lanes_from_swapped_sources() {
    let take = |sources: &str, lanes: &[i64]| -> Vec<_> {
        lanes.iter().map(|&lane| sources.chars().nth(usize::try_from(lane).ok()?)).collect()
    };
    for lanes in all_masks(3, 3) {
        assert_eq!(take("abcxyz", &lanes), take("xyzabc", &ShuffleMask::new(&lanes, 3).unwrap().commuted()));
    }
}

#[test]
fn a_run_is_exact_where_llvm_is_lenient() {
    let mask = ShuffleMask::new(&[-1, 0, 2], 4).unwrap();
    assert_eq!((mask.extract_subvector(), mask.run_in_source()), (Some(0), None));
}

#[test]
fn a_mask_survives_being_a_constant() {
    let ctx = context();
    for lanes in all_masks(3, 2) {
        let mask = ShuffleMask::new(&lanes, 2).unwrap();
        for is_scalable in [false, true] {
            let back =
                to_constant(&ctx, mask, is_scalable).and_then(|(attr, ty)| from_constant(&ctx, attr, ty));
            assert_eq!(back.as_ref(), (!is_scalable || mask.is_valid_for_scalable()).then_some(&lanes));
        }
    }
    let shown = |lanes: &[i64], is_scalable| {
        let constant = to_constant(&ctx, ShuffleMask::new(lanes, 1 << 40).unwrap(), is_scalable);
        constant.map(|(attr, _)| ctx.show(attr).to_string())
    };
    assert_eq!(shown(&[3, -1], false).unwrap(), "dense<[3, -1]> : vector<2xi32>");
    assert_eq!(shown(&[0, 0], true).unwrap(), "dense<0> : vector<[2]xi32>");
    assert_eq!(shown(&[-1, -1], true).unwrap(), "#ub.poison");
    assert_eq!(shown(&[1 << 31], false), None);

    let ty = Type::vector(&ctx, &[2], Type::I32);
    assert_eq!(from_constant(&ctx, ApInt::new(32, -2).to_splat(&ctx, ty).unwrap(), ty), None);
}

#[test]
#[ignore = "needs a C++ compiler and LLVM's headers"]
fn kinds_agree_with_llvm() {
    let folder = tempfile::tempdir().unwrap();
    let oracle = folder.path().join("oracle");
    let config = |flag| String::from_utf8(llvm("llvm-config").arg(flag).output().unwrap().stdout).unwrap();
    let (include, lib) = (config("--includedir"), config("--libdir"));
    let built = Command::new("c++")
        .args([
            "-std=c++17",
            "-fno-rtti",
            "tests/all/shuffle_oracle.cpp",
            "-I",
            include.trim(),
            "-L",
            lib.trim(),
        ])
        .args(["-lLLVM", &format!("-Wl,-rpath,{}", lib.trim()), "-o"])
        .arg(&oracle)
        .status();
    assert!(built.unwrap().success());

    let small =
        (1..=4).flat_map(|n| (1..=6).flat_map(move |len| all_masks(len, n)).map(move |lanes| (lanes, n)));
    let mut rng = fastrand::Rng::with_seed(1);
    let masks: Vec<_> = small.chain((0..20_000).map(|_| random_mask(&mut rng))).collect();
    let mut input = String::new();
    for (lanes, source_len) in &masks {
        std::iter::once(source_len).chain(lanes).for_each(|number| write!(input, "{number} ").unwrap());
        input.push('\n');
    }
    let answers = String::from_utf8(run_with_input(&mut Command::new(oracle), input).stdout).unwrap();
    assert_eq!(answers.lines().count(), masks.len());
    for ((lanes, source_len), answer) in masks.iter().zip(answers.lines()) {
        assert_eq!(
            kinds(lanes, *source_len),
            answer.split_once('\t').unwrap().1,
            "{lanes:?} over {source_len}"
        );
    }
    println!("compared {} masks", masks.len());
}
