//! What stands at the top of a module.

use opweave::prelude::*;
use opweave::schema::Enumeration;

use super::attributes::keyword;
use super::constants::unwritable;
use super::lines::Lines;
use super::spelling::{address_space, align, commas, identifier, quoted, when};
use super::{Emitted, Module, no_text_for, put};
use crate::llvm::*;

impl<'ir> Module<'ir> {
    pub(super) fn top_level(&self, out: &mut String, op: OpRef<'ir>, lines: &mut Lines) -> Emitted {
        if let Some(function) = op.cast() {
            return self.function(out, function, lines);
        }
        if let Some(global) = op.cast() {
            return self.global(out, global);
        }
        if let Some(alias) = op.cast::<AliasRef<'_>>() {
            let address = initial_value(alias.initializer()).ok_or_else(|| no_text_for(op))?;
            self.head(out, op, alias.linkage(), false);
            let (ty, pointer) = (self.types.of(alias.alias_type()), self.types.of(op.type_of(address)));
            put!(out, " alias {ty}, {pointer} {}\n", self.computed(address, op)?);
        } else if let Some(ifunc) = op.cast::<IFuncRef<'_>>() {
            self.head(out, op, ifunc.linkage(), false);
            let (ty, pointer) = (self.types.of(ifunc.function_type()), self.types.of(ifunc.resolver_type()));
            put!(out, " ifunc {ty}, {pointer} {}\n", identifier(self.ctx, '@', ifunc.resolver()));
        } else if let Some(comdat) = op.cast::<ComdatRef<'_>>() {
            for selector in comdat.body().ops().filter_map(OpRef::cast::<ComdatSelectorRef<'_>>) {
                put!(
                    out,
                    "{} = comdat {}\n",
                    identifier(self.ctx, '$', selector.sym_name()),
                    selector.selection().name()
                );
            }
        } else if !(op.is::<GlobalCtors>()
            || op.is::<GlobalDtors>()
            || op.is::<LinkerOptions>()
            || op.is::<ModuleFlags>())
        {
            return Err(no_text_for(op));
        }
        Ok(())
    }

    /// How a symbol is linked, each word after a space.
    pub(super) fn linking(&self, out: &mut String, op: OpRef<'_>, linkage: Linkage, says_external: bool) {
        let is_local = matches!(linkage, Linkage::Private | Linkage::Internal);
        let exposure =
            op.attr("visibility_").and_then(|attr| Visibility::view(self.ctx, attr)).filter(|_| !is_local);
        let linkage = keyword(Some(linkage).filter(|&linkage| says_external || linkage != Linkage::External));
        put!(out, "{linkage}{}{}", when(op.attr("dso_local").is_some(), " dso_local"), keyword(exposure));
    }

    /// The name of a global, an alias or an `ifunc`, and the keywords that they share.
    fn head(&self, out: &mut String, op: OpRef<'_>, linkage: Linkage, is_declaration: bool) {
        op.symbol_name().inspect(|&name| put!(out, "{} =", identifier(self.ctx, '@', name)));
        self.linking(out, op, linkage, is_declaration);
        let unnamed_addr = op.attr("unnamed_addr").and_then(|attr| UnnamedAddr::view(self.ctx, attr));
        put!(out, "{}{}", when(op.attr("thread_local_").is_some(), " thread_local"), keyword(unnamed_addr));
    }

    pub(super) fn comdat(&self, selector: &SymbolRef) -> String {
        format!(
            "comdat({})",
            identifier(self.ctx, '$', selector.nested.last().copied().unwrap_or(selector.root))
        )
    }

    fn global(&self, out: &mut String, op: GlobalRef<'ir>) -> Emitted {
        let ty = op.global_type();
        let value = match (op.linkage(), op.value(), initial_value(op.initializer())) {
            (Linkage::ExternWeak, ..) | (Linkage::External, None, None) => None,
            (_, Some(attr), _) => Some(
                self.const_of_attr(attr, ty)
                    .and_then(|value| self.const_text(&value, ty))
                    .ok_or_else(|| unwritable(*op))?,
            ),
            (_, _, Some(value)) => Some(self.computed(value, *op)?),
            (Linkage::Common, ..) => Some("zeroinitializer".into()),
            _ => Some("undef".into()),
        };
        self.head(out, *op, op.linkage(), value.is_none());
        put!(
            out,
            "{}{}",
            address_space(op.addr_space() as u32),
            when(op.externally_initialized(), " externally_initialized")
        );
        put!(out, " {} {}", if op.constant() { "constant" } else { "global" }, self.types.of(ty));
        value.inspect(|value| put!(out, " {value}"));
        op.section().inspect(|section| put!(out, ", section {}", quoted(section)));
        op.comdat().inspect(|selector| put!(out, ", {}", self.comdat(selector)));
        put!(out, "{}", align(op.alignment()));
        op.target_specific_attrs()
            .into_iter()
            .flat_map(|list| list.iter())
            .for_each(|entry| _ = self.passthrough(out, entry));
        out.push('\n');
        Ok(())
    }

    fn all<V: OpView<'ir>>(&self) -> impl Iterator<Item = V> {
        self.ir.body().ops().filter_map(OpRef::cast)
    }

    /// The lists of functions that run before and after `main`.
    pub(super) fn structors(&self, out: &mut String) {
        let ctors = self.all::<GlobalCtorsRef<'_>>().map(|op| (op.functions(), op.priorities(), op.data()));
        let dtors = self.all::<GlobalDtorsRef<'_>>().map(|op| (op.functions(), op.priorities(), op.data()));
        for (kind, lists) in [("ctors", Vec::from_iter(ctors)), ("dtors", Vec::from_iter(dtors))] {
            let mut entries = Vec::new();
            for (functions, priorities, data) in lists {
                for ((function, priority), data) in functions.iter().zip(priorities.iter()).zip(data.iter()) {
                    let data = FlatSymbolRef::view(self.ctx, data)
                        .map_or("null".into(), |name| identifier(self.ctx, '@', name).to_string());
                    let function = identifier(self.ctx, '@', function);
                    entries.push(format!(
                        "{{ i32, ptr, ptr }} {{ i32 {priority}, ptr {function}, ptr {data} }}"
                    ));
                }
            }
            if !entries.is_empty() {
                put!(
                    out,
                    "@llvm.global_{kind} = appending global [{} x {{ i32, ptr, ptr }}] [{}]\n",
                    entries.len(),
                    commas(&entries)
                );
            }
        }
    }

    /// The settings of the module, and the descriptions that its lines refer to.
    pub(super) fn metadata(&self, out: &mut String, lines: &mut Lines) {
        let (ctx, root) = (self.ctx, self.ir.root());
        let strings = |words: &mut dyn Iterator<Item = &[u8]>| {
            format!("!{{{}}}", commas(&Vec::from_iter(words.map(|word| format!("!{}", quoted(word))))))
        };
        let flags = self.all::<ModuleFlagsRef<'_>>().flat_map(|op| op.flags().iter());
        let mut flags: Vec<_> = flags.filter_map(|flag| self.module_flag(flag)).collect();
        let units = lines.unit().map(|unit| format!("!{unit}"));
        flags.extend(units.as_ref().map(|_| r#"!{i32 2, !"Debug Info Version", i32 3}"#.into()));
        let options = self
            .all::<LinkerOptionsRef<'_>>()
            .map(|op| strings(&mut op.options().iter().map(|word| &**word)));
        let libraries =
            root.attr("llvm.dependent_libraries").and_then(|attr| ArrayOf::<String>::view(ctx, attr));
        let libraries = libraries
            .into_iter()
            .flat_map(|list| list.iter())
            .map(|name| strings(&mut [&**name].into_iter()));
        let text = |name| {
            Vec::from_iter(
                root.attr(name)
                    .and_then(|attr| String::view(ctx, attr))
                    .map(|text| strings(&mut [&**text].into_iter())),
            )
        };
        let lists = [
            ("llvm.module.flags", flags),
            ("llvm.linker.options", options.collect()),
            ("llvm.dependent-libraries", libraries.collect()),
            ("llvm.ident", text("llvm.ident")),
            ("llvm.commandline", text("llvm.commandline")),
        ];
        units.inspect(|unit| put!(out, "!llvm.dbg.cu = !{{{unit}}}\n"));
        for (name, nodes) in lists.into_iter().filter(|(_, nodes)| !nodes.is_empty()) {
            let numbers: Vec<_> = nodes.into_iter().map(|node| format!("!{}", lines.node(node))).collect();
            put!(out, "!{name} = !{{{}}}\n", commas(&numbers));
        }
        out.push_str(lines.nodes());
    }

    /// Profiles, and the flags on debug information that is not written, are left out.
    fn module_flag(&self, flag: &ModuleFlag) -> Option<String> {
        let key = flag.key.text(self.ctx);
        require(key != "Debug Info Version" && key != "debug-info-assignment-tracking")?;
        let mut text = format!("!{{i32 {}, !{}, ", flag.behavior.number(), quoted(key));
        match flag.value.get::<IntegerAttr>(self.ctx) {
            Some(int) => put!(&mut text, "i32 {}", resized(&int.value, int.ty, 32).to_i64()?),
            None => put!(&mut text, "!{}", quoted(String::view(self.ctx, flag.value)?)),
        }
        Some(text + "}")
    }
}
