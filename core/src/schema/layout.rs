//! A schema with its groups flattened and its names resolved. Worked out once, when an op is first used.

use super::{Arity, AttrCodec, Field, FieldKind, FieldSchema, OpSchema, Position, Side, Traits, TypeRule};
use crate::Context;
use crate::attrs::{Attr, UnitAttr};
use crate::interface::OpImplementation;

pub(crate) struct Layout {
    pub(crate) fields: Vec<FieldInfo>,
    pub(crate) operands: Groups,
    pub(crate) results: Groups,
    pub(crate) regions: Vec<Field>,
    pub(crate) successors: Vec<Field>,
    pub(crate) properties: Vec<PropertyInfo>,
    /// The slots of the properties that have a name, sorted by it.
    pub(crate) sorted_properties: Vec<usize>,
    /// The fields whose type follows from another's. Results come first, since formats mostly give their types.
    pub(crate) type_order: Vec<Field>,
    /// The slots of the properties that get their default when nothing is given.
    pub(crate) defaulted_properties: Vec<usize>,
    /// Whether a result has `infer = function`.
    pub(crate) infers_by_function: bool,
    pub(crate) interfaces: Vec<&'static OpImplementation>,
    /// The slot of each [`WellKnown`] property.
    pub(crate) well_known: [Option<usize>; 3],
}

/// The attributes that the core looks for on ops of any kind.
#[derive(Clone, Copy)]
pub(crate) enum WellKnown {
    SymbolName,
    Visibility,
    Value,
}

impl WellKnown {
    pub(crate) fn text(self) -> &'static str {
        ["sym_name", "sym_visibility", "value"][self as usize]
    }
}

pub(crate) struct FieldInfo {
    pub(crate) schema: &'static FieldSchema,
    pub(crate) at: Position,
    /// The field that its type follows from, or that holds the values for its successor.
    pub(crate) source: Option<Field>,
    /// Where it lies, if it is one value with no list before it.
    pub(crate) position: Option<ValuePosition>,
    /// The position of its source, if that has one and they have the same type.
    pub(crate) same_type_as: Option<ValuePosition>,
}

/// A position among the values of an op.
#[derive(Clone, Copy)]
pub(crate) enum ValuePosition {
    Operand(u8),
    Result(u8),
}

impl FieldInfo {
    /// Whether it holds any number of operands or results.
    #[inline]
    pub(crate) fn is_list(&self) -> bool {
        matches!(
            self.schema.kind,
            FieldKind::Operand(Arity::Many | Arity::Nested | Arity::Mixed) | FieldKind::Result(Arity::Many)
        )
    }
}

pub(crate) struct PropertyInfo {
    /// Empty for a slot that this field does not use.
    pub(crate) name: String,
    pub(crate) field: Field,
    pub(crate) codec: &'static AttrCodec,
    pub(crate) default: Option<fn(&Context) -> Attr>,
    pub(crate) is_required: bool,
    pub(crate) is_side_array: bool,
}

/// The operand fields or the result fields.
pub(crate) struct Groups {
    pub(crate) fields: Vec<Field>,
    pub(crate) arities: Vec<Arity>,
    /// The property that spells out their sizes, if they cannot be told from the total.
    pub(crate) sizes_name: Option<&'static str>,
}

impl Groups {
    fn new(
        fields: Vec<(Field, Arity)>,
        sizes_name: &'static str,
        same_size: bool,
        always_sized: bool,
    ) -> Self {
        let (fields, arities): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        let varying = arities.iter().filter(|&&arity| arity != Arity::One).count();
        Self {
            fields,
            arities,
            sizes_name: (varying > 1 && !same_size || always_sized).then_some(sizes_name),
        }
    }

    /// Shares `total` values among groups: one to each that takes one, and the rest evenly to the others.
    pub(crate) fn share(arities: &[Arity], total: usize) -> impl Iterator<Item = usize> {
        let fixed = arities.iter().filter(|&&arity| arity == Arity::One).count();
        let each = total.saturating_sub(fixed).checked_div(arities.len() - fixed).unwrap_or(0);
        arities.iter().map(move |&arity| if arity == Arity::One { 1 } else { each })
    }

