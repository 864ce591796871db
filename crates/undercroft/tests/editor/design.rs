//! Drawing, pinning, moving and removing rooms.

use undercroft::editor::{draw_room, list_pinned_lines, move_room, pin_room, remove_step};
use undercroft::{Cell, Dungeon, PRESETS, Recipe, Rect, Room};

use crate::{assert_edit, assert_edit_error};

#[track_caller]
fn generate_dungeon(text: &str, seed: u32) -> Dungeon {
    let result = Recipe::parse(text).and_then(|recipe| recipe.generate(&seed.to_string()));
    result.unwrap_or_else(|error| panic!("{error}\nseed {seed} of\n{text}"))
}

fn collect_cells(room: &Room) -> Vec<Cell> {
    room.cells().collect()
}

fn collect_pinned_cells(dungeon: &Dungeon) -> Vec<Vec<Cell>> {
    let lines = list_pinned_lines(dungeon.recipe());
    dungeon.rooms().iter().filter(|room| lines.contains(&room.line)).map(collect_cells).collect()
}

/// Formats everything that is visible on a map.
fn describe_map(dungeon: &Dungeon) -> String {
    let rooms: Vec<_> =
        dungeon.rooms().iter().map(|room| (room.id, &room.name, &room.shape, collect_cells(room))).collect();
    let doors: Vec<_> = dungeon.doors().iter().map(|door| (door.cell, door.kind)).collect();
    format!("{}{rooms:?}{doors:?}", dungeon.to_ascii())
}

/// A flow is laid out anew round an anchored room, which the module `flow` tests.
fn iter_presets_without_flow() -> impl Iterator<Item = &'static undercroft::Preset> {
    PRESETS.iter().filter(|preset| !preset.text.lines().any(|line| line.starts_with("flow")))
}

/// Pins three rooms in turn, each from another seed. Pinning changes neither the current map nor any
/// existing line, and every pinned room stays on other seeds.
fn check_successive_pins(text: &str, seed: u32) {
    let mut dungeon = generate_dungeon(text, seed);
    for round in 1..=3 {
        let rooms = dungeon.rooms();
        let Some(room) = rooms.get((seed * 7 + round * 13) as usize % rooms.len().max(1)) else { return };
        let mut expected = collect_pinned_cells(&dungeon);
        let edited = pin_room(&dungeon, room.id).unwrap();
        let context = format!("room {}, seed {} of\n{}", room.id, dungeon.seed(), edited.text);
        let mut new_lines = edited.text.lines();
        assert!(["44..70", "square|hex"].iter().all(|word| text.contains(word) == edited.text.contains(word)));
        let mut old_lines = dungeon.recipe().lines().filter(|line| !line.starts_with("map"));
        assert!(old_lines.all(|line| new_lines.any(|new_line| new_line == line)), "{context}");
        let unchanged = generate_dungeon(&edited.text, dungeon.seed().parse().unwrap());
        assert!(describe_map(&unchanged) == describe_map(&dungeon), "{context}");

        let rerolled = generate_dungeon(&edited.text, seed + 1000 * round);
        let kept = rerolled.rooms().iter().find(|other| other.line == edited.line);
        assert_eq!(kept.map(collect_cells), Some(collect_cells(room)), "{context}");
        assert!(room.name.is_none() || room.name == kept.unwrap().name, "{context}");
        assert!(dungeon.metrics().regions > 1 || !text.contains("connect") || rerolled.metrics().regions == 1);
        expected.push(collect_cells(room));
        let pinned = collect_pinned_cells(&rerolled);
        assert!(expected.iter().all(|room| pinned.contains(room)), "{context}");
        dungeon = rerolled;
    }
}

