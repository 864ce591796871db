//! No control deletes text other than the value or the step that it targets.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use undercroft::PRESETS;
use undercroft::editor::{self, Control, EditError, Edited, Field, FlowControls, MoveDirection, StepControls};

/// Has what the presets lack: nested blocks, partners and references of every form.
const REFERENCES: &str = "map w=70 h=60
prefab hut
  ...
end
room hut turn=1 mirror=1
room rect x=3 y=4 w=7 h=6 name=den
repeat count=2
  room cave cells=33 name=lair
  repeat count=3
    room round radius=2
  end
end
connect path from=den to=hut width=2
start in=den|lair
exit in=hut
place trap avoid=start,den,lair count=4
require rooms>=2 tries=7
";

/// Has every line of a flow, and references to its rooms from inside and outside it.
const FLOW: &str = "map w=70 h=60
flow
  room rect w=5..9 h=5..7
  room round radius=5 name=tomb,well
  join gate,hall,well,gate length=0..4
  join hall,tomb door=locked key=well label=\"Key#1\"
  cycle gambit from=gate to=hall
  branch name=cell door=secret
end
start in=gate
exit in=tomb
place chest in=prize,cell avoid=hall
";

/// Adds a unique comment above and after every line of code.
fn add_comments(text: &str, line_ending: &str) -> String {
    let mut is_art = false;
    let mut lines = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let is_end = line.trim() == "end";
        if !is_art {
            lines.push(format!("# <above{index}>"));
        }
        lines.push(if is_art && !is_end { line.to_owned() } else { format!("{line} # <after{index}>") });
        is_art = line.starts_with("prefab") || is_art && !is_end;
    }
    lines.join(line_ending)
}

/// The words of `text` that are missing from `edited`, counting duplicates.
fn find_missing_words<'a>(text: &'a str, edited: &str) -> Vec<&'a str> {
    let mut remaining: Vec<&str> = edited.split_whitespace().collect();
    let mut take_word =
        |word| remaining.iter().position(|other| *other == word).map(|index| remaining.swap_remove(index));
    // A marker goes when what follows it is restored.
    text.split_whitespace()
        .filter(|word| take_word(*word).is_none() && !["#", "unused:", "before", "flow:"].contains(word))
        .collect()
}

/// A step's own code: its line, its art or its flow's lines, and its `end`, without the comments from `add_comments`.
fn get_step_words<'a>(text: &'a str, step: &StepControls) -> Vec<&'a str> {
    let mut lines = text.lines().skip(step.line as usize - 1);
    let mut words: Vec<&str> = lines.next().unwrap().split_whitespace().filter(|word| !word.starts_with('<')).collect();
    let art = lines.take_while(|line| step.verb == "prefab" && !line.trim().starts_with("end"));
    words.extend(art.flat_map(str::split_whitespace));
    let flow_lines =
        text.lines().skip(step.line as usize).take_while(|line| step.verb == "flow" && !line.trim().starts_with("end"));
    words.extend(flow_lines.flat_map(str::split_whitespace).filter(|word| !word.starts_with('<')));
    words.extend(["prefab", "repeat", "flow"].contains(&step.verb).then_some("end"));
    words
}

/// Sets `field` to a value that its control can produce.
fn change_field(text: &str, line: u32, field: &Field, choice: Index) -> Result<Edited, EditError> {
    let value = match &field.control {
        _ if choice.index(1000).is_multiple_of(4) => String::new(),
        Control::Range { min, max, .. } => {
            let low = min + choice.index((max - min + 1) as usize) as i32;
            return editor::set_range(text, line, field.name, low, *max);
        }
        Control::Art => "..\n.#".to_owned(),
        Control::Quoted => "New#text".to_owned(),
        Control::Sequence { options } => format!("{},{}", choice.get(options), options[0]),
        _ if field.name == "rules" => "floor>=2".to_owned(),
        Control::Choice { options } | Control::Names { options } | Control::Text { options } => {
            options.get(choice.index(options.len() + 1)).map_or("renamed", String::as_str).to_owned()
        }
    };
    editor::set_field(text, line, field.name, &value)
}

/// Whether setting `field` may replace `word`: it is the old value, or a reference that was renamed.
fn is_replaced_by(field: &Field, word: &str, edited: &Edited) -> bool {
    let (name, value) = word.split_once('=').unwrap_or(("kind", word));
    let is_old_value = match field.name {
        "art" | "rules" => field.text.split_whitespace().any(|old| old == word),
        _ if field.control == Control::Quoted => {
            format!("{}=\"{}\"", field.name, field.text).split_whitespace().any(|old| old == word)
        }
        _ if matches!(field.control, Control::Sequence { .. }) => field.text.split_whitespace().any(|old| old == word),
        _ => name == field.name && value == field.text,
    };
    let line = edited.text.lines().nth(edited.line as usize - 1).unwrap();
    let mut new_names = line.split('#').next().unwrap().split_whitespace().map(|word| word.trim_start_matches("name="));
    let is_renamed = |new_name| {
        let parts = word.split_inclusive(['=', ',', '|']);
        let renamed = |old: &str| word.replace(old.trim_end_matches(['=', ',', '|']), new_name);
        parts.map(renamed).any(|renamed| edited.text.split_whitespace().any(|other| other == renamed))
    };
    let is_reference = ["kind", "in", "avoid", "from", "to", "key", "name"].contains(&name) && !word.starts_with('<');
    is_old_value || ["name", "kind"].contains(&field.name) && is_reference && new_names.any(is_renamed)
}

