//! WGSL's behavior analysis: the ways in which control can leave a statement.

use naga::{Block, Module, Statement};

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Behaviors: u8 {
        const NEXT = 1;
        const BREAK = 1 << 1;
        const CONTINUE = 1 << 2;
        const RETURN = 1 << 3;
    }
}

impl Behaviors {
    /// Those of a sequence of two statements.
    pub(crate) fn then(self, next: Self) -> Self {
        if self.contains(Self::NEXT) { (self - Self::NEXT) | next } else { self }
    }

    /// Those of a switch whose cases have these.
    pub(crate) fn of_switch(self) -> Self {
        if self.contains(Self::BREAK) { (self - Self::BREAK) | Self::NEXT } else { self }
    }

    /// Whether the body of a loop that has these gets to the continuing block.
    pub(crate) fn continues(self) -> bool {
        self.intersects(Self::NEXT | Self::CONTINUE)
    }

    /// Those of a loop whose body has these.
    pub(crate) fn of_loop(self, has_break_if: bool) -> Self {
        let breaks = self.contains(Self::BREAK) || (has_break_if && self.continues());
        (self & Self::RETURN) | if breaks { Self::NEXT } else { Self::empty() }
    }
}

/// naga's parser puts a `return` without a value wherever the text of a function ends, and its validator refuses that
/// in a function with a result. This removes those that cannot be reached. Other dead code stays, and is validated.
pub(crate) fn remove_unreachable_returns(module: &mut Module) {
    let functions = module.functions.iter_mut().map(|(_, function)| function);
    let functions = functions.chain(module.entry_points.iter_mut().map(|entry| &mut entry.function));
    functions
        .filter(|function| function.result.is_some())
        .for_each(|function| _ = trim(&mut function.body, true));
}

fn trim(block: &mut Block, is_reached: bool) -> Behaviors {
    let last = block.span_iter().last();
    let ends_implicitly =
        matches!(last, Some((Statement::Return { value: None }, span)) if !span.is_defined());
    let (mut behaviors, written) = (Behaviors::NEXT, block.len() - usize::from(ends_implicitly));
    for statement in &mut block[..written] {
        let is_reached = is_reached && behaviors.contains(Behaviors::NEXT);
        behaviors = behaviors.then(match statement {
            Statement::Break => Behaviors::BREAK,
            Statement::Continue => Behaviors::CONTINUE,
            Statement::Return { .. } => Behaviors::RETURN,
            Statement::Block(inner) => trim(inner, is_reached),
            Statement::If { accept, reject, .. } => trim(accept, is_reached) | trim(reject, is_reached),
            Statement::Switch { cases, .. } => {
                let bodies = cases.iter_mut().filter(|case| !case.fall_through);
                bodies.map(|case| trim(&mut case.body, is_reached)).collect::<Behaviors>().of_switch()
            }
            Statement::Loop { body, break_if, .. } => trim(body, is_reached).of_loop(break_if.is_some()),
            _ => Behaviors::NEXT,
        });
    }
    if !(is_reached && behaviors.contains(Behaviors::NEXT)) {
        block.cull(written..);
    }
    behaviors
}
