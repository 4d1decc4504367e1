//! OpenACC ops with random clauses for random device types: built, edited, printed, read back and specialized.
//!
//! A model keeps each clause as a plain list, and the op must agree with it after every step.

use std::fmt::Debug;

use fastrand::Rng;
use opweave::prelude::*;
use opweave::schema::{Either, Enumeration, FieldKey, FieldKind, FieldType, Payload, Settable};
use opweave::testing::reads_back;
use opweave_acc::*;
use opweave_standard::arith::Constant;

const SEEDS: u64 = 150;
const EDITS: usize = 6;

struct Generator {
    rng: Rng,
    values: Vec<Value>,
    function: Name,
}

impl Generator {
    fn device(&mut self) -> DeviceType {
        self.rng.choice(DeviceType::CASES).unwrap().0
    }

    fn value(&mut self) -> Value {
        *self.rng.choice(&self.values).unwrap()
    }

    fn list(&mut self) -> Vec<Value> {
        (0..self.rng.usize(1..=3)).map(|_| self.value()).collect()
    }

    fn optional_value(&mut self) -> Option<Value> {
        self.rng.bool().then(|| self.value())
    }

    fn wait(&mut self) -> Option<Tagged<Devnum, Vec<Value>>> {
        self.rng.bool().then(|| Tagged { tag: Devnum(self.rng.bool()), value: self.list() })
    }

    fn gang(&mut self) -> Option<Vec<Tagged<GangArg, Value>>> {
        let values = self.rng.bool().then(|| self.list())?;
        let tagged = |value| Tagged { tag: GangArg(self.rng.choice(GangArgType::CASES).unwrap().0), value };
        Some(values.into_iter().map(tagged).collect())
    }

    fn count(&mut self) -> i64 {
        self.rng.i64(1..4)
    }

    fn gang_dim(&mut self) -> Option<GangDim> {
        self.rng.bool().then(|| GangDim(self.count()))
    }

    fn bind(&mut self) -> Either<SymbolRef, String> {
        if self.rng.bool() {
            Either::Left(self.function.into())
        } else {
            Either::Right(self.count().to_string())
        }
    }

    fn clause<V>(&mut self, payload: fn(&mut Self) -> V) -> Keyed<DeviceType, V> {
        let mut clause = Keyed::default();
        for _ in 0..self.rng.usize(..4) {
            clause.set(self.device(), payload(self));
        }
        clause
    }
}

