//! The TypeScript declarations of the bindings. The test here generates them from the Rust types.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const PACKAGE_TYPES: &str = include_str!("../../../js/generated.d.ts");

#[wasm_bindgen(typescript_custom_section)]
const PAGE_TYPES: &str = include_str!("generated.d.ts");

/// The types that no Rust type mirrors: arguments that are read field by field, and objects that JavaScript extends.
#[wasm_bindgen(typescript_custom_section)]
const BINDING_TYPES: &str = r#"
export type LinkOptions = import("../../js/api.js").LinkOptions;
export type RecipeError = import("../../js/api.js").RecipeError;
/** At a small scale the cells are `image`, stretched over the rectangle `bitmap`. */
export type Picture = PictureData & { image?: ImageData };
export type Printout = PrintoutLabels & { picture: Picture };
/** In device pixels; `scale` is the size of a cell. */
export interface WalkScreen { width: number; height: number; scale: number }
export type Change =
  | { op: "set"; line: number; name: string; value: string }
  | { op: "setRange"; line: number; name: string; low: number; high: number }
  | { op: "add"; verb: string }
  | { op: "remove"; line: number }
  | { op: "move"; line: number; by: -1 | 1 }
  | { op: "drawRoom"; x: number; y: number; w: number; h: number }
  | { op: "moveRoom"; line: number; dx: number; dy: number }
  | { op: "unpinRoom"; line: number }
  | { op: "addFlowLine"; verb: string }
  | { op: "addFlowRoom"; name: string; neighbor: string; door: string }
  | { op: "joinRooms"; from: string; to: string; door: string }
  | { op: "renameRoom"; name: string; newName: string };
"#;

#[cfg(all(test, feature = "full"))]
mod tests {
    use std::any::TypeId;
    use std::collections::{BTreeMap, HashSet};

    use expect_test::expect_file;
    use ts_rs::{Config, TS, TypeVisitor};
    use undercroft::{Dungeon, Error, Link, draw, editor, export, import, play, survey};

    use crate::scene::{self, queries};

    const HEADER: &str =
        "// Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p undercroft-wasm --all-features`.\n";

    /// Collects the declarations of the visited types and of the types that they refer to.
    #[derive(Default)]
    struct DeclarationCollector {
        visited: HashSet<TypeId>,
        declarations_by_name: BTreeMap<String, String>,
    }

    impl TypeVisitor for DeclarationCollector {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            // Built-in types have no output path.
            if T::output_path().is_none() || !self.visited.insert(TypeId::of::<T>()) {
                return;
            }
            // `to_js` converts 64-bit integers to numbers.
            let config = Config::new().with_large_int("number");
            let name = T::ident(&config);
            // Paragraphs after the first hold Rust links and examples.
            let docs = T::docs().unwrap_or_default();
            let summary = docs.split_once("\n *\n").map(|(summary, _)| format!("{summary}\n */\n")).unwrap_or(docs);
            let declaration = format!("\n{summary}export {}\n", T::decl(&config));
            assert!(
                self.declarations_by_name.insert(name.clone(), declaration).is_none(),
                "two types are named {name}"
            );
            T::visit_dependencies(self);
        }
    }

    impl DeclarationCollector {
        /// Returns a file of the declarations that were collected since the last call.
        fn take_file(&mut self) -> String {
            let declarations: String = std::mem::take(&mut self.declarations_by_name).into_values().collect();
            HEADER.lines().chain(declarations.lines()).flat_map(|line| [line.trim_end(), "\n"]).collect()
        }
    }

    macro_rules! visit_types {
        ($collector:ident: $($root:ty),* $(,)?) => { $($collector.visit::<$root>();)* };
    }

    #[test]
    fn declarations_match_the_rust_types() {
        let mut collector = DeclarationCollector::default();
        Dungeon::visit_json_type(&mut collector);
        visit_types!(collector:
            Error, Link, crate::presets::Preset,
            export::Format, export::Options, export::Size, crate::export::ExportedFile,
        );
        expect_file!["../../../js/generated.d.ts"].assert_eq(&collector.take_file());

        visit_types!(collector:
            draw::Style, draw::Viewport, import::FileContents,
            scene::MapSummary, queries::Inspection, queries::PrintoutLabels,
            editor::Completion, editor::Edited, editor::Highlight, editor::MenuEntry, editor::StepControls, editor::HoverInfo,
            play::Direction, play::Status, crate::walk::LevelInfo,
            survey::Listing, survey::Order, survey::Requirement, survey::Selection, survey::Summary,
        );
        expect_file!["generated.d.ts"].assert_eq(&collector.take_file());
    }
}
