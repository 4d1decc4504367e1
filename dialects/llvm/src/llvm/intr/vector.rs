//! Whole vectors: reductions, parts, masked accesses, and matrices that are stored column by column.

use opweave::prelude::*;
use opweave::schema::Flags;

use crate::llvm::table::ops;
use crate::llvm::*;

/// No vector that is taken apart or put together has more bits.
const MOST_BITS: u64 = 1 << 17;

ops! {
    family [pure, speculatable] () example ("%v: vector<4xi32>", "%0 = \"", "\"(%v) : (vector<4xi32>) -> i32") {
        input: Value = operand(Lanes(SignlessInteger)), "The vector.";
        result: Inferred = result(from(input, element_of)), "Of a lane's type.";
    } {
        /// The sum of all lanes.
        ReduceAdd = "llvm.intr.vector.reduce.add";
        /// The product of all lanes.
        ReduceMul = "llvm.intr.vector.reduce.mul";
        /// The bits that all lanes have.
        ReduceAnd = "llvm.intr.vector.reduce.and";
        /// The bits that any lane has.
        ReduceOr = "llvm.intr.vector.reduce.or";
        /// The bits that an odd number of lanes have.
        ReduceXor = "llvm.intr.vector.reduce.xor";
        /// The greatest signed lane.
        ReduceSMax = "llvm.intr.vector.reduce.smax";
        /// The least signed lane.
        ReduceSMin = "llvm.intr.vector.reduce.smin";
        /// The greatest unsigned lane.
        ReduceUMax = "llvm.intr.vector.reduce.umax";
        /// The least unsigned lane.
        ReduceUMin = "llvm.intr.vector.reduce.umin";
    }

    family [pure, speculatable] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)") example ("%v: vector<4xf32>", "%0 = ", "(%v) : (vector<4xf32>) -> f32") {
        input: Value = operand(Lanes(Float)), "The vector.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Inferred = result(from(input, element_of)), "Of a lane's type.";
    } {
        /// The greatest lane, passing over NaNs.
        ReduceFMax = "llvm.intr.vector.reduce.fmax";
        /// The least lane, passing over NaNs.
        ReduceFMin = "llvm.intr.vector.reduce.fmin";
        /// The greatest lane, or NaN if one is.
        ReduceFMaximum = "llvm.intr.vector.reduce.fmaximum";
        /// The least lane, or NaN if one is.
        ReduceFMinimum = "llvm.intr.vector.reduce.fminimum";
    }

    family [pure, speculatable] () example ("%x: f32, %v: vector<4xf32>", "%0 = \"", "\"(%x, %v) : (f32, vector<4xf32>) -> f32") {
        start: Value = operand(from(input, element_of)), "What to begin with.";
        input: Value = operand(Lanes(Float)), "The vector.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Inferred = result(from(input, element_of)), "Of a lane's type.";
    } {
        /// Adds all lanes, in order unless it may regroup.
        ReduceFAdd = "llvm.intr.vector.reduce.fadd";
        /// Multiplies by all lanes, in order unless it may regroup.
        ReduceFMul = "llvm.intr.vector.reduce.fmul";
    }

    family [pure, speculatable] (verify, format = "$whole `[` $position `]` attr-dict `:` type($result) `from` type($whole)")
    example ("%v: vector<8xf32>", "%0 = ", " %v[4] : vector<4xf32> from vector<8xf32>") {
        whole: Value = operand(LlvmVector), "The vector.";
        position: i64 = attr(name = "pos"), "The first lane to take.";
        result: Type = result(LlvmVector), "The lanes.";
    } {
        /// Consecutive lanes of a vector.
        VectorExtract = "llvm.intr.vector.extract";
    }

    family [pure, speculatable] (verify, format = "$part `,` $whole `[` $position `]` attr-dict `:` type($part) `into` type($result)")
    example ("%a: vector<4xf32>, %v: vector<8xf32>", "%0 = ", " %a, %v[4] : vector<4xf32> into vector<8xf32>") {
        whole: Value = operand(LlvmVector), "The vector.";
        part: Value = operand(LlvmVector), "The new lanes.";
        position: i64 = attr(name = "pos"), "The first lane to replace.";
        result: Inferred = result(same_as = whole), "The changed copy.";
    } {
        /// A vector with consecutive lanes replaced.
        VectorInsert = "llvm.intr.vector.insert";
    }

    family [pure, speculatable] (verify)
    example ("%v: vector<2xf32>", "%0 = \"", "\"(%v, %v) : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>") {
        even: Value = operand(LlvmVector), "The lanes 0, 2 and so on.";
        odd: Value = operand(same_as = even), "The others.";
        result: Type = result(LlvmVector), "It has twice as many lanes.";
    } {
        /// Takes lanes from two vectors in turn.
        Interleave2 = "llvm.intr.vector.interleave2";
    }

    family [pure, speculatable] ()
    example ("%v: vector<4xf32>", "%0 = \"", "\"(%v) : (vector<4xf32>) -> !llvm.struct<(vector<2xf32>, vector<2xf32>)>") {
        input: Value = operand(LlvmVector), "The vector.";
        result: Type = result(LlvmType), "A struct of two vectors.";
    } {
        /// The even lanes of a vector, and the odd ones.
        Deinterleave2 = "llvm.intr.vector.deinterleave2";
    }

    family [pure, speculatable] (format = "attr-dict `:` type($result)") example ("", "%0 = ", " : vector<[4]xi32>") {
        result: Type = result(Lanes(SignlessInteger)), "0, 1, 2 and so on.";
    } {
        /// A vector in which each lane holds its number.
        StepVector = "llvm.intr.stepvector";
    }

    family [] () example ("", "%0 = \"", "\"() : () -> i64") {
        result: Type = result(LlvmType), "An integer.";
    } {
        /// How many times longer a scalable vector is than its type says.
        Vscale = "llvm.intr.vscale";
    }

    family [pure, speculatable] (format = "$base `,` $end attr-dict `:` type($base) `,` type($end) `to` type($result)")
    example ("%i: i64, %n: i64", "%0 = ", " %i, %n : i64, i64 to vector<4xi1>") {
        base: Value = operand(SignlessInteger), "The index of lane 0.";
        end: Value = operand(SignlessInteger), "The first index that is off.";
        result: Type = result(LlvmType), "The mask.";
    } {
        /// The mask of the lanes whose unsigned indices are below a bound.
        ActiveLaneMask = "llvm.intr.get.active.lane.mask";
    }

    family [] (format = "operands attr-dict `:` functional-type(operands, results)")
    example ("%p: !llvm.ptr, %m: vector<4xi1>", "%0 = ", " %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>") {
        address: Value = operand(Pointer, effects(read)), "Where lane 0 lies.";
        mask: Value = operand(MASK), "The lanes to read.";
        passthru: Option<Value> = operand(LlvmVector), "The other lanes, which are poison without it.";
        alignment: i32 = attr, "What the address is a multiple of.";
        nontemporal: bool = attr(unit), "Whether the value is not worth caching.";
        result: Type = result(LlvmVector), "The vector.";
    } {
        /// Reads some lanes of a vector.
        MaskedLoad = "llvm.intr.masked.load";
    }

    family [] (format = "$value `,` $address `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($address)")
    example ("%v: vector<4xf32>, %p: !llvm.ptr, %m: vector<4xi1>", "", " %v, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr") {
        value: Value = operand(LlvmVector), "The vector.";
        address: Value = operand(Pointer, effects(write)), "Where lane 0 lies.";
        mask: Value = operand(MASK), "The lanes to write.";
        alignment: i32 = attr, "What the address is a multiple of.";
    } {
        /// Writes some lanes of a vector.
        MaskedStore = "llvm.intr.masked.store";
    }

    family [] (effects(read), verify, format = "operands attr-dict `:` functional-type(operands, results)")
    example (
        "%p: vector<4x!llvm.ptr>, %m: vector<4xi1>", "%0 = ",
        " %p, %m {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>"
    ) {
        addresses: Value = operand(Lanes(Pointer)), "Where each lane lies.";
        mask: Value = operand(MASK), "The lanes to read.";
        passthru: Vec<Value> = operand(LlvmVector), "The other lanes, which are poison without it.";
        alignment: i32 = attr, "What each address is a multiple of.";
        result: Type = result(LlvmVector), "The vector.";
    } {
        /// Reads some lanes of a vector, each from an address of its own.
        MaskedGather = "llvm.intr.masked.gather";
    }

    family [] (
        effects(write),
        verify,
        format = "$value `,` $addresses `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($addresses)"
    )
    example (
        "%v: vector<4xf32>, %p: vector<4x!llvm.ptr>, %m: vector<4xi1>", "",
        " %v, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>"
    ) {
        value: Value = operand(LlvmVector), "The vector.";
        addresses: Value = operand(Lanes(Pointer)), "Where each lane lies.";
        mask: Value = operand(MASK), "The lanes to write.";
        alignment: i32 = attr, "What each address is a multiple of.";
    } {
        /// Writes some lanes of a vector, each to an address of its own.
        MaskedScatter = "llvm.intr.masked.scatter";
    }

    family [] ()
    example (
        "%p: !llvm.ptr, %m: vector<4xi1>, %v: vector<4xf32>", "%0 = \"",
        "\"(%p, %m, %v) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>"
    ) {
        address: Value = operand(Pointer, effects(read)), "Where the first element lies.";
        mask: Value = operand(MASK), "The lanes that get one.";
        passthru: Value = operand(LlvmVector), "The other lanes.";
        arg_attrs: Option<ArrayOf<DictionaryAttr>> = attr(default), "The attributes of each argument.";
        res_attrs: Option<ArrayOf<DictionaryAttr>> = attr(default), "The attributes of the result.";
        result: Type = result(LlvmType), "The vector.";
    } {
        /// Reads consecutive elements into some lanes of a vector.
        ExpandLoad = "llvm.intr.masked.expandload";
    }

    family [] ()
    example ("%v: vector<4xf32>, %p: !llvm.ptr, %m: vector<4xi1>", "\"", "\"(%v, %p, %m) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()") {
        value: Value = operand(LlvmVector), "The vector.";
        address: Value = operand(Pointer, effects(write)), "Where the first element goes.";
        mask: Value = operand(MASK), "The lanes to write.";
        arg_attrs: Option<ArrayOf<DictionaryAttr>> = attr(default), "The attributes of each argument.";
        res_attrs: Option<ArrayOf<DictionaryAttr>> = attr(default), "There is no result to have any.";
    } {
        /// Writes some lanes of a vector to consecutive elements.
        CompressStore = "llvm.intr.masked.compressstore";
    }

    family [] (
        format = "$address `,` `<` `stride` `=` $stride `>` attr-dict `:` type($result) `from` type($address) `stride` type($stride)"
    )
    example (
        "%p: !llvm.ptr, %n: i64", "%0 = ",
        " %p, <stride = %n> {columns = 2 : i32, isVolatile = false, rows = 3 : i32} : vector<6xf32> from !llvm.ptr stride i64"
    ) {
        address: Value = operand(Pointer), "Where the first column lies.";
        stride: Value = operand(SignlessInteger), "The elements from one column to the next.";
        volatile: bool = attr(name = "isVolatile"), "Whether it must happen as written.";
        rows: i32 = attr, "The number of rows.";
        columns: i32 = attr, "The number of columns.";
        result: Type = result(LlvmVector), "The matrix.";
    } {
        /// Reads a matrix.
        MatrixLoad = "llvm.intr.matrix.column.major.load";
    }

    family [] (
        format = "$matrix `,` $address `,` `<` `stride` `=` $stride `>` attr-dict
                  `:` type($matrix) `to` type($address) `stride` type($stride)"
    )
    example (
        "%m: vector<6xf32>, %p: !llvm.ptr, %n: i64", "",
        " %m, %p, <stride = %n> {columns = 2 : i32, isVolatile = false, rows = 3 : i32} : vector<6xf32> to !llvm.ptr stride i64"
    ) {
        matrix: Value = operand(LlvmVector), "The matrix.";
        address: Value = operand(Pointer), "Where the first column goes.";
        stride: Value = operand(SignlessInteger), "The elements from one column to the next.";
        volatile: bool = attr(name = "isVolatile"), "Whether it must happen as written.";
        rows: i32 = attr, "The number of rows.";
        columns: i32 = attr, "The number of columns.";
    } {
        /// Writes a matrix.
        MatrixStore = "llvm.intr.matrix.column.major.store";
    }

    family [] (format = "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($result)")
    example (
        "%m: vector<6xf32>", "%0 = ",
        " %m, %m {lhs_columns = 3 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<6xf32>, vector<6xf32>) -> vector<4xf32>"
    ) {
        lhs: Value = operand(LlvmVector), "The left matrix.";
        rhs: Value = operand(LlvmVector), "The right matrix.";
        lhs_rows: i32 = attr, "The rows of the left.";
        lhs_columns: i32 = attr, "The columns of the left, which are the rows of the right.";
        rhs_columns: i32 = attr, "The columns of the right.";
        result: Type = result(LlvmVector), "The product.";
    } {
        /// The product of two matrices.
        MatrixMultiply = "llvm.intr.matrix.multiply";
    }

    family [] (format = "$matrix attr-dict `:` type($matrix) `into` type($result)")
    example ("%m: vector<6xf32>", "%0 = ", " %m {columns = 2 : i32, rows = 3 : i32} : vector<6xf32> into vector<6xf32>") {
        matrix: Value = operand(LlvmVector), "The matrix.";
        rows: i32 = attr, "The number of its rows.";
        columns: i32 = attr, "The number of its columns.";
        result: Type = result(LlvmVector), "The transposed matrix.";
    } {
        /// Swaps the rows and the columns of a matrix.
        MatrixTranspose = "llvm.intr.matrix.transpose";
    }
}

