//! The text of locations.

use crate::attrs::{Location, LocationAttr, Name};
use crate::text::{ParseResult, Parser, Print, Printer};

impl Location {
    /// Reads what stands between `loc(` and `)`.
    pub(crate) fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let (ctx, start) = (p.ctx(), p.mark());
        p.nested(|p| {
            if p.peek("#") {
                let attr = p.attr()?;
                Self::from_attr(ctx, attr).ok_or_else(|| p.error_at(start, "this attribute is no location"))
            } else if p.peek("\"") {
                let name = p.name()?;
                if p.eat(":") { parse_range(p, name) } else { parse_named(p, name) }
            } else if p.eat("unknown") {
                Ok(Self::UNKNOWN)
            } else if p.eat("callsite") {
                p.expect("(")?;
                let callee = Self::parse(p)?;
                p.expect("at")?;
                let caller = Self::parse(p)?;
                p.expect(")")?;
                Ok(Self::new(ctx, LocationAttr::CallSite { callee, caller }))
            } else if p.eat("fused") {
                let metadata = if p.peek("<") { Some(p.enclosed("<", ">", Parser::attr)?) } else { None };
                Ok(Self::fused(ctx, p.list("[", "]", Self::parse)?, metadata))
            } else {
                Err(p.expected("a location"))
            }
        })
    }
}

fn parse_range(p: &mut Parser<'_>, file: Name) -> ParseResult<Location> {
    let line = p.integer()?;
    let has_column = p.eat(":");
    let start = (line, if has_column { p.integer()? } else { 0 });
    let mut end = start;
    if has_column && p.eat("to") {
        if p.at_digit() {
            end.0 = p.integer()?;
        }
        p.expect(":")?;
        end.1 = p.integer()?;
    }
    Ok(Location::new(p.ctx(), LocationAttr::File { file, start, end }))
}

fn parse_named(p: &mut Parser<'_>, name: Name) -> ParseResult<Location> {
    let inner = if p.peek("(") { p.enclosed("(", ")", Location::parse)? } else { Location::UNKNOWN };
    Ok(Location::new(p.ctx(), LocationAttr::Named(name, inner)))
}

impl LocationAttr {
    /// Prints what stands between `loc(` and `)`.
    pub(crate) fn print_contents(&self, p: &mut Printer<'_>) {
        let ctx = p.ctx();
        match self {
            Self::Unknown => p.text("unknown"),
            Self::File { file, start, end } => {
                p.string(file.text(ctx)).text(":").integer(start.0).text(":").integer(start.1);
                match (start.0 == end.0, start.1 == end.1) {
                    (true, true) => p,
                    (true, false) => p.text(" to :").integer(end.1),
                    (false, _) => p.text(" to ").integer(end.0).text(":").integer(end.1),
                }
            }
            Self::Named(name, Location::UNKNOWN) => p.string(name.text(ctx)),
            Self::Named(name, inner) => p.string(name.text(ctx)).text("(").inner_location(*inner).text(")"),
            Self::CallSite { callee, caller } => {
                p.text("callsite(").inner_location(*callee).text(" at ").inner_location(*caller).text(")")
            }
            Self::Fused(parts, metadata) => {
                p.text("fused");
                if let Some(metadata) = metadata {
                    p.text("<").attr(*metadata).text(">");
                }
                p.text("[").list(parts, |p, &part| p.inner_location(part)).text("]")
            }
        };
    }
}

impl Print for LocationAttr {
    fn print(&self, p: &mut Printer<'_>) {
        self.print_contents(p.text("loc("));
        p.text(")");
    }
}
