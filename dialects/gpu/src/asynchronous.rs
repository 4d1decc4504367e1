//! Ops that the host need not wait for.

use opweave::prelude::*;

/// Stands for work on a device that may not have finished.
#[derive(Type, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[ty(name = "gpu.async.token")]
pub struct AsyncToken;

/// An op that a device runs once the work of some tokens has finished. If it gives a token, the host goes on at once.
#[op_interface]
pub trait AsyncOp<'ir> {
    /// The tokens that it waits for.
    fn awaited(self) -> Values<'ir>;

    /// The token for its own work.
    fn own_token(self) -> Option<Value>;
}

/// Declares ops that are [`AsyncOp`]s, with a line for each field besides `dependencies` and `token`.
///
/// The fields in `-> { ... }` are the other results. If there are any, all results are printed with names.
macro_rules! async_ops {
    ($($(#[$meta:meta])* $op:ident($view:ident) $fields:tt $(-> $results:tt)?)*) => {
        $(async_ops!(@one $(#[$meta])* $op, $view, $fields $(, "asyncToken" $results)?);)*
    };
    (@one $(#[$meta:meta])* $op:ident, $view:ident,
        {$(#$role:tt $field:ident: $ty:ty, $doc:literal;)*}
        $(, $token:literal {$(#$result_role:tt $result:ident: $result_ty:ty, $result_doc:literal;)*})?
    ) => {
        #[derive(Op)]
        $(#[$meta])*
        pub struct $op {
            /// The work that must finish first.
            #[operand($crate::AsyncToken, default)]
            pub dependencies: Vec<Value>,
            $(#[doc = $doc] #$role pub $field: $ty,)*
            $($(#[doc = $result_doc] #$result_role pub $result: $result_ty,)*)?
            /// Stands for the op's work, if the host does not wait for that.
            #[result($crate::AsyncToken, default $(, name = $token)?)]
            pub token: Option<Type>,
        }

        #[op_interface]
        impl<'ir> $crate::AsyncOp<'ir> for $view<'ir> {
            fn awaited(self) -> Values<'ir> {
                self.dependencies()
            }

            fn own_token(self) -> Option<Value> {
                self.token()
            }
        }
    };
}
pub(crate) use async_ops;

async_ops! {
    /// Waits for some work. With `async` it only joins the tokens into one.
    #[doc = crate::example!("", "%0 = gpu.wait async", "%1 = gpu.wait async [%0]", "gpu.wait [%0, %1]")]
    #[op(name = "gpu.wait", format = "custom<Async>(type($token), $dependencies) attr-dict")]
    Wait(WaitRef) {}
}

/// `async [%a, %b]`, where either part may be missing.
#[derive(Directive)]
pub(crate) struct Async {
    pub(crate) token: ResultField<Option<Type>>,
    pub(crate) dependencies: OperandField<Vec<Value>>,
}

impl DirectiveSyntax for Async {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let start = p.mark();
        if p.eat("async") {
            if !p.names_results() {
                return Err(p.error_at(start, "an `async` op needs a name for its token"));
            }
            p.push_type(self.token, p.ctx().ty(AsyncToken));
        }
        if p.peek("[") { p.each_in("[", "]", |p| p.operand(self.dependencies)) } else { Ok(()) }
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let (is_async, dependencies) = (op.get(self.token).is_some(), op.get(self.dependencies));
        p.text(if is_async { "async" } else { "" });
        if !dependencies.is_empty() {
            p.text(if is_async { " [" } else { "[" }).values(dependencies).text("]");
        }
    }
}
