// A small dialect in ODS. `src` is what `opweave-import` makes of it, untouched.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/Properties.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Loom_Dialect : Dialect {
  let name = "loom";
  let summary = "Threads, and the cloth that is woven from them";
  let cppNamespace = "::loom";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

// Enums

def Loom_Weave : I32EnumAttr<"Weave", "how threads cross", [
    I32EnumAttrCase<"Plain", 0, "plain">, I32EnumAttrCase<"Twill", 1, "twill">, I32EnumAttrCase<"SATIN_5", 5, "satin5">]> {
  let cppNamespace = "::loom";
}

def Loom_Finish : I32BitEnum<"Finish", "what is done to cloth afterwards", [
    I32BitEnumCaseNone<"None", "none">, I32BitEnumCaseBit<"Washed", 0, "washed">, I32BitEnumCaseBit<"Pressed", 1, "pressed">]> {
  let cppNamespace = "::loom";
  let separator = ", ";
}
def Loom_FinishAttr : EnumAttr<Loom_Dialect, Loom_Finish, "finish"> {
  let assemblyFormat = "`<` $value `>`";
}

def Loom_Edge : I32Enum<"Edge", "a side of the cloth", [I32EnumCase<"Near", 0, "near">, I32EnumCase<"Far", 1, "far">]> {
  let cppNamespace = "::loom";
}
def Loom_EdgeAttr : EnumAttr<Loom_Dialect, Loom_Edge, "edge">;

def Loom_Twist : I32Enum<"Twist", "the direction of a thread's twist", [I32EnumCase<"S", 0, "s">, I32EnumCase<"Z", 1, "z">]> {
  let cppNamespace = "::loom";
}
def Loom_TwistAttr : EnumAttr<Loom_Dialect, Loom_Twist, "twist"> {
  let assemblyFormat = "`(` $value `)`";
}

// Types and attributes

def Loom_Shuttle : TypeDef<Loom_Dialect, "Shuttle"> {
  let mnemonic = "shuttle";
  let summary = "What carries a thread across";
}

def Loom_Thread : TypeDef<Loom_Dialect, "Thread"> {
  let mnemonic = "thread";
  let summary = "A thread of numbers";
  let parameters = (ins AnyFloat:$fibreType, DefaultValuedParameter<"unsigned", "1", "how many strands it has">:$plies);
  let assemblyFormat = "`<` $fibreType (`,` $plies^)? `>`";
}

def Loom_Cloth : TypeDef<Loom_Dialect, "Cloth"> {
  let mnemonic = "cloth";
  let summary = "Woven threads";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$threadType);
  let hasCustomAssemblyFormat = 1;
}

def Loom_Pattern : AttrDef<Loom_Dialect, "Pattern"> {
  let mnemonic = "pattern";
  let summary = "A pattern that repeats";
  let genMnemonicAlias = 1;
  let parameters = (ins "Weave":$weave, OptionalParameter<"::mlir::DenseI32ArrayAttr">:$repeatAfter,
                        OptionalParameter<"TwistAttr">:$twist, StringRefParameter<"its colour", "\"white\"">:$dye);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Loom_Blank : AttrDef<Loom_Dialect, "Blank", [TypedAttrInterface]> {
  let mnemonic = "blank";
  let summary = "Undyed material of any type";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type);
}

// Constraints

def Loom_Row : ConfinedType<FixedVectorOfLengthAndType<[2, 4], [F16, F32]>, [HasAnyRankOfPred<[1]>], "a short row of floats">;
def Loom_DoubleThread : ConfinedType<Loom_Thread, [CPred<"::llvm::cast<::loom::ThreadType>($_self).getPlies() == 2">], "a thread of two plies">;
def Loom_Washable : ConfinedType<Loom_Cloth, [CPred<"::loom::isWashable($_self)">]>;

// Ops

class Loom_Op<string mnemonic, list<Trait> traits = []> : Op<Loom_Dialect, mnemonic, traits>;

def Loom_ShuttleOp : Loom_Op<"shuttle", [Pure]> {
  let summary = "Gives a shuttle";
  let results = (outs Loom_Shuttle:$result);
  let assemblyFormat = "attr-dict";
}