/// Whether `word` is a list such as `in=a`, and `edited` has the longer list `in=a,b` that `text` had as unused.
fn is_part_of_restored_list(word: &str, text: &str, edited: &str) -> bool {
    let includes_word =
        |list: &&str| word.split(['=', ',', '|']).all(|entry| list.split(['=', ',', '|']).any(|other| other == entry));
    let unused_words =
        text.lines().filter_map(|line| line.split_once("# unused:")).flat_map(|(_, unused)| unused.split_whitespace());
    let mut longer_lists = unused_words.filter(|list| list.len() > word.len()).filter(includes_word);
    word.contains('=') && longer_lists.any(|list| edited.split_whitespace().any(|other| other == list))
}

/// Applies one of the controls that only a flow has. Also returns the old and the new name, if it renames a room.
fn change_flow(
    text: &str,
    flow: &FlowControls,
    [first, second, choice]: [Index; 3],
) -> (Result<Edited, EditError>, Option<[String; 2]>) {
    let get_room = |index: Index| flow.rooms.get(index.index(flow.rooms.len().max(1))).map_or("", |room| &room.name);
    let (door, new_name) = (choice.get(flow.doors), &flow.new_room_name);
    match second.index(1000) % 4 {
        0 => (editor::add_flow_room(text, new_name, get_room(first), door), None),
        1 => (editor::join_rooms(text, get_room(first), get_room(second), door), None),
        2 => (editor::add_flow_line(text, choice.get(&flow.addable_lines).verb), None),
        _ => {
            (editor::rename_room(text, get_room(first), new_name), Some([get_room(first).to_owned(), new_name.clone()]))
        }
    }
}

/// `word` with each entry `old_name` replaced by `new_name`.
fn rename_entries(word: &str, [old_name, new_name]: &[String; 2]) -> String {
    let rename_entry = |entry: &str| {
        if entry.trim_end_matches([',', '|']) == old_name {
            entry.replace(old_name, new_name)
        } else {
            entry.to_owned()
        }
    };
    word.split_inclusive(['=', ',', '|']).map(rename_entry).collect()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_control_deletes_other_text(
        recipe in prop_oneof![Just(REFERENCES), Just(FLOW), any::<Index>().prop_map(|index| index.get(PRESETS).text)],
        line_ending in prop::sample::select(&["\n", "\r\n"]),
        actions in prop::collection::vec((0..15, any::<[Index; 3]>()), 30),
    ) {
        let mut text = add_comments(recipe, line_ending);
        for (action, [step_index, field_index, choice]) in actions {
            let steps = editor::build_controls(&text, usize::MAX)?;
            let Some(step) = steps.get(step_index.index(steps.len().max(1))) else { break };
            let fields: Vec<&Field> = step.kind.iter().chain(&step.fields).collect();
            let field = match action {
                5..=6 => step.kind.as_ref(),
                7..12 => fields.get(field_index.index(fields.len().max(1))).copied(),
                _ => None,
            };
            let flow = steps.iter().find_map(|step| step.flow.as_ref());
            let mut renamed = None;
            let result = match (action, field) {
                (12.., _) if let Some(flow) = flow => {
                    let result;
                    (result, renamed) = change_flow(&text, flow, [step_index, field_index, choice]);
                    result
                }
                (_, Some(field)) => change_field(&text, step.line, field, choice),
                (0, _) => editor::remove_step(&text, step.line),
                (1, _) => editor::move_step(&text, step.line, MoveDirection::Up),
                (2, _) => editor::move_step(&text, step.line, MoveDirection::Down),
                (3, _) => editor::add_requirement(&text, "rooms>=1"),
                _ => editor::add_step(&text, choice.get(&editor::list_addable_steps(&text)).verb),
            };
            let Ok(edited) = result else { continue };
            let removed_words = if action == 0 { get_step_words(&text, step) } else { Vec::new() };
            let mut missing = find_missing_words(&text, &edited.text);
            missing.retain(|word| !removed_words.contains(word));
            missing.retain(|word| !field.is_some_and(|field| is_replaced_by(field, word, &edited)));
            let is_present = |word: String| edited.text.split_whitespace().any(|other| other == word);
            missing.retain(|word| !renamed.as_ref().is_some_and(|names| is_present(rename_entries(word, names))));
            missing.retain(|word| !is_part_of_restored_list(word, &text, &edited.text));
            prop_assert!(missing.is_empty(), "{:?} deleted from\n{}\n\nleaving\n{}", missing, text, edited.text);
            text = edited.text;
        }
    }
}

#[test]
fn every_kind_change_in_every_preset_is_reversible() {
    let sort_words = |text: &str| {
        let mut words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
        words.sort();
        words
    };
    for preset in PRESETS {
        for step in editor::build_controls(preset.text, usize::MAX).unwrap().iter().filter(|step| step.verb == "room") {
            let kind = step.kind.as_ref().unwrap();
            let mut text = preset.text.to_owned();
            for value in ["round", "cave", "rect", "diamond", &kind.text] {
                text = editor::set_field(&text, step.line, "kind", value).unwrap().text;
            }
            assert_eq!(sort_words(&text), sort_words(preset.text), "{} line {}", preset.name, step.line);
        }
    }
}
