//! The structural invariants of docs/architecture.md, checked against the parsed source.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Ident, Item, UseTree};
use walkdir::WalkDir;

/// Every top-level module. Each may use only those before it.
#[rustfmt::skip]
const LAYERS: &[&str] = &[
    "unicode", "geometry", "rng", "error", "graph",
    "dungeon",
    "analysis",
    "syntax", "schema",
    "level",
    "steps",
    "recipe", "presets", "run",
    "link", "json", "ascii", "import",
    "draw",
    "editor", "survey", "play", "export",
];

/// The modules up to this one decide maps.
const LAST_GENERATOR_LAYER: &str = "run";

/// Every path that a file names, as its segments.
#[derive(Default)]
struct PathCollector(Vec<Vec<String>>);

impl PathCollector {
    fn collect_use_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let extend = |name: &Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.collect_use_tree(&extend(&path.ident), &path.tree),
            UseTree::Name(name) => self.0.push(extend(&name.ident)),
            UseTree::Rename(rename) => self.0.push(extend(&rename.ident)),
            UseTree::Glob(_) => self.0.push(prefix.to_vec()),
            UseTree::Group(group) => group.items.iter().for_each(|item| self.collect_use_tree(prefix, item)),
        }
    }
}

impl Visit<'_> for PathCollector {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.collect_use_tree(&[], tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// Inline test modules may use the whole crate.
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }
}

struct SourceFile {
    /// Relative to `src`.
    path: PathBuf,
    /// Its module path, such as `["steps", "dig", "cull"]`.
    module: Vec<String>,
    named_paths: Vec<Vec<String>>,
}

fn get_source_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn parse_file(path: &Path) -> syn::File {
    syn::parse_file(&fs::read_to_string(get_source_directory().join(path)).unwrap()).unwrap()
}

fn read_source_files() -> Vec<SourceFile> {
    let entries = WalkDir::new(get_source_directory()).into_iter().map(Result::unwrap);
    let paths = entries.map(|entry| entry.path().strip_prefix(get_source_directory()).unwrap().to_owned());
    let sources = paths.filter(|path| path.extension() == Some("rs".as_ref()) && path != "lib.rs");
    let read = |path: PathBuf| {
        let mut collector = PathCollector::default();
        collector.visit_file(&parse_file(&path));
        let mut module: Vec<String> = path.with_extension("").iter().map(|part| part.display().to_string()).collect();
        module.pop_if(|last| last == "mod");
        SourceFile { path, module, named_paths: collector.0 }
    };
    sources.map(read).collect()
}

fn get_layer_index(module: &str) -> usize {
    LAYERS.iter().position(|layer| *layer == module).unwrap_or_else(|| panic!("add `{module}` to LAYERS"))
}

#[test]
fn each_module_uses_only_earlier_layers() {
    let mut reexports = PathCollector::default();
    let root = parse_file("lib.rs".as_ref());
    root.items.iter().filter(|item| matches!(item, Item::Use(_))).for_each(|item| reexports.visit_item(item));
    let origins: BTreeMap<&str, &str> = reexports.0.iter().map(|path| (&*path[path.len() - 1], &*path[0])).collect();

    let (mut violations, mut import_count) = (Vec::new(), 0);
    for file in read_source_files() {
        for path in &file.named_paths {
            let parent_count = path.iter().take_while(|segment| *segment == "super").count();
            let name = match &path[..] {
                [root, name, ..] if root == "crate" => name,
                _ if parent_count == file.module.len() => &path[parent_count],
                _ => continue,
            };
            let module = origins.get(name.as_str()).copied().unwrap_or(name);
            import_count += 1;
            if name != "FORMAT" && get_layer_index(module) > get_layer_index(&file.module[0]) {
                violations.push(format!("{} uses {}", file.path.display(), path.join("::")));
            }
        }
    }
    assert!(import_count > 500, "only {import_count} imports were found");
    assert_eq!(violations, [""; 0]);
}

#[test]
fn generation_uses_no_floats_clock_or_hash_order() {
    const FORBIDDEN: [&str; 6] = ["f32", "f64", "Instant", "SystemTime", "HashMap", "HashSet"];
    let mut files = read_source_files();
    files.retain(|file| get_layer_index(&file.module[0]) <= get_layer_index(LAST_GENERATOR_LAYER));
    assert!(files.len() > 50);
    for file in files {
        let forbidden = file.named_paths.iter().flatten().find(|segment| FORBIDDEN.contains(&segment.as_str()));
        assert_eq!(forbidden, None, "{}", file.path.display());
    }
}

#[test]
fn the_core_does_no_io() {
    for file in read_source_files() {
        let is_io = |path: &&Vec<String>| path[0] == "std" && ["fs", "net", "env", "process"].contains(&&*path[1]);
        assert_eq!(file.named_paths.iter().find(is_io), None, "{}", file.path.display());
    }
}
