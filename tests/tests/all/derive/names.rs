//! Names for the arguments of blocks. They are numbered as those of MLIR's `linalg.generic` are.

use opweave::text::ArgumentNames;

use super::*;

#[derive(Op)]
#[op(name = "t.stencil", traits(no_terminator), format = "$inputs $body attr-dict")]
struct Stencil {
    #[attr]
    inputs: u32,
    #[region]
    body: Region,
}

#[op_interface]
impl<'ir> ArgumentNames<'ir> for StencilRef<'ir> {
    fn argument_name(self, _: BlockRef<'ir>, index: usize, name: &mut String) {
        match index.cmp(&(self.inputs() as usize)) {
            std::cmp::Ordering::Less => name.push_str("in"),
            std::cmp::Ordering::Equal => name.push_str("out"),
            std::cmp::Ordering::Greater => {}
        }
    }
}

#[derive(Op)]
#[op(name = "t.each", traits(no_terminator), format = "$body `else` $rest attr-dict")]
struct Each {
    #[region(name = "in")]
    body: Region,
    #[region]
    rest: Region,
}

const TEXT: &str = r#"t.stencil 2 {
^bb0(%in: f32, %in_0: f32, %out: f32, %arg6: f32):
  t.each {
  ^bb0(%in_1: i32):
    "x.use"(%in, %in_1, %out) : (f32, i32, f32) -> ()
  } else {
  ^bb0(%arg7: i32):
  }
}"#;

#[test]
fn arguments_have_names_that_are_unique_in_their_scope() {
    assert_stable(TEXT);
}

#[test]
fn generic_form_has_only_numbers() {
    assert!(generic_text_of(&read(TEXT)).contains("^bb0(%arg6: f32, %arg7: f32, %arg8: f32, %arg9: f32)"));
}
