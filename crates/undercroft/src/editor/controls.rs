//! What the page shows for each step: one control for its kind and each parameter that it can use.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::arrange::{MoveDirection, find_destination, find_singleton};
use super::flow::list_addable_specs;
use super::flow_rooms::FlowRoom;
use super::script::{Entry, MapGeometry, Script, can_lock};
use super::values::{ART_FIELD, KIND_FIELD, RULES_FIELD, dedent_art, get_initial_range, get_unit, unquote_text};
use crate::schema::{Block, KindForm, Param, ParamType, Stage, StepSpec, Term};
use crate::steps;
use crate::syntax::is_blank;
use crate::unicode::to_lowercase;
use crate::{Error, Grid, Metric, Recipe};

/// The maximum length of an option list, which keeps the size of the controls linear in that of the recipe.
const MAX_OPTION_COUNT: usize = 100;

/// The controls of one step.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StepControls {
    /// Its line, from 1.
    pub line: u32,
    /// The number of enclosing blocks.
    pub depth: u32,
    /// The line of the `flow` that it is a line of.
    pub flow_line: Option<u32>,
    /// The controls that only a `flow` has.
    pub flow: Option<FlowControls>,
    /// Its verb.
    pub verb: &'static str,
    /// The step's help text.
    pub help: &'static str,
    /// The comment above it, without the `#`.
    pub comment: String,
    /// Its kind, if it takes one.
    pub kind: Option<Field>,
    /// The parameters that its kind uses, written or not.
    pub fields: Vec<Field>,
    /// Whether [`move_step`](super::move_step) can take it up.
    pub can_move_up: bool,
    /// Whether [`move_step`](super::move_step) can take it down.
    pub can_move_down: bool,
}

/// What can be added to a `flow`, and its rooms.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FlowControls {
    /// Its named rooms.
    pub rooms: Vec<FlowRoom>,
    /// The rooms that [`join_rooms`](super::join_rooms) accepts.
    pub joinable_rooms: Vec<String>,
    /// A name that no room has.
    pub new_room_name: String,
    /// The doors that a join can have, with the default first.
    pub doors: &'static [&'static str],
    /// The lines that [`add_flow_line`](super::add_flow_line) accepts.
    pub addable_lines: Vec<MenuEntry>,
}

/// Something that [`set_field`](super::set_field) can change.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Field {
    /// The name to set it by.
    pub name: &'static str,
    /// The help text.
    pub help: &'static str,
    /// Its value as written, or else its default, or else nothing.
    pub text: String,
    /// Whether the value is explicit in the recipe.
    pub written: bool,
    /// Whether to show it even if it is not written.
    pub primary: bool,
    /// How to change it.
    #[serde(flatten)]
    pub control: Control,
}

/// How a field is shown.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Control {
    /// A slider.
    Range {
        /// The lower bound of the value.
        low: i32,
        /// The upper bound of the value; equal to `low` for a constant.
        high: i32,
        /// The slider's minimum.
        min: i32,
        /// The slider's maximum: the largest typical value, not the parameter's limit.
        max: i32,
        /// `%` or nothing.
        unit: &'static str,
        /// Whether the slider has one handle instead of two.
        single: bool,
    },
    /// A menu.
    Choice {
        /// Its entries; an empty one unsets the field.
        options: Vec<String>,
    },
    /// Any number of rooms' names.
    Names {
        /// The names.
        options: Vec<String>,
    },
    /// Rooms' names in order, with commas between. A name may repeat.
    Sequence {
        /// The names.
        options: Vec<String>,
    },
    /// Any text. It is shown and set without its quotes.
    Quoted,
    /// Free text: dice, alternatives, a new name, rules.
    Text {
        /// Suggestions.
        options: Vec<String>,
    },
    /// A prefab's rows.
    Art,
}

/// A step that can be added.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MenuEntry {
    /// Its verb.
    pub verb: &'static str,
    /// The step's help text.
    pub help: &'static str,
}

/// The steps that can be added to a recipe: all but a second `map`, `flow`, `start` or `exit`.
pub fn list_addable_steps(text: &str) -> Vec<MenuEntry> {
    let script = Script::parse(text);
    let is_addable = |spec: &&StepSpec| find_singleton(&script, spec).is_none();
    steps::specs().filter(is_addable).map(|spec| MenuEntry { verb: spec.verb, help: spec.help }).collect()
}

