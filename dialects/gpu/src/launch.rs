//! Launching a region as a kernel.

use opweave::prelude::*;
use opweave::text::{Argument, RegionStyle};

use crate::Attributions;
use crate::asynchronous::Async;
use crate::attributions::{parse_buffers, print_buffers};

/// Declares an [`AsyncOp`](crate::AsyncOp) that has the sizes of a launch, which meet a constraint, and more fields.
macro_rules! launch_op {
    ($(#[$meta:meta])* $op:ident($view:ident), $size:ident {$($fields:tt)*}) => {
        $crate::asynchronous::async_ops! {
            $(#[$meta])*
            $op($view) {
                #[operand($size)] grid_x: Value, "The number of blocks along `x`.";
                #[operand(same_as = grid_x)] grid_y: Value, "The same along `y`.";
                #[operand(same_as = grid_x)] grid_z: Value, "The same along `z`.";
                #[operand(same_as = grid_x)] block_x: Value, "The number of threads in a block along `x`.";
                #[operand(same_as = grid_x)] block_y: Value, "The same along `y`.";
                #[operand(same_as = grid_x)] block_z: Value, "The same along `z`.";
                #[operand($size, default)] cluster_x: Option<Value>, "The number of blocks in a cluster along `x`.";
                #[operand($size, default)] cluster_y: Option<Value>, "The same along `y`.";
                #[operand($size, default)] cluster_z: Option<Value>, "The same along `z`.";
                #[operand(I32, default)] shared_bytes: Option<Value>, "The size of `gpu.dynamic_shared_memory`.";
                $($fields)*
            }
        }

        impl $view<'_> {
            /// The number of blocks along `x`, `y` and `z`.
            pub fn grid_size(self) -> [Value; 3] {
                [self.grid_x(), self.grid_y(), self.grid_z()]
            }

            /// The number of threads in a block along `x`, `y` and `z`.
            pub fn block_size(self) -> [Value; 3] {
                [self.block_x(), self.block_y(), self.block_z()]
            }

            /// The number of blocks in a cluster along `x`, `y` and `z`, if there are clusters.
            pub fn cluster_size(self) -> Option<[Value; 3]> {
                Some([self.cluster_x()?, self.cluster_y()?, self.cluster_z()?])
            }

            fn check_clusters(self) -> VerifyResult {
                let [x, y, z] = [self.cluster_x(), self.cluster_y(), self.cluster_z()]
                    .map(|size| size.map(|size| self.type_of(size)));
                ensure!(self, x == y && y == z, "needs three sizes of one type for its clusters, or none");
                Ok(())
            }
        }
    };
}
pub(crate) use launch_op;

use crate::asynchronous::async_ops;

launch_op! {
    /// Runs its body in each thread of a grid. The body may use values from outside.
    #[doc = crate::example!(
        "%n: index, %one: index",
        "gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %one, %gz = %one)",
        "    threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %one)",
        "    workgroup(%tile : memref<32xf32, #gpu.address_space<workgroup>>) {",
        "  gpu.terminator",
        "}"
    )]
    #[op(name = "gpu.launch", traits(recursive_effects, allocation_scope, affine_scope), syntax, verify)]
    Launch(LaunchRef), Index {
        #[attr(default)] module: Option<FlatSymbolRef>, "The name for the module that the body is outlined into.";
        #[attr(default)] function: Option<FlatSymbolRef>, "The name for the function that it becomes there.";
        #[attr(default, in_dictionary)] workgroup_attributions: Option<i64>, "How many of its buffers the workgroup shares.";
        #[region(min_blocks = 1)] body: Region,
            "Takes three each of the block's position, the thread's position, the grid's size and the block's size; with clusters, the cluster's position and size; then the workgroup's buffers, and the private ones.";
    }
}

/// Where the position and the size that follow a keyword stand among the arguments of the body.
struct Level {
    keyword: &'static str,
    ids: usize,
    sizes: usize,
}

const BLOCKS: Level = Level { keyword: "blocks", ids: 0, sizes: 6 };
const THREADS: Level = Level { keyword: "threads", ids: 3, sizes: 9 };
const CLUSTERS: Level = Level { keyword: "clusters", ids: 12, sizes: 15 };

impl<'ir> LaunchRef<'ir> {
    /// The arguments that hold the position of the block in the grid.
    pub fn block_ids(self) -> [Value; 3] {
        self.arguments_from(BLOCKS.ids)
    }

    /// The arguments that hold the position of the thread in its block.
    pub fn thread_ids(self) -> [Value; 3] {
        self.arguments_from(THREADS.ids)
    }

    /// The buffers that it declares.
    ///
    /// # Panics
    /// If its body has too few arguments, which the verifier refuses.
    pub fn attributions(self) -> Attributions<'ir> {
        self.checked_attributions().expect("the body lacks arguments: verify it first")
    }

    fn checked_attributions(self) -> Option<Attributions<'ir>> {
        Attributions::of(self.body(), self.index_count(), self.workgroup_attributions())
    }

    /// How many arguments are positions and sizes.
    fn index_count(self) -> usize {
        3 + if self.cluster_size().is_some() { CLUSTERS.sizes } else { THREADS.sizes }
    }

    fn arguments_from(self, first: usize) -> [Value; 3] {
        [0, 1, 2].map(|dimension| self.body().arguments().at(first + dimension))
    }
}