#[test]
fn drawn_room_displaces_only_nearby_rooms_and_not_the_start() {
    let (mut unchanged_count, mut moved_count) = (0, 0);
    for preset in iter_presets_without_flow().filter(|preset| preset.name != "vast") {
        // A `require` that the drawn room breaks rerolls the whole map, as it must.
        let text = preset.text.lines().filter(|line| !line.starts_with("require")).collect::<Vec<_>>().join("\n");
        for seed in 0..12 {
            let before = generate_dungeon(&text, seed);
            let (x, y) = (2 + seed as i32 * 17 % (before.width() - 9), 2 + seed as i32 * 11 % (before.height() - 8));
            let area = Rect::new(x, y, 6, 5);
            // Fails where `area` lies wholly inside a pinned room.
            let edited = match draw_room(&text, area) {
                Err(error) if error.to_string().contains("no free cell") => continue,
                result => result.unwrap(),
            };
            let (after, context) = (generate_dungeon(&edited.text, seed), format!("seed {seed} of\n{}", edited.text));
            // The gap, and a prefab's wall or doorway.
            let is_near = |cell: Cell| Rect::new(x - 3, y - 3, 12, 11).contains(cell);
            let is_placed = |room: &&Room| text.lines().nth(room.line as usize - 1).unwrap().contains("room ");
            for room in before.rooms().iter().filter(is_placed) {
                let is_unchanged = after.rooms().iter().any(|other| collect_cells(other) == collect_cells(room));
                assert!(is_unchanged || room.cells().any(is_near), "room {} moved: {context}", room.id);
                *if is_unchanged { &mut unchanged_count } else { &mut moved_count } += 1;
            }
            let start = before.start().unwrap();
            let is_start_displaced =
                is_near(start) || before.room_at(start).is_some_and(|room| room.cells().any(is_near));
            assert!(after.start() == Some(start) || is_start_displaced, "the start moved: {context}");
            assert_eq!(after.metrics().regions, 1, "{context}");
        }
    }
    assert!(unchanged_count > 1000 && moved_count > 50, "{unchanged_count} stayed, {moved_count} moved");
}

#[test]
fn a_pinned_room_of_any_shape_keeps_its_cells() {
    let levels = [
        "room rect|round|diamond|cave|tunnel count=9 gap=0..2 # <comment>\nconnect path",
        "room diamond x=20 y=20 cells=25\nroom round x=20 y=20 radius=7\nroom count=3\nconnect grow",
        "room cave count=4 name=den\nroom x=3 y=3 w=30 h=20\nconnect\nstart in=den",
        "room rect|round count=12 layout=attach\nmaze\nconnect\ndoors",
        "noise\nsmooth\nrepeat count=2\nroom diamond count=1d3 cells=5..30\nend",
        "prefab ell\n####\n#..+\n#.##\n#.#\n###\nend\nroom ell count=5 turn=0..3 mirror=0|1\nconnect",
        "prefab rect\n. .\n...\nend\nroom rect|cave count=4",
    ];
    for map in ["map", "map hex", "map square|hex w=44..70 h=40..60"] {
        for level in levels {
            (0..12).for_each(|seed| check_successive_pins(&format!("{map}\n{level}"), seed));
        }
    }
}

#[test]
fn the_rooms_of_every_preset_can_be_pinned() {
    for preset in iter_presets_without_flow().filter(|preset| preset.name != "vast") {
        (0..4).for_each(|seed| check_successive_pins(preset.text, seed));
    }
}

#[test]
fn a_regular_room_is_pinned_as_its_shape_and_keeps_the_room_count() {
    for (shape, grid) in ["rect w=4 h=3", "round radius=3", "diamond cells=19"]
        .into_iter()
        .flat_map(|shape| [(shape, "square"), (shape, "hex")])
    {
        let dungeon = generate_dungeon(&format!("map {grid}\n# Rooms\nroom {shape} count=4..6"), 1);
        let (kind, size) = shape.split_once(' ').unwrap();
        let room = &dungeon.rooms()[2];
        let Cell { x, y } = if kind == "rect" { collect_cells(room)[0] } else { room.center };
        let expected = format!("{}\nroom {kind} x={x} y={y} {size} replace=3\n", dungeon.recipe());
        assert_edit(pin_room(&dungeon, 2), &expected, 4);
        assert_edit(pin_room(&generate_dungeon(&expected, 2), 2), &expected, 4);
        assert_eq!(generate_dungeon(&expected, 2).rooms().len(), generate_dungeon(dungeon.recipe(), 2).rooms().len());
    }
}