/// The one dimension of a value that has been checked to be a vector.
fn lanes(op: OpRef<'_>, vector: Value) -> Dim {
    op.type_as::<VectorType>(vector).dims[0]
}

fn check_part(op: OpRef<'_>, part: Value, whole: Value) -> VerifyResult {
    let bits = |vector| {
        let width = op.type_as::<VectorType>(vector).element.bit_width().unwrap_or(64);
        lanes(op, vector).size().unsigned_abs().saturating_mul(width.into())
    };
    ensure!(op, bits(part).max(bits(whole)) <= MOST_BITS, "takes no vector of more than {MOST_BITS} bits");
    let fits = lanes(op, whole).is_scalable() || !lanes(op, part).is_scalable();
    ensure!(op, fits, "cannot have a scalable vector as a part of a fixed one");
    Ok(())
}

fn check_addresses(op: OpRef<'_>, addresses: Value, data: Value) -> VerifyResult {
    ensure!(op, lanes(op, addresses) == lanes(op, data), "needs an address for each lane");
    Ok(())
}

impl Verify for VectorExtractRef<'_> {
    fn verify(self) -> VerifyResult {
        check_part(*self, self.result(), self.whole())
    }
}

impl Verify for VectorInsertRef<'_> {
    fn verify(self) -> VerifyResult {
        check_part(*self, self.part(), self.whole())
    }
}

impl Verify for Interleave2Ref<'_> {
    fn verify(self) -> VerifyResult {
        let (half, whole) = (lanes(*self, self.even()), lanes(*self, self.result()));
        let doubles =
            half.is_scalable() == whole.is_scalable() && half.size().checked_mul(2) == Some(whole.size());
        ensure!(self, doubles, "must give twice as many lanes as each operand has");
        let element = |vector| self.type_of(vector).element(self.ctx());
        ensure!(self, element(self.even()) == element(self.result()), "must keep the type of the lanes");
        Ok(())
    }
}

impl Verify for MaskedGatherRef<'_> {
    fn verify(self) -> VerifyResult {
        check_addresses(*self, self.addresses(), self.result())
    }
}

impl Verify for MaskedScatterRef<'_> {
    fn verify(self) -> VerifyResult {
        check_addresses(*self, self.addresses(), self.value())
    }
}
