//! What the fuzz targets share. Run one with `fuzz/run parser`, `verifier` or `passes`.

mod mutate;

pub use mutate::mutated_case;
use opweave::attrs::BString;
use opweave::prelude::*;

const GENERIC: PrintOptions = PrintOptions { generic: true, locations: false, assume_verified: true };
const CUSTOM: PrintOptions = PrintOptions { generic: false, ..GENERIC };

/// A context of its own for each input, so that nothing piles up.
pub fn context() -> Context {
    Context::new(&[&opweave_standard::DIALECT, &opweave_vector::DIALECT, &opweave_acc::DIALECT])
        .allow_unregistered(true)
}

/// Valid IR must read back from each form, print the same again, and keep every op, operand and type.
pub fn check_round_trip(ir: &Ir<'_>) {
    for options in [CUSTOM, GENERIC, PrintOptions { locations: true, ..CUSTOM }] {
        let text = printed(ir, options);
        let again = Ir::parse(ir.ctx(), Source::new("again", &text))
            .unwrap_or_else(|errors| panic!("unreadable: {errors}\n{text}"));
        let printed = printed(&again, options);
        // What is written without a location gets the one that it was read at.
        assert!(options.locations || printed == text, "reads back otherwise:\n{text}\n{printed}");
        assert!(outline(&again) == outline(ir), "loses something:\n{}\n{text}", ir.to_text(GENERIC));
    }
}

fn printed(ir: &Ir<'_>, options: PrintOptions) -> BString {
    let mut text = Vec::new();
    ir.print(&mut text, options).expect("writing to memory cannot fail");
    text.into()
}

fn outline(ir: &Ir<'_>) -> Vec<(String, Vec<Type>, usize)> {
    let types = |op: OpRef<'_>| op.operands().types().chain(op.results().types()).collect();
    ir.root().walk().map(|op| (op.name().to_string(), types(op), op.discardable_attrs().len())).collect()
}
