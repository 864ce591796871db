//! A secret is redacted if a map without it renders to an identical picture.

use undercroft::draw::{Audience, DoorState, Drawing, FogOfWar, Overlay, Style, Theme, Viewport, Visibility};
use undercroft::{Cell, Door, Dungeon, Thing};

use crate::{generate_dungeon, render_whole_map};

const HALL: &str = "room x=2 y=2 w=7 h=7";
const VAULT: &str = "room x=16 y=2 w=7 h=7\nconnect hv";

fn generate_on_both_grids(steps: &str) -> [Dungeon; 2] {
    ["square", "hex"].map(|grid| generate_dungeon(&format!("map {grid} w=26 h=12\n{steps}"), 1))
}

/// Whether the two recipes render differently for `audience`. Asserts that every theme and grid agree.
fn is_distinguishable(audience: Audience, first: &str, second: &str) -> bool {
    let mut results = Vec::new();
    for (first, second) in generate_on_both_grids(first).iter().zip(&generate_on_both_grids(second)) {
        for theme in Theme::ALL {
            let style = Style { theme, audience, overlay: Some(Overlay::Distance), dark: false };
            let render_all = |dungeon| {
                let drawing = Drawing::new(dungeon);
                let pictures = [2, 8, 30].map(|pixels| render_whole_map(dungeon, style, pixels));
                (pictures, drawing.build_legend(style, 24), drawing.render_thumbnail(style, 90, 60))
            };
            results.push(render_all(first) != render_all(second));
        }
    }
    assert!(results.iter().all(|&result| result == results[0]), "{results:?}");
    results[0]
}

#[test]
fn players_see_only_things_declared_visible() {
    let plain = format!("{HALL}\n{VAULT}\ndoors\nstart\nexit");
    for secret in [
        "place monster",
        "place trap",
        "place traps",
        "place skeleton",
        "place chest",
        "place loot",
        "lock",
        "place pillar hidden=1",
    ] {
        let extended = format!("{plain}\n{secret}");
        assert!(is_distinguishable(Audience::Master, &plain, &extended), "{secret}");
        for audience in [Audience::Player, Audience::Handout, Audience::Fog] {
            assert!(!is_distinguishable(audience, &plain, &extended), "{secret}");
        }
    }
    for visible in ["place pillar", "place decor", "place monster hidden=0 size=2"] {
        let extended = format!("{plain}\n{visible}");
        assert!(
            is_distinguishable(Audience::Player, &plain, &extended)
                && is_distinguishable(Audience::Fog, &plain, &extended)
        );
        assert!(!is_distinguishable(Audience::Handout, &plain, &extended));
    }
}

#[test]
fn players_see_no_room_numbers() {
    let other = "room x=16 y=2 w=7 h=7";
    let style = |audience| Style { audience, ..Style::default() };
    let [first, _] = generate_on_both_grids(&format!("{HALL}\n{other}"));
    let [second, _] = generate_on_both_grids(&format!("{other}\n{HALL}"));
    assert_ne!(
        render_whole_map(&first, style(Audience::Master), 30),
        render_whole_map(&second, style(Audience::Master), 30)
    );
    assert_eq!(
        render_whole_map(&first, style(Audience::Player), 30),
        render_whole_map(&second, style(Audience::Player), 30)
    );
}

#[test]
fn players_see_a_secret_door_as_wall() {
    let rooms = format!("{HALL}\nroom x=10 y=2 w=7 h=7");
    let joined = format!("{rooms}\nconnect hv\ndoors secret=100%");
    let style = |audience| Style { audience, ..Style::default() };
    let ([apart, _], [joined, _]) = (generate_on_both_grids(&rooms), generate_on_both_grids(&joined));
    assert_ne!(
        render_whole_map(&apart, style(Audience::Master), 30),
        render_whole_map(&joined, style(Audience::Master), 30)
    );
    assert_eq!(render_whole_map(&apart, style(Audience::Fog), 30), render_whole_map(&joined, style(Audience::Fog), 30));
}

#[test]
fn only_fog_has_secret_rooms() {
    let with_vault = format!("{HALL}\n{VAULT}\ndoors secret=100%");
    assert!(is_distinguishable(Audience::Fog, HALL, &with_vault));
    assert!(!is_distinguishable(Audience::Player, HALL, &with_vault));
    assert!(!is_distinguishable(Audience::Handout, HALL, &with_vault));
}

/// Every column up to the given one is visible, and every door is hidden.
struct ColumnFog(i32);

impl FogOfWar for ColumnFog {
    fn get_visibility(&self, cell: Cell) -> Visibility {
        if cell.x <= self.0 { Visibility::Visible } else { Visibility::Unseen }
    }
    fn get_door_state(&self, _: &Door) -> DoorState {
        DoorState::Hidden
    }
    fn get_thing(&self, _: Cell) -> Option<&Thing> {
        None
    }
    fn get_player_cell(&self) -> Cell {
        Cell::new(4, 4)
    }
}

#[test]
fn walk_frame_shows_nothing_behind_a_hidden_door() {
    let [alone, _] = generate_on_both_grids(HALL);
    let [with_vault, _] = generate_on_both_grids(&format!("{HALL}\n{VAULT}\ndoors secret=100%\nplace monster count=9"));
    for theme in Theme::ALL {
        let render_view = |dungeon, last_visible_column| {
            let style = Style { theme, ..Style::default() };
            Drawing::new(dungeon).render_walk_frame(
                style,
                Viewport::for_whole_map(dungeon, 30, 0),
                &ColumnFog(last_visible_column),
            )
        };
        assert_eq!(render_view(&alone, 9), render_view(&with_vault, 9));
        assert_ne!(render_view(&alone, 12), render_view(&with_vault, 12));
    }
}
