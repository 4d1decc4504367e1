//! Removes the pointers that SPIR-V cannot pass to a function: those into buffers, and those to a part of a variable.
//!
//! The callee is copied for each way in which its pointers are made. The copy takes the variable, unless that is
//! global, and the indices, and makes the pointers again.

use foldhash::{HashMap, HashSet};
use opweave::ir::Mapping;
use opweave::prelude::*;
use opweave::symbols::Visibility;
use opweave_standard::func::{Call, CallRef, Func, FuncRef};

use crate::shader::{
    AddressOf, AddressOfRef, Element, ElementRef, Member, MemberRef, PointerType, can_be_passed,
};

/// Copies can double with each level of calls, so their ops are counted.
const MAX_COPIED_OPS: usize = 1 << 22;

/// How a copy makes one argument of the original.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Recipe {
    /// The global that it begins with; otherwise that is a parameter.
    global: Option<Name>,
    root: Type,
    steps: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Member(i32),
    /// At a parameter of this type.
    Element(Type),
}

pub(super) fn resolve_pointers(ir: &mut Ir<'_>, root: Op) -> Result<(), Diagnostic> {
    let ctx = ir.ctx();
    let takes_pointer =
        |func: FuncRef<'_>| func.function_type().inputs.iter().any(|ty| ty.is::<PointerType>(ctx));
    if !functions(ir, root).any(takes_pointer) {
        return Ok(());
    }
    let top_level = ir.op(root).regions().iter().flat_map(RegionRef::ops);
    let symbols = top_level.filter_map(|op| Some((op.symbol_name()?, op.id()))).collect();
    let mut copies = Copies { symbols, made: HashMap::default(), copied_ops: 0 };
    let mut pending: Vec<Op> = functions(ir, root).map(|func| func.id().into()).collect();
    while let Some(function) = pending.pop() {
        let calls = ir.op(function).walk().filter_map(|op| Some(op.cast::<CallRef<'_>>()?.id()));
        for call in calls.collect::<Vec<_>>() {
            pending.extend(copies.redirect(ir, call)?);
        }
    }
    erase_unused_originals(ir, root, &copies.symbols);
    Ok(())
}

fn functions<'ir>(ir: &'ir Ir<'_>, root: Op) -> impl Iterator<Item = FuncRef<'ir>> {
    ir.op(root).regions().iter().flat_map(RegionRef::ops).filter_map(OpRef::cast)
}

/// The recipe of an argument, and the values that are passed for it. `None` if it stays as it is.
fn trace(ir: &Ir<'_>, argument: Value) -> Option<(Recipe, Vec<Value>)> {
    require(!can_be_passed(ir.value(argument), ir.ctx()))?;
    let (mut pointer, mut steps, mut passed) = (ir.value(argument), Vec::new(), Vec::new());
    loop {
        let base = if let Some(member) = pointer.defined_by::<MemberRef<'_>>() {
            steps.push(Step::Member(member.index()));
            member.base()
        } else if let Some(element) = pointer.defined_by::<ElementRef<'_>>() {
            steps.push(Step::Element(ir.type_of(element.index())));
            passed.push(element.index());
            element.base()
        } else {
            break;
        };
        pointer = ir.value(base);
    }
    let global = pointer.defined_by::<AddressOfRef<'_>>().map(AddressOfRef::global);
    if global.is_none() {
        require(can_be_passed(pointer, ir.ctx()))?;
        passed.push(pointer.id());
    }
    steps.reverse();
    passed.reverse();
    Some((Recipe { global, root: pointer.ty(), steps }, passed))
}

struct Copies {
    symbols: HashMap<Name, Op>,
    made: HashMap<(Name, Vec<Option<Recipe>>), Name>,
    copied_ops: usize,
}

