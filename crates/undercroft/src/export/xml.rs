//! XML output for SVG and TMX. `quick-xml` escapes markup but passes through the characters that XML 1.0
//! forbids, so user text must go through this module, which replaces them with U+FFFD.

use std::borrow::Cow;
use std::fmt::Display;
use std::io;

use quick_xml::events::BytesText;
use quick_xml::events::attributes::Attribute;
use quick_xml::writer::ElementWriter;

pub(super) type Writer = quick_xml::Writer<Vec<u8>>;

/// Returns an indented UTF-8 document whose content `write_root` writes.
pub(super) fn write_document(write_root: impl FnOnce(&mut Writer) -> io::Result<()>) -> Vec<u8> {
    let mut writer = Writer::new_with_indent(Vec::new(), ' ', 1);
    write_root(&mut writer).expect("writing to memory cannot fail");
    let mut bytes = writer.into_inner();
    bytes.push(b'\n');
    bytes
}

pub(super) fn create_element<'a>(
    writer: &'a mut Writer,
    name: &'a str,
    attributes: &[(&str, &dyn Display)],
) -> ElementWriter<'a, Vec<u8>> {
    writer.create_element(name).with_attributes(attributes.iter().map(|&(name, value)| to_attribute(name, value)))
}

pub(super) fn to_attribute(name: &str, value: impl Display) -> Attribute<'_> {
    (name, Cow::Owned(replace_forbidden_characters(value))).into()
}

pub(super) fn write_text_element(writer: &mut Writer, name: &str, text: impl Display) -> io::Result<()> {
    writer.create_element(name).write_text_content(BytesText::new(&replace_forbidden_characters(text)))?;
    Ok(())
}

fn replace_forbidden_characters(value: impl Display) -> String {
    let is_forbidden = |character| !matches!(character, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    value.to_string().replace(is_forbidden, "\u{fffd}")
}