    #[inline]
    pub(crate) fn write_ends(&self, given: &[u32], total: usize, words: &mut Vec<u32>) {
        let only_one_varies = || self.sizes_name.is_none() && given.last() != Some(&(total as u32));
        if given.len() == self.fields.len() && !only_one_varies() {
            return words.extend(given);
        }
        let mut end = 0;
        for size in Self::share(&self.arities, total) {
            end += size as u32;
            words.push(end);
        }
    }
}

impl Layout {
    pub(super) fn new(schema: &'static OpSchema) -> Self {
        let mut fields = Vec::new();
        flatten(schema.declaration.fields, &mut Position::default(), &mut fields);
        let names: Vec<_> = fields.iter().map(|info| info.schema.name).collect();
        for info in &mut fields {
            let source = match info.schema.rule {
                TypeRule::SameAs(name) | TypeRule::From(name, _) => Some(name),
                _ => info.schema.operands,
            };
            info.source = names.iter().position(|&name| Some(name) == source).map(|index| Field(index as u8));
        }
        find_positions(&mut fields);
        let select = |arity_of: fn(FieldKind) -> Option<Arity>| -> Vec<(Field, Arity)> {
            fields.iter().filter_map(|info| Some((info.at.into(), arity_of(info.schema.kind)?))).collect()
        };
        let without_arity =
            |fields: Vec<(Field, Arity)>| fields.into_iter().map(|(field, _)| field).collect();
        let has = |traits| schema.traits().contains(traits);
        let properties: Vec<_> = fields.iter().flat_map(properties_of).collect();
        let mut sorted_properties: Vec<_> =
            (0..properties.len()).filter(|&slot| !properties[slot].name.is_empty()).collect();
        sorted_properties.sort_by_key(|&slot| &properties[slot].name);
        for pair in sorted_properties.windows(2) {
            let name = &properties[pair[0]].name;
            assert!(
                *name != properties[pair[1]].name,
                "`{}` has two attributes named `{name}`",
                schema.name()
            );
        }
        let interfaces = crate::interface::implementations_of(schema);
        let mut related: Vec<_> = fields
            .iter()
            .filter(|info| matches!(info.schema.rule, TypeRule::SameAs(_) | TypeRule::From(..)))
            .collect();
        related.sort_by_key(|info| !matches!(info.schema.kind, FieldKind::Result(_)));
        let mut layout = Self {
            defaulted_properties: (0..properties.len())
                .filter(|&slot| properties[slot].is_required && properties[slot].default.is_some())
                .collect(),
            infers_by_function: fields.iter().any(|info| matches!(info.schema.rule, TypeRule::Infer(_))),
            type_order: related.into_iter().map(|info| info.at.into()).collect(),
            operands: Groups::new(
                select(FieldKind::operand_arity),
                "operandSegmentSizes",
                has(Traits::SAME_SIZE_OPERANDS),
                has(Traits::SIZED_SEGMENTS),
            ),
            results: Groups::new(
                select(|kind| if let FieldKind::Result(arity) = kind { Some(arity) } else { None }),
                "resultSegmentSizes",
                has(Traits::SAME_SIZE_RESULTS),
                false,
            ),
            regions: without_arity(select(|kind| {
                if let FieldKind::Region(arity) = kind { Some(arity) } else { None }
            })),
            successors: without_arity(select(|kind| {
                if let FieldKind::Successor(arity) = kind { Some(arity) } else { None }
            })),
            well_known: [None; 3],
            interfaces,
            fields,
            properties,
            sorted_properties,
        };
        layout.well_known = [WellKnown::SymbolName, WellKnown::Visibility, WellKnown::Value]
            .map(|name| layout.property_named(name.text().as_bytes()));
        layout
    }

    /// May also hold for another crate's interface of the same name.
    pub(crate) fn implements(&self, interface: &str) -> bool {
        self.interfaces.iter().any(|implementation| implementation.interface == interface)
    }

    #[inline]
    pub(crate) fn field(&self, field: Field) -> &FieldInfo {
        &self.fields[usize::from(field.0)]
    }

    pub(crate) fn property_named(&self, name: &[u8]) -> Option<usize> {
        self.sorted_properties.iter().copied().find(|&slot| self.properties[slot].name.as_bytes() == name)
    }

