//! Decides whether a type or an attribute is declared by its parameters and format, or passes through as text.

use opweave_format::{Element, EntityField, EntityFormat, Kind, ParameterFact};

use super::{Form, Parameter, Sigil, Struct};
use crate::dialect::Importer;
use crate::format::{self, Reason, Rewrite};
use crate::names::Names;
use crate::records::Record;
use crate::remaining::{Gap, Notes};

impl<'r> Importer<'r> {
    pub(crate) fn plan_entities(&mut self) {
        for index in 0..self.definitions.len() {
            let definition = &self.definitions[index];
            let Form::Struct(Struct { name, .. }) = &definition.form else { continue };
            let (name, record, sigil) = (name.clone(), definition.record, definition.sigil);
            let mut notes = Notes::default();
            let (mut parameters, format) = self.declared(record, &mut notes).unwrap_or_else(|reason| {
                notes = Notes::default();
                notes.add(Gap::EntitySyntax, verbatim_note(record, &reason));
                (vec![Parameter::verbatim()], Some("`` $text".into()))
            });
            // MLIR prints the type of any typed attribute after its text.
            let has_type = record.traits().iter().any(|other| other.text("cppInterfaceName") == "TypedAttr")
                || record.dag("parameters").any(|parameter| {
                    parameter.record.is_some_and(|record| record.is("AttributeSelfTypeParameter"))
                });
            if sigil == Sigil::Attr && has_type && !parameters.iter().any(|parameter| parameter.is_self_type)
            {
                let is_taken = parameters.iter().any(|parameter| parameter.name == "ty");
                parameters.push(Parameter::self_type(if is_taken { "self_type" } else { "ty" }));
            }
            self.definitions[index].form = Form::Struct(Struct { name, parameters, format, notes });
        }
    }

    /// The parameters and the format, if all of them can be imported.
    fn declared(
        &mut self,
        record: Record<'r>,
        notes: &mut Notes,
    ) -> Result<(Vec<Parameter<'r>>, Option<String>), Reason> {
        if record.flag("hasCustomAssemblyFormat") {
            return Err("its syntax is C++".into());
        }
        let (format, mut names) = (record.text("assemblyFormat"), Names::default());
        let elements = opweave_format::parse_foreign(format).map_err(|fault| fault.message)?;
        let mut parameters = Vec::new();
        for argument in record.dag("parameters") {
            let is_qualified = format::walk(&elements).iter().any(|element| match &element.kind {
                Kind::Qualified(inner) => {
                    matches!(&inner.kind, Kind::Variable(name) if name == argument.name)
                }
                _ => false,
            });
            parameters.push(self.parameter(
                argument,
                names.lower(argument.name, "param"),
                is_qualified,
                notes,
            )?);
        }
        let format = Parameters(&parameters).rewrite(format)?;
        check(&format, &parameters)?;
        let is_keyed = format.contains("struct(");
        parameters.iter_mut().for_each(|parameter| parameter.is_keyed = is_keyed);
        let shown: Vec<_> = parameters
            .iter()
            .filter(|parameter| !parameter.is_self_type)
            .map(|parameter| format!("${}", parameter.name))
            .collect();
        let is_standard = match shown[..] {
            [] => format.is_empty(),
            _ => format == "`<` params `>`" || format == format!("`<` {} `>`", shown.join(" `,` ")),
        };
        Ok((parameters, (!is_standard).then_some(format)))
    }
}

fn verbatim_note(record: Record<'_>, reason: &str) -> String {
    let parameter = |argument: crate::records::Argument<'_>| {
        format!(
            "`{}: {}`",
            argument.name,
            argument.record.map_or(argument.text, |record| record.text("cppType"))
        )
    };
    let parameters: Vec<_> = record.dag("parameters").map(parameter).collect();
    let parameters = if parameters.is_empty() {
        String::new()
    } else {
        format!(" Its parameters were {}.", parameters.join(", "))
    };
    match record.text("assemblyFormat") {
        "" => format!("It is kept as text, since {reason}.{parameters}"),
        text => format::note("It is kept as text", reason, text) + &parameters,
    }
}

struct Parameters<'a, 'r>(&'a [Parameter<'r>]);

impl Rewrite for Parameters<'_, '_> {
    fn special(&self, element: &Element, is_optional: bool) -> Result<Option<String>, Reason> {
        match &element.kind {
            // The parameter says so itself.
            Kind::Qualified(inner) => self.element(inner, is_optional).map(Some),
            // ODS writes a list that may be empty as (`]`) : ($list^ `]`)?.
            Kind::Optional { then, otherwise } => match (&then[..], &otherwise[..]) {
                ([closer], [list @ Element { is_anchor: true, .. }, same]) if closer.text == same.text => {
                    Ok(Some(format!("{} {}", self.plain(list, false)?, closer.text)))
                }
                _ => Ok(None),
            },
            _ => Ok(None),
        }
    }

    fn field(&self, ods_name: &str) -> Result<&str, Reason> {
        let parameter = self.0.iter().find(|parameter| parameter.ods_name == ods_name);
        parameter.map(|parameter| &*parameter.name).ok_or_else(|| format!("`${ods_name}` is no parameter"))
    }
}

/// Asks what the derive will ask.
fn check(format: &str, parameters: &[Parameter<'_>]) -> Result<(), Reason> {
    let shown = parameters.iter().filter(|parameter| !parameter.is_self_type);
    let fields: Vec<_> = shown
        .map(|parameter| EntityField {
            name: parameter.name.clone(),
            has_default: parameter.default.is_some(),
        })
        .collect();
    let checked = EntityFormat::check(opweave_format::parse(format).map_err(|fault| fault.message)?, &fields);
    if let Some(fault) = checked.faults.into_iter().next() {
        return Err(fault.message);
    }
    for parameter in parameters {
        let has_default = parameter.default.is_some() || parameter.is_option() || parameter.is_list;
        if checked.optional.contains(&parameter.name) && !has_default {
            return Err(format!("`{}` is optional, but has no default", parameter.name));
        }
        let is_true = |fact| match fact {
            ParameterFact::List => parameter.is_list,
            ParameterFact::Optional => parameter.is_option(),
            ParameterFact::Required => !parameter.is_option(),
        };
        if let Some((.., message)) =
            checked.refusals.iter().find(|(name, fact, _)| *name == parameter.name && is_true(*fact))
        {
            return Err(message.clone());
        }
    }
    Ok(())
}