impl Copies {
    /// Makes `call` call a copy, if it needs one. Gives the copy if it is new.
    fn redirect(&mut self, ir: &mut Ir<'_>, call: Id<Call>) -> Result<Option<Op>, Diagnostic> {
        let (view, mut arguments, mut recipes) = (ir.get(call), Vec::new(), Vec::new());
        for argument in view.arguments() {
            let (recipe, passed) = trace(ir, argument).unzip();
            arguments.extend(passed.unwrap_or_else(|| vec![argument]));
            recipes.push(recipe);
        }
        let callee = self.symbols.get(&view.callee()).and_then(|&callee| ir.op(callee).cast::<FuncRef<'_>>());
        let is_needed = recipes.iter().any(Option::is_some);
        let Some(callee) = callee.filter(|callee| is_needed && !callee.body().is_empty()) else {
            return Ok(None);
        };
        let (key, mut copy) = ((view.callee(), recipes), None);
        let name = match self.made.get(&key) {
            Some(&name) => name,
            None => {
                self.copied_ops += callee.walk().count();
                ensure!(
                    view,
                    self.copied_ops <= MAX_COPIED_OPS,
                    "passes pointers in too many ways to copy its callees"
                );
                let names = (self.made.len()..).map(|number| format!("{}.{number}", key.0.text(ir.ctx())));
                let mut names = names.map(|name| Name::new(ir.ctx(), name));
                let name =
                    names.find(|name| !self.symbols.contains_key(name)).expect("the numbers do not end");
                let original = callee.id();
                self.symbols.insert(name, *copy.insert(copy_function(ir, original, name, &key.1)));
                *self.made.entry(key).or_insert(name)
            }
        };
        ir.set(call, Call::CALLEE, FlatSymbolRef(name));
        ir.set(call, Call::ARGUMENTS, arguments);
        ir.set(call, Call::ARG_ATTRS, None);
        Ok(copy)
    }
}

fn copy_function(ir: &mut Ir<'_>, original: Id<Func>, name: Name, recipes: &[Option<Recipe>]) -> Op {
    let copy = ir.clone_op(original, &mut Mapping::default());
    ir.move_after(copy, original);
    let func = ir.op(copy).cast::<FuncRef<'_>>().expect("a copy is of the same kind");
    let entry = func.body().entry().expect("the function has a body");
    let (id, location, results) = (func.id(), func.location(), func.function_type().results.clone());
    let (block, old) = (entry.id(), entry.arguments().to_vec());
    let mut b = Builder::at_end(ir, block);
    b.go_to_start(block);
    b.location = location;
    for (&parameter, recipe) in old.iter().zip(recipes) {
        let unchanged = Recipe { global: None, root: b.type_of(parameter), steps: Vec::new() };
        let Recipe { global, root, steps } = recipe.as_ref().unwrap_or(&unchanged);
        let mut value = match *global {
            Some(global) => b.emit(AddressOf::new(FlatSymbolRef(global), *root)),
            None => b.add_argument(block, *root, location),
        };
        for &step in steps {
            value = match step {
                Step::Member(index) => b.emit(Member::new(value, index)),
                Step::Element(ty) => {
                    let index = b.add_argument(block, ty, location);
                    b.emit(Element::new(value, index))
                }
            };
        }
        b.replace_all_uses(parameter, value);
    }
    ir.retain_arguments(block, |position| position >= old.len());
    let inputs = ir.block(block).arguments().types().collect();
    ir.set(id, Func::SYM_NAME, SymbolName(name));
    ir.set(id, Func::FUNCTION_TYPE, FunctionType { inputs, results });
    ir.set(id, Func::SYM_VISIBILITY, Some("private".into()));
    ir.set(id, Func::ARG_ATTRS, None);
    copy
}

/// Erases the private functions that take a pointer into a buffer, unless another function still needs them.
/// Such a pointer cannot be traced, so they could not be lowered.
fn erase_unused_originals(ir: &mut Ir<'_>, root: Op, symbols: &HashMap<Name, Op>) {
    let is_original = |func: &FuncRef<'_>| {
        let mut pointers =
            func.function_type().inputs.iter().filter_map(|ty| ty.get::<PointerType>(func.ctx()));
        func.visibility() == Some(Visibility::Private)
            && pointers.any(|pointer| !pointer.space.can_be_passed())
    };
    let mut unused: HashSet<Op> =
        functions(ir, root).filter(is_original).map(|func| func.id().into()).collect();
    let mut pending: Vec<Op> = symbols.values().copied().filter(|op| !unused.contains(op)).collect();
    while let Some(user) = pending.pop().filter(|_| !unused.is_empty()) {
        let named =
            ir.op(user).walk().flat_map(OpRef::attrs).filter_map(|(_, attr)| attr.get::<SymbolRef>(ir.ctx()));
        pending.extend(named.filter_map(|path| symbols.get(&path.root)).filter(|op| unused.remove(op)));
    }
    unused.into_iter().for_each(|function| ir.erase(function));
}