#[test]
fn a_pinned_prefab_keeps_its_walls_and_its_doorway() {
    let text =
        "prefab cell\n#####\n#...#\n#...#\n#...#\n#+###\nend\nroom cell turn=0..3 mirror=0|1\nroom count=3\nconnect";
    for seed in 0..16 {
        let dungeon = generate_dungeon(text, seed);
        let rerolled = generate_dungeon(&pin_room(&dungeon, 0).unwrap().text, seed + 100);
        let Rect { x, y, .. } = dungeon.rooms()[0].bounds();
        assert!(
            Rect::new(x - 1, y - 1, 5, 5).cells().all(|cell| dungeon.is_walkable(cell) == rerolled.is_walkable(cell))
        );
    }
}

#[test]
fn a_drawn_room_goes_after_the_pinned_and_inside_the_map() {
    let text = "map w=20 h=20\nroom x=9 y=9 w=2 h=2 name=pin1\nroom count=3";
    let drawn = format!("{text}\nroom rect x=1 y=15 w=4 h=4 displace=1\n");
    assert_edit(draw_room(text, Rect::new(-3, 15, 8, i32::MAX)), &drawn, 4);
    assert_edit(draw_room("", Rect::new(2, 3, 4, 5)), "room rect x=2 y=3 w=4 h=5 displace=1\n", 1);
    assert_edit_error(draw_room(text, Rect::new(19, 2, 5, 5)), "outside");
    assert_eq!(list_pinned_lines(&drawn), [2, 4]);
    assert_eq!(list_pinned_lines("room\nroom x=9 y=9 w=2 h=2"), [0; 0]);
}

/// The distances between all pairs of cells: the same for the same shape, on either grid.
fn compute_pairwise_distances(dungeon: &Dungeon) -> Vec<u32> {
    let cells = collect_cells(&dungeon.rooms()[0]);
    cells.iter().flat_map(|&a| cells.iter().map(move |&b| dungeon.grid().distance(a, b))).collect()
}

#[test]
fn a_moved_room_keeps_its_shape_and_stays_on_the_map() {
    for grid in ["square", "hex"] {
        for kind in ["round radius=3", "diamond cells=61", "cave cells=30", "tunnel cells=20"] {
            let dungeon = generate_dungeon(&format!("map {grid}\nroom {kind} x=20..30 y=20..30"), 1);
            let mut edited = pin_room(&dungeon, 0).unwrap();
            let mut top = dungeon.rooms()[0].bounds().y;
            for (dx, dy) in [(3, 1), (-2, -4), (0, 3), (i32::MAX, 1), (0, 1), (-99, -99), (0, 1), (5, 99)] {
                edited = move_room(&edited.text, edited.line, Cell::new(dx, dy)).unwrap();
                let moved = generate_dungeon(&edited.text, 2);
                let bounds = moved.rooms()[0].bounds();
                assert_eq!(compute_pairwise_distances(&moved), compute_pairwise_distances(&dungeon), "{}", edited.text);
                assert_eq!(bounds.y, (top + dy).clamp(1, 55 - bounds.h));
                top = bounds.y;
            }
        }
    }
    assert_edit(move_room("room x=5 y=5 w=3 h=3 # c", 1, Cell::new(2, -1)), "room x=7 y=4 w=3 h=3 # c", 1);
    assert_edit_error(move_room("room", 1, Cell::new(1, 1)), "pin it");
}

#[test]
fn pinned_room_cannot_cover_another() {
    let text = "room x=2 y=2 w=9 h=9\nroom x=20 y=4 w=3 h=3";
    assert_edit_error(draw_room(text, Rect::new(4, 4, 2, 2)), "no free cell");
    assert_edit_error(move_room(text, 2, Cell::new(-15, 0)), "no free cell");
    assert_edit_error(move_room(text, 1, Cell::new(15, 0)), "no free cell");
    let overlapping = move_room(text, 2, Cell::new(-10, 0)).unwrap();
    assert_eq!(generate_dungeon(&overlapping.text, 1).rooms()[1].bounds(), Rect::new(12, 4, 1, 3));
}

#[test]
fn removing_a_pinned_room_removes_its_prefab() {
    let pinned = pin_room(&generate_dungeon("map\nroom cave count=3\n", 1), 1).unwrap();
    assert!(pinned.text.contains("prefab pin1"));
    assert_eq!(remove_step(&pinned.text, pinned.line).unwrap().text, "map\nroom cave count=3\n");
}
