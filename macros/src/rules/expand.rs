//! Writes a set of rules as constants, and the assertions that need to know the fields of ops.

use std::collections::BTreeSet;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;

use super::hiding;
use super::left::Binding;
use super::source::any_token;
use super::syntax::{Literal, Op, Rule, Selector, Set};
use crate::errors::Errors;
use crate::options::doc;
use crate::paths::{Crate, local, option};

pub(super) fn set(set: &Set, errors: &mut Errors) -> TokenStream {
    let (krate, mut assertions) = (Crate::find(), Assertions::default());
    let api = quote!(#krate::rules::expansion);
    let (mut rules, mut sound) = (Vec::new(), Vec::new());
    for rule in &set.rules {
        let before = errors.len();
        let code = Writer::new(&krate, errors, &mut assertions).rule(rule);
        if errors.len() == before {
            rules.push(code);
            sound.push(rule);
        }
    }
    hiding::check(&sound, set.name.is_none(), &krate, &mut assertions, errors);
    // A constant for each rule keeps the time that the compiler takes linear.
    let constants = Vec::from_iter((0..rules.len()).map(|number| format_ident!("__RULE_{number}")));
    let (dialect, assertions) = (option(set.dialect.as_ref()), assertions.code);
    let name = option(set.name.as_ref().map(|(_, _, name)| name.to_string()));
    let value = quote! {{
        #assertions
        #(#[allow(unused_variables, unused_braces, unused_parens, irrefutable_let_patterns)] const #constants: #api::Rule = #rules;)*
        #api::RuleSet { name: #name, module: ::core::module_path!(), dialect: #dialect, rules: &[#(#constants),*] }
    }};
    let register = |name| quote!(#krate::__private::inventory::submit!(#api::Registration(&#name)););
    match &set.name {
        Some((attributes, visibility, name)) => {
            let registration = register(name);
            quote!(#(#attributes)* #visibility static #name: #krate::rules::RuleSet = #value; #registration)
        }
        None => {
            let name = format_ident!("__RULES");
            let registration = register(&name);
            quote!(const _: () = { static #name: #krate::rules::RuleSet = #value; #registration };)
        }
    }
}

/// Conditions for the compiler to check, each once.
#[derive(Default)]
pub(super) struct Assertions {
    seen: BTreeSet<String>,
    code: TokenStream,
}

impl Assertions {
    pub(super) fn add(&mut self, span: Span, holds: TokenStream, message: &str) {
        if self.seen.insert(format!("{holds} {message}")) {
            let message = message.replace('{', "{{").replace('}', "}}");
            let fail = quote_spanned!(span=> ::core::panic!(#message));
            self.code.extend(quote!(const _: () = if let false = #holds { #fail };));
        }
    }
}

/// Writes one rule.
pub(super) struct Writer<'a> {
    pub(super) krate: &'a Crate,
    pub(super) api: TokenStream,
    pub(super) errors: &'a mut Errors,
    assertions: &'a mut Assertions,
    /// The names of the left side, by their numbers.
    pub(super) bindings: Vec<Binding>,
    pub(super) matched_ops: usize,
    /// For each new op, its name if it has one, and the result that this stands for.
    pub(super) new_ops: Vec<Option<(Ident, u8)>>,
    /// The statements that evaluate the Rust expressions of the right side.
    computations: Vec<TokenStream>,
    /// The words of a guard that has a `let`, any of which that may have bound.
    pub(super) guard_names: Vec<Ident>,
}

impl<'a> Writer<'a> {
    fn new(krate: &'a Crate, errors: &'a mut Errors, assertions: &'a mut Assertions) -> Self {
        Self {
            krate,
            api: quote!(#krate::rules::expansion),
            errors,
            assertions,
            bindings: Vec::new(),
            matched_ops: 0,
            new_ops: Vec::new(),
            computations: Vec::new(),
            guard_names: Vec::new(),
        }
    }

    fn rule(mut self, rule: &Rule) -> TokenStream {
        let guard_words = words(rule.guard.clone().unwrap_or_default());
        if guard_words.iter().any(|word| word == "let") {
            self.guard_names = guard_words;
        }
        let (left, right) = (self.left(&rule.left), self.right(&rule.right));
        let (api, compute) = (&self.api, option(self.compute(rule.guard.as_ref())));
        let (text, doc, line) = (&rule.text, doc(&rule.options.docs), line_of(rule.arrow));
        let (benefit, is_tentative, is_fold) = (rule.options.benefit, rule.is_tentative, rule.is_fold());
        let requires = option(rule.options.requires.as_ref().map(|requirement| quote!(&(#requirement))));
        let names = self.bindings.iter().map(|binding| binding.name.to_string());
        quote! {
            #api::Rule {
                text: #text, doc: #doc, file: ::core::file!(), line: #line, benefit: #benefit, requires: #requires,
                is_tentative: #is_tentative, is_fold: #is_fold, names: &[#(#names),*],
                left: #left, right: #right, compute: #compute,
            }
        }
    }

    /// The function for the guard and the expressions, with a variable for each name that they mention.
    fn compute(&self, guard: Option<&TokenStream>) -> Option<TokenStream> {
        let (computations, [found, output]) = (&self.computations, ["found", "output"].map(local));
        let mentioned = words(quote!(#guard #(#computations)*));
        let given = ["ctx", "ir"].into_iter().filter_map(|name| {
            let (word, method) = (mentioned.iter().find(|word| *word == name)?, format_ident!("{name}"));
            Some(quote!(let #word = #found.#method();))
        });
        let bindings = self.bindings.iter().enumerate();
        let needed =
            bindings.filter(|(_, binding)| binding.is_constant() || mentioned.contains(&binding.name));
        let variables =
            Vec::from_iter(needed.map(|(number, binding)| binding.declaration(self.krate, number)));
        if guard.is_none() && computations.is_empty() && variables.is_empty() {
            return None;
        }
        let mut body = quote!(#(#computations)* ::core::option::Option::Some(()));
        if let Some(guard) = guard {
            body = quote!(if #guard { #body } else { ::core::option::Option::None });
        }
        Some(quote!(|#found, #output| { #(#given)* #(#variables)* #body }))
    }

    /// Adds a call of a method of `Output`, and gives the position of its value.
    pub(super) fn computed(&mut self, span: Span, method: &str, arguments: TokenStream) -> u8 {
        let (output, method) = (local("output"), Ident::new(method, span));
        self.computations.push(quote_spanned!(span=> #output.#method(#arguments);));
        self.number(self.computations.len() - 1, span)
    }

    pub(super) fn number(&mut self, number: usize, span: Span) -> u8 {
        if number == usize::from(u8::MAX) {
            self.errors.add_at(span, "this rule is too large; write a function as its pattern");
        }
        number as u8
    }

    pub(super) fn literal(&self, literal: Literal) -> TokenStream {
        let api = &self.api;
        match literal {
            Literal::Int(int) => quote!(#api::Literal::Int(#int)),
            Literal::Float(bits) => quote!(#api::Literal::Float(::core::primitive::f64::from_bits(#bits))),
        }
    }

    pub(super) fn schema<T>(&self, op: &Op<T>) -> TokenStream {
        crate::op::schema_of(self.krate, &op.path)
    }

    pub(super) fn selector<T>(&self, op: &Op<T>, selector: &Selector) -> TokenStream {
        let api = &self.api;
        match selector {
            Selector::Position(position) => quote!(#api::Selector::Operand(#position)),
            Selector::Field(field) => {
                let key = op.key(field);
                quote!(#api::Selector::Field(#api::FieldAt::of(#key)))
            }
            Selector::Entry(field, entry) => {
                let key = op.key(field);
                quote!(#api::Selector::Entry(#api::FieldAt::of(#key), || #api::entry_key(#key, #entry)))
            }
        }
    }

    /// Asserts that the arguments of an op are as many as it needs.
    pub(super) fn check_arity<T>(&mut self, op: &Op<T>, is_new: bool) {
        let (api, path, name, count) = (&self.api, &op.path, &op.name, op.positions());
        let keys = op.arguments.iter().filter_map(|(selector, _)| Some(op.key(selector.field()?)));
        let named = quote!(&[#(#api::FieldAt::of(#keys)),*]);
        if count > 0 {
            let message =
                format!("`{name}` has fewer operands than these {count}; give attributes as `field = ...`");
            self.assertions.add(op.span, quote!(#api::takes::<#path>(#count)), &message);
        }
        if count > 0 && op.arguments.len() > count.into() {
            let message = format!("an operand of `{name}` is given both by position and by name");
            self.assertions.add(op.span, quote!(#api::are_distinct(#count, #named)), &message);
        }
        let message = match is_new {
            true => format!(
                "`{name}` needs more operands or attributes than these, or has regions or successors, which a rule cannot build"
            ),
            false => format!("`{name}` has more operands than these; add `_` for each, or end with `..`"),
        };
        if !op.is_open {
            self.assertions.add(op.span, quote!(#api::covers::<#path>(#count, #named, #is_new)), &message);
        }
    }

    /// Asserts that a field can have an argument of some `Form`.
    pub(super) fn check_form<T>(&mut self, op: &Op<T>, selector: &Selector, form: &str, span: Span) {
        let field = match selector {
            Selector::Position(position) => format!("operand {} of `{}`", position + 1, op.name),
            Selector::Field(field) => format!("the field `{field}` of `{}`", op.name),
            Selector::Entry(..) => return,
        };
        let message = match form {
            "Value" => format!(
                "{field} is not one value; write `Some(x)`, `None` or `[x, y]`, or give the whole field a name as in `field = f`"
            ),
            "List" => format!("{field} is not a list of values"),
            "Optional" => format!("{field} is not optional"),
            _ => format!("{field} is not an optional value"),
        };
        let (api, path, form, selector) =
            (&self.api, &op.path, format_ident!("{form}"), self.selector(op, selector));
        self.assertions.add(span, quote!(#api::has_form::<#path>(#selector, #api::Form::#form)), &message);
    }
}

fn words(tokens: TokenStream) -> Vec<Ident> {
    let mut words = Vec::new();
    any_token(tokens, &mut |token| {
        if let TokenTree::Ident(word) = token {
            words.push(word.clone());
        }
        false
    });
    words
}

/// Outside the compiler, as in a test of this crate, tokens have no lines.
pub(super) fn line_of(span: Span) -> u32 {
    if proc_macro::is_available() { span.unwrap().line() as u32 } else { 0 }
}
