//! Link encoding, and parsing of links that chat apps and mail have altered.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use undercroft::{Link, LinkError, PRESETS};

const PAGE_URL: &str = "https://example.org/maps/?from=chat";

fn create_sample_link() -> Link {
    Link { level: 3, theme: Some("tiles".into()), ..Link::new(PRESETS[0].text, "龍's <b>\"&=1+1 100%25 #_") }
}

fn encode_recipe_bytes(recipe: &[u8]) -> String {
    let encoded_recipe = URL_SAFE_NO_PAD.encode(compress_to_vec(recipe, 1));
    format!("#r={encoded_recipe}&seed=1&v=1")
}

#[test]
fn fields_are_ordered_and_defaults_are_omitted() {
    let get_suffix = |link: Link| link.to_string().split_once("&check=").unwrap().1.to_owned();
    let plain = Link::new("room", "42");
    assert_eq!(get_suffix(plain.clone()), "9c0067&seed=42&v=1");
    let with_default_theme = Link { theme: Some("ink".into()), ..plain };
    assert_eq!(get_suffix(with_default_theme), "9c0067&seed=42&v=1");
    assert!(get_suffix(create_sample_link()).ends_with("%23%5F&level=3&theme=tiles&v=1"));
}

#[test]
fn links_made_with_zlib_open() {
    let expected = Ok(Link::new("room count=5\nconnect\n", "a b"));
    for encoded_recipe in ["K8rPz1VIzi_NK7E15UrOz8tLTS7hAgA=", "K8rPz1VIzi_NK7E15UrOz8tLTS7hAgBV1Ad3"] {
        assert_eq!(Link::parse(&format!("#r={encoded_recipe}&seed=a+b&v=1")), expected);
    }
}

#[test]
fn links_altered_by_chat_apps_parse() {
    let url = format!("{PAGE_URL}{}", create_sample_link());
    let escape = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let fragment = url.split_once('#').unwrap().1;
    let mut variants = vec![
        fragment.to_owned(),
        format!("  <{url}>\r\n"),
        format!("[the map]({url})"),
        format!("{}\n{}", &url[..76], &url[76..]),
        url.replace('#', "%23"),
        url.replace('&', "&amp;"),
        url.replace('_', "%5F").replace('-', "%2d"),
        url.replace('%', "%25").replace('&', "%26"),
        format!("{PAGE_URL}#{}", escape(fragment)),
        format!("https://example.org/go?to={}&id=7", escape(&url)),
        format!("{url}&utm_source=chat"),
        url.replace('=', "=3D"),
    ];
    for end in [".", ").", "!?", "_", "**", "%29", "%22", "。", "…", "/"] {
        variants.push(format!("{url}{end}"));
    }
    for variant in variants {
        assert_eq!(Link::parse(&variant), Ok(create_sample_link()), "{variant}");
    }
}

#[test]
fn truncation_at_any_index_is_reported() {
    let link = create_sample_link().to_string();
    for end in "#r".len()..link.len() {
        assert_eq!(Link::parse(&link[..end]), Err(LinkError::Truncated), "{end}");
    }
}

#[test]
fn a_changed_character_never_gives_another_recipe() {
    let link = create_sample_link().to_string();
    for index in 1..link.find('&').unwrap() {
        let changed = format!("{}Q{}", &link[..index], &link[index + 1..]);
        match Link::parse(&changed) {
            Ok(opened) => assert_eq!(opened, create_sample_link(), "{index}"),
            Err(error) => assert_eq!(error, LinkError::Corrupt("recipe"), "{index}"),
        }
    }
}

#[test]
fn a_typed_seed_opens_the_default_preset() {
    for (typed, seed) in [
        ("#seed=42", "42"),
        ("#Seed=42).", "42"),
        ("#seed=42&v=1", "42"),
        ("#seed%3D42", "42"),
        ("#seed=龍's%20lair", "龍's lair"),
        ("#seed=100%", "100%"),
        ("#seed=a%26b", "a&b"),
    ] {
        assert_eq!(Link::parse(typed), Ok(Link::new(PRESETS[0].text, seed)));
    }
    assert_eq!(Link::parse("#seed=42&level=2").unwrap().level, 2);
}

#[test]
fn errors_name_the_cause() {
    let link = Link::new("room", "42").to_string();
    let replace = |old, new| link.replace(old, new);
    for (url, error) in [
        (PAGE_URL.to_owned(), LinkError::Empty),
        (format!("{PAGE_URL}#help"), LinkError::Empty),
        (replace("v=1", "v=2"), LinkError::NewerFormat(2)),
        ("#packed=?&v=12.".to_owned(), LinkError::NewerFormat(12)),
        (replace("v=1", "v=x"), LinkError::Corrupt("format number")),
        (replace("&seed=42", ""), LinkError::Corrupt("seed")),
        (replace("=42", "=%FF"), LinkError::Corrupt("seed")),
        (replace("=42", "=42&seed=43"), LinkError::Corrupt("seed")),
        (replace("&v", "&level=0&v"), LinkError::Corrupt("level")),
        (replace("&v", "&level=-1&v"), LinkError::Corrupt("level")),
        (encode_recipe_bytes(b"room \xff"), LinkError::Corrupt("recipe")),
    ] {
        assert_eq!(Link::parse(&url), Err(error), "{url}");
    }
}

