//! Draws each ratio as a bar, with a tick at its goal.

use crate::Ratio;

const LABEL_WIDTH: f64 = 190.0;
const ROW_HEIGHT: usize = 20;
const PIXELS_PER_TIME: f64 = 20.0;
/// Longer bars are cut here; their number still shows.
const LONGEST: f64 = 25.0;

pub fn draw(ratios: &[Ratio]) -> String {
    let row = |(index, Ratio { name, measured, goal }): (usize, &Ratio)| {
        let (top, length, tick) =
            (30 + index * ROW_HEIGHT, measured.min(LONGEST) * PIXELS_PER_TIME, goal * PIXELS_PER_TIME);
        let (color, number_at) =
            (if measured >= goal { "#2a7ab0" } else { "#d98a2b" }, length.max(tick) + 6.0);
        format!(
            r#"<g transform="translate({LABEL_WIDTH} {top})"><text x="-8" y="12" text-anchor="end">{name}</text><rect width="{length:.0}" height="15" fill="{color}"/><rect x="{tick}" y="-1" width="2" height="17"/><text x="{number_at:.0}" y="12">{measured:.1}x</text></g>"#
        )
    };
    let (rows, height) =
        (ratios.iter().enumerate().map(row).collect::<Vec<_>>().join("\n"), 40 + ratios.len() * ROW_HEIGHT);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="750" height="{height}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
<text x="{LABEL_WIDTH}" y="18">Times as good as the best peer. The tick is the goal.</text>
{rows}
</svg>
"#
    )
}
