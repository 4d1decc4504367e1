//! Private copies and reductions, all made by inlining their recipes.
//!
//! A reduction goes up in steps, each in a fixed order, so a launch shape always gives the same bits: the threads of
//! a gang combine their copies, each gang leaves its result in a buffer, and a second kernel combines those.

use opweave::prelude::*;
use opweave_acc::{
    ComputeClausesRef, FirstprivateRecipeRef, FirstprivateRef, LoopRef, PrivateRecipeRef, PrivateRef,
    ReductionRecipeRef, ReductionRef,
};

use opweave_standard::arith::{AndI, IntPredicate, ShRUI};

use super::allocation::{Owner, Size, Variable};
use super::memory::View;
use super::{Buffer, Item, Parameter, Translated, Translator};
use crate::implicit::Firstprivate;
use crate::plan::Spread;
use crate::variables::{Access, accesses, is_inside, original, root, without_clauses};
use crate::{Arithmetic, Header, Window};

/// The operands of `private`, `firstprivate` and `reduction`.
#[derive(Default)]
pub(super) struct Copies(Vec<Value>);

impl Copies {
    pub(super) fn of_construct(op: ComputeClausesRef<'_>) -> Self {
        Self([op.private(), op.firstprivate(), op.reduction()].into_iter().flatten().collect())
    }

    pub(super) fn of_loop(op: LoopRef<'_>) -> Self {
        Self([op.private(), op.firstprivate(), op.reduction()].into_iter().flatten().collect())
    }
}

/// A reduction whose construct has begun.
#[derive(Clone)]
pub(super) struct Reduction<'s> {
    op: ReductionRef<'s>,
    recipe: ReductionRecipeRef<'s>,
    /// What the code inside adds to.
    copy: View,
    /// What that is combined into.
    target: View,
}

/// A reduction that gangs leave their results for.
pub(super) struct Partial<'s> {
    op: ReductionRef<'s>,
    recipe: ReductionRecipeRef<'s>,
    number: usize,
    element: Type,
    sizes: Vec<Size>,
}

/// What must be undone or finished when a construct ends.
#[derive(Default)]
struct Scope<'s> {
    /// The regions that free copies, with their arguments.
    destructors: Vec<(RegionRef<'s>, [Item; 2])>,
    /// Variables of the gang that a variable of the thread stands in for.
    replaced: Vec<(usize, Variable)>,
    /// Values that name a copy for now, with what they named before.
    renamed: Vec<(Value, Option<Item>)>,
}

