//! Controls, and setting what they show.

use std::assert_matches;

use undercroft::PRESETS;
use undercroft::editor::{Control, Field, build_controls, set_field, set_range};

use crate::{assert_edit, assert_edit_error};

fn find_field(text: &str, step_index: usize, name: &str) -> Field {
    let step = build_controls(text, usize::MAX).unwrap().remove(step_index);
    step.fields.into_iter().chain(step.kind).find(|field| field.name == name).expect(name)
}

#[test]
fn set_field_changes_only_the_value() {
    let text = "\u{feff}# 龍\r\n  ROOM\tCount = 3  w=4 .. 6   # w=9\r\nconnect";
    assert_edit(set_field(text, 2, "count", "2d4"), &text.replace("= 3", "= 2d4"), 2);
    assert_edit(set_range(text, 2, "w", 5, 5), &text.replace("4 .. 6", "5"), 2);
    assert_edit(set_range(text, 2, "h", 2, 3), &text.replace("6   #", "6 h=2..3   #"), 2);
    assert_edit(set_field(text, 2, "w", ""), &text.replace("  w=4 .. 6", ""), 2);
    assert_edit(set_range(text, 3, "loops", 30, 60), &format!("{text} loops=30..60%"), 3);
}

#[test]
fn dependent_parameters_are_set_and_cleared_together() {
    assert_edit(set_field("room", 1, "y", "9"), "room x=1..62 y=9", 1);
    assert_edit(set_field("room x=3 w=4 y=9", 1, "y", ""), "room w=4 # unused: x=3", 1);
    assert_edit(set_field("room w=4 # unused: x=3", 1, "y", "9"), "room w=4 x=3 y=9", 1);
    let rooms = "room name=a\nroom name=b\nconnect";
    assert_edit(set_field(rooms, 3, "to", "a"), &format!("{rooms} from=b to=a"), 3);
    assert_edit_error(set_field("room name=a\nconnect", 2, "to", "a"), "another room");
}

#[test]
fn changing_a_kind_and_back_restores_its_arguments() {
    let (rect, round) = ("room rect count=2 w=5 h=4 gap=3 # c", "room round count=2 gap=3 # c # unused: w=5 h=4");
    assert_edit(set_field(rect, 1, "kind", "round"), round, 1);
    assert_edit(set_field(round, 1, "kind", "rect"), rect, 1);
    assert_edit(
        set_field("room round radius=3 # unused: w=5", 1, "kind", "rect"),
        "room rect w=5 # unused: radius=3",
        1,
    );
    assert_edit(set_field("room rect w=5", 1, "kind", "round|rect"), "room round|rect w=5", 1);
    assert_edit(set_field("room cave cells=9 gap=2", 1, "kind", ""), "room gap=2 # unused: cells=9", 1);
    for comment in ["# unused: w=5 for now", "# unused: w=wide", "# w=5"] {
        assert_edit(set_field(&format!("room round {comment}"), 1, "kind", "rect"), &format!("room rect {comment}"), 1);
    }
}

#[test]
fn renaming_updates_references() {
    let text = "room name=a\nroom name=b\nstart in=A\nplace trap avoid=start,a";
    assert_edit(set_field(text, 1, "name", "c"), "room name=c\nroom name=b\nstart in=c\nplace trap avoid=start,c", 1);
    let unnamed = "room\nroom name=b\nstart # unused: in=A\nplace trap avoid=start # unused: avoid=start,a";
    assert_edit(set_field(text, 1, "name", ""), unnamed, 1);
    let hut = "prefab hut\n..\nend\nroom hut|rect\nstart in=hut";
    assert_edit(set_field(hut, 1, "kind", "den"), &hut.replace("hut", "den"), 1);
}

#[test]
fn restoring_a_name_restores_its_references() {
    let text = "room name=a\nroom name=b\nconnect from=a to=b # c\nstart in=a|b\nplace trap avoid=start,a";
    let unnamed = set_field(text, 1, "name", "").unwrap().text;
    assert_edit(set_field(&unnamed, 1, "name", "a"), text, 1);
}

#[test]
fn art_and_rules_are_replaced_whole() {
    let hut = "prefab hut\n   .\n  ..\nend\nroom hut";
    assert_eq!(find_field(hut, 0, "art").text, " .\n..");
    assert_edit(set_field(hut, 1, "art", "#.\n .\n"), "prefab hut\n  #.\n   .\nend\nroom hut", 1);
    assert_edit_error(set_field(hut, 1, "art", ".\nend\nprefab den\n."), "`e`");
    let rules = "room\nrequire rooms >= 1 tries=200 floor<9";
    assert_eq!(find_field(rules, 1, "rules").text, "rooms>=1 floor<9");
    assert_edit(set_field(rules, 2, "rules", "loops=0"), "room\nrequire tries=200 loops=0", 2);
}

#[test]
fn invalid_value_error_names_the_cause() {
    assert_edit_error(set_field("room", 1, "w", "12..5"), "5..12");
    assert_edit_error(set_field("room", 1, "w", "5 h=3"), "more than one value");
    assert_edit_error(set_field("room w=3 h=3", 1, "w", "5#"), "`#`");
    assert_edit_error(set_field("room", 1, "name", "a\nmaze"), "line break");
    assert_edit_error(set_field("room", 1, "size", "3"), "`size`");
    assert_edit_error(set_field("room", 2, "w", "3"), "line 2");
}

#[test]
fn each_parameter_type_gets_its_control() {
    let text = "map hex w=30\nroom count=2d4 w=3..99 name=a\nconnect path|hv\nstart\nplace trap";
    let get_control = |step, name| find_field(text, step, name).control;
    let to_options = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    assert_eq!(get_control(0, "kind"), Control::Choice { options: to_options(&["square", "hex"]) });
    assert_matches!(get_control(1, "count"), Control::Text { .. });
    assert_matches!(get_control(1, "w"), Control::Range { low: 3, high: 99, max: 99.., .. });
    assert_matches!(get_control(1, "x"), Control::Range { max: 28, .. });
    assert_matches!(get_control(2, "kind"), Control::Text { .. });
    assert_matches!(get_control(2, "loops"), Control::Range { high: 0, max: 100, unit: "%", .. });
    assert_eq!(get_control(3, "in"), Control::Choice { options: to_options(&["", "a"]) });
    assert_eq!(get_control(4, "avoid"), Control::Names { options: to_options(&["start", "a"]) });

    let height = find_field(text, 0, "h");
    assert_eq!((height.text.as_str(), height.written), ("56", false));
    assert!(build_controls(text, usize::MAX).unwrap()[1].fields.iter().all(|field| field.name != "radius"));
}

#[test]
fn every_slider_of_every_preset_reads_back_what_it_set() {
    for preset in PRESETS {
        for (index, step) in build_controls(preset.text, usize::MAX).unwrap().iter().enumerate() {
            for field in &step.fields {
                let Control::Range { min, max, .. } = field.control else { continue };
                for bound in [min, max] {
                    let edited = set_range(preset.text, step.line, field.name, bound, bound);
                    let edited =
                        edited.unwrap_or_else(|error| panic!("{} {}={bound}: {error}", preset.name, field.name));
                    let control = find_field(&edited.text, index, field.name).control;
                    assert_matches!(control, Control::Range { low, high, .. } if low == bound && high == bound);
                    let changed = preset.text.lines().zip(edited.text.lines()).filter(|(old, new)| old != new);
                    assert!(changed.count() <= 1);
                }
            }
        }
    }
}