    /// The groups whose sizes a property of this name spells out. MLIR still reads the older names too.
    pub(crate) fn segment_sizes_named(&self, name: &[u8]) -> Option<&Groups> {
        let groups = match name {
            b"operandSegmentSizes" | b"operand_segment_sizes" => &self.operands,
            b"resultSegmentSizes" | b"result_segment_sizes" => &self.results,
            _ => return None,
        };
        groups.sizes_name.map(|_| groups)
    }
}

fn flatten(schemas: &'static [FieldSchema], at: &mut Position, fields: &mut Vec<FieldInfo>) {
    for schema in schemas {
        if let FieldKind::Group(inner) = schema.kind {
            flatten(inner, at, fields);
            continue;
        }
        fields.push(FieldInfo { schema, at: *at, source: None, position: None, same_type_as: None });
        *at = at.plus(Position::size(schema.kind));
    }
}

fn find_positions(fields: &mut [FieldInfo]) {
    let (mut operands_are_fixed, mut results_are_fixed) = (true, true);
    for info in fields.iter_mut() {
        let (are_fixed, arity, position) = match (info.schema.kind, info.schema.kind.operand_arity()) {
            (FieldKind::Result(arity), _) => {
                (&mut results_are_fixed, arity, ValuePosition::Result(info.at.result))
            }
            (_, Some(arity)) => (&mut operands_are_fixed, arity, ValuePosition::Operand(info.at.operand)),
            _ => continue,
        };
        *are_fixed &= arity == Arity::One && !matches!(info.schema.kind, FieldKind::Keyed(_));
        info.position = are_fixed.then_some(position);
    }
    for index in 0..fields.len() {
        if let (TypeRule::SameAs(_), Some(source)) = (fields[index].schema.rule, fields[index].source) {
            fields[index].same_type_as = fields[usize::from(source.0)].position;
        }
    }
}

fn properties_of(info: &FieldInfo) -> Vec<PropertyInfo> {
    let field = info.schema;
    let name = field.text_name.unwrap_or(field.name);
    let property = |name: &str, codec, is_required, is_side_array| PropertyInfo {
        name: name.into(),
        field: info.at.into(),
        codec,
        default: field.default,
        is_required,
        is_side_array,
    };
    let side_array = |side: Side, usual: Option<(&str, &'static AttrCodec)>, is_required| {
        let stem = field.text_name.map_or_else(|| lower_camel_case(field.name), String::from);
        let stem = match field.kind {
            FieldKind::Keyed(shape) if shape.is_left(side) => {
                field.left_name.map_or(stem + "Left", String::from)
            }
            _ => stem,
        };
        let name = usual.map(|(suffix, _)| field.arrays[side as usize].map_or(stem + suffix, String::from));
        property(
            &name.unwrap_or_default(),
            usual.map_or(const { &AttrCodec::of::<Attr>() }, |(_, codec)| codec),
            is_required,
            true,
        )
    };
    match field.kind {
        FieldKind::Attr(codec, arity) => vec![property(name, codec, arity == Arity::One, false)],
        FieldKind::Unit => vec![property(name, const { &AttrCodec::of::<UnitAttr>() }, false, false)],
        FieldKind::Operand(Arity::Nested) => {
            vec![side_array(Side::Segments, Some(("Segments", const { &AttrCodec::of::<Vec<i32>>() })), true)]
        }
        FieldKind::Operand(Arity::Mixed) => {
            let name = field.text_name.map_or_else(|| format!("static_{name}"), String::from);
            vec![property(&name, const { &AttrCodec::of::<Vec<i64>>() }, true, true)]
        }
        FieldKind::Keyed(shape) => Side::ALL.map(|side| side_array(side, shape.array(side), false)).into(),
        _ => Vec::new(),
    }
}

fn lower_camel_case(name: &str) -> String {
    let capitalized = |(index, word): (usize, &str)| match word.split_at_checked(1) {
        Some((first, rest)) if index > 0 => first.to_uppercase() + rest,
        _ => word.into(),
    };
    name.split('_').enumerate().map(capitalized).collect()
}
