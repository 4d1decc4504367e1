//! What a front end or a generic tool needs to build IR.

use opweave::builtin::Module;
use opweave::ir::{Mapping, OpState, SideTable};
use opweave::testing::CaseFile;

use super::*;

/// Makes a twin of `op` from nothing but what the public API tells of it, and moves its regions there.
fn rebuild(ir: &mut Ir<'_>, op: Op) -> Result<Op, Diagnostic> {
    let (ctx, old) = (ir.ctx(), ir.op(op));
    let mut state = OpState::named(ctx, &old.name().to_string())?;
    old.properties().try_for_each(|(name, value)| state.set_property(ctx, &name.to_string(), Some(value)))?;
    state.set_operand_segments(&old.operand_segments().collect::<Vec<_>>())?;
    state.set_result_segments(&old.result_segments().collect::<Vec<_>>())?;
    state.location = old.location();
    state.operands = old.operands().to_vec();
    state.result_types = old.results().types().collect();
    state.successors = old.successors().iter().map(BlockRef::id).collect();
    state.attributes = ctx.attr(DictionaryAttr(old.discardable_attrs().to_vec()));
    state.regions = old.regions().iter().map(RegionRef::id).collect();
    state.regions.iter_mut().for_each(|region| *region = ir.take_region(*region));
    Ok(Builder::before(ir, op).insert_op(&state))
}

#[test]
fn every_op_is_taken_apart_and_built_again() {
    let (ctx, mut count) = (opweave_tests::context(), 0);
    let form = PrintOptions { generic: true, locations: true, ..PrintOptions::default() };
    for file in CaseFile::find("cases") {
        for case in file.cases() {
            let Ok(mut ir) = Ir::parse(&ctx, case.source) else { continue };
            let before = ir.to_text(form);
            // What an unregistered op holds between `<` and `>` may be an empty dictionary, or none at all.
            let has_named_properties =
                |op: &OpRef<'_>| op.is_registered() || op.properties().next().is_some();
            for op in ir.root().walk().skip(1).filter(has_named_properties).map(OpRef::id).collect::<Vec<_>>()
            {
                let twin = rebuild(&mut ir, op).unwrap();
                ir.replace_op(op, &ir.op(twin).results().to_vec());
                count += 1;
            }
            ir.compact();
            opweave::testing::same_text(&ir.to_text(form), &before)
                .unwrap_or_else(|why| panic!("{case}: {why}"));
        }
    }
    assert!(count > 1000, "only {count} ops");
}

#[test]
fn a_wrong_part_is_named() {
    let ctx = Context::new(&[&opweave_standard::DIALECT]);
    assert!(
        OpState::named(&ctx, "arith.adi").unwrap_err().to_string().contains("did you mean `arith.addi`?")
    );
    assert!(OpState::named(&ctx, "other.op").is_err());
    let mut state = OpState::named(&ctx, "func.call").unwrap();
    assert!(
        state.set_property(&ctx, "calee", None).unwrap_err().to_string().contains("did you mean `callee`?")
    );
    assert!(
        state.set_operand_segments(&[1, 2]).unwrap_err().to_string().contains("has 1 operand field, not 2")
    );
}

#[test]
fn the_regions_of_a_state_are_real() {
    let mut ir = parse(SAMPLE);
    let outer = named(&ir, "x.outer");
    let like = ir.state_like(outer);
    assert_eq!(like.regions.iter().filter(|&&region| ir.region(region).is_empty()).count(), 3);
    ir.append_block(like.regions[0], &[Type::I32]);
    let (text, parts) = (ir.to_string(), ir.take_apart(outer));
    assert_eq!(names(ir.op(outer).walk()), "outer");
    Builder::before(&mut ir, outer).insert_op(&parts);
    ir.erase(outer);
    assert_eq!(ir.to_string(), text);
}

#[test]
fn a_region_whose_closure_fails_leaves_nothing() {
    let mut ir = parse(SAMPLE);
    let mut user = OpState::unregistered(&CTX, "x.user");
    user.operands.push(result(&ir, "x.e"));
    let verdict = ir.builder().try_build_region(&[Type::I1], |b, _| {
        b.insert_op(&user);
        Err("no")
    });
    assert_eq!(verdict, Err("no"));
    assert!(ir.value(user.operands[0]).is_unused());
}

#[test]
fn an_op_gets_a_location_of_its_own() {
    let (mut ir, place) = (Ir::new(&CTX), Location::in_file(&CTX, Name::new(&CTX, "a.toy"), 3, 4));
    let mut b = ir.builder();
    let ops = [b.located(place).insert(Module::default()), b.insert(Module::default())];
    assert_eq!(ops.map(|op| ir.op(op).location()), [place, Location::UNKNOWN]);
}

#[test]
fn an_argument_goes_between_others() {
    let mut ir = parse(SAMPLE);
    let block = block_of(&ir, "x.b");
    for (position, ty) in [(0, Type::I1), (2, Type::F32), (1, Type::I64), (0, Type::I8)] {
        ir.insert_argument(block, position, ty, Location::UNKNOWN);
    }
    let arguments = ir.block(block).arguments();
    assert_eq!(arguments.types().collect::<Vec<_>>(), [Type::I8, Type::I1, Type::I64, Type::I32, Type::F32]);
    for (position, argument) in arguments.iter().enumerate() {
        assert_eq!(ir.value(argument).def(), ValueDef::Argument(ir.block(block), position));
    }
}

#[test]
fn a_symbol_gets_a_name_that_is_free() {
    let mut ir = parse("module @f {} module @f_1 {}");
    let (mut tables, root) = (SymbolTables::default(), ir.root().id());
    let copy = |ir: &mut Ir<'_>| ir.clone_op(ir.body().first_op().unwrap().id(), &mut Mapping::default());
    let mut names = Vec::new();
    for _ in 0..2 {
        let symbol = copy(&mut ir);
        names.push(tables.insert(&mut ir, root, symbol));
    }
    let symbol = copy(&mut ir);
    names.push(ir.insert_symbol(symbol));
    assert_eq!(names, ["f_0", "f_2", "f_3"].map(|name| Name::new(&CTX, name)));
    ir.verify().unwrap();
}

#[test]
fn a_side_table_follows_a_compaction() {
    let mut ir = parse(SAMPLE);
    let mut labels = SideTable::<Op, String>::default();
    ir.root().walk().for_each(|op| labels[op.id()] = op.name().to_string());
    ir.erase(named(&ir, "x.outer"));
    let moved = ir.compact();
    let e = named(&ir, "x.e");
    assert!(std::panic::catch_unwind(|| labels[e].clone()).is_err());
    let labels = labels.relocated(&moved);
    assert!(ir.root().walk().all(|op| labels[op.id()] == *op.name()));
}
