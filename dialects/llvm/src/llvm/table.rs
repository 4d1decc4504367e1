//! The macros that turn a table of ops or attributes into their declarations.

/// Declares families of ops. The ops of a family share their options, their fields and the shape of their example.
///
/// An example is a function with the given parameters, whose one op is the text before the op's name, the name, the
/// text after it, and what the row has in parentheses. A row may add traits, as in `+ commutative`.
macro_rules! ops {
    ($(family $traits:tt $options:tt example $example:tt $fields:tt {
        $($(#[$doc:meta])* $op:ident = $name:literal $(($rest:literal))? $(+ $more:ident)*;)*
    })*) => {$($(
        $crate::llvm::table::ops!(@op $traits [$($more)*] $options $example [$($rest)?] $fields $(#[$doc])* $op $name);
    )*)*};
    (@op [$($traits:ident),*] [$($more:ident)*] ($($options:tt)*)
        ($parameters:literal, $before:literal, $after:literal) [$($rest:literal)?]
        {$($field:ident: $ty:ty = $role:meta, $about:literal;)*} $(#[$doc:meta])* $op:ident $name:literal
    ) => {
        $(#[$doc])*
        #[doc = concat!(
            "\n```mlir\nllvm.func @f(", $parameters, ") {\n  ", $before, $name, $after, $($rest,)? "\n  llvm.return\n}\n```"
        )]
        #[derive(Op)]
        #[op(name = $name, traits($($traits,)* $($more,)*), $($options)*)]
        pub struct $op {$(
            #[doc = $about]
            #[$role]
            pub $field: $ty,
        )*}
    };
}
pub(crate) use ops;

/// Declares attributes that are written `<key = value, ...>`. A field has its key in quotes if that is not its name.
macro_rules! records {
    ($($(#[$doc:meta])* $record:ident = $name:literal $(as $alias:literal)? $(, verify = $verify:path)? {
        $($field:ident $($key:literal)?: $ty:ty $(= $default:expr)?, $about:literal;)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
        #[attr(name = $name, format = "`<` struct(params) `>`" $(, alias = $alias)? $(, verify = $verify)?)]
        pub struct $record {$(
            #[doc = $about]
            #[param($(name = $key,)? $(default = $default)?)]
            pub $field: $ty,
        )*}
    )*};
}
pub(crate) use records;

/// Declares enums. A case has its name in quotes if that is not its own in snake case.
macro_rules! enums {
    ($($(#[$doc:meta])* $name:ident $options:tt {
        $($case:ident $($text:literal)? $(= $number:literal)?, $about:literal;)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[attr $options]
        pub enum $name {$(
            #[doc = $about]
            $(#[attr(name = $text)])?
            $case $(= $number)?,
        )*}
    )*};
}
pub(crate) use enums;