/// The controls of a recipe's first `max_step_count` steps, in the order written.
pub fn build_controls(text: &str, max_step_count: usize) -> Result<Vec<StepControls>, Error> {
    Recipe::parse(text)?;
    let script = Script::parse(text);
    let builder = ControlBuilder {
        geometry: script.get_map_geometry(),
        prefabs: script.list_prefab_names(),
        room_options: RefCell::default(),
        joinable_rooms: script.list_joinable_rooms(),
        is_lattice: script.find_slot_size().is_some(),
        script: &script,
    };
    Ok(script.entries.iter().take(max_step_count).map(|entry| builder.build_step_controls(entry)).collect())
}

/// The recipe-wide data from which each step's controls are built.
struct ControlBuilder<'a> {
    script: &'a Script<'a>,
    geometry: MapGeometry,
    prefabs: BTreeSet<String>,
    /// A cache, by verb and parameter name.
    room_options: RefCell<BTreeMap<[&'static str; 2], Vec<String>>>,
    joinable_rooms: Vec<String>,
    is_lattice: bool,
}

impl ControlBuilder<'_> {
    fn build_step_controls(&self, entry: &Entry) -> StepControls {
        let spec = entry.spec;
        let comment = self.script.get_leading_comment(entry).iter();
        let comment: Vec<&str> = comment.map(|line| line.text.trim_matches(|c| c == '#' || is_blank(c))).collect();
        let mut fields: Vec<Field> = self.build_body_field(entry).into_iter().collect();
        let params = entry.list_params(&self.prefabs).into_iter().filter(|param| !self.is_inapplicable(entry, param));
        fields.extend(params.map(|param| self.build_param_field(entry, param)));
        StepControls {
            line: entry.line(),
            depth: entry.depth,
            flow_line: entry.block_line,
            flow: self.build_flow_controls(entry),
            verb: spec.verb,
            help: spec.help,
            comment: comment.join(" "),
            kind: self.build_kind_field(entry),
            fields,
            can_move_up: find_destination(self.script, entry, MoveDirection::Up).is_ok(),
            can_move_down: find_destination(self.script, entry, MoveDirection::Down).is_ok(),
        }
    }

    fn build_flow_controls(&self, entry: &Entry) -> Option<FlowControls> {
        let door = entry.spec.block.get_line_specs().iter().find_map(|spec| spec.find_param("door"))?;
        let ParamType::Word(doors) = door.param_type else { return None };
        Some(FlowControls {
            rooms: self.script.list_flow_rooms(),
            joinable_rooms: self.joinable_rooms.clone(),
            new_room_name: self.script.create_unique_name("room"),
            doors,
            addable_lines: list_addable_specs(entry)
                .map(|spec| MenuEntry { verb: spec.verb, help: spec.help })
                .collect(),
        })
    }

    fn list_room_options(&self, entry: &Entry, param: &Param) -> Vec<String> {
        let list_names = || {
            let names = self.script.list_referable_names(entry.spec, entry.block_line.is_some(), param);
            names.into_iter().take(MAX_OPTION_COUNT).collect()
        };
        self.room_options.borrow_mut().entry([entry.spec.verb, param.name]).or_insert_with(list_names).clone()
    }

    /// The value of `param` as its control shows it.
    fn format_value(&self, entry: &Entry, param: &Param) -> String {
        let text = entry.get_param_text(param, self.geometry.grid).unwrap_or("");
        let has_key = || {
            entry.spec.params.iter().any(|other| entry.is_key_param(other) && entry.find_argument(other.name).is_some())
        };
        match param.param_type {
            ParamType::Text => unquote_text(text).to_owned(),
            // A key implies a lock.
            _ if param.name == "door" && entry.find_argument(param.name).is_none() && has_key() => "locked".to_owned(),
            _ => to_lowercase(&text.replace(is_blank, "")),
        }
    }

    /// Whether the other arguments of `entry` exclude `param`, so that setting it would always fail.
    fn is_inapplicable(&self, entry: &Entry, param: &Param) -> bool {
        let is_fixed = || ["x", "y"].iter().all(|axis| entry.parse_constant(axis, self.geometry.grid).is_some());
        entry.find_argument(param.name).is_none()
            && match param.name {
                "layout" | "snap" => is_fixed(),
                "avoidable" => entry.find_argument("holds").is_some(),
                "loops" => entry.find_argument("from").is_some(),
                "clearance" => self.geometry.grid == Grid::Hex,
                "length" if entry.block_line.is_some() => self.is_lattice,
                _ if entry.is_key_param(param) => {
                    !entry.spec.find_param("door").is_some_and(|door| can_lock(&self.format_value(entry, door)))
                }
                _ => param.is_advanced,
            }
    }

    fn build_kind_field(&self, entry: &Entry) -> Option<Field> {
        let (spec, written) = (entry.spec, entry.statement.kind);
        let text = written.map(|kind| kind.text).or(spec.kinds.first().map(|kind| kind.name))?;
        let mut options: Vec<String> = spec.kinds.iter().map(|kind| kind.name.to_owned()).collect();
        if spec.kind_form == KindForm::ListedOrPrefab {
            options.extend(self.prefabs.iter().take(MAX_OPTION_COUNT).cloned());
        }
        let selected_kind = spec.kinds.iter().find(|kind| kind.name.eq_ignore_ascii_case(text));
        Some(Field {
            name: KIND_FIELD,
            help: selected_kind.map_or(spec.help, |kind| kind.help),
            text: to_lowercase(text),
            written: written.is_some(),
            primary: true,
            control: match spec.kind_form {
                KindForm::AnyWord => Control::Text { options },
                KindForm::NameList => {
                    Control::Sequence { options: self.joinable_rooms.iter().take(MAX_OPTION_COUNT).cloned().collect() }
                }
                KindForm::Listed | KindForm::ListedOrPrefab => build_choice_control(text, options),
            },
        })
    }

    /// The art of a prefab, or the rules of a `require`.
    fn build_body_field(&self, entry: &Entry) -> Option<Field> {
        let (name, text, control) = if entry.spec.block == Block::Art {
            (ART_FIELD, dedent_art(entry).0, Control::Art)
        } else if entry.spec.takes_rules {
            let rules = entry.iter_rules().map(|rule| [rule.name.text, rule.operator.text, rule.value.text].concat());
            let options = Metric::ALL.iter().map(|metric| format!("{}>=", metric.name())).collect();
            (RULES_FIELD, rules.collect::<Vec<_>>().join(" "), Control::Text { options })
        } else {
            return None;
        };
        Some(Field { name, help: entry.spec.help, text, written: true, primary: true, control })
    }

    fn build_param_field(&self, entry: &Entry, param: &Param) -> Field {
        let text = self.format_value(entry, param);
        let empty_option = param.default.is_none().then(String::new).into_iter();
        let control = match param.param_type {
            ParamType::Number { min, usual_max, .. } => self.build_number_control(entry, param, (min, usual_max)),
            ParamType::Share => self.build_number_control(entry, param, (0, 100)),
            ParamType::Word(words) => {
                build_choice_control(&text, empty_option.chain(words.iter().map(|&word| word.to_owned())).collect())
            }
            ParamType::Room => {
                build_choice_control(&text, empty_option.chain(self.list_room_options(entry, param)).collect())
            }
            ParamType::Rooms | ParamType::Names if !text.contains('|') => {
                Control::Names { options: self.list_room_options(entry, param) }
            }
            ParamType::Text => Control::Quoted,
            ParamType::Rooms | ParamType::Name | ParamType::Names => Control::Text { options: Vec::new() },
        };
        let primary = param.param_type == ParamType::Names || param.name == "door" || entry.is_key_param(param);
        Field {
            name: param.name,
            help: param.help,
            text,
            written: entry.find_argument(param.name).is_some(),
            primary,
            control,
        }
    }

    fn build_number_control(&self, entry: &Entry, param: &Param, (min, usual_max): (i32, i32)) -> Control {
        let value = entry.parse_value(param.name, self.geometry.grid);
        let (low, high) = match value.as_ref().map(|value| &value.terms[..]) {
            None => get_initial_range(entry, param, self.geometry),
            Some(&[Term::Range(low, high)]) => (low, high),
            Some(_) => return Control::Text { options: Vec::new() },
        };
        // Some maxima depend on the map's size or grid.
        let max = match param.name {
            "x" | "w" if param.default.is_none() => self.geometry.interior.w,
            "y" | "h" if param.default.is_none() => self.geometry.interior.h,
            "birth" | "survive" => self.geometry.grid.touching_offsets(0).len() as i32,
            _ => usual_max,
        };
        let single = low == high && matches!(entry.spec.stage, Stage::Map | Stage::Check);
        Control::Range { low, high, min, max: max.max(high), unit: get_unit(param.param_type), single }
    }
}

/// A menu cannot show `a|b`.
fn build_choice_control(text: &str, options: Vec<String>) -> Control {
    if text.contains('|') { Control::Text { options } } else { Control::Choice { options } }
}
