//! Reads numbers and strings.

use std::borrow::Cow;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::parser::ascii;
use crate::attrs::{push_float, push_int};
use crate::limits::MAX_DIGITS;
use crate::number::{ApFloat, ApInt, FloatFormat};
use crate::text::{Checkpoint, ParseResult, Parser};
use crate::types::{Signedness, Type};

/// A number, `true` or `false` as it was written, before a type gives it a value.
#[derive(Clone, Copy, Debug)]
pub struct Literal<'a> {
    /// Where it begins.
    pub start: Checkpoint,
    is_negative: bool,
    notation: Notation,
    /// Without the sign and without `0x`.
    digits: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Notation {
    Decimal,
    Hex,
    Float,
    Boolean,
}

enum Magnitude {
    Small(u64),
    Large(BigUint),
}

#[inline]
fn span(text: &[u8], from: usize, accepts: impl Fn(&u8) -> bool) -> usize {
    from + text[from..].iter().take_while(|byte| accepts(byte)).count()
}

impl<'a> Parser<'a> {
    /// Reads a number, `true` or `false`.
    #[inline(always)]
    pub fn literal(&mut self) -> ParseResult<Literal<'a>> {
        let start = self.mark();
        let is_negative = self.eat("-");
        let text = self.rest();
        let (notation, from, end) = match text {
            [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => {
                (Notation::Hex, 2, span(text, 2, u8::is_ascii_hexdigit))
            }
            [b'0'..=b'9', ..] => match span(text, 1, u8::is_ascii_digit) {
                whole if text.get(whole) != Some(&b'.') => (Notation::Decimal, 0, whole),
                whole => {
                    let end = span(text, whole + 1, u8::is_ascii_digit);
                    let end = match text[end..] {
                        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
                            span(text, end + 2, u8::is_ascii_digit)
                        }
                        _ => end,
                    };
                    (Notation::Float, 0, end)
                }
            },
            _ if !is_negative && (self.peek("true") || self.peek("false")) => {
                (Notation::Boolean, 0, self.keyword_bytes().len())
            }
            _ => return Err(self.expected_here("a number")),
        };
        if end > MAX_DIGITS {
            return Err(self.error(format_args!("a number has at most {MAX_DIGITS} digits")));
        }
        self.advance(end);
        Ok(Literal { start, is_negative, notation, digits: &text[from..end] })
    }

    /// Reads an integer that fits `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> ParseResult<T> {
        let literal = self.literal()?;
        let value = match literal.magnitude(self)? {
            Magnitude::Small(value) => {
                T::try_from(if literal.is_negative { -i128::from(value) } else { value.into() }).ok()
            }
            Magnitude::Large(_) => None,
        };
        value.ok_or_else(|| self.error_at(literal.start, "this integer is out of range"))
    }

    /// Reads the size of a dimension, in which an `x` is never part of the number.
    pub fn dimension(&mut self) -> ParseResult<i64> {
        let length = span(self.rest(), 0, u8::is_ascii_digit);
        let size = ascii(&self.rest()[..length]).parse();
        let size = size.map_err(|_| self.expected_here("a dimension below 2^63"))?;
        self.advance(length);
        Ok(size)
    }

    /// Reads the `x` after a dimension, which may run into the next token.
    pub fn dimension_separator(&mut self) -> ParseResult {
        if self.byte() != b'x' {
            return Err(self.expected("`x` after the dimension"));
        }
        self.advance(1);
        Ok(())
    }

    /// The length of the string that begins `offset` bytes after the cursor, with its quotes.
    pub(crate) fn string_length(&self, offset: usize) -> ParseResult<usize> {
        let text = &self.rest()[offset..];
        let mut end = 1;
        while let Some(found) = text.get(end..).and_then(|rest| memchr::memchr3(b'"', b'\\', b'\n', rest)) {
            match text[end + found] {
                b'"' => return Ok(end + found + 1),
                b'\\' => end += found + 2,
                _ => break,
            }
        }
        Err(self.error("this string is not closed on its line"))
    }

    /// Reads a string and undoes its escapes.
    pub fn string(&mut self) -> ParseResult<Cow<'a, [u8]>> {
        if !self.peek("\"") {
            return Err(self.expected_here("a string"));
        }
        let length = self.string_length(0)?;
        let raw = &self.rest()[1..length - 1];
        let text = match memchr::memchr3(b'\\', b'\x0B', b'\x0C', raw) {
            None => raw.into(),
            Some(_) => unescape(raw).map(Cow::Owned).ok_or_else(|| {
                self.error("this string holds a bad escape or a page break")
                    .note(r#"the escapes are `\"`, `\\`, `\n`, `\t`, and `\` with two hexadecimal digits"#)
            })?,
        };
        self.advance(length);
        Ok(text)
    }

    /// Reads `"0x..."` as bytes.
    pub(crate) fn hex_string(&mut self) -> ParseResult<Vec<u8>> {
        let start = self.mark();
        let bytes = self.string()?.strip_prefix(b"0x").and_then(|digits| {
            const_hex::decode(digits)
                .ok()
                .filter(|_| !digits.starts_with(b"0x") && !digits.starts_with(b"0X"))
        });
        bytes.ok_or_else(|| {
            self.error_at(start, "expected `0x` and pairs of hexadecimal digits in this string")
        })
    }

    /// Skips to the `>` that ends the literal of a constant.
    pub(crate) fn skip_literal(&mut self) -> ParseResult {
        let start = self.mark();
        while let Some(found) = memchr::memchr3(b'>', b'"', b'/', self.rest()) {
            self.advance_lines(found);
            match self.byte() {
                b'>' => return Ok(()),
                b'"' => self.advance(self.string_length(0)?),
                b'/' => break,
                _ => {}
            }
        }
        Err(self.error_at(start, "expected `>` after the elements of this constant"))
    }
}