#[test]
fn decompression_stops_at_256_kib() {
    let parse_recipe_of_size = |bytes| Link::parse(&encode_recipe_bytes(&vec![b'#'; bytes]));
    assert_eq!(parse_recipe_of_size(256 << 10).unwrap().recipe.len(), 256 << 10);
    assert_eq!(parse_recipe_of_size((256 << 10) + 1), Err(LinkError::TooLarge));
    let error = parse_recipe_of_size(16 << 20).unwrap_err();
    assert!(error.to_string().contains("256 KiB"), "{error}");
}

#[test]
fn every_preset_fits_in_a_chat_message() {
    for preset in PRESETS {
        let length = Link::new(preset.text, "42").to_string().len();
        assert!(length < 1800, "{}: {length}", preset.name);
    }
}

/// What wrapping inserts: raw, percent-encoded, and as a URL parser leaves it.
const RAW_BREAKS: [&str; 8] = ["\n", "\r\n", "\r\n  ", "\n> ", "\r\n>> ", "\n> > ", "=\n", "=\r\n"];
const CONVERTED_BREAKS: [&str; 13] =
    [" ", "\t", "> ", "=", "%0A", "%0a", "%0D%0A", "%20", "%3E%20", "%0A%3E%20", "=%0A", "=%0D%0A", "=%3E%20"];

fn create_wrapping_samples() -> [Link; 6] {
    ["42", "", "龍's-lair", "my lair", " a>b\n=c ", "100%20"].map(|seed| Link {
        level: 12,
        theme: Some("tiles".into()),
        ..Link::new("room count=5\nconnect\n", seed)
    })
}

/// The fragment as release 1 wrote it.
fn encode_without_checksum(link: &Link) -> String {
    link.to_string().split('&').filter(|field| !field.starts_with("check=")).collect::<Vec<_>>().join("&")
}

/// Asserts that `url` parses as `expected`, or else, unless `must_open`, is reported as damaged.
fn assert_same_or_corrupt(url: &str, expected: &Link, must_open: bool) {
    match Link::parse(url) {
        Ok(link) => assert_eq!(&link, expected, "{url:?}"),
        Err(error) => assert!(!must_open && matches!(error, LinkError::Corrupt(_)), "{url:?}: {error}"),
    }
}

#[test]
fn a_break_at_any_index_never_gives_another_map() {
    for link in create_wrapping_samples() {
        let url = format!("{PAGE_URL}{link}");
        let has_plain_seed = !link.seed.contains([' ', '>']);
        for separator in RAW_BREAKS.iter().chain(&CONVERTED_BREAKS) {
            for index in 0..=url.len() {
                let wrapped = format!("{}{separator}{}", &url[..index], &url[index..]);
                assert_same_or_corrupt(&wrapped, &link, has_plain_seed || RAW_BREAKS[..6].contains(separator));
            }
        }
    }
}

#[test]
fn release_1_links_keep_their_maps_and_are_checked_for_breaks() {
    for link in create_wrapping_samples() {
        let fragment = encode_without_checksum(&link);
        assert_eq!(Link::parse(&fragment).as_ref(), Ok(&link));
        for separator in RAW_BREAKS.iter().chain(&CONVERTED_BREAKS[..4]) {
            for index in 0..=fragment.len() {
                let wrapped = format!("{}{separator}{}", &fragment[..index], &fragment[index..]);
                assert_same_or_corrupt(&wrapped, &link, RAW_BREAKS[..6].contains(separator));
            }
        }
    }
}

#[test]
fn wrapping_at_any_width_never_gives_another_map() {
    for link in create_wrapping_samples() {
        let link = Link { recipe: PRESETS[0].text.into(), ..link };
        for fragment in [link.to_string(), encode_without_checksum(&link)] {
            for width in 30..=80 {
                let lines: Vec<_> = fragment.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
                for separator in RAW_BREAKS.iter().chain(&CONVERTED_BREAKS) {
                    assert_same_or_corrupt(&lines.join(separator), &link, RAW_BREAKS[..6].contains(separator));
                }
            }
        }
    }
}

#[test]
fn an_edited_seed_and_unknown_fields_are_accepted() {
    let url = Link::new("room", "42").to_string().replace("=42", "=a+b&search=level=3%20v=2");
    assert_eq!(Link::parse(&url), Ok(Link::new("room", "a b")));
}

#[test]
fn encode_rejects_what_parse_would() {
    let longest = Link::new("#".repeat(256 << 10), "1");
    assert_eq!(Link::parse(&longest.encode().unwrap()).as_ref(), Ok(&longest));
    for link in [Link::new(longest.recipe + "#", "1"), Link { level: 0, ..create_sample_link() }] {
        assert!(link.encode().is_err() && Link::parse(&link.to_string()).is_err());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn links_round_trip(recipe in "(?s).{0,300}", seed in "(?s).{0,20}", level in 1u32..) {
        let link = Link { level, ..Link::new(recipe, seed) };
        let fragment = link.to_string();
        prop_assert!(fragment[1..].chars().all(|c| c.is_ascii_alphanumeric() || "-_%&=".contains(c)));
        prop_assert_eq!(Link::parse(&fragment), Ok(link));
    }
}
