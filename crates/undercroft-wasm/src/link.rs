//! Encodes and decodes links.

use js_sys::Reflect;
use undercroft::{Link, LinkError};
use wasm_bindgen::prelude::*;

use crate::argument::Argument;
use crate::convert::{Result, to_js};

/// Encodes `link` as a URL fragment, with its `#`, to append to the playground's URL.
/// Throws if `decodeLink` would reject it.
#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(#[wasm_bindgen(unchecked_param_type = "LinkOptions")] link: JsValue) -> Result<String> {
    let argument = Argument::new("link", &link);
    let recipe = argument.get_field("recipe")?.read_string()?;
    // A dungeon or its JSON has further keys, none of which is a misspelling.
    if !Reflect::has(&link, &"width".into())? {
        argument.check_keys(&["recipe", "seed", "level", "theme"])?;
    }
    let link = Link {
        recipe,
        seed: argument.get_field("seed")?.read_seed()?,
        level: argument.get_field("level")?.read_optional(|level| level.read_u32(1))?.unwrap_or(1),
        theme: argument.get_field("theme")?.read_optional(Argument::read_string)?,
    };
    Ok(link.encode().map_err(JsError::from)?)
}

/// Decodes a URL or its fragment; returns `undefined` if it holds no map.
/// Throws if the link is corrupt, truncated, too large or from a newer release.
#[wasm_bindgen(js_name = decodeLink, unchecked_return_type = "Link | undefined")]
pub fn decode_link(
    #[wasm_bindgen(unchecked_param_type = "string | { href: string }")] url: JsValue,
) -> Result<JsValue> {
    let text = url.as_string().or_else(|| Reflect::get(&url, &"href".into()).ok()?.as_string());
    let text = text.ok_or_else(|| Argument::new("url", &url).create_error("a string or a URL"))?;
    match Link::parse(&text) {
        Ok(link) => to_js(&link),
        Err(LinkError::Empty) => Ok(JsValue::UNDEFINED),
        Err(error) => Err(JsError::from(error).into()),
    }
}