impl Verify for LaunchRef<'_> {
    fn verify(self) -> VerifyResult {
        self.check_clusters()?;
        Attributions::verify(*self, self.index_count(), self.workgroup_attributions())?;
        let are_indices =
            self.body().arguments().types().take(self.index_count()).all(|ty| ty == Type::INDEX);
        ensure!(
            self,
            are_indices,
            "needs the first {} arguments of its body to be `index`",
            self.index_count()
        );
        Ok(())
    }

    fn verify_regions(self) -> VerifyResult {
        let mut ends = self.body().blocks().filter_map(BlockRef::last_op);
        match ends.find(|end| end.successors().is_empty() && !end.is::<Terminator>()) {
            Some(end) => Err(end.error("cannot end a kernel, as only `gpu.terminator` does").note_at(
                self.ctx(),
                self.location(),
                "the launch is here",
            )),
            None => Ok(()),
        }
    }
}

/// Reads `(%x, %y, %z) in (%a = %i, %b = %j, %c = %k)`, and gives the arguments for the position and for the size.
fn parse_level<'a>(p: &mut OpParser<'a, '_>, operands: [Field; 3]) -> ParseResult<[Vec<Argument<'a>>; 2]> {
    let [mut ids, mut sizes] = [Vec::new(), Vec::new()];
    for before in ["(", ",", ","] {
        p.expect(before)?;
        ids.push(p.argument(Type::INDEX)?);
    }
    p.expect(")")?;
    p.expect("in")?;
    for (before, operand) in ["(", ",", ","].into_iter().zip(operands) {
        p.expect(before)?;
        sizes.push(p.argument(Type::INDEX)?);
        p.expect("=")?;
        p.operand(operand)?;
    }
    p.expect(")").map(|()| [ids, sizes])
}

fn print_level(p: &mut Printer<'_>, op: LaunchRef<'_>, level: Level, operands: [Value; 3]) {
    let sizes = op.arguments_from(level.sizes).into_iter().zip(operands);
    p.text(" ").text(level.keyword).text("(").values(op.arguments_from(level.ids)).text(") in (");
    p.list(sizes, |p, (argument, operand)| p.value(argument).text(" = ").value(operand)).text(")");
}

impl Launch {
    fn asynchrony() -> Async {
        Async { token: Self::TOKEN.into(), dependencies: Self::DEPENDENCIES.into() }
    }

    fn names() -> [(&'static str, Field); 2] {
        [("module", Self::MODULE.into()), ("function", Self::FUNCTION.into())]
    }
}

impl OpSyntax for Launch {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        if p.peek("async") {
            Self::asynchrony().parse(p)?;
        }
        let [cluster_ids, cluster_sizes] = match p.eat(CLUSTERS.keyword) {
            true => parse_level(p, [Self::CLUSTER_X.into(), Self::CLUSTER_Y.into(), Self::CLUSTER_Z.into()])?,
            false => Default::default(),
        };
        p.expect(BLOCKS.keyword)?;
        let [block_ids, grid_sizes] =
            parse_level(p, [Self::GRID_X.into(), Self::GRID_Y.into(), Self::GRID_Z.into()])?;
        p.expect(THREADS.keyword)?;
        let [thread_ids, block_sizes] =
            parse_level(p, [Self::BLOCK_X.into(), Self::BLOCK_Y.into(), Self::BLOCK_Z.into()])?;
        if p.eat("dynamic_shared_memory_size") {
            p.operand(Self::SHARED_BYTES)?;
        }
        for (keyword, field) in Self::names() {
            if p.eat(keyword) {
                p.expect("(")?;
                p.field(field)?;
                p.expect(")")?;
            }
        }
        let (workgroup, private) =
            (parse_buffers(p, "workgroup", false)?, parse_buffers(p, "private", false)?);
        p.set(Self::WORKGROUP_ATTRIBUTIONS, Some(workgroup.len() as i64));
        let arguments =
            [block_ids, thread_ids, grid_sizes, block_sizes, cluster_ids, cluster_sizes, workgroup, private];
        p.region(Self::BODY, &arguments.concat())?;
        p.attr_dict()
    }

    fn print(op: LaunchRef<'_>, p: &mut Printer<'_>) {
        if op.token().is_some() {
            Self::asynchrony().print(p.text(" "), *op);
        }
        if let Some(sizes) = op.cluster_size() {
            print_level(p, op, CLUSTERS, sizes);
        }
        print_level(p, op, BLOCKS, op.grid_size());
        print_level(p, op, THREADS, op.block_size());
        if let Some(bytes) = op.shared_bytes() {
            p.text(" dynamic_shared_memory_size ").value(bytes);
        }
        for (keyword, field) in Self::names() {
            if let Some(name) = op.field_attr(field) {
                p.text(" ").text(keyword).text("(").attr(name).text(")");
            }
        }
        let Attributions { workgroup, private } = op.attributions();
        print_buffers(p, "workgroup", workgroup, &[]);
        print_buffers(p, "private", private, &[]);
        p.text(" ").region(op.body(), RegionStyle::BODY);
        p.attr_dict(*op, &[Self::MODULE.into(), Self::FUNCTION.into(), Self::WORKGROUP_ATTRIBUTIONS.into()]);
    }

    /// The text has a place for dependencies only after `async`.
    fn can_print(op: LaunchRef<'_>) -> bool {
        (op.token().is_some() || op.dependencies().is_empty()) && op.checked_attributions().is_some()
    }
}

/// Ends a thread of a `gpu.launch`.
#[doc = crate::example!(
    "%n: index",
    "gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)",
    "    threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {",
    "  gpu.terminator",
    "}"
)]
#[derive(Op)]
#[op(name = "gpu.terminator", traits(pure, terminator), parent(Launch), format = "attr-dict")]
pub struct Terminator {}
