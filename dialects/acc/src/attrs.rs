//! The dialect's enums, and the attributes that it puts on the ops of other dialects.

use opweave::prelude::*;
use opweave::schema::{EnumStorage, Enumeration};
use opweave::text::{AttrSyntax, Parameter};

/// The clause of the source program that a data op comes from. A `copy` gives two ops, and both name it.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.data_clause", bare)]
pub enum DataClause {
    /// `copyin`
    #[attr(name = "acc_copyin")]
    Copyin,
    /// `copyin(readonly: ...)`
    #[attr(name = "acc_copyin_readonly")]
    CopyinReadonly,
    /// `copy`
    #[attr(name = "acc_copy")]
    Copy,
    /// `copyout`
    #[attr(name = "acc_copyout")]
    Copyout,
    /// `copyout(zero: ...)`
    #[attr(name = "acc_copyout_zero")]
    CopyoutZero,
    /// `present`
    #[attr(name = "acc_present")]
    Present,
    /// `create`
    #[attr(name = "acc_create")]
    Create,
    /// `create(zero: ...)`
    #[attr(name = "acc_create_zero")]
    CreateZero,
    /// `delete`
    #[attr(name = "acc_delete")]
    Delete,
    /// `attach`
    #[attr(name = "acc_attach")]
    Attach,
    /// `detach`
    #[attr(name = "acc_detach")]
    Detach,
    /// `no_create`
    #[attr(name = "acc_no_create")]
    NoCreate,
    /// `private`
    #[attr(name = "acc_private")]
    Private,
    /// `firstprivate`
    #[attr(name = "acc_firstprivate")]
    Firstprivate,
    /// `deviceptr`
    #[attr(name = "acc_deviceptr")]
    Deviceptr,
    /// No clause: only a look-up of the device address.
    #[attr(name = "acc_getdeviceptr")]
    Getdeviceptr,
    /// `update host`
    #[attr(name = "acc_update_host")]
    UpdateHost,
    /// `update self`
    #[attr(name = "acc_update_self")]
    UpdateSelf,
    /// `update device`
    #[attr(name = "acc_update_device")]
    UpdateDevice,
    /// `use_device`
    #[attr(name = "acc_use_device")]
    UseDevice,
    /// `reduction`
    #[attr(name = "acc_reduction")]
    Reduction,
    /// `declare device_resident`
    #[attr(name = "acc_declare_device_resident")]
    DeclareDeviceResident,
    /// `declare link`
    #[attr(name = "acc_declare_link")]
    DeclareLink,
    /// `cache`
    #[attr(name = "acc_cache")]
    Cache,
    /// `cache(readonly: ...)`
    #[attr(name = "acc_cache_readonly")]
    CacheReadonly,
}

/// What stands before the colon in a data clause.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.data_clause_modifier", bare, flags = ",")]
pub enum Modifier {
    /// Nothing.
    None = 0,
    /// New device memory is cleared.
    Zero = 1,
    /// The device does not write the variable.
    Readonly = 2,
    /// It is copied in even if it is present.
    Alwaysin = 4,
    /// It is copied out even if it stays present.
    Alwaysout = 8,
    /// Both of those.
    Always = 12,
    /// The device gets a copy even if it shares memory with the host.
    Capture = 16,
}

/// How a reduction combines two values.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.reduction_operator")]
pub enum ReductionOperator {
    /// In a way that only its recipe says.
    None,
    /// The sum.
    Add,
    /// The product.
    Mul,
    /// The greater.
    Max,
    /// The lesser.
    Min,
    /// Bitwise and.
    Iand,
    /// Bitwise or.
    Ior,
    /// Bitwise exclusive or.
    Xor,
    /// Whether both have the same truth value.
    Eqv,
    /// Whether they differ in truth value.
    Neqv,
    /// Logical and.
    Land,
    /// Logical or.
    Lor,
}

/// The `default` clause: what holds for a variable that no data clause names.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.defaultvalue", bare)]
pub enum DataDefault {
    /// It is on the device already.
    Present,
    /// There may be no such variable.
    None,
}

/// The compute construct that a loop forms one directive with.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.combined_constructs")]
pub enum Combined {
    /// `kernels loop`
    KernelsLoop,
    /// `parallel loop`
    ParallelLoop,
    /// `serial loop`
    SerialLoop,
}

/// The level of parallelism that a routine is compiled for.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.par_level")]
pub enum ParallelLevel {
    /// One thread.
    Seq,
    /// Gangs, up to dimension 1.
    #[attr(name = "gang_dim1")]
    GangDim1,
    /// Gangs, up to dimension 2.
    #[attr(name = "gang_dim2")]
    GangDim2,
    /// Gangs, up to dimension 3.
    #[attr(name = "gang_dim3")]
    GangDim3,
    /// The workers of a gang.
    Worker,
    /// The lanes of a worker.
    Vector,
}

