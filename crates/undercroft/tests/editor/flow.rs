//! Editing a `flow` by controls and on the map.

use undercroft::editor::{self, Control, MoveDirection};
use undercroft::{Cell, Dungeon, PRESETS, Recipe, Rect, Room};

use crate::{assert_edit, assert_edit_error};

const CRYPT: &str = "map w=72 h=56
flow
  room round radius=4 name=tomb
  join gate, hall, ossuary
  join hall, tomb door=locked key=ossuary label=\"Key #1\"
end
start in=gate
exit in=tomb
";

fn generate_map(text: &str, seed: &str) -> Dungeon {
    Recipe::parse(text).and_then(|recipe| recipe.generate(seed)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn get_room<'a>(dungeon: &'a Dungeon, name: &str) -> &'a Room {
    dungeon.rooms().iter().find(|room| room.name.as_deref() == Some(name)).unwrap()
}

#[test]
fn flow_replaces_the_digging_of_every_preset_until_it_is_removed() {
    for preset in PRESETS.iter().filter(|preset| !preset.text.lines().any(|line| line.starts_with("flow"))) {
        let added = editor::add_step(preset.text, "flow").unwrap();
        let dungeon = generate_map(&added.text, "1");
        let mut names: Vec<&str> = dungeon.rooms().iter().map(|room| room.name.as_deref().unwrap()).collect();
        names.sort_unstable();
        assert_eq!(names, ["armory", "entry", "gallery", "goal", "hall"], "{}", preset.name);
        assert_edit_error(editor::add_step(&added.text, "flow"), "only one");
        let mut expected: Vec<&str> = preset.text.split_whitespace().collect();
        let removed = editor::remove_step(&added.text, added.line).unwrap();
        let mut actual: Vec<&str> = removed.text.split_whitespace().collect();
        // A restored argument may change its position within its line.
        expected.sort_unstable();
        actual.sort_unstable();
        assert_eq!(actual, expected, "{}", preset.name);
    }
}

#[test]
fn rooms_joins_and_lines_are_added_inside_the_block() {
    let append_line = |code: &str| CRYPT.replace("end\n", &format!("  {code}\nend\n"));
    assert_edit(
        editor::add_flow_room(CRYPT, " Vault", "tomb", "secret"),
        &append_line("join tomb, vault door=secret"),
        6,
    );
    assert_edit(editor::join_rooms(CRYPT, "ossuary", "gate", "plain"), &append_line("join ossuary, gate"), 6);
    assert_edit(editor::add_flow_line(CRYPT, "cycle"), &append_line("cycle parallel"), 6);
    assert_edit(
        editor::add_flow_line(CRYPT, "room"),
        &CRYPT.replace("=tomb\n  join", "=tomb\n  room rect w=5..9 h=5..7\n  join"),
        4,
    );
    assert_edit(editor::add_flow_room("flow\ncycle\nend", "a", "goal", ""), "flow\ncycle\njoin goal, a\nend", 3);
    assert_edit(editor::add_flow_room("flow\nend", "a", "", ""), "flow\n  room name=a\nend", 2);
    assert_edit_error(editor::add_flow_room(CRYPT, "hall", "tomb", ""), "already");
    assert_edit_error(editor::add_flow_room(CRYPT, "a, b", "tomb", ""), "one word");
    assert_edit_error(editor::add_flow_room(CRYPT, "exit", "tomb", ""), "reserved");
    assert_edit_error(editor::join_rooms(CRYPT, "hall", "hall", ""), "itself");
    assert_edit_error(editor::join_rooms(CRYPT, "hall", "cellar", ""), "`cellar`");
}

#[test]
fn rename_changes_every_reference_and_no_text() {
    let text = format!("{}place chest avoid=start,tomb|hall # tomb # unused: in=tomb\n", CRYPT.replace("Key", "tomb"));
    let expected = text.replace("tomb", "crypt").replace("\"crypt", "\"tomb").replace("# crypt", "# tomb");
    assert_edit(editor::rename_room(&text, "tomb", "crypt"), &expected, 5);
    assert_edit_error(editor::rename_room(CRYPT, "tomb", "hall"), "already");
    assert_edit_error(editor::rename_room("flow\ncycle\nend", "goal", "tomb"), "fixed");
}

#[test]
fn key_and_label_return_with_the_lock() {
    let secret = editor::set_field(CRYPT, 5, "door", "secret").unwrap().text;
    assert_eq!(secret, CRYPT.replace("door=locked", "door=secret # unused:"));
    assert_edit(editor::set_field(&secret, 5, "door", "locked"), CRYPT, 5);
}