/// One clause of one op, with what it should hold.
trait Model {
    fn edit(&mut self, ir: &mut Ir<'_>, generator: &mut Generator);
    fn check(&self, ir: &Ir<'_>);
    fn names(&self, device: DeviceType) -> bool;
    fn select(&mut self, key: DeviceType);
}

struct Clause<O, R, V> {
    op: Id<O>,
    field: FieldKey<O, R, Keyed<DeviceType, V>>,
    entries: Keyed<DeviceType, V>,
    payload: fn(&mut Generator) -> V,
}

impl<O: OpDef, R: Settable, V: Payload + Clone + PartialEq + Debug> Model for Clause<O, R, V>
where
    Keyed<DeviceType, V>: FieldType<R>,
{
    fn edit(&mut self, ir: &mut Ir<'_>, generator: &mut Generator) {
        let device = generator.device();
        match generator.rng.u8(..4) {
            0 => {
                self.entries.remove(&device);
                ir.remove_key(self.op, self.field, device);
            }
            1 => {
                self.entries = generator.clause(self.payload);
                ir.set(self.op, self.field, self.entries.clone());
            }
            _ => {
                let value = (self.payload)(generator);
                self.entries.set(device, value.clone());
                ir.set_key(self.op, self.field, device, value);
            }
        }
    }

    fn check(&self, ir: &Ir<'_>) {
        let view = <Keyed<DeviceType, V> as FieldType<R>>::view(ir.op(self.op), self.field.position());
        let (mut stored, mut wanted) =
            (<Keyed<DeviceType, V> as FieldType<R>>::from_view(view).0, self.entries.0.clone());
        // Some entries are stored apart, so only the order within a key is kept.
        stored.sort_by_key(|(device, _)| device.number());
        wanted.sort_by_key(|(device, _)| device.number());
        assert_eq!(stored, wanted, "in\n{ir}");
    }

    fn names(&self, device: DeviceType) -> bool {
        self.entries.0.iter().any(|(other, _)| *other == device)
    }

    fn select(&mut self, key: DeviceType) {
        let kept = if self.names(key) { key } else { DeviceType::None };
        let entries = self.entries.0.drain(..).filter(|(device, _)| *device == kept);
        self.entries = entries.map(|(_, value)| (DeviceType::None, value)).collect();
    }
}

/// The clauses of the ops of one directive.
type Directive = Vec<Box<dyn Model>>;

/// Inserts an op with random clauses, and adds their models to a directive. Each clause is given by its place in
/// the struct, its field and its generator.
macro_rules! insert {
    ($b:ident, $generator:ident, $directive:ident, $op:expr, $($($place:ident).+: $field:expr, $payload:ident;)*) => {{
        let mut op = $op;
        $(op.$($place).+ = $generator.clause(Generator::$payload);)*
        let mut drawn = Drawn::default();
        $(drawn.push(Box::new({
            let entries = op.$($place).+.clone();
            move |op| Box::new(Clause { op, field: $field, entries, payload: Generator::$payload })
        }));)*
        let id = $b.insert(op);
        $directive.extend(drawn.into_iter().map(|model| model(id)));
        id
    }};
}

/// Models that wait for their op.
type Drawn<O> = Vec<Box<dyn FnOnce(Id<O>) -> Box<dyn Model>>>;

fn build(b: &mut Builder<'_, '_>, g: &mut Generator) -> Vec<Directive> {
    let [mut combined, mut update, mut routine] = std::array::from_fn(|_| Directive::new());
    let ctx = b.ctx();
    let memory = b.emit(opweave_standard::ub::Poison::new(Type::memref(ctx, &[], Type::F32)));

    let copyin = insert!(b, g, combined, Copyin::new(memory, Type::F32),
        transfer.asynchronous: Copyin::TRANSFER.field(Transfer::ASYNCHRONOUS), optional_value;
    );
    let on_device = b.get(copyin).acc_var();
    let body = b.build_region(&[], |b, _| {
        let body = b.build_region(&[Type::I32], |b, _| _ = b.insert(Yield::default()));
        let [lower, upper, step] = std::array::from_fn(|_| vec![g.value()]);
        let (independent, halves) = ([(DeviceType::None, ())].into(), Some(Combined::ParallelLoop));
        insert!(b, g, combined, Loop { independent, combined: halves, ..Loop::new(lower, upper, step, body) },
            gang: Loop::GANG, gang;
            worker: Loop::WORKER, optional_value;
            vector: Loop::VECTOR, optional_value;
            tile: Loop::TILE, list;
            collapse: Loop::COLLAPSE, count;
        );
        b.insert(Yield::default());
    });
    let clauses = ComputeClauses { data: vec![on_device], combined: true, ..ComputeClauses::default() };
    insert!(b, g, combined, Parallel { clauses, ..Parallel::new(body) },
        queues.asynchronous: Parallel::QUEUES.field(Queues::ASYNCHRONOUS), optional_value;
        queues.wait: Parallel::QUEUES.field(Queues::WAIT), wait;
        sizes.num_gangs: Parallel::SIZES.field(LaunchSizes::NUM_GANGS), list;
        sizes.num_workers: Parallel::SIZES.field(LaunchSizes::NUM_WORKERS), value;
        sizes.vector_length: Parallel::SIZES.field(LaunchSizes::VECTOR_LENGTH), value;
    );
    insert!(b, g, combined, Copyout::new(on_device, memory, Type::F32),
        transfer.asynchronous: Copyout::TRANSFER.field(Transfer::ASYNCHRONOUS), optional_value;
    );

    let updated = b.emit(UpdateDevice::new(memory, Type::F32));
    insert!(b, g, update, Update::new(vec![updated]),
        queues.asynchronous: Update::QUEUES.field(Queues::ASYNCHRONOUS), optional_value;
        queues.wait: Update::QUEUES.field(Queues::WAIT), wait;
    );

    insert!(b, g, routine, Routine::new(SymbolName::new(ctx, "bound"), g.function.into()),
        bind: Routine::BIND, bind;
    );
    let levelled = b.insert(Routine::new(SymbolName::new(ctx, "levelled"), g.function.into()));
    // A routine has either a default level or levels for devices, so this clause is not edited at random.
    let mut gang = g.clause(Generator::gang_dim);
    gang.remove(&DeviceType::None);
    b.set(levelled, Routine::GANG, gang);
    vec![combined, update, routine]
}

/// Every entry of every op, with values by their position in the text.
fn entries(ir: &Ir<'_>) -> Vec<String> {
    let results: Vec<_> = ir.root().walk().flat_map(OpRef::results).collect();
    let mut lines = Vec::new();
    for op in ir.root().walk() {
        for (field, schema) in
            op.schema().fields().filter(|(_, field)| matches!(field.kind, FieldKind::Keyed(_)))
        {
            for entry in op.keyed(field) {
                let values: Vec<_> = entry
                    .values
                    .iter()
                    .map(|value| results.iter().position(|&other| other == value))
                    .collect();
                lines.push(format!(
                    "{} {} {:?}",
                    op.name(),
                    schema.name,
                    (entry.key, entry.tag, values, entry.value_tags)
                ));
            }
        }
    }
    lines
}

fn check(ir: &Ir<'_>, directives: &[Directive]) {
    directives.iter().flatten().for_each(|clause| clause.check(ir));
    ir.verify().unwrap_or_else(|errors| panic!("{errors}\n{ir}"));
    reads_back(ir).unwrap();
    for generic in [false, true] {
        let text = ir.to_text(PrintOptions { generic, ..PrintOptions::default() });
        assert_eq!(entries(&Ir::parse(ir.ctx(), &text).unwrap()), entries(ir), "in\n{text}");
    }
}

#[test]
fn random_clauses_survive_edits_text_and_specialization() {
    let ctx = opweave_tests::context();
    for seed in 0..SEEDS {
        let mut ir = Ir::new(&ctx);
        let mut b = ir.builder();
        let values =
            [Type::I32, Type::I64, Type::INDEX].map(|ty| b.emit(Constant::new(Attr::int(&ctx, ty, 2))));
        let mut generator =
            Generator { rng: Rng::with_seed(seed), values: values.into(), function: Name::new(&ctx, "work") };
        let mut directives = build(&mut b, &mut generator);
        check(&ir, &directives);

        for clause in directives.iter_mut().flatten() {
            (0..generator.rng.usize(..EDITS)).for_each(|_| clause.edit(&mut ir, &mut generator));
        }
        check(&ir, &directives);

        let device =
            *generator.rng.choice(&[DeviceType::Host, DeviceType::Nvidia, DeviceType::Radeon]).unwrap();
        let root = ir.root().id();
        SpecializeDeviceType { device_type: device }.run(&mut ir, root).unwrap();
        for directive in &mut directives {
            let key =
                if directive.iter().any(|clause| clause.names(device)) { device } else { DeviceType::Star };
            directive.iter_mut().for_each(|clause| clause.select(key));
        }
        check(&ir, &directives);
    }
}

#[test]
fn a_device_type_may_repeat_in_a_wait_clause() {
    let ctx = opweave_tests::context();
    let text = "%0 = arith.constant 0 : i32
        %1 = arith.constant 1 : i32
        acc.serial wait({%0 : i32}, {%0 : i32} [#acc.device_type<host>], {devnum: %1 : i32, %0 : i32}) { acc.yield }";
    let mut ir = Ir::parse(&ctx, text).unwrap();
    let serial = ir.root().walk().find_map(OpRef::cast::<SerialRef<'_>>).unwrap();
    let wait = serial.queues().wait();
    let shape =
        |entry: Option<Tagged<Devnum, Values<'_>>>| entry.map(|entry| (entry.tag.0, entry.value.len()));
    assert_eq!(wait.get(DeviceType::None).and_then(shape), Some((false, 1)));
    assert_eq!(wait.all(DeviceType::None).filter_map(shape).collect::<Vec<_>>(), [(false, 1), (true, 2)]);

    ir.set_key(serial.id(), Serial::QUEUES.field(Queues::WAIT), DeviceType::None, None);
    assert!(
        ir.to_string().contains("wait([#acc.device_type<none>], {%c0_i32 : i32} [#acc.device_type<host>])"),
        "{ir}"
    );
}
