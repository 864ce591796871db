//! SVG output of a picture's paths.

use std::io::Result;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::png;
use super::xml::{self, Writer, create_element, to_attribute, write_text_element};
use crate::Dungeon;
use crate::draw::{Backdrop, Drawing, Layer, Picture, Style, UNIT, Viewport};

pub(super) fn render_svg(dungeon: &Dungeon, style: Style, viewport: Viewport) -> Vec<u8> {
    let picture = Drawing::new(dungeon).render_for_export(style, viewport);
    xml::write_document(|writer| write_svg(writer, dungeon, &picture))
}

fn write_svg(writer: &mut Writer, dungeon: &Dungeon, picture: &Picture) -> Result<()> {
    let Picture { width, height, background, bitmap, layers, .. } = picture;
    let view_box = format!("0 0 {width} {height}");
    let namespace = "http://www.w3.org/2000/svg";
    create_element(
        writer,
        "svg",
        &[("xmlns", &namespace), ("width", width), ("height", height), ("viewBox", &view_box)],
    )
    .write_inner_content(|writer| {
        write_text_element(writer, "title", "Dungeon map")?;
        writer.create_element("metadata").write_inner_content(|writer| write_source(writer, dungeon))?;
        create_element(writer, "rect", &[("width", width), ("height", height), ("fill", background)]).write_empty()?;
        if let Some(backdrop) = bitmap {
            write_backdrop(writer, backdrop)?;
        }
        create_element(writer, "g", &[("transform", &format!("scale({UNIT})"))])
            .with_attributes([("fill", "none"), ("stroke-linejoin", "round")])
            .write_inner_content(|writer| layers.iter().try_for_each(|layer| write_path(writer, layer)))?;
        Ok(())
    })?;
    Ok(())
}

fn write_source(writer: &mut Writer, dungeon: &Dungeon) -> Result<()> {
    writer.create_element("dungeon").with_attribute(("xmlns", "urn:undercroft")).write_inner_content(|writer| {
        // Both are empty in a redacted dungeon.
        if !dungeon.recipe().is_empty() {
            write_text_element(writer, "recipe", dungeon.recipe())?;
            write_text_element(writer, "seed", dungeon.seed())?;
        }
        write_text_element(writer, "level", dungeon.level())
    })?;
    Ok(())
}

fn write_backdrop(writer: &mut Writer, Backdrop { image, x, y, w, h }: &Backdrop) -> Result<()> {
    let data_url = format!("data:image/png;base64,{}", STANDARD.encode(png::encode_bitmap(image)));
    create_element(writer, "image", &[("x", x), ("y", y), ("width", w), ("height", h)])
        .with_attributes([
            ("preserveAspectRatio", "none"),
            ("image-rendering", "optimizeSpeed"),
            ("style", "image-rendering:pixelated"),
            ("href", &data_url),
        ])
        .write_empty()?;
    Ok(())
}

/// Opacity is an attribute of its own, since many editors cannot read it from a colour.
fn write_path(writer: &mut Writer, layer: &Layer) -> Result<()> {
    let (paint_name, opacity_name) =
        if layer.stroke.is_some() { ("stroke", "stroke-opacity") } else { ("fill", "fill-opacity") };
    let [red, green, blue, opacity] = layer.color.0;
    let opacity = (opacity < u8::MAX).then(|| format!("{:.2}", f32::from(opacity) / 255.0));
    create_element(writer, "path", &[(paint_name, &format!("#{red:02x}{green:02x}{blue:02x}"))])
        .with_attributes(opacity.map(|opacity| to_attribute(opacity_name, opacity)))
        .with_attributes(layer.stroke.map(|width| to_attribute("stroke-width", width)))
        .with_attributes(layer.round.then_some(("stroke-linecap", "round")))
        .with_attribute(("d", layer.path.as_str()))
        .write_empty()?;
    Ok(())
}