#[test]
fn text_control_round_trips_through_quotes() {
    for label in ["Bone key", "a # b=c", "The \"Key\"", "“Key”", "# unused: via=1", " <b> "] {
        let mut text = editor::set_field(CRYPT, 5, "label", label).unwrap().text;
        for door in ["open", "locked"] {
            text = editor::set_field(&text, 5, "door", door).unwrap().text;
        }
        let steps = editor::build_controls(&text, usize::MAX).unwrap();
        let field = steps[4].fields.iter().find(|field| field.name == "label").unwrap();
        assert_eq!((field.text.as_str(), &field.control), (label, &Control::Quoted));
        assert!(generate_map(&text, "1").things().iter().any(|thing| thing.label.as_deref() == Some(label)));
    }
    assert_edit_error(editor::set_field(CRYPT, 5, "label", "a\nb"), "line break");
}

#[test]
fn lines_stay_inside_the_block_and_the_flow_outside_a_repeat() {
    assert_edit_error(editor::move_step(CRYPT, 3, MoveDirection::Up), "inside");
    assert_edit_error(editor::move_step(CRYPT, 5, MoveDirection::Down), "inside");
    assert_edit(
        editor::move_step("flow\nend\nrepeat count=2\nend\n", 1, MoveDirection::Down),
        "repeat count=2\nend\nflow\nend\n",
        3,
    );
    assert_edit(editor::move_step("maze\nflow\nend\n", 1, MoveDirection::Down), "flow\nend\nmaze\n", 3);
}

#[test]
fn removal_keeps_comments_and_disables_references() {
    let text = "flow # a\n  # b\n  join x, y label=\"#c\" # d\nend\nmaze\nstart in=x";
    assert_edit(editor::remove_step(text, 1), "# a\n  # b\n  # d\n\nmaze\nstart # unused: in=x", 1);
    let removed = editor::remove_step(CRYPT, 5).unwrap().text;
    assert!(removed.contains("# unused: room round") && removed.contains("exit # unused: in=tomb"), "{removed}");
    generate_map(&removed, "1");
    let restored = editor::add_flow_room(&removed, "tomb", "hall", "").unwrap().text;
    assert!(!restored.contains('#'), "{restored}");
}

#[test]
fn anchored_room_keeps_its_cells_on_other_seeds_and_moves() {
    for (grid, kind, shape) in [
        ("square", "", "rect"),
        ("square", "", "cave"),
        ("square", "lattice", "rect"),
        ("hex", "", "rect"),
        ("hex", "", "diamond"),
    ] {
        let text = format!(
            "map {grid} w=80 h=80\nflow {kind}\n  room {shape}\n  room round radius=3 name=tomb\n  join gate, hall, tomb\nend\n"
        );
        let dungeon = generate_map(&text, "1");
        for name in ["hall", "tomb"] {
            let room = get_room(&dungeon, name);
            let pinned = editor::pin_room(&dungeon, room.id).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(editor::list_pinned_lines(&pinned.text), [pinned.line], "{}", pinned.text);
            for seed in ["1", "2", "3"] {
                assert!(get_room(&generate_map(&pinned.text, seed), name).cells().eq(room.cells()), "{}", pinned.text);
            }
            let moved = editor::move_room(&pinned.text, pinned.line, Cell::new(1, 0)).unwrap();
            let expected_x = room.bounds().x + if kind == "lattice" { 13 } else { 1 };
            assert_eq!(get_room(&generate_map(&moved.text, "2"), name).bounds().x, expected_x, "{}", moved.text);
            let unpinned = editor::unpin_room(&moved.text, moved.line).unwrap();
            assert!(editor::list_pinned_lines(&unpinned.text).is_empty());
            assert_eq!(generate_map(&unpinned.text, "1").rooms().len(), 3);
        }
    }
}

#[test]
fn room_without_a_unique_name_in_the_flow_is_not_pinned() {
    let dungeon =
        generate_map("flow\njoin a, b via=1\nbranch count=2 rooms=1 name=cell\nend\nroom name=shed\nconnect", "1");
    let unnamed = dungeon.rooms().iter().find(|room| room.name.is_none()).unwrap();
    assert_edit_error(editor::pin_room(&dungeon, unnamed.id), "no name");
    assert_edit_error(editor::pin_room(&dungeon, get_room(&dungeon, "cell").id), "2 rooms are named `cell`");
    assert_edit_error(editor::pin_room(&dungeon, get_room(&dungeon, "shed").id), "outside the `flow`");
}

#[test]
fn drawn_room_joins_the_flow() {
    let area = Rect::new(30, 20, 6, 5);
    let drawn = editor::draw_room(CRYPT, area).unwrap();
    let dungeon = generate_map(&drawn.text, "1");
    assert_eq!((get_room(&dungeon, "room1").bounds(), get_room(&dungeon, "room1").line), (area, drawn.line));
    assert!(drawn.text.contains("join gate, room1"));
    assert_edit_error(editor::draw_room(&drawn.text, Rect::new(33, 22, 6, 5)), "touches");
}