def Loom_SpinOp : Loom_Op<"spin", [Pure,
    TypesMatchWith<"the fibre is that of the thread", "thread", "fibre", "::llvm::cast<ThreadType>($_self).getFibreType()">]> {
  let summary = "Spins a fibre into a thread";
  let description = [{
    The twist is optional:

    ```
    %thread = loom.spin %fibre (z) : <f32, 2>
    ```
  }];
  let arguments = (ins Arg<AnyFloat, "what is spun">:$fibre, OptionalAttr<Loom_TwistAttr>:$twist);
  let results = (outs Loom_Thread:$thread);
  let assemblyFormat = "$fibre $twist attr-dict `:` type($thread)";
}

def Loom_BlendOp : Loom_Op<"blend", [Pure, Commutative, SameOperandsAndResultType]> {
  let summary = "Blends two rows";
  let arguments = (ins Loom_Row:$lhs, Loom_Row:$rhs, DefaultValuedAttr<Loom_FinishAttr, "{}">:$finish);
  let results = (outs Loom_Row:$result);
  let assemblyFormat = "$lhs `,` $rhs (`finish` `` $finish^)? attr-dict `:` type($result)";
  let hasFolder = 1;
}

def Loom_WeaveOp : Loom_Op<"weave", [AttrSizedOperandSegments]> {
  let summary = "Weaves threads into cloth";
  let arguments = (ins Loom_Weave:$type, Loom_DoubleThread:$warp, Optional<Loom_Shuttle>:$in,
                       Variadic<Index>:$sizes, DenseI64ArrayAttr:$static_sizes,
                       OptionalAttr<SI8Attr>:$tension,
                       DefaultValuedAttr<ConfinedAttr<I32Attr, [IntMinValue<1>, IntMaxValue<8>]>, "1">:$beatCount,
                       OptionalAttr<Loom_Pattern>:$pattern);
  let results = (outs Res<Loom_Cloth, "the new cloth", [MemAlloc]>:$cloth);
  let assemblyFormat = [{
    $type $warp custom<DynamicIndexList>($sizes, $static_sizes) (`in` $in^)? attr-dict
    `:` qualified(type($warp)) `->` type($cloth)
  }];
  let hasVerifier = 1;
}

def Loom_WashOp : Loom_Op<"wash"> {
  let summary = "Washes cloth";
  let arguments = (ins Arg<Loom_Washable, "", [MemRead, MemWrite]>:$cloth, UnitProp:$gently,
                       DefaultValuedProp<I64Prop, "30">:$degrees);
  let assemblyFormat = "(`gently` $gently^)? $cloth prop-dict attr-dict `:` qualified(type($cloth))";
}

def Loom_CutOp : Loom_Op<"cut", [AllElementTypesMatch<["whole", "left", "right"]>]> {
  let summary = "Cuts a row in two";
  let arguments = (ins AnyVectorOfAnyRank:$whole);
  let results = (outs AnyVectorOfAnyRank:$left, AnyVectorOfAnyRank:$right);
  let assemblyFormat = "$whole attr-dict `:` functional-type(operands, results)";
}

def Loom_HemOp : Loom_Op<"hem"> {
  let summary = "Sews a hem from one edge to another";
  let arguments = (ins Loom_EdgeAttr:$from, Loom_EdgeAttr:$to);
  let assemblyFormat = "$from `to` `` $to attr-dict";
}

def Loom_KnotOp : Loom_Op<"knot"> {
  let summary = "Ties threads together";
  let arguments = (ins Variadic<Loom_Thread>:$threads);
  let assemblyFormat = "custom<Knot>($threads, type($threads)) attr-dict";
}

def Loom_DraftOp : Loom_Op<"draft", [IsolatedFromAbove, Symbol, SingleBlockImplicitTerminator<"EndOp">]> {
  let summary = "The steps that make one piece";
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$steps);
  let assemblyFormat = "$sym_name attr-dict-with-keyword $steps";
}

def Loom_EndOp : Loom_Op<"end", [Terminator, ReturnLike, HasParent<"DraftOp">]> {
  let summary = "Ends a draft";
  let assemblyFormat = "attr-dict";
}
