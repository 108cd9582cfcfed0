//! Figures as an SVG document.

use std::fmt::{self, Display, Formatter};

use glam::DVec2;

use crate::figure::Figure;
use crate::palette::PAPER;
use crate::vector::document::{Document, MARGIN};
use crate::vector::shape::{Anchor, Font, Shape, Style};

const FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";

/// An SVG document with `figures` one below the other, and then the `footer`.
///
/// The [crate's own page](crate) has an example.
pub fn svg(figures: &[&Figure], footer: Option<&str>) -> String {
    let Document { shapes, size: DVec2 { x: width, y: height } } = Document::of(figures, footer);
    let size = format!(r#"width="{width:.0}" height="{height:.0}""#);
    let elements = elements(&shapes);
    let content = format!(
        r#"<rect {size} rx="8" fill="{PAPER}"/>
<g transform="translate({MARGIN} {MARGIN})">
{elements}</g>
"#
    );
    document(DVec2::ZERO, DVec2::new(width, height), &content)
}

/// An SVG document that shows its `content` in a box of this `size` from `corner`.
pub(crate) fn document(corner: DVec2, size: DVec2, content: &str) -> String {
    let DVec2 { x: width, y: height } = size;
    let view_box = format!("{:.0} {:.0} {width:.0} {height:.0}", corner.x, corner.y);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="{view_box}" font-family="{FONTS}" stroke-linecap="round" stroke-linejoin="round">
{content}</svg>
"#
    )
}

pub(crate) fn elements(shapes: &[Shape]) -> String {
    shapes.iter().map(|shape| format!("{}\n", Element(shape))).collect()
}

struct Element<'a>(&'a Shape);

impl Display for Element<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.0 {
            Shape::Path(points, style) => {
                f.write_str(r#"<path d=""#)?;
                for (index, DVec2 { x, y }) in points.iter().enumerate() {
                    let command = if index == 0 { 'M' } else { 'L' };
                    write!(f, "{command}{x:.1} {y:.1}")?;
                }
                f.write_str("\"")?;
                close_with_style(f, style)
            }
            Shape::Rectangle { top_left: DVec2 { x, y }, size, corner_radius, style } => {
                write!(f, r#"<rect x="{x:.1}" y="{y:.1}" rx="{corner_radius}""#)?;
                write!(f, r#" width="{:.1}" height="{:.1}""#, size.x, size.y)?;
                close_with_style(f, style)
            }
            Shape::Disc { middle: DVec2 { x, y }, radius, style } => {
                write!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}""#)?;
                close_with_style(f, style)
            }
            Shape::Cells(rectangles, colour) => {
                f.write_str(r#"<path d=""#)?;
                for [DVec2 { x, y }, DVec2 { x: width, y: height }] in rectangles {
                    write!(f, "M{x:.0} {y:.0}h{width}v{height}h-{width}z")?;
                }
                write!(f, r#"" fill="{colour}" shape-rendering="crispEdges"/>"#)
            }
            Shape::Text { at, font, content } => write_text(f, *at, font, content),
        }
    }
}

fn close_with_style(f: &mut Formatter, style: &Style) -> fmt::Result {
    match style.fill {
        Some(colour) => write!(f, r#" fill="{colour}""#)?,
        None => f.write_str(r#" fill="none""#)?,
    }
    if style.fill_opacity < 1.0 {
        write!(f, r#" fill-opacity="{}""#, style.fill_opacity)?;
    }
    if let Some((colour, width)) = style.stroke {
        write!(f, r#" stroke="{colour}" stroke-width="{width:.1}""#)?;
    }
    if let Some([dash, gap]) = style.dashes {
        write!(f, r#" stroke-dasharray="{dash:.1} {gap:.1}""#)?;
    }
    f.write_str("/>")
}

fn write_text(f: &mut Formatter, DVec2 { x, y }: DVec2, font: &Font, text: &str) -> fmt::Result {
    let Font { size, colour, .. } = font;
    write!(f, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{colour}""#)?;
    match font.anchor {
        Anchor::Start => {}
        Anchor::Middle => f.write_str(r#" text-anchor="middle""#)?,
        Anchor::End => f.write_str(r#" text-anchor="end""#)?,
    }
    if font.is_bold {
        f.write_str(r#" font-weight="bold""#)?;
    }
    if font.reads_upward {
        write!(f, r#" transform="rotate(-90 {x:.1} {y:.1})""#)?;
    }
    write!(f, ">{}</text>", escaped(text))
}

/// `text` as the content of an element: with markup escaped, and without what XML forbids.
fn escaped(text: &str) -> String {
    let mut content = String::new();
    for character in text.chars().filter(|character| !character.is_control()) {
        match character {
            '&' => content.push_str("&amp;"),
            '<' => content.push_str("&lt;"),
            '>' => content.push_str("&gt;"),
            '\u{fffe}' | '\u{ffff}' => {}
            _ => content.push(character),
        }
    }
    content
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_is_escaped_and_what_xml_forbids_is_dropped() {
        assert_eq!(super::escaped("<a>&lt;\u{0}\u{ffff}é"), "&lt;a&gt;&amp;lt;é");
    }
}