impl<'s> Translator<'s, '_> {
    /// Runs `work` between the start and the end of the current op: a loop with this spread, or else the construct.
    pub(super) fn with_copies(
        &mut self,
        copies: &Copies,
        spread: Option<Spread>,
        work: impl FnOnce(&mut Self) -> Translated,
    ) -> Translated {
        let parts_ways = self.is_together && spread.is_some_and(|spread| spread.lanes);
        let (outer, mut scope) = (self.reductions.len(), Scope::default());
        if parts_ways {
            self.barrier()?;
            (self.is_together, self.is_in_lanes) = (false, true);
        }
        let is_exclusive = parts_ways || !self.is_in_lanes;
        for &copy in &copies.0 {
            let op = self.source.value(copy).defining_op().unwrap_or(self.op);
            self.at(op, |t| t.make_copy(copy, spread, is_exclusive, &mut scope))?;
        }
        if parts_ways {
            self.privatize(outer, &mut scope)?;
        }
        work(self)?;
        let reductions = self.reductions.split_off(outer);
        for (position, variable) in scope.replaced {
            self.variables[position] = variable;
        }
        for (value, item) in scope.renamed.into_iter().rev() {
            self.items.remove(&value);
            self.items.extend(item.map(|item| (value, item)));
        }
        if parts_ways {
            (self.is_together, self.is_in_lanes) = (true, false);
            self.barrier()?;
        }
        for Reduction { op, recipe, copy, target } in reductions {
            self.at(*op, |t| match parts_ways {
                true => t.combine_threads(recipe, &target, &copy),
                false => t.by_one(|t| t.combine(recipe, &target, &copy)),
            })?;
        }
        let was_together = self.is_together;
        self.is_together &= !parts_ways;
        scope
            .destructors
            .iter()
            .try_for_each(|(region, arguments)| self.inline(*region, arguments).map(drop))?;
        self.is_together = was_together;
        Ok(())
    }

    /// Makes the gang's copy of a scalar that no clause names. It needs no recipe, and arrives as a parameter.
    pub(super) fn copy_scalar(&mut self, scalar: &Firstprivate) -> Translated {
        let element = self.scalar_type(self.source.type_of(scalar.names[0]).element(self.ctx()))?;
        let word = self.parameter(Parameter::Content(scalar.names[0]))?;
        let value = self.reinterpret(word, element);
        let make = |t: &mut Self| {
            let view = t.allocate(element, &[])?;
            t.by_one(|t| {
                t.store(&view, &[], value);
                Ok(())
            })?;
            Ok(view)
        };
        // What never changes needs no sharing, and so no barrier.
        let view = if scalar.is_written { make(self)? } else { self.alone(make)? };
        for &name in &scalar.names {
            self.items.extend([name, root(self.source, name)].map(|name| (name, Item::Memory(view.clone()))));
        }
        Ok(())
    }

    fn recipe<R: OpView<'s>>(&mut self, name: Option<&SymbolRef>) -> Translated<R> {
        let recipe = name.and_then(|name| self.op.resolve_symbol(name)).and_then(OpRef::cast);
        recipe.ok_or_else(|| self.refuse("it has no recipe"))
    }

    /// Inlines a recipe's region that yields a variable.
    fn yielded(&mut self, region: RegionRef<'s>, arguments: &[Item]) -> Translated<View> {
        match &self.inline(region, arguments)?[..] {
            [Item::Memory(view)] => Ok(view.clone()),
            _ => Err(self.refuse("its recipe must yield one memref")),
        }
    }

    /// Makes the copy that the current op stands for. `is_exclusive` says that nothing else in the gang runs now.
    fn make_copy(
        &mut self,
        copy: Value,
        spread: Option<Spread>,
        is_exclusive: bool,
        scope: &mut Scope<'s>,
    ) -> Translated {
        let (op, var) = (self.op, original(self.source, copy));
        let key = without_clauses(self.source, var);
        let is_host_value = spread.is_none() && key == var;
        let outer = |t: &mut Self| match is_host_value {
            true => t.host_memory(Buffer::HostValue(var), var).map(Item::Memory),
            false => t.item(var),
        };
        let (view, outer, destroy) = if let Some(op) = op.cast::<PrivateRef<'_>>() {
            let recipe: PrivateRecipeRef<'_> = self.recipe(op.recipe())?;
            let mut arguments =
                [recipe.init(), recipe.destroy()].into_iter().filter_map(|region| region.arguments().first());
            let is_needed = arguments.any(|argument| !self.source.value(argument).is_unused());
            let outer = if is_needed { outer(self)? } else { Item::Data(Vec::new()) };
            (self.yielded(recipe.init(), std::slice::from_ref(&outer))?, outer, Some(recipe.destroy()))
        } else if let Some(op) = op.cast::<FirstprivateRef<'_>>() {
            let (recipe, outer) = (self.recipe::<FirstprivateRecipeRef<'_>>(op.recipe())?, outer(self)?);
            let mut accesses = self.plan.construct.region(0).ops().flat_map(accesses);
            let is_changed =
                accesses.any(|access| access.writes && [copy, root(self.source, var)].contains(&access.root));
            match &outer {
                // Nobody can tell such a copy from its original, and a table may be long.
                Item::Memory(view) if is_host_value && !is_changed && !view.window.sizes.is_empty() => {
                    (view.clone(), outer, None)
                }
                _ => {
                    let view = self.yielded(recipe.init(), std::slice::from_ref(&outer))?;
                    self.inline(recipe.copy(), &[outer.clone(), Item::Memory(view.clone())])?;
                    (view, outer, Some(recipe.destroy()))
                }
            }
        } else {
            let op = op.cast::<ReductionRef<'_>>().ok_or_else(|| self.refuse("it makes no private copy"))?;
            let recipe: ReductionRecipeRef<'_> = self.recipe(op.recipe())?;
            let running =
                self.reductions.iter().rfind(|outer| without_clauses(self.source, outer.op.var()) == key);
            let mut target = running.map(|outer| outer.copy.clone()).map_or_else(|| self.view(var), Ok)?;
            let outer = Item::Memory(target.clone());
            let view = self.yielded(recipe.init(), std::slice::from_ref(&outer))?;
            let is_for_all_gangs =
                spread.is_none_or(|spread| spread.gangs) || !is_inside(self.plan.construct, key);
            let is_shared = self.variables[target.variable].owner == Owner::All;
            if is_shared && is_for_all_gangs && is_exclusive && !self.settings.has_one_gang {
                target = self.new_partial(op, recipe, &view)?;
            }
            self.reductions.push(Reduction { op, recipe, copy: view.clone(), target });
            (view, outer, Some(recipe.destroy()))
        };
        let ty = self.source.type_of(copy).get::<MemRefType>(self.ctx());
        let element = self.variables[view.variable].element;
        if ty.is_none_or(|ty| {
            ty.shape().len() != view.window.sizes.len() || self.scalar_type(ty.element).ok() != Some(element)
        }) {
            return Err(self.refuse("its recipe must yield a memref of the same rank and elements"));
        }
        let item = Item::Memory(view);
        scope.destructors.extend(destroy.map(|region| (region, [outer, item.clone()])));
        // Code that never names the copy means it by the name of the original.
        for value in std::iter::once(copy).chain(self.source.value(copy).has_one_use().then_some(key)) {
            scope.renamed.push((value, self.items.insert(value, item.clone())));
        }
        Ok(())
    }

    /// As threads part ways for the current loop, gives each its own of the gang's variables that they would race on:
    /// those of the first `outer` reductions, and the scratch space of a sole loop.
    fn privatize(&mut self, outer: usize, scope: &mut Scope<'s>) -> Translated {
        let mut written: Vec<Access> = self.op.region(0).ops().flat_map(accesses).collect();
        let atomic: Vec<_> =
            written.iter().filter(|access| access.is_atomic).map(|access| access.root).collect();
        written.retain(|access| access.writes && !atomic.contains(&access.root));
        for access in written {
            let names = |reduction: &&Reduction<'_>| {
                [reduction.op.acc_var(), root(self.source, reduction.op.var())].contains(&access.root)
            };
            let reduction = self.reductions[..outer].iter().rfind(names).cloned();
            let view = match (&reduction, self.items.get(&access.root)) {
                (Some(reduction), _) => reduction.copy.clone(),
                (None, Some(Item::Memory(view))) if !is_inside(self.op, access.root) => view.clone(),
                _ => continue,
            };
            let shared = self.variables[view.variable].clone();
            let own = match reduction {
                _ if shared.owner != Owner::Gang => continue,
                Some(reduction) => {
                    let copy = self.yielded(reduction.recipe.init(), &[Item::Memory(view.clone())])?;
                    self.reductions.push(Reduction { copy: copy.clone(), target: view.clone(), ..reduction });
                    copy
                }
                None if self.plan.sole_loop == Some(self.op) => {
                    let copy = self.allocate(shared.element, &shared.sizes)?;
                    self.copy(&View { variable: view.variable, ..copy.clone() }, &copy)?;
                    copy
                }
                None => continue,
            };
            scope.replaced.push((view.variable, shared));
            self.variables[view.variable] = self.variables[own.variable].clone();
        }
        Ok(())
    }

    /// Combines `from` into `into`.
    fn combine(&mut self, recipe: ReductionRecipeRef<'s>, into: &View, from: &View) -> Translated {
        self.expect_alike(from, into)?;
        let result = self.yielded(recipe.combiner(), &[into, from].map(|view| Item::Memory(view.clone())))?;
        if result == *into { Ok(()) } else { self.copy(&result, into) }
    }

    /// Combines the copy of each thread of the gang into `target`.
    fn combine_threads(&mut self, recipe: ReductionRecipeRef<'s>, target: &View, copy: &View) -> Translated {
        let threads = self.threads();
        let [zero, one, all] = [0, 1, threads].map(|number| self.constant(number.into()));
        if !copy.window.sizes.is_empty() {
            // There may be no room for an array of each thread, so they take turns.
            return self.repeat([zero, all, one], |t, turn| {
                t.on_thread(turn, |t| t.combine(recipe, target, copy))?;
                t.barrier()
            });
        }
        let slots =
            self.allocate(self.variables[copy.variable].element, &[Size::Fixed(threads.into())])?.variable;
        let slot = |offset| View {
            variable: slots,
            window: Window { offset, sizes: Vec::new(), strides: Vec::new() },
        };
        let thread = self.thread();
        self.copy(copy, &slot(thread))?;
        let width = threads.next_power_of_two();
        let [steps, half] = [width.ilog2(), width / 2].map(|number| self.constant(number.into()));
        self.repeat([zero, steps, one], |t, step| {
            t.barrier()?;
            let distance = t.emit(ShRUI::new(half, step));
            let partner = t.add(thread, distance);
            let (is_low, has_partner) =
                (t.compare(IntPredicate::Slt, thread, distance), t.compare(IntPredicate::Slt, partner, all));
            let takes_part = t.emit(AndI::new(is_low, has_partner));
            t.alone(|t| t.when(takes_part, |t| t.combine(recipe, &slot(thread), &slot(partner))))
        })?;
        self.by_one(|t| t.combine(recipe, target, &slot(zero)))
    }

    /// The place for this gang's result, which begins as the neutral value.
    fn new_partial(
        &mut self,
        op: ReductionRef<'s>,
        recipe: ReductionRecipeRef<'s>,
        copy: &View,
    ) -> Translated<View> {
        let (element, sizes) = (self.variables[copy.variable].element, self.known_sizes(&copy.window.sizes)?);
        let partial = Partial { op, recipe, number: self.partials.len(), element, sizes };
        self.in_prologue(|t| {
            let ([gang, _], zero) = (t.gang(), t.constant(0));
            let slot = t.slot(&partial, gang)?;
            let round = if t.settings.guards_loops { t.header(Header::Round) } else { zero };
            let is_first = t.compare(IntPredicate::Eq, round, zero);
            t.on_thread(zero, |t| {
                t.when(is_first, |t| {
                    let neutral = t.yielded(recipe.init(), &[Item::Memory(slot.clone())])?;
                    t.copy(&neutral, &slot)
                })
            })?;
            t.partials.push(partial);
            Ok(slot)
        })
    }

    fn slot(&mut self, partial: &Partial<'s>, gang: Value) -> Translated<View> {
        let buffer = Buffer::Partials {
            number: partial.number,
            element: partial.element,
            per_gang: partial.sizes.clone(),
        };
        let mut view = self.bind(buffer, partial.element, |t, _| t.whole(&partial.sizes))?;
        let length = self.product(&view.window.sizes);
        view.window.offset = self.multiply(gang, length);
        Ok(view)
    }

    /// Combines the results of all gangs into the variable.
    pub(super) fn combine_partials(&mut self, partial: &Partial<'s>) -> Translated {
        self.at(*partial.op, |t| {
            let (target, gangs) = (t.view(partial.op.var())?, t.parameter(Parameter::Gangs)?);
            let ([first, end], one) = (t.share(gangs), t.constant(1));
            t.repeat([first, end, one], |t, gang| {
                let slot = t.slot(partial, gang)?;
                t.combine(partial.recipe, &target, &slot)
            })
        })
    }
}