fn unescape(mut raw: &[u8]) -> Option<Vec<u8>> {
    let mut text = Vec::with_capacity(raw.len());
    loop {
        let (byte, length) = match *raw {
            [] => return Some(text),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', high, low, ..] => {
                (((high as char).to_digit(16)? << 4 | (low as char).to_digit(16)?) as u8, 3)
            }
            [b'\\' | b'\x0B' | b'\x0C', ..] => return None,
            [byte, ..] => (byte, 1),
        };
        text.push(byte);
        raw = &raw[length..];
    }
}

impl Literal<'_> {
    /// Whether it has a decimal point.
    pub fn is_float(&self) -> bool {
        self.notation == Notation::Float
    }

    /// Whether it is `true` or `false`.
    pub fn is_boolean(&self) -> bool {
        self.notation == Notation::Boolean
    }

    /// Whether it has a minus sign.
    pub fn is_negative(&self) -> bool {
        self.is_negative
    }

    #[inline(always)]
    fn magnitude(&self, p: &Parser<'_>) -> ParseResult<Magnitude> {
        let (radix, most_that_fit) = match self.notation {
            Notation::Decimal => (10, 19),
            Notation::Hex => (16, 16),
            Notation::Float | Notation::Boolean => return Err(p.error_at(self.start, "expected an integer")),
        };
        if self.digits.len() <= most_that_fit {
            let digit = |byte: &u8| u64::from((*byte as char).to_digit(16).unwrap_or(0));
            return Ok(Magnitude::Small(
                self.digits.iter().fold(0, |value, byte| value * radix + digit(byte)),
            ));
        }
        let value = BigUint::parse_bytes(self.digits, radix as u32).unwrap_or_default();
        Ok(value.to_u64().map_or(Magnitude::Large(value), Magnitude::Small))
    }

    /// The value at an integer or index type. A signless type takes both signed and unsigned values.
    #[inline]
    pub fn to_int(&self, p: &Parser<'_>, ty: Type) -> ParseResult<ApInt> {
        let does_not_fit =
            || p.error_at(self.start, format_args!("this value does not fit `{}`", p.ctx().show(ty)));
        let width = ty.storage_width().filter(|_| ty.is_int_or_index()).ok_or_else(does_not_fit)?;
        if self.is_boolean() {
            return if width == 1 {
                Ok(ApInt::new(1, (self.digits == b"true").into()))
            } else {
                Err(does_not_fit())
            };
        }
        let (bits, value) = match self.magnitude(p)? {
            Magnitude::Small(value) if width <= 64 || value <= i64::MAX as u64 => {
                let signed = if self.is_negative { value.wrapping_neg() } else { value };
                (u64::from(64 - value.leading_zeros()), ApInt::new(width, signed as i64))
            }
            magnitude => {
                let value = match magnitude {
                    Magnitude::Small(value) => BigInt::from(value),
                    Magnitude::Large(value) => BigInt::from(value),
                };
                (value.bits(), ApInt::from_big(width, if self.is_negative { -value } else { value }))
            }
        };
        let sign_agrees = match ty.signedness() {
            Some(Signedness::Unsigned) => !self.is_negative,
            Some(Signedness::Signless) => value.is_negative() || !self.is_negative,
            Some(Signedness::Signed) | None => value.is_negative() == self.is_negative,
        };
        if bits <= width.into() && sign_agrees { Ok(value) } else { Err(does_not_fit()) }
    }

    /// The value in a float format: a decimal with a point, or the bits in hexadecimal.
    #[inline]
    pub fn to_float(&self, p: &Parser<'_>, format: FloatFormat) -> ParseResult<ApFloat> {
        match self.notation {
            Notation::Float => ApFloat::from_decimal(format, self.is_negative, self.digits)
                .ok_or_else(|| p.error_at(self.start, "this float is out of range")),
            Notation::Hex if !self.is_negative => u128::from_str_radix(ascii(self.digits), 16)
                .ok()
                .filter(|bits| 128 - bits.leading_zeros() <= format.width())
                .map(|bits| ApFloat::from_bits(format, bits))
                .ok_or_else(|| {
                    p.error_at(self.start, format_args!("these are more bits than `{}` has", format.name()))
                }),
            Notation::Hex => Err(p.error_at(self.start, "the bits of a float take no minus sign")),
            Notation::Decimal | Notation::Boolean => Err(p
                .error_at(self.start, "expected a float")
                .note("a float has a decimal point, as in `1.0`")),
        }
    }

    /// Appends the value as an element of a dense constant.
    #[inline]
    pub(crate) fn write_bytes(&self, p: &mut Parser<'_>, ty: Type, bytes: &mut Vec<u8>) -> ParseResult {
        match ty.float_format() {
            Some(format) => push_float(bytes, self.to_float(p, format)?),
            None => {
                // A `DenseArray` keeps each byte of such an element in a word.
                p.grow(ty.int_width().filter(|&width| width > 128).unwrap_or(0).into())?;
                push_int(bytes, &self.to_int(p, ty)?);
            }
        }
        Ok(())
    }
}
