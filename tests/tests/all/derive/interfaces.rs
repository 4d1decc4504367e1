//! Interfaces of ops.

use opweave_standard::arith::AddIRef;

use super::*;

#[op_interface(verify = has_a_cost)]
trait Priced<'ir> {
    fn price(self) -> i64;

    fn price_of(self, times: i64, (): ()) -> i64 {
        self.price() * times
    }
}

fn has_a_cost(op: PricedRef<'_>) -> VerifyResult {
    ensure!(op, op.price() > 0, "must cost something");
    Ok(())
}

#[op_interface]
trait Labelled<'ir> {
    fn label(self, fallback: &str) -> &str {
        fallback
    }
}

#[op_interface(verify_regions = holds_something_priced)]
trait Basket<'ir>: Priced<'ir> + Labelled<'ir> + std::fmt::Debug {
    fn contents(self) -> RegionRef<'ir>;

    fn dearest(self) -> Option<PricedRef<'ir>> {
        self.contents().ops().filter_map(OpRef::cast::<PricedRef<'_>>).max_by_key(|op| op.price())
    }

    /// Puts a copy of the price before the op, and halves it.
    fn discount(op: Id<Self::Def>, b: &mut Builder<'_, '_>) -> Id<Item>;
}

fn holds_something_priced(op: BasketRef<'_>) -> VerifyResult {
    ensure!(op, op.dearest().is_some(), "holds nothing with a price");
    Ok(())
}

#[derive(Op)]
#[op(name = "t.item", format = "$cents attr-dict")]
struct Item {
    #[attr]
    cents: i64,
}

#[derive(Op)]
#[op(name = "t.bag", traits(no_terminator), format = "$fee $body attr-dict")]
struct Bag {
    #[attr]
    fee: i64,
    #[region]
    body: Region,
}

#[op_interface]
impl<'ir> Priced<'ir> for ItemRef<'ir> {
    fn price(self) -> i64 {
        self.cents()
    }
}

#[op_interface]
impl<'a> Priced<'a> for BagRef<'a> {
    fn price(self) -> i64 {
        self.fee()
    }

    fn price_of(self, _: i64, (): ()) -> i64 {
        self.fee()
    }
}

#[op_interface]
impl<'ir> Labelled<'ir> for BagRef<'ir> {}

#[op_interface]
impl<'ir> Basket<'ir> for BagRef<'ir> {
    fn contents(self) -> RegionRef<'ir> {
        self.body()
    }

    fn discount(op: Id<Bag>, b: &mut Builder<'_, '_>) -> Id<Item> {
        let fee = b.get(op).fee();
        b.set(op, Bag::FEE, fee / 2);
        b.go_before(op);
        b.insert(Item::new(fee))
    }
}

#[op_interface]
impl<'ir> Priced<'ir> for AddIRef<'ir> {
    fn price(self) -> i64 {
        self.type_of(self.lhs()).int_width().map_or(1, i64::from)
    }
}

#[test]
fn calls_reach_the_impl_or_the_default() {
    let ir =
        read(r#"t.item 2  t.bag 4 { t.item 1 }  %0 = arith.addi %arg0, %arg1 : i32  "x.op"() : () -> ()"#);
    let prices = block(&ir).ops().map(|op| Some(op.cast::<PricedRef<'_>>()?.price_of(10, ())));
    assert!(prices.eq([Some(20), Some(4), Some(320), None]));
    assert!(Bag::schema().interfaces().eq(["Basket", "Labelled", "Priced"]));
}

#[test]
fn an_interface_has_its_supertraits_and_returns_others() {
    let ir = read("t.item 1  t.bag 4 { t.item 3  t.item 9  t.item 5 }");
    let basket = first::<BasketRef<'_>>(&ir);
    assert_eq!((basket.price(), basket.name()), (4, "t.bag".into()));
    assert_eq!(LabelledRef::from(basket).label("bag"), "bag");
    assert_eq!(basket.dearest().unwrap().cast::<ItemRef<'_>>().unwrap().cents(), 9);
}

#[test]
fn an_interface_verifies_its_ops() {
    assert_refused("t.item 0", "`t.item` must cost something");
    assert_refused("t.bag 1 {}", "`t.bag` holds nothing with a price");
    assert_refused("t.bag 1 { t.item 0 }", "`t.item` must cost something");
}

#[test]
fn a_method_changes_the_ir_through_a_handle() {
    let mut ir = read("t.bag 4 { t.item 3 }");
    let basket = first::<BasketRef<'_>>(&ir).id();
    let item = basket.discount(&mut ir.builder());
    assert_eq!(text_of(&ir), "t.item 4");
    assert_eq!(ir.op(item).next(), Some(ir.op(basket)));
    assert_eq!(first::<BagRef<'_>>(&ir).fee(), 2);
}
