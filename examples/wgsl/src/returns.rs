//! Lets a function with a result end in a loop that only a `return` leaves.
//!
//! WGSL allows that, but naga's parser puts a `return` without a value after the loop, which its validator refuses.

use naga::{Block, Module, Statement};

pub(crate) fn remove_unreachable(module: &mut Module) {
    let functions = module.functions.iter_mut().map(|(_, function)| function);
    let functions = functions.chain(module.entry_points.iter_mut().map(|entry| &mut entry.function));
    functions.filter(|function| function.result.is_some()).for_each(|function| trim(&mut function.body));
}

/// Goes to each place where the function may end.
fn trim(block: &mut Block) {
    match &mut block[..] {
        [.., Statement::Loop { body, break_if: None, .. }, Statement::Return { value: None }]
            if !breaks(body) =>
        {
            block.cull(block.len() - 1..);
        }
        [.., Statement::Block(inner)] => trim(inner),
        [.., Statement::If { accept, reject, .. }] => [accept, reject].into_iter().for_each(trim),
        [.., Statement::Switch { cases, .. }] => cases.iter_mut().for_each(|case| trim(&mut case.body)),
        _ => {}
    }
}

/// Whether a `break` in `block` leaves the loop around it.
fn breaks(block: &Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Break => true,
        Statement::Block(inner) => breaks(inner),
        Statement::If { accept, reject, .. } => breaks(accept) || breaks(reject),
        _ => false,
    })
}
