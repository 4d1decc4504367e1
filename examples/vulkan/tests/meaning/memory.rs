//! Whole structs and arrays on their way between a buffer and the other address spaces.

use crate::{VERSIONS, from_mlir, from_wgsl, run_once};

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn aggregates_pass_through_every_address_space() {
    let text = "
        struct Item { @size(8) a: u32, m: mat2x2f, short: array<u32, 2> }
        struct Whole { items: array<Item, 10>, long: array<array<u32, 70>, 2> }
        @group(0) @binding(0) var<storage, read_write> pair: array<Whole, 2>;
        var<workgroup> in_workgroup: Whole;
        var<private> in_private: array<Item, 10>;
        fn with_items(whole: Whole) -> Whole { return Whole(in_private, whole.long); }
        @compute @workgroup_size(1) fn main() {
            var local = pair[0];
            in_private = pair[0].items;
            in_workgroup = local;
            pair[1] = with_items(workgroupUniformLoad(&in_workgroup));
        }";
    let words_of_whole = 10 * 8 + 2 * 70;
    let before: Vec<_> = (0..2 * words_of_whole as u32).map(|word| 0x4000_0000 + word).collect();
    let is_padding = |word: usize| word < 80 && word % 8 == 1;
    for version in VERSIONS {
        let after = run_once(&from_wgsl(Some(version), text, ""), &before);
        for word in 0..words_of_whole {
            let source = if is_padding(word) { words_of_whole + word } else { word };
            assert_eq!(after[words_of_whole + word], before[source], "word {word} on {version}");
        }
    }
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn a_buffer_holds_32_bits_of_a_wide_index() {
    let text = "
        !pair = !shader.array<index, 2>
        shader.global @pair group(0) binding(0) : !shader.ptr<storage, !pair>
        func.func @main() {
          %at = shader.address_of @pair : !shader.ptr<storage, !pair>
          %old = shader.load %at : !shader.ptr<storage, !pair>
          %a = shader.extract %old[0] : !pair
          %b = shader.extract %old[1] : !pair
          %shifted = arith.shrui %a, %b : index
          %new = shader.construct %b, %shifted : (index, index) -> !pair
          shader.store %new, %at : !shader.ptr<storage, !pair>
          return
        }
        shader.entry_point compute @main workgroup_size [1, 1, 1]";
    for version in VERSIONS {
        let binary = from_mlir(Some(&format!("{version},+int64")), text, "");
        assert_eq!(run_once(&binary, &[u32::MAX, 60]), [60, 15], "{version}");
    }
}
