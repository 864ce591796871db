//! Exports a dungeon to files, and imports it from JSON.

use js_sys::Uint8Array;
use serde::Serialize;
use undercroft::draw::{Audience, Theme};
use undercroft::export::{self, Export, File, Format, Options, SecretDoors, Setting};
use wasm_bindgen::prelude::*;

use crate::argument::Argument;
use crate::convert::{Result, to_js};
use crate::draw_arguments::read_choice_field;
use crate::dungeon::Dungeon;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ExportedFile {
    /// A name without a directory, safe on every system.
    name: String,
    /// Its media (MIME) type.
    media_type: &'static str,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[cfg_attr(test, ts(type = "Uint8Array<ArrayBuffer>"))]
    bytes: Uint8Array,
    /// The image that a Tiled map loads from its own directory, under exactly this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    tileset: Option<Box<ExportedFile>>,
}

impl ExportedFile {
    fn new(file: File, tileset: Option<File>) -> Self {
        let tileset = tileset.map(|tileset| Box::new(Self::new(tileset, None)));
        Self { name: file.name, media_type: file.media_type, bytes: file.bytes[..].into(), tileset }
    }
}

#[wasm_bindgen]
impl Dungeon {
    /// Exports the map as a file. Throws if it would be too large, naming a size that works.
    #[wasm_bindgen(unchecked_return_type = "ExportedFile")]
    pub fn export(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ExportFormat")] format: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "ExportOptions")] options: JsValue,
    ) -> Result<JsValue> {
        let Export { map, tileset } = self.export_files(format, options)?;
        to_js(&ExportedFile::new(map, tileset))
    }

    /// As `export`, but always one file: a Tiled map comes in a zip with its tileset.
    #[wasm_bindgen(js_name = exportBundle, unchecked_return_type = "ExportedFile")]
    pub fn export_bundle(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ExportFormat")] format: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "ExportOptions")] options: JsValue,
    ) -> Result<JsValue> {
        to_js(&ExportedFile::new(self.export_files(format, options)?.into_bundle(), None))
    }

    /// Returns the size that `export` would produce, without rendering the file; `null` for text.
    /// Throws if that size would be rejected.
    #[wasm_bindgen(js_name = getExportSize, unchecked_return_type = "ExportSize | null")]
    pub fn get_export_size(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ExportFormat")] format: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "ExportOptions")] options: JsValue,
    ) -> Result<JsValue> {
        let size = export::get_export_size(&self.0, read_format(&format)?, &read_options(&options)?);
        to_js(&size.map_err(JsError::from)?)
    }

    /// Regenerates a dungeon from `json`. Throws if that would not be the same map.
    #[wasm_bindgen(js_name = fromJSON)]
    pub fn from_json(json: &str) -> Result<Dungeon> {
        Ok(Self(undercroft::Dungeon::from_json(json).map_err(JsError::from)?))
    }

    fn export_files(&self, format: JsValue, options: JsValue) -> Result<Export> {
        let files = export::export(&self.0, read_format(&format)?, &read_options(&options)?);
        Ok(files.map_err(JsError::from)?)
    }
}

/// Lists every format with the options that apply to it.
#[wasm_bindgen(js_name = listExportFormats, unchecked_return_type = "{ name: ExportFormat, options: (keyof ExportOptions)[] }[]")]
pub fn list_export_formats() -> Result<JsValue> {
    #[derive(Serialize)]
    struct Entry {
        name: Format,
        options: &'static [Setting],
    }
    to_js(&Format::ALL.map(|name| Entry { name, options: name.settings() })[..])
}

fn read_format(format: &JsValue) -> Result<Format> {
    Argument::new("format", format).read_choice(&Format::ALL, Format::name)
}

fn read_options(options: &JsValue) -> Result<Options> {
    let options = Argument::new("options", options).read_optional(|options| {
        options.check_keys(&["theme", "audience", "cell", "margin", "secretDoors"])?;
        let read_size = |name, min| options.get_field(name)?.read_optional(|size| size.read_u32(min));
        Ok(Options {
            theme: read_choice_field(options, "theme", &Theme::ALL, Theme::name)?.unwrap_or_default(),
            audience: read_choice_field(options, "audience", &Audience::ALL, Audience::name)?.unwrap_or_default(),
            cell: read_size("cell", 1)?,
            margin: read_size("margin", 0)?.unwrap_or_default(),
            secret_doors: read_choice_field(options, "secretDoors", &SecretDoors::ALL, SecretDoors::name)?
                .unwrap_or_default(),
        })
    });
    Ok(options?.unwrap_or_default())
}

/// Returns the name of a map's files, without the extension.
#[wasm_bindgen(js_name = getFileStem)]
pub fn get_file_stem(seed: &str, level: u32) -> String {
    export::get_file_stem(seed, level)
}