/// What a recipe is for.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.recipe_kind")]
pub enum RecipeKind {
    /// `private`
    #[attr(name = "private_recipe")]
    Private,
    /// `firstprivate`
    #[attr(name = "firstprivate_recipe")]
    Firstprivate,
    /// `reduction`
    #[attr(name = "reduction_recipe")]
    Reduction,
}

/// A kind of directive.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.construct", bare)]
pub enum ConstructKind {
    /// `parallel`
    #[attr(name = "acc_construct_parallel")]
    Parallel,
    /// `kernels`
    #[attr(name = "acc_construct_kernels")]
    Kernels,
    /// `loop`
    #[attr(name = "acc_construct_loop")]
    Loop,
    /// `data`
    #[attr(name = "acc_construct_data")]
    Data,
    /// `enter data`
    #[attr(name = "acc_construct_enter_data")]
    EnterData,
    /// `exit data`
    #[attr(name = "acc_construct_exit_data")]
    ExitData,
    /// `host_data`
    #[attr(name = "acc_construct_host_data")]
    HostData,
    /// `atomic`
    #[attr(name = "acc_construct_atomic")]
    Atomic,
    /// `declare`
    #[attr(name = "acc_construct_declare")]
    Declare,
    /// `init`
    #[attr(name = "acc_construct_init")]
    Init,
    /// `shutdown`
    #[attr(name = "acc_construct_shutdown")]
    Shutdown,
    /// `set`
    #[attr(name = "acc_construct_set")]
    Set,
    /// `update`
    #[attr(name = "acc_construct_update")]
    Update,
    /// `routine`
    #[attr(name = "acc_construct_routine")]
    Routine,
    /// `wait`
    #[attr(name = "acc_construct_wait")]
    Wait,
    /// A call of the runtime library.
    #[attr(name = "acc_construct_runtime_api")]
    RuntimeApi,
    /// `serial`
    #[attr(name = "acc_construct_serial")]
    Serial,
}

/// An enum attribute inside another attribute, where it is written without its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stripped<E>(pub E);

impl<E: Enumeration + for<'c> AttrSyntax<View<'c> = E>> Parameter for Stripped<E> {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let (start, attr) = (p.mark(), E::parse(p)?);
        E::view(p.ctx(), attr)
            .map(Self)
            .ok_or_else(|| p.error_at(start, format_args!("expected {}", E::describe())))
    }

    fn print(&self, p: &mut Printer<'_>) {
        // MLIR keeps the space that would follow the name.
        p.text(if matches!(E::STORAGE, EnumStorage::Bare(_)) { " " } else { "" });
        E::print(p, self.0.to_attr(p.ctx()));
    }
}

/// Marks a variable that a `declare` directive names.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.declare", format = "`<` struct(params) `>`")]
pub struct DeclareAttr {
    /// The clause that names it.
    #[param(name = "dataClause")]
    pub clause: Stripped<DataClause>,
    /// Whether the compiler added the directive.
    #[param(default)]
    pub implicit: bool,
}

/// On an op that allocates or frees a declared variable: the functions that keep the device in step.
#[derive(Attr, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "acc.declare_action", format = "`<` struct(params) `>`")]
pub struct DeclareActionAttr {
    /// To call before allocating.
    #[param(default, name = "preAlloc")]
    pub before_allocation: Option<SymbolRef>,
    /// To call after allocating.
    #[param(default, name = "postAlloc")]
    pub after_allocation: Option<SymbolRef>,
    /// To call before freeing.
    #[param(default, name = "preDealloc")]
    pub before_deallocation: Option<SymbolRef>,
    /// To call after freeing.
    #[param(default, name = "postDealloc")]
    pub after_deallocation: Option<SymbolRef>,
}

/// On a function: the `acc.routine` ops that are about it.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.routine_info", format = "`<` `[` `` $routines `]` `>`", verify = names_a_routine)]
pub struct RoutineInfoAttr {
    /// At least one.
    pub routines: Vec<SymbolRef>,
}

fn names_a_routine(info: &RoutineInfoAttr, _: &Context) -> Result<(), String> {
    if info.routines.is_empty() {
        Err("`#acc.routine_info` needs at least one routine".into())
    } else {
        Ok(())
    }
}

/// On a function: it is the device's version of another.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.specialized_routine", format = "`<` $routine `,` $level `,` $function `>`")]
pub struct SpecializedRoutineAttr {
    /// The `acc.routine` that asked for it.
    pub routine: SymbolRef,
    /// The level that it is compiled for.
    pub level: Stripped<ParallelLevel>,
    /// The name of the original function.
    pub function: Name,
}

/// The name that a variable has in the source program.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "acc.var_name")]
pub struct VariableNameAttr {
    /// The name.
    pub name: Name,
}
